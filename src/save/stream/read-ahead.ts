import type { ByteSource } from "../../base/byte-source.js";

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
