// The game's filter for compressible records: bytes regrouped by their position in a record, then differenced.

import { type BytesLike, bytesOf, checkArgument } from "../../base/arguments.js";
import { viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { Version } from "../../serialization/version.js";

const STRIDES = new Map([
  ["Game.Net.Curve", 12],
  ["Game.Net.Lane", 24],
  ["Game.Net.Node", 28],
  ["Game.Prefabs.PrefabRef", 4],
  ["Game.Areas.Node", 16],
  ["Game.Zones.Cell", 6],
]);

/** The stride is not in the file. These are all the filtered types of 1.4.2f1. */
export function knownStride(component: string, version: Version): number | undefined {
  if (component === "Game.Zones.Cell" && !version.isAtLeast(Version.zoneHeightLimit)) return 4;
  return STRIDES.get(component);
}

/** What the game stores for these records. `stride` is the size of the item whose bytes are regrouped. */
export function applyStrideFilter(input: BytesLike, stride: number): Uint8Array {
  const plain = bytesOf(input, "plain");
  checkStride(plain, stride);
  const filtered = new Uint8Array(plain.length);
  let previous = 0;
  let written = 0;
  for (let position = 0; position < stride && written < plain.length; position++) {
    for (let offset = position; offset < plain.length; offset += stride) {
      filtered[written++] = plain[offset] - previous;
      previous = plain[offset];
    }
  }
  return filtered;
}

/** The reverse of `applyStrideFilter`. */
export function undoStrideFilter(input: BytesLike, stride: number): Uint8Array {
  const filtered = bytesOf(input, "filtered");
  checkStride(filtered, stride);
  const plain = new Uint8Array(filtered.length);
  if (plain.length === 0) return plain;
  let position = 0;
  // The running sum is in the last item's byte at the position before.
  const sumBefore = (): number => (position === 0 ? 0 : plain[plain.length - stride + position - 1]);
  for (; position + 4 <= stride; position += 4) undoFour(filtered, viewOf(plain), stride, position, sumBefore());
  for (; position < stride; position++) undoOne(filtered, plain, stride, position, sumBefore());
  return plain;
}

function undoOne(filtered: Uint8Array, plain: Uint8Array, stride: number, position: number, before: number): void {
  let sum = before;
  for (let read = position * (plain.length / stride), offset = position; offset < plain.length; offset += stride) {
    sum = (sum + filtered[read++]) & 0xff;
    plain[offset] = sum;
  }
}

/** Four positions in one pass, since most of the time goes on scattered stores. */
function undoFour(filtered: Uint8Array, plain: DataView, stride: number, position: number, before: number): void {
  const count = (filtered.length / stride) | 0;
  const start = position * count;
  const input = viewOf(filtered);
  let a = before;
  let b = a + sumOf(input, start, start + count);
  let c = b + sumOf(input, start + count, start + 2 * count);
  let d = c + sumOf(input, start + 2 * count, start + 3 * count);
  for (let read = start, offset = position; read < start + count; read++, offset += stride) {
    a = (a + filtered[read]) & 0xff;
    b = (b + filtered[read + count]) & 0xff;
    c = (c + filtered[read + 2 * count]) & 0xff;
    d = (d + filtered[read + 3 * count]) & 0xff;
    plain.setInt32(offset, a | (b << 8) | (c << 16) | (d << 24), true);
  }
}

/** Modulo 256. A word's four bytes are added as two pairs, each with room for its carry. */
function sumOf(bytes: DataView, start: number, end: number): number {
  let pair = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const word = bytes.getInt32(at, true);
    pair = (pair + (word & 0xff00ff) + ((word >> 8) & 0xff00ff)) & 0xff00ff;
  }
  for (; at < end; at++) pair = (pair + bytes.getUint8(at)) & 0xff00ff;
  return (pair + (pair >> 16)) & 0xff;
}

// What the game does with a remainder is unknown, so none is accepted.
function checkStride(bytes: Uint8Array, stride: number): void {
  checkArgument(stride, "number", "stride");
  if (Number.isInteger(stride) && stride > 0 && bytes.length % stride === 0) return;
  throw new PathpackError("size-mismatch", "the filtered data does not fit its stride", {
    expected: `a multiple of ${stride}`,
    found: plural(bytes.length, "byte"),
  });
}
