import { viewOf } from "../serialization/bytes.js";
import { Version, type VersionLike } from "../serialization/version.js";
import { checkFraming, type Framing } from "./framing.js";
import { type Columns, PathBuffers } from "./path-buffers.js";
import { DeltaCode, deltaCodeOf, flagsWouldBeLost, hasElementFlags, type PathElement } from "./path-element.js";
import type { WriteBuffersOptions } from "./plain-buffers.js";

export interface EncodeOptions extends WriteBuffersOptions {
  /** Default: the newest layout. */
  version?: VersionLike;
}

// A local copy: V8 folds a module's own constants into the loop, but loads an imported one each time.
const ONE = 0x3f800000;
const MAX_ELEMENT_SIZE = 14;

// Reused, because first touching fresh memory costs as much as encoding. Weak, so that it can be collected.
let scratch: WeakRef<Uint8Array> | undefined;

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

  // Writing into room for the worst case and copying the result out is faster than measuring it first.
  const bytes = scratchOf(framingSize(framing, buffers.length) + MAX_ELEMENT_SIZE * buffers.elementCount);
  const view = viewOf(bytes);
  let offset = framing === "block" ? 4 : 0;
  for (let buffer = 0; buffer < buffers.length; buffer++) {
    const first = storage.offsets[buffer];
    const stop = storage.offsets[buffer + 1];
    if (framing !== "elements") {
      view.setInt32(offset, stop - first, true);
      offset += 4;
    }
    offset = encodeElements(view, offset, storage, first, stop, hasFlags);
  }
  if (framing === "block") view.setInt32(0, offset - 4, true);
  return bytes.slice(0, offset);
}

function scratchOf(size: number): Uint8Array {
  const kept = scratch?.deref();
  if (kept !== undefined && kept.length >= size) return kept;
  const bytes = new Uint8Array(Math.max(size, 2 * (kept?.length ?? 0)));
  scratch = new WeakRef(bytes);
  return bytes;
}

function framingSize(framing: Framing, buffers: number): number {
  if (framing === "elements") return 0;
  return 4 * buffers + (framing === "block" ? 4 : 0);
}

function sizeWithoutFlags({ xBits, yBits }: Columns, count: number): number {
  const storedSize = (bits: number): number => (deltaCodeOf(bits) === DeltaCode.Stored ? 4 : 0);
  let size = 0;
  for (let position = 0; position < count; position++)
    size += 5 + storedSize(xBits[position]) + storedSize(yBits[position]);
  return size;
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
    offset: framingSize(framing, buffer + 1) + sizeWithoutFlags(storage, position),
    path: `buffers[${buffer}].elements[${position - offsets[buffer]}]`,
  });
}
