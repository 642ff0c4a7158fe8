import { viewOf } from "../../base/bytes.js";
import { lastAtMost } from "../../base/search.js";
import type { Framing } from "../../layout/raw.js";
import { CHUNK_ITEMS, type Kernel } from "./kernel.js";
import { ELEMENT_COLUMNS, type PathStorage } from "./path-buffers.js";

export function encodedSize(kernel: Kernel, columns: PathStorage, hasFlags: boolean, framing: Framing): number {
  const elements = columns.offsets[columns.bufferCount];
  let size =
    (framing === "block" ? 4 : 0) +
    (framing === "elements" ? 0 : 4 * columns.bufferCount) +
    elements * (hasFlags ? 6 : 5);
  for (let first = 0; first < elements; first += CHUNK_ITEMS) {
    const stop = Math.min(first + CHUNK_ITEMS, elements);
    kernel.xBits.set(columns.xBits.subarray(first, stop));
    kernel.yBits.set(columns.yBits.subarray(first, stop));
    size += 4 * kernel.exports.classify(stop - first);
  }
  return size;
}

/** Gives the part of `output` that it filled, or undefined if that is too small. */
export function encodeWithKernel(
  kernel: Kernel,
  columns: PathStorage,
  hasFlags: boolean,
  framing: Framing,
  output: Uint8Array,
): Uint8Array | undefined {
  const { offsets, bufferCount } = columns;
  let size = framing === "block" ? 4 : 0;
  let buffer = framing === "elements" ? bufferCount : 0;
  for (let first = 0; first < offsets[bufferCount] || buffer < bufferCount; ) {
    const most = Math.min(CHUNK_ITEMS, bufferCount - buffer);
    const starting = 1 + lastAtMost(most, (index) => offsets[buffer + index], first + CHUNK_ITEMS);
    const stop = Math.min(first + CHUNK_ITEMS, offsets[buffer + starting]);
    for (const column of ELEMENT_COLUMNS) kernel[column].set(columns[column].subarray(first, stop));
    kernel.offsets.set(offsets.subarray(buffer, buffer + starting + 1));
    const written = kernel.exports.encode(stop - first, first, starting, Number(hasFlags));
    if (size + written > output.length) return undefined;
    output.set(kernel.bytes.subarray(0, written), size);
    size += written;
    buffer += starting;
    first = stop;
  }
  if (size > output.length) return undefined;
  if (framing === "block") viewOf(output).setInt32(0, size - 4, true);
  return output.subarray(0, size);
}
