// The framing of a save's buffers, both ways.

import { type ByteSource, checkLimit, type SizeLimit } from "../../base/byte-source.js";
import { concatBytes, equalBytes, viewOf, type Zstd } from "../../base/bytes.js";
import { type ErrorDetails, located, PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { decompressFrames } from "./codecs.js";

const GAME_ZSTD_LEVEL = 3;
const COMPARED_PIECE = 2 ** 20;

export interface BufferLocation {
  /** For messages, such as "archetype 12". */
  readonly name: string;
  readonly compressed: boolean;
  /** In the stream: where its sizes start, where its stored bytes start, and where they end. */
  readonly offset: number;
  readonly dataOffset: number;
  readonly end: number;
  /** Once decompressed. */
  readonly size: number;
}

/** Reads only the sizes, so that buffers can be passed over without being loaded. */
export async function locateBuffer(
  stream: ByteSource,
  offset: number,
  compressed: boolean,
  name: string,
): Promise<BufferLocation> {
  const prefixSize = compressed ? 8 : 4;
  const dataOffset = offset + prefixSize;
  const where = { offset, within: "the save data", path: name };
  const cutShort = (needed: number): PathpackError =>
    new PathpackError("truncated", "the save is cut short, or this buffer's size is damaged", {
      ...where,
      expected: plural(needed, "byte"),
      found: String(stream.size - offset),
    });
  const prefix = await stream.read(offset, prefixSize);
  if (prefix.length < prefixSize) throw cutShort(prefixSize);
  const view = viewOf(prefix);
  const size = view.getInt32(0, true);
  const storedSize = compressed ? view.getInt32(4, true) : size;
  if (size < 0 || storedSize < 0) {
    const found = String(Math.min(size, storedSize));
    throw new PathpackError("bad-count", "the buffer's size is negative", { ...where, expected: "0 or more", found });
  }
  if (dataOffset + storedSize > stream.size) throw cutShort(prefixSize + storedSize);
  return { name, compressed, offset, dataOffset, end: dataOffset + storedSize, size };
}

/** The bytes as they stand in the stream. The limit is on what they decompress to as well. */
export async function readStored(stream: ByteSource, location: BufferLocation, limit: SizeLimit): Promise<Uint8Array> {
  const { dataOffset, end, size } = location;
  return located(placeOf(location), () => {
    checkLimit("the buffer", Math.max(size, end - dataOffset), limit);
    return stream.read(dataOffset, end - dataOffset);
  });
}

type StoredBuffer = readonly [stream: ByteSource, location: BufferLocation];

/** Whether two buffers stand in their streams as the same bytes. They are read a piece at a time. */
export async function areStoredAlike([first, a]: StoredBuffer, [second, b]: StoredBuffer): Promise<boolean> {
  const length = a.end - a.dataOffset;
  if (a.size !== b.size || a.compressed !== b.compressed || length !== b.end - b.dataOffset) return false;
  for (let at = 0; at < length; at += COMPARED_PIECE) {
    const size = Math.min(COMPARED_PIECE, length - at);
    if (!equalBytes(await first.read(a.dataOffset + at, size), await second.read(b.dataOffset + at, size)))
      return false;
  }
  return true;
}

export function unpackStored(location: BufferLocation, stored: Uint8Array, zstd: Zstd): Uint8Array {
  const { compressed, size } = location;
  if (!compressed || size + stored.length === 0) return stored;
  return located(placeOf(location), () => decompressFrames(zstd, stored, size));
}

function placeOf({ offset, name }: BufferLocation): ErrorDetails {
  return { offset, within: "the save data", path: name };
}

/** A buffer as it stands in the stream: compressed if `zstd` is given, otherwise raw. */
export function frameBuffer(bytes: Uint8Array, zstd?: Zstd): Uint8Array {
  // The game writes an empty buffer as two zero sizes, with no frame.
  const stored = zstd && bytes.length > 0 ? zstd.compress(bytes, GAME_ZSTD_LEVEL) : bytes;
  const sizes = new BinaryWriter();
  if (zstd) sizes.writeInt32(bytes.length);
  sizes.writeInt32(stored.length);
  return concatBytes([sizes.toBytes(), stored]);
}

const WINDOW_SIZE = 2 ** 16;
// Until a save has shown that it has many buffers, only what is asked for is read.
const EXACT_READS = 64;

/** A save has thousands of small buffers in a row, and a trip to a file or a Blob costs more than reading one of them. */
export function readingAhead(source: ByteSource): ByteSource {
  let window: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array(0) };
  let reads = 0;
  return {
    size: source.size,
    async read(offset, length) {
      if (length > WINDOW_SIZE / 2 || ++reads <= EXACT_READS) return source.read(offset, length);
      if (offset < window.start || offset + length > window.start + window.bytes.length) {
        window = { start: offset, bytes: await source.read(offset, WINDOW_SIZE) };
      }
      return window.bytes.subarray(offset - window.start, offset - window.start + length);
    },
  };
}
