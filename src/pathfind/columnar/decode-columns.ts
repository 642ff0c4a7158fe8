// The columnar decoder. It only says whether the bytes fit: the plain reader words the error, so the two agree.

import { viewOf } from "../../base/bytes.js";
import { attempt } from "../../base/errors.js";
import type { Framing } from "../../layout/raw.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Version } from "../../serialization/version.js";
import { walkPathBuffers } from "../raw/plain-buffers.js";
import { CHUNK_BYTES, loadKernel, MAX_ELEMENT_SIZE } from "./kernel.js";
import { ELEMENT_COLUMNS, type PathBuffers } from "./path-buffers.js";

interface ColumnLayout {
  hasFlags: boolean;
  lenient: boolean;
  framing: Framing;
}

const ENDLESS = 0x7fffffff;

/** Appends to `into`. After a failure, the caller must drop the buffers that were added. */
export function decodeWithKernel(bytes: Uint8Array, into: PathBuffers, layout: ColumnLayout): boolean {
  const kernel = loadKernel();
  if (!kernel) return decodePlainly(bytes, into, layout);
  const { exports } = kernel;
  const { hasFlags, lenient, framing } = layout;
  const { storage } = into;
  const end = bytes.length;
  if (framing === "block" && (end < 4 || viewOf(bytes).getInt32(0, true) !== end - 4)) return false;

  let position = into.elementCount;
  // The upper bound saves a counting pass. Pages that stay untouched cost no memory.
  into.reserve(into.length + 1, position + Math.floor(end / (hasFlags ? 6 : 5)));
  exports.pending.value = framing === "elements" ? ENDLESS : 0;
  for (let offset = framing === "block" ? 4 : 0; offset < end; ) {
    // An element that starts in the chunk may end after it. One that ends after the input shows as an overrun.
    kernel.bytes.set(bytes.subarray(offset, offset + CHUNK_BYTES + MAX_ELEMENT_SIZE));
    const size = exports.decode(Math.min(CHUNK_BYTES, end - offset), position, Number(hasFlags), Number(lenient));
    offset += size;
    if (size < 0 || offset > end || (framing !== "elements" && exports.pending.value > end - offset)) return false;

    const [elements, buffers] = [exports.elementCount.value, exports.bufferCount.value];
    for (const column of ELEMENT_COLUMNS) storage[column].set(kernel[column].subarray(0, elements), position);
    into.reserve(storage.bufferCount + buffers, 0);
    storage.offsets.set(kernel.offsets.subarray(0, buffers), storage.bufferCount + 1);
    storage.bufferCount += buffers;
    position += elements;
  }
  if (framing === "elements") storage.offsets[++storage.bufferCount] = position;
  return true;
}

function decodePlainly(bytes: Uint8Array, into: PathBuffers, { hasFlags, lenient, framing }: ColumnLayout): boolean {
  const reader = new BinaryReader(bytes, { version: hasFlags ? Version.current : Version.MS9_0, lenient });
  if (framing === "elements") into.addBuffer();
  const failure = attempt(() => {
    for (const piece of walkPathBuffers(reader, { framing })) {
      if (typeof piece === "number") into.addBuffer();
      else into.add(piece);
    }
  });
  return failure === undefined;
}
