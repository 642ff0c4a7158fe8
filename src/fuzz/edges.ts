// The values at which encoders go wrong. The corpus lists each of them, and the generators favour them.

import { PATH_GATES, Version, type VersionLike } from "../serialization/version.js";

export const EDGE_FLOATS: Readonly<Record<string, number>> = {
  "0": 0,
  "1": 0x3f800000,
  "0.5": 0x3f000000,
  "0.1": 0x3dcccccd,
  "-0": 0x80000000,
  "-1": 0xbf800000,
  "2": 0x40000000,
  "just below 1": 0x3f7fffff,
  "just above 1": 0x3f800001,
  "the smallest denormal": 0x00000001,
  "the smallest negative denormal": 0x80000001,
  "the largest denormal": 0x007fffff,
  "the smallest normal": 0x00800000,
  "the largest float": 0x7f7fffff,
  "the lowest float": 0xff7fffff,
  infinity: 0x7f800000,
  "minus infinity": 0xff800000,
  "a quiet NaN": 0x7fc00000,
  "a negative quiet NaN": 0xffc00000,
  "a quiet NaN with a payload": 0x7fc12345,
  "a signalling NaN": 0x7fa00001,
  "a NaN with every bit set": 0xffffffff,
};

/** None, the ends of each narrower type, and the first integer that an f32 cannot hold. */
export const EDGE_TARGETS = [
  -1, 0, 1, 127, 128, 255, 256, 32767, 32768, 65535, 65536, 16777217, 2147483647, -2, -2147483648,
];

export const EDGE_FLAGS = [0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0xff];

/** Counts that no short input can honour. 0x10000 and 0x1000000 look like 0 to a reader that takes too few bytes. */
export const EDGE_COUNTS = [0x100, 0x10000, 0x1000000, 0x7fffffff, -1, -0x80000000];

/** The last version at which a gate is still shut. */
export function justBefore(gate: VersionLike): Version {
  return Version.from(Version.from(gate).packed - 1n);
}

/** Both sides of every path gate, and the released builds. */
export const GATE_VERSIONS: readonly Version[] = [
  ...Object.values(PATH_GATES).flatMap((name) => [justBefore(Version[name]), Version[name]]),
  ...Version.builds,
];

/** Versions that land on the wrong side of `gate` when compared as floats, by label, by date or as text. */
export function versionsAround({ packed }: Version): Version[] {
  const label = packed & ~0xffffffffn;
  const nextLabel = label + (1n << 32n);
  return [packed - 1n, packed, packed + 1n, label, label - 1n, nextLabel - 1n, nextLabel, 9n << 58n].map(Version.from);
}
