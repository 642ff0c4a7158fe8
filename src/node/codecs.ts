import zlib from "node:zlib";
import type { Codecs, Zstd } from "../base/bytes.js";

/** What `node:zlib` has from Node 22.15 on. */
interface NativeZstd {
  zstdCompressSync(bytes: Uint8Array, options: { params: Record<number, number> }): Uint8Array;
  zstdDecompressSync(frame: Uint8Array, options: { maxOutputLength: number; chunkSize: number }): Uint8Array;
}

const ZSTD_COMPRESSION_LEVEL = 100;

function nativeZstd(): Zstd | undefined {
  if (!("zstdDecompressSync" in zlib)) return undefined;
  const native = zlib as unknown as NativeZstd;
  return {
    compress: (bytes, level) => native.zstdCompressSync(bytes, { params: { [ZSTD_COMPRESSION_LEVEL]: level } }),
    // One chunk with room to spare, so that the result is not copied together from pieces.
    decompress: (frame, size) => native.zstdDecompressSync(frame, { maxOutputLength: size + 1, chunkSize: size + 64 }),
  };
}

export const nodeCodecs: Codecs = {
  zstd: nativeZstd(),
  // Node 20 resets the checksum when it is given no bytes.
  crc32: (bytes, previous) => (bytes.length === 0 ? previous : zlib.crc32(bytes, previous)),
  inflateRaw: (bytes, maxSize) =>
    zlib.inflateRawSync(bytes, { maxOutputLength: Math.max(maxSize, 1), chunkSize: maxSize + 64 }),
  deflateRaw: (bytes, options) => zlib.deflateRawSync(bytes, options),
};
