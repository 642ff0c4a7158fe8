// The container: a header that counts pages, and those pages deflated.

import { deflateSync, Inflate } from "fflate";
import { checkLimit } from "../../../base/byte-source.js";
import { type Codecs, concatBytes, startsWithAscii, viewOf } from "../../../base/bytes.js";
import { messageOf, PathpackError } from "../../../base/errors.js";
import { plural, toHex } from "../../../base/wording.js";
import { refuseSealed } from "../signatures.js";

const HEADER_SIZE = 16;
const VERSION = 1;
const SMALLEST_PAGE = 8192;
const ONE_SMALLEST_PAGE = 0x00020000;
const NO_GRAPHICS_PAGES = 0x10000000;
const INFLATE_STEP = 1 << 14;
/** Twice the longest block that is stored as it is, which gives nothing until it is whole. */
const MOST_IDLE_BYTES = 1 << 17;
/** The lowest bit and the width of each count of pages. The first counts pages of 131072 bytes, each next one half that. */
const PAGE_COUNTS = [
  [4, 1],
  [5, 2],
  [7, 4],
  [11, 6],
  [17, 7],
  [24, 1],
  [25, 1],
  [26, 1],
  [27, 1],
];

export function unpackResource(bytes: Uint8Array, maxSize: number, codecs: Codecs = {}): Uint8Array {
  if (!startsWithAscii(bytes, "RSC7")) {
    refuseSealed(bytes);
    const found = toHex(bytes.subarray(0, 4), " ") || "an empty file";
    throw new PathpackError("corrupt", "this is not a .ynd", { offset: 0, expected: '"RSC7"', found });
  }
  if (bytes.length < HEADER_SIZE)
    throw new PathpackError("truncated", "the header is cut off", { offset: bytes.length });
  const view = viewOf(bytes);
  const version = view.getUint32(4, true);
  if (version !== VERSION) {
    const details = { offset: 4, expected: `version ${VERSION}`, found: `${version}` };
    throw new PathpackError(
      "unsupported",
      "this GTA V resource holds no paths; it may be a model or a texture",
      details,
    );
  }
  const size = inflatedSize(bytes);
  checkLimit("the inflated data", size, { name: "ynd-size", option: "maxSize", bytes: maxSize });
  const data = inflate(bytes.subarray(HEADER_SIZE), size, codecs);
  if (data.length === size) return data;
  throw new PathpackError("size-mismatch", "the data does not fill the pages that the header states", {
    offset: 8,
    expected: plural(size, "byte"),
    found: plural(data.length, "byte"),
  });
}

/** Of the same class, so that a Buffer stays one. Its own `slice` would not copy. */
export function copyBytes(bytes: Uint8Array): Uint8Array {
  return Uint8Array.prototype.slice.call(bytes);
}

/** What the header states; 0 if there is none. */
export function inflatedSize(bytes: Uint8Array): number {
  if (bytes.length < HEADER_SIZE || !startsWithAscii(bytes, "RSC7")) return 0;
  return pagedSize(viewOf(bytes).getUint32(8, true)) + pagedSize(viewOf(bytes).getUint32(12, true));
}

/** As one page, so that no block can cross the end of one. */
export function packResource(used: Uint8Array, { deflateRaw = deflateSync }: Codecs = {}): Uint8Array {
  let shift = 0;
  while (SMALLEST_PAGE << shift < used.length) shift++;
  const page = new Uint8Array(SMALLEST_PAGE << shift);
  page.set(used);
  const header = new Uint8Array(HEADER_SIZE);
  header.set(new TextEncoder().encode("RSC7"));
  [VERSION, ONE_SMALLEST_PAGE | shift, NO_GRAPHICS_PAGES].forEach((word, index) => {
    viewOf(header).setUint32(4 + 4 * index, word, true);
  });
  return concatBytes([header, deflateRaw(page)]);
}

function pagedSize(flags: number): number {
  const size = PAGE_COUNTS.reduce(
    (sum, [bit, width], index) => sum + ((flags >>> bit) & ((1 << width) - 1)) * (131072 >> index),
    0,
  );
  return size * 2 ** (flags & 15);
}

function inflate(stream: Uint8Array, size: number, { inflateRaw = portableInflate }: Codecs): Uint8Array {
  try {
    return inflateRaw(stream, size);
  } catch (error) {
    const tooLarge = error instanceof RangeError;
    const reason = tooLarge
      ? `the data inflates to more than the ${plural(size, "byte")} that the header states`
      : `the compressed data is damaged or cut off (${messageOf(error)})`;
    throw new PathpackError(tooLarge ? "size-mismatch" : "corrupt", reason, { offset: HEADER_SIZE });
  }
}

// In steps, because fflate cannot be told to stop at a size.
export function portableInflate(stream: Uint8Array, maxSize: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let [size, idle] = [0, 0];
  const inflater = new Inflate((part) => {
    size += part.length;
    if (part.length > 0) idle = 0;
    if (size > maxSize) throw new RangeError("too large");
    parts.push(part);
  });
  for (let at = 0; at < stream.length; at += INFLATE_STEP) {
    // Past the stream's end fflate only hoards its input, and copies all of that at every step.
    idle += INFLATE_STEP;
    const isLast = at + INFLATE_STEP >= stream.length || idle > MOST_IDLE_BYTES;
    inflater.push(stream.subarray(at, at + INFLATE_STEP), isLast);
    if (isLast) break;
  }
  return concatBytes(parts);
}
