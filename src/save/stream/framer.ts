import { equalBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { SaveCodecs } from "./codecs.js";
import { type BufferLocation, GAME_ZSTD_LEVEL, withSizes } from "./stream.js";
import { decompressFrames } from "./zstd-frame.js";

/** Compresses edited buffers as they come, so that few are held uncompressed. */
export class Framer {
  /** Buffers as they will stand in the stream. */
  readonly framed = new Map<BufferLocation, Uint8Array>();

  constructor(private readonly codecs: SaveCodecs) {}

  add(location: BufferLocation, content: Uint8Array): void {
    if (!location.compressed || content.length === 0) {
      // The game writes an empty buffer as two zero sizes, with no frame.
      this.framed.set(location, withSizes(content, location.compressed ? 0 : undefined));
      return;
    }
    const { zstd } = this.codecs;
    const frame = zstd.compress(content, GAME_ZSTD_LEVEL);
    // The game has no checksum that would catch a bad frame.
    if (!equalBytes(decompressFrames(zstd, frame, content.length), content)) throw notAsIntended();
    this.framed.set(location, withSizes(frame, content.length));
  }

  /** The buffer will not be in the stream at all. */
  leaveOut(location: BufferLocation): void {
    this.framed.set(location, new Uint8Array(0));
  }
}

export function notAsIntended(): PathpackError {
  return new PathpackError("refused", "the edited save did not read back as intended; please report this");
}
