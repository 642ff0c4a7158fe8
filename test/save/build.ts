// Saves built from the format's rules alone, without the writers under test.

import { zipSync } from "fflate";
import { PathpackError } from "pathpack";

export const join = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
export const i32 = (...values) => new Uint8Array(Int32Array.from(values).buffer);
export const hex = (text) => Uint8Array.from(Buffer.from(text.replaceAll(" ", ""), "hex"));
export const block = (...parts) => join(i32(join(...parts).length), ...parts);
export const ascii = (text) => join(i32(text.length), Buffer.from(text));
const table = (entries) => join(i32(entries.length), ...entries.map((entry) => block(entry)));
const qualified = (name) =>
  ascii(`${name.includes(", ") ? name : `${name}, Game`}, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null`);

export const VERSION_1_4 = hex("01 BD 80 6C 17 01 23 40 04 24 91 66 05");
export const VERSION_1_6 = hex("01 CC 4B 48 18 01 03 60 04 C6 D6 A3 01");
export const HEADERS = {
  "pre-release": VERSION_1_4,
  untagged: join(VERSION_1_4, [2]),
  "untagged and raw": join(VERSION_1_4, [0]),
  tagged: join(VERSION_1_4, [2, 2, 0], ascii("FishResource"), ascii("NotYetKnown")),
};

/** A Zstandard frame of one stored block, with or without its content size. */
export function zstdFrame(bytes, statedSize = bytes.length) {
  const header = statedSize === null ? [0x00, 0x58] : join([0xa0], i32(statedSize));
  return join(hex("28 B5 2F FD"), header, i32((bytes.length << 3) | 1).subarray(0, 3), bytes);
}

/**
 * An archetype is `{ count, components }`, and a component `[name, kind, content]`, with no content for kind 1.
 * A mod's name is `Name, Assembly`.
 */
export function buildStream(archetypes, { header = HEADERS.tagged, systems = {}, compress = zstdFrame } = {}) {
  const frame = (bytes) => {
    if (header[13] !== 2) return block(bytes);
    return bytes.length === 0 ? i32(0, 0) : join(i32(bytes.length), block(compress(bytes)));
  };
  const kinds = new Map(archetypes.flatMap(({ components }) => components.map(([name, kind]) => [name, kind])));
  const names = [...kinds.keys()].sort();
  const entryOf = ({ count, components }) =>
    i32(count, components.length, ...components.map(([name]) => names.indexOf(name)));
  const bufferOf = ({ components }) => join(...components.map(([, , content]) => (content ? block(content) : [])));
  const systemBlocks = Object.values(systems).map((content) => block(content));
  const buffers = [
    table(names.map((name) => join([kinds.get(name)], qualified(name)))),
    table(Object.keys(systems).map(qualified)),
    table(archetypes.map(entryOf)),
    ...archetypes.map(bufferOf),
    ...(header.length === 13 ? [join(...systemBlocks)] : systemBlocks),
  ];
  return join(block(header), ...buffers.map(frame));
}

export const buildPackage = (entries, level = 0) => zipSync(entries, { level });

/** Three paths: of three elements, of none, and of one with no target. */
export const THREE_PATHS = hex(
  "03000000 2C010000 12 0000803E 02 2D010000 10 00 70110100 21 0000003F 01" +
    "00000000" +
    "01000000 FFFFFFFF 22 0000403F 0000003E 00",
);
export const TREES = { count: 5, components: [["Game.Objects.Tree", 1]] };

export const cars = (...others) => ({
  count: 3,
  components: [["Game.Vehicles.Car", 1], ["Game.Pathfind.PathElement", 4, THREE_PATHS], ...others],
});

/** For `readComponent`: the value that `read` gives, under `value`. */
export const reading = (read) => () => ({
  deserialize(reader) {
    this.value = read(reader);
  },
});

export async function refusal(promise) {
  const outcome = await promise.then(
    () => new Error("expected a PathpackError, but nothing was thrown"),
    (error) => error,
  );
  if (outcome instanceof PathpackError) return outcome;
  throw outcome;
}

export async function bytesOf(pieces) {
  const parts = [];
  for await (const piece of pieces) parts.push(piece);
  return Buffer.concat(parts);
}
