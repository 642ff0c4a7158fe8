// The columnar decoder. It only says whether the bytes fit: the plain reader words the error, so the two agree.

import { viewOf } from "../serialization/bytes.js";
import type { Framing } from "./framing.js";
import type { Columns, PathBuffers } from "./path-buffers.js";

export interface ColumnLayout {
  hasFlags: boolean;
  lenient: boolean;
  framing: Framing;
}

// Local copies: V8 folds a module's own constants into the loop, but loads an imported one each time.
const ONE = 0x3f800000;
const BOTH_STORED = 0x22;
const FAILED = -1;

/** Appends to `into`. After a failure, `into` holds the buffers before the faulty one. */
export function decodeColumns(bytes: Uint8Array, into: PathBuffers, layout: ColumnLayout): boolean {
  const { hasFlags, lenient, framing } = layout;
  const view = viewOf(bytes);
  const end = bytes.length;
  const minSize = hasFlags ? 6 : 5;
  const { storage } = into;
  // The upper bound saves a counting pass. Pages that stay untouched cost no memory.
  into.reserve(into.length + 1, into.elementCount + Math.floor(end / minSize));

  if (framing === "elements") {
    const first = into.elementCount;
    let position = first;
    for (let offset = 0; offset < end; position++) {
      offset = decodeElements(view, offset, end, storage, position, position + 1, hasFlags, lenient);
      if (offset === FAILED) return false;
    }
    storage.offsets[++storage.bufferCount] = position;
    return true;
  }

  if (framing === "block" && (end < 4 || view.getInt32(0, true) !== end - 4)) return false;
  let position = into.elementCount;
  for (let offset = framing === "block" ? 4 : 0; offset < end; ) {
    if (end - offset < 4) return false;
    const count = view.getInt32(offset, true);
    offset += 4;
    if (count < 0 || count * minSize > end - offset) return false;
    offset = decodeElements(view, offset, end, storage, position, position + count, hasFlags, lenient);
    if (offset === FAILED) return false;
    position += count;
    if (storage.bufferCount + 1 === storage.offsets.length) into.reserve(storage.bufferCount + 1, 0);
    storage.offsets[++storage.bufferCount] = position;
  }
  return true;
}

function decodeElements(
  view: DataView,
  start: number,
  end: number,
  { targets, xBits, yBits, flags }: Columns,
  first: number,
  stop: number,
  hasFlags: boolean,
  lenient: boolean,
): number {
  const tail = hasFlags ? 1 : 0;
  const flagsMask = hasFlags ? 0xff : 0;
  const lastStart = end - 5 - tail;
  let offset = start;
  for (let position = first; position < stop; position++) {
    if (offset > lastStart) return FAILED;
    targets[position] = view.getInt32(offset, true);
    const codes = view.getUint8(offset + 4);
    let x: number;
    let y: number;
    if ((codes & 0xee) === 0) {
      // Only zeros and ones. Masks, because the direction of a lane cannot be predicted.
      x = -(codes & 1) & ONE;
      y = -(codes >> 4) & ONE;
    } else if (codes === BOTH_STORED) {
      if (offset + 8 > lastStart) return FAILED;
      x = view.getInt32(offset + 5, true);
      y = view.getInt32(offset + 9, true);
      offset += 8;
    } else {
      const xCode = codes & 0xf;
      const yCode = codes >> 4;
      if ((xCode > 2 || yCode > 2) && !lenient) return FAILED;
      let stored = 0;
      if (xCode === 2 || yCode === 2) {
        if (offset + 4 > lastStart) return FAILED;
        stored = view.getInt32(offset + 5, true);
        offset += 4;
      }
      x = xCode === 2 ? stored : xCode === 1 ? ONE : 0;
      y = yCode === 2 ? stored : yCode === 1 ? ONE : 0;
    }
    offset += 5 + tail;
    xBits[position] = x;
    yBits[position] = y;
    flags[position] = view.getUint8(offset - 1) & flagsMask;
  }
  return offset;
}
