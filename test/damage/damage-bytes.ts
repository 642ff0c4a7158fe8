// Damage to binary data. Nothing here changes its argument.

import { concatBytes, viewOf } from "../../dist/base/bytes.js";

/** Counts at which sizes overflow, and the floats NaN, ±Infinity, −0, the largest and the smallest. */
const EDGES = [
  0, 1, 2, 7, 8, 31, 32, 127, 128, 255, 256, 1023, 1024, 0x7fff, 0x8000, 0xffff, 0x10000, 0xffffff, 0x1000000,
  0x10000000, 0x1fffffff, 0x20000000, 0x3fffffff, 0x40000000, 0x7ffffffe, 0x7fffffff, 0x80000000, 0xfffffffe,
  0xffffffff, 0x7fc00000, 0x7fa00001, 0x7f800000, 0xff800000, 0x7f7fffff, 0x3f800000,
];

export function edgeNear(value, random) {
  if (random.chance(0.55)) return random.pick(EDGES) | 0;
  return random.pick([value + 1, value - 1, value + random.below(64) - 32, value * 2, -value, random.below(64)]) | 0;
}

/** Changes the little-endian number of 1, 2 or 4 bytes at `offset`. */
export function damageField(bytes, offset, size, random) {
  const copy = bytes.slice();
  if (offset < 0 || offset + size > bytes.length) return copy;
  const view = viewOf(copy);
  view[`setUint${8 * size}`](offset, edgeNear(view[`getUint${8 * size}`](offset, true), random), true);
  return copy;
}

export function spliced(bytes, at, removed, inserted = new Uint8Array(0)) {
  return concatBytes([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
}

/** Keeps the length, so that the sizes around it stay right. */
export function overwrite(bytes, random) {
  const at = random.below(bytes.length);
  if (random.chance(0.6))
    return damageField(bytes, random.chance(0.6) ? at & ~3 : at, random.pick([1, 2, 4, 4]), random);
  const copy = bytes.slice();
  const from = random.below(bytes.length);
  if (random.chance(0.55)) copy[at] ^= 1 << random.below(8);
  else if (random.chance(0.5)) copy.copyWithin(at, from, from + random.below(48));
  else copy.fill(random.pick([0, 0xff, 0x22]), at, at + random.below(48));
  return copy;
}

export function damageBytes(bytes, random) {
  if (random.chance(0.7)) return overwrite(bytes, random);
  const at = random.below(bytes.length + 1);
  const length = 1 + random.below(random.pick([2, 16, 200]));
  return random.pick([
    () => bytes.slice(0, at),
    () => spliced(bytes, at, length),
    () => spliced(bytes, at, 0, random.bytes(length)),
    () => spliced(bytes, at, 0, bytes.subarray(at, at + length)),
    () => spliced(bytes, bytes.length, 0, new Uint8Array(length)),
  ])();
}

/** Mostly once, since the first damage that a parser refuses hides the rest. */
export function repeatedly(damage) {
  return (value, random) => {
    let damaged = damage(value, random);
    while (random.chance(0.3)) damaged = damage(damaged, random);
    return damaged;
  };
}

/** A copy of a list with one item dropped, doubled or moved, or with its end cut off. */
export function damageList(items, random) {
  if (items.length === 0) return items;
  const [at, other] = [random.below(items.length), random.below(items.length)];
  return random.pick([
    () => items.toSpliced(at, 1),
    () => items.toSpliced(other, 0, items[at]),
    () => items.toSpliced(at, 0, ...Array(random.pick([1, 2, 12, 40])).fill(items[at])),
    () => items.with(at, items[other]).with(other, items[at]),
    () => items.slice(0, at),
  ])();
}

export function damageOne(items, random, damage) {
  const at = random.below(items.length);
  return items.length === 0 ? items : items.with(at, damage(items[at], random));
}
