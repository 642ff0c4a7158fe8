import type { Zstd } from "../../base/codecs.js";
import { PathpackError } from "../../base/errors.js";
import { plural, toHex } from "../../base/wording.js";
import { BinaryReader } from "../../serialization/binary-reader.js";

const MAGIC = 0xfd2fb528;
// The densest block is four bytes that stand for 128 KiB.
const MAX_RATIO = 32768;

export function isZstdFrame(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && new BinaryReader(bytes).readUInt32() === MAGIC;
}

/** Checks the sizes first, because the decoder allocates whatever the frame claims. */
export function decompressFrame(zstd: Zstd, frame: Uint8Array, size: number): Uint8Array {
  if (!isZstdFrame(frame)) {
    throw corrupt("this is not a Zstandard frame", "28 b5 2f fd", toHex(frame.subarray(0, 4), " ") || "nothing");
  }
  const stated = statedSize(frame) ?? size;
  if (stated !== size) throw corrupt("the frame and its buffer disagree on the size", `${size}`, `${stated}`);
  if (size > frame.length * MAX_RATIO) {
    throw corrupt(`${plural(frame.length, "compressed byte")} cannot hold ${plural(size, "byte")}`);
  }
  let bytes: Uint8Array;
  try {
    bytes = zstd.decompress(frame, size);
  } catch {
    throw corrupt("the compressed data is damaged");
  }
  if (bytes.length !== size) throw corrupt("the buffer has the wrong size", plural(size, "byte"), `${bytes.length}`);
  return bytes;
}

function statedSize(frame: Uint8Array): number | undefined {
  const reader = new BinaryReader(frame);
  reader.skip(4);
  const descriptor = reader.readByte("frame header");
  const singleSegment = (descriptor & 0x20) !== 0;
  reader.skip((singleSegment ? 0 : 1) + [0, 1, 2, 4][descriptor & 3]);
  switch (descriptor >> 6) {
    case 0:
      return singleSegment ? reader.readByte("frame size") : undefined;
    case 1:
      return reader.readUInt16("frame size") + 256;
    case 2:
      return reader.readUInt32("frame size");
    default:
      return Number(reader.readUInt64("frame size"));
  }
}

function corrupt(reason: string, expected?: string, found?: string): PathpackError {
  return new PathpackError("corrupt", reason, { expected, found });
}
