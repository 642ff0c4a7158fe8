// An encoder written from spec/wire-format.md alone, and faults to plant in it.

const GATE = 49558292154051845n;
const ONE = 0x3f800000;
const asFloat = (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];
const asBits = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];
const isNaNBits = (bits) => Number.isNaN(asFloat(bits));
const same = (value) => value;

const CORRECT = {
  hasFlags: (version) => version >= GATE,
  code: (bits) => (asFloat(bits) === 0 ? 0 : bits === ONE ? 1 : 2),
  pack: (x, y) => x | (y << 4),
  unpack: (codes) => [codes & 15, codes >> 4],
  implied: (code) => (code === 1 ? ONE : 0),
  writtenCount: same,
  writtenElements: same,
  writtenTarget: same,
  writtenFloat: same,
  writtenFlags: same,
  readCount: same,
  readTarget: same,
  readFloat: same,
  readFlags: same,
};

/** Each replaces a part of CORRECT. `needs` is the fewest elements that show it, where that is over two. */
export const FAULTS = {
  "gate with > for >=": { hasFlags: (version) => version > GATE },
  "gate one too early": { hasFlags: (version) => version >= GATE - 1n },
  "gate compared as floats": { hasFlags: (version) => Math.fround(Number(version)) >= Math.fround(Number(GATE)) },
  "gate compared by label": { hasFlags: (version) => version >> 32n >= GATE >> 32n },
  "gate compared by date": { hasFlags: (version) => (version & 0xffffffffn) >= (GATE & 0xffffffffn) },
  "gate compared as text": { hasFlags: (version) => `${version}` >= `${GATE}` },
  "no gate": { hasFlags: () => true },
  "nibbles swapped both ways": { pack: (x, y) => y | (x << 4), unpack: (codes) => [codes >> 4, codes & 15] },
  "-0 stored": { code: (bits) => (bits === 0 ? 0 : bits === ONE ? 1 : 2) },
  "1 stored": { code: (bits) => (asFloat(bits) === 0 ? 0 : 2) },
  "-1 taken for 1": { code: (bits) => (bits === 0xbf800000 ? 1 : CORRECT.code(bits)) },
  "1 compared with a tolerance": { code: (bits) => (Math.abs(asFloat(bits) - 1) < 1e-7 ? 1 : CORRECT.code(bits)) },
  "denormals flushed": { code: (bits) => (bits & 0x7f800000 ? CORRECT.code(bits) : 0) },
  "NaN taken for 0": { code: (bits) => (isNaNBits(bits) ? 0 : CORRECT.code(bits)) },
  "NaN made canonical": { writtenFloat: (bits) => (isNaNBits(bits) ? 0x7fc00000 : bits) },
  "signalling NaN quieted on reading": { readFloat: (bits) => (isNaNBits(bits) ? (bits | 0x400000) >>> 0 : bits) },
  "infinity clamped": { writtenFloat: (bits) => (bits === 0x7f800000 ? 0x7f7fffff : bits) },
  "stored -0 loses its sign": { readFloat: (bits) => (bits === 0x80000000 ? 0 : bits) },
  "codes above 2 read as 1": { implied: (code) => (code > 0 ? ONE : 0) },
  "codes masked to two bits": { unpack: (codes) => [codes & 3, (codes >> 4) & 3] },
  "top flag dropped": { writtenFlags: (flags) => flags & 0x7f },
  "flags read as signed": { readFlags: (flags) => (flags << 24) >> 24 },
  "null target written as 0": { writtenTarget: (target) => (target === -1 ? 0 : target) },
  "target through a float": { writtenTarget: (target) => asFloat(asBits(target)) | 0 },
  "target read as unsigned": { readTarget: (target) => target >>> 0 },
  "repeated target dropped": { writtenElements: (all) => all.filter((e, at) => e[0] !== all[at - 1]?.[0]) },
  "count written as a byte": { writtenCount: (count) => count & 0xff, needs: 256 },
  "count read as 16 bits": { readCount: (count) => count & 0xffff },
  "negative count read as empty": { readCount: (count) => Math.max(0, count) },
  "empty buffer refused": { readCount: (count) => count || -1 },
  "left-over bytes accepted": { ignoresRest: true },
  "missing last flags byte read as 0": { padsFlags: true },
};

function encode(parts, version, words) {
  const all = Array.from({ length: Number(words[0]) }, (_, at) => words.slice(1 + 4 * at, 5 + 4 * at));
  const elements = parts.writtenElements(all);
  const out = [];
  const put32 = (value) => out.push(value, value >> 8, value >> 16, value >> 24);
  put32(parts.writtenCount(elements.length));
  for (const [target, x, y, flags] of elements) {
    const delta = [Number(`0x${x}`), Number(`0x${y}`)];
    put32(parts.writtenTarget(Number(target)));
    out.push(parts.pack(...delta.map(parts.code)));
    for (const bits of delta) if (parts.code(bits) === 2) put32(parts.writtenFloat(bits));
    if (parts.hasFlags(version)) out.push(parts.writtenFlags(Number(flags)));
  }
  return Buffer.from(out).toString("hex");
}

function decode(parts, version, [hex = ""]) {
  const data = Buffer.from(hex, "hex");
  let offset = 0;
  const take = (size) => {
    offset += size;
    return data.readUIntLE(offset - size, size);
  };
  const count = parts.readCount(take(4) | 0);
  if (count < 0) throw new RangeError("bad count");
  const words = [count];
  for (let index = 0; index < count; index++) {
    words.push(parts.readTarget(take(4) | 0));
    for (const code of parts.unpack(take(1))) {
      words.push((code === 2 ? parts.readFloat(take(4)) : parts.implied(code)).toString(16).padStart(8, "0"));
    }
    const absent = !parts.hasFlags(version) || (parts.padsFlags && offset === data.length);
    words.push(absent ? 0 : parts.readFlags(take(1)));
  }
  if (offset < data.length && !parts.ignoresRest) throw new RangeError("left over");
  return words.join(" ");
}

/** A function from request to reply; the correct one if no fault is named. */
export function encoderWith(fault) {
  const parts = { ...CORRECT, ...FAULTS[fault] };
  return (line) => {
    const [verb, version, ...words] = line.split(" ");
    try {
      return `ok ${{ encode, decode }[verb](parts, BigInt(version), words)}`;
    } catch (error) {
      if (error instanceof RangeError) return `error ${error.message}`;
      throw error;
    }
  };
}
