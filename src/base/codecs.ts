export interface Zstd {
  compress(bytes: Uint8Array, level: number): Uint8Array;
  /** Must not produce more than `size` bytes. */
  decompress(frame: Uint8Array, size: number): Uint8Array;
}

/** Native codecs that a host may pass in. Each has a portable default that also runs in a browser. */
export interface Codecs {
  zstd?: Zstd;
  /** Continues from `previous`, the checksum of the bytes before these. Unsigned. */
  crc32?(bytes: Uint8Array, previous: number): number;
  /** Must throw rather than produce more than `maxSize` bytes. */
  inflateRaw?(bytes: Uint8Array, maxSize: number): Uint8Array;
  /** Level 1 is the quickest. The options are those of both zlib and fflate, so either's function fits. */
  deflateRaw?(bytes: Uint8Array, options?: { level: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 }): Uint8Array;
}
