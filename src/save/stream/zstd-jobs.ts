// The work on a save's buffers that a second thread can do. The thread only ever saves time: what it leaves undone,
// for whatever reason, the caller does itself, and so words any error.

import { equalBytes } from "../../base/bytes.js";
import type { Zstd, ZstdJob } from "../../base/codecs.js";
import { decompressFrames } from "./zstd-frame.js";

export const GAME_ZSTD_LEVEL = 3;

/** The decompressed bytes that pay for a message to the thread. */
export const BATCH_SIZE = 2 ** 20;
/** Enough to keep both threads busy. */
export const BATCHES_AHEAD = 3;

/** What it compresses is decompressed again, since the game has no checksum. Undefined if that gives other bytes. */
export function runZstdJob(zstd: Zstd, { bytes, size }: ZstdJob): Uint8Array | undefined {
  if (size !== undefined) return decompressFrames(zstd, bytes, size);
  const frame = zstd.compress(bytes, GAME_ZSTD_LEVEL);
  return equalBytes(decompressFrames(zstd, frame, bytes.length), bytes) ? frame : undefined;
}
