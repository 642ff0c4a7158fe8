// The game's filter for compressible records: bytes regrouped by their position in a record, then differenced.

import { type BytesLike, bytesOf, checkArgument } from "../../base/arguments.js";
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
  let sum = 0;
  let read = 0;
  for (let position = 0; position < stride && read < plain.length; position++) {
    for (let offset = position; offset < plain.length; offset += stride) {
      sum = (sum + filtered[read++]) & 0xff;
      plain[offset] = sum;
    }
  }
  return plain;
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
