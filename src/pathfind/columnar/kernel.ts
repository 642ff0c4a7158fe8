// Path buffers to and from columns, in WebAssembly. It only says whether bytes fit: the plain reader words the error.

import { KERNEL_BYTES } from "#kernel-bytes";
import { viewOf } from "../../base/bytes.js";
import { attempt } from "../../base/errors.js";
import { lastAtMost } from "../../base/search.js";
import type { Framing } from "../../layout/definition.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Version } from "../../serialization/version.js";
import { walkPathBuffers } from "../raw/plain-buffers.js";
import { ELEMENT_COLUMNS, type PathBuffers, type PathStorage } from "./path-buffers.js";

type Global = WebAssembly.Global<"i32">;

interface KernelExports extends Record<"targets" | "x" | "y" | "flags" | "offsets", Global> {
  memory: WebAssembly.Memory;
  pending: Global;
  elementCount: Global;
  bufferCount: Global;
  decode(limit: number, base: number, tail: number, lenient: number): number;
  classify(count: number): number;
  encode(count: number, base: number, buffers: number, tail: number): number;
}

/** kernel.wat, with a view on each of its areas. */
export interface Kernel {
  readonly exports: KernelExports;
  readonly bytes: Uint8Array;
  readonly targets: Int32Array;
  readonly xBits: Int32Array;
  readonly yBits: Int32Array;
  readonly flags: Uint8Array;
  readonly offsets: Int32Array;
}

/** As much as the areas hold: bytes to decode, and elements or buffers to encode. */
const CHUNK_BYTES = 1 << 15;
const CHUNK_ITEMS = 1 << 12;
const MAX_ELEMENT_SIZE = 14;

let loaded: Kernel | false | undefined;

/** False where WebAssembly is forbidden or lacks SIMD. The plain reader and writer then do the work. */
export function loadKernel(): Kernel | false {
  loaded ??= instantiate();
  return loaded;
}

function instantiate(): Kernel | false {
  let exports: KernelExports;
  try {
    exports = new WebAssembly.Instance(new WebAssembly.Module(KERNEL_BYTES)).exports as unknown as KernelExports;
  } catch {
    return false;
  }
  const { buffer } = exports.memory;
  return {
    exports,
    bytes: new Uint8Array(buffer),
    targets: new Int32Array(buffer, exports.targets.value),
    xBits: new Int32Array(buffer, exports.x.value),
    yBits: new Int32Array(buffer, exports.y.value),
    flags: new Uint8Array(buffer, exports.flags.value),
    offsets: new Int32Array(buffer, exports.offsets.value),
  };
}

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
