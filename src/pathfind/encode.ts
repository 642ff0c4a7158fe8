import { viewOf } from "../serialization/bytes.js";
import { Version, type VersionLike } from "../serialization/version.js";
import { checkFraming, type Framing } from "./framing.js";
import { type Columns, PathBuffers } from "./path-buffers.js";
import { flagsWouldBeLost, hasElementFlags, type PathElement } from "./path-element.js";
import type { WriteBuffersOptions } from "./plain-buffers.js";

export interface EncodeOptions extends WriteBuffersOptions {
  /** Default: the newest layout. */
  version?: VersionLike;
}

// A local copy: V8 folds a module's own constants into the loop, but loads an imported one each time.
const ONE = 0x3f800000;

/** The fast path: columns to the bytes that the game would write, in that version's layout. */
export function encodePathBuffers(
  input: PathBuffers | Iterable<Iterable<PathElement>>,
  { version = Version.current, framing = "buffers", allowLoss = false }: EncodeOptions = {},
): Uint8Array {
  const buffers = input instanceof PathBuffers ? input : PathBuffers.from(input);
  const { storage } = buffers;
  const hasFlags = hasElementFlags(Version.from(version));
  checkFraming(framing, buffers.length);
  if (!hasFlags && !allowLoss) refuseLoss(buffers, framing);

  const size = framingSize(framing, buffers.length) + elementsSize(storage, buffers.elementCount, hasFlags);
  const bytes = new Uint8Array(size);
  const view = viewOf(bytes);
  let offset = 0;
  if (framing === "block") {
    view.setInt32(0, size - 4, true);
    offset = 4;
  }
  for (let buffer = 0; buffer < buffers.length; buffer++) {
    const first = storage.offsets[buffer];
    const stop = storage.offsets[buffer + 1];
    if (framing !== "elements") {
      view.setInt32(offset, stop - first, true);
      offset += 4;
    }
    offset = encodeElements(view, offset, storage, first, stop, hasFlags);
  }
  return bytes;
}

function framingSize(framing: Framing, buffers: number): number {
  if (framing === "elements") return 0;
  return 4 * buffers + (framing === "block" ? 4 : 0);
}

function elementsSize({ xBits, yBits }: Columns, count: number, hasFlags: boolean): number {
  let stored = 0;
  for (let position = 0; position < count; position++) {
    const x = xBits[position];
    const y = yBits[position];
    stored += (+(x << 1 !== 0) & +(x !== ONE)) + (+(y << 1 !== 0) & +(y !== ONE));
  }
  return count * (hasFlags ? 6 : 5) + 4 * stored;
}

function encodeElements(
  view: DataView,
  start: number,
  { targets, xBits, yBits, flags }: Columns,
  first: number,
  stop: number,
  hasFlags: boolean,
): number {
  let offset = start;
  for (let position = first; position < stop; position++) {
    const x = xBits[position];
    const y = yBits[position];
    const xCode = +(x << 1 !== 0) << +(x !== ONE);
    const yCode = +(y << 1 !== 0) << +(y !== ONE);
    view.setInt32(offset, targets[position], true);
    view.setUint8(offset + 4, xCode | (yCode << 4));
    offset += 5;
    if (xCode === 2) {
      view.setInt32(offset, x, true);
      offset += 4;
    }
    if (yCode === 2) {
      view.setInt32(offset, y, true);
      offset += 4;
    }
    if (hasFlags) view.setUint8(offset++, flags[position]);
  }
  return offset;
}

function refuseLoss({ flags, offsets, storage }: PathBuffers, framing: Framing): void {
  const position = flags.findIndex((value) => value !== 0);
  if (position < 0) return;
  const buffer = offsets.findIndex((offset) => offset > position) - 1;
  throw flagsWouldBeLost(flags[position], {
    offset: framingSize(framing, buffer + 1) + elementsSize(storage, position, false),
    path: `buffers[${buffer}].elements[${position - offsets[buffer]}]`,
  });
}
