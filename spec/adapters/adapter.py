"""An adapter for `pathpack fuzz`. Run: pathpack fuzz -- python adapter.py"""

import struct
import sys

TAXI_DISPATCH_CENTER = 49558292154051845
# Floats stay bits throughout: a Python float would turn a signalling NaN into a quiet one.
ONE = 0x3F800000


def code_of(bits: int) -> int:
    if bits & 0x7FFFFFFF == 0:
        return 0
    return 1 if bits == ONE else 2


def encode(version: int, words: list[str]) -> str:
    out = bytearray(struct.pack("<i", int(words[0])))
    for at in range(1, len(words), 4):
        x, y = int(words[at + 1], 16), int(words[at + 2], 16)
        out += struct.pack("<iB", int(words[at]), code_of(x) | code_of(y) << 4)
        for bits in (x, y):
            if code_of(bits) == 2:
                out += struct.pack("<I", bits)
        if version >= TAXI_DISPATCH_CENTER:
            out.append(int(words[at + 3]))
    return out.hex()


def decode(version: int, data: bytes) -> str:
    offset = 0

    def read(form: str) -> int:
        nonlocal offset
        (value,) = struct.unpack_from(form, data, offset)
        offset += struct.calcsize(form)
        return value

    def read_delta(code: int) -> int:
        if code > 2:
            raise ValueError(f"delta code {code}")
        return read("<I") if code == 2 else code * ONE

    count = read("<i")
    if count < 0:
        raise ValueError("negative count")
    words = [str(count)]
    for _ in range(count):
        target, codes = read("<i"), read("B")
        x, y = read_delta(codes & 15), read_delta(codes >> 4)
        flags = read("B") if version >= TAXI_DISPATCH_CENTER else 0
        words.append(f"{target} {x:08x} {y:08x} {flags}")
    if offset != len(data):
        raise ValueError("bytes left over")
    return " ".join(words)


def answer(line: str) -> str:
    verb, version, *words = line.split()
    try:
        if verb == "encode":
            return "ok " + encode(int(version), words)
        if verb == "decode":
            return "ok " + decode(int(version), bytes.fromhex("".join(words)))
    except (ValueError, struct.error) as error:
        return f"error {error}"
    return "skip"


for request in sys.stdin:
    print(answer(request), flush=True)
