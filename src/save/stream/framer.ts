import { PathpackError } from "../../base/errors.js";
import type { SaveCodecs } from "./codecs.js";
import { type BufferLocation, withSizes } from "./stream.js";
import { BATCH_SIZE, BATCHES_AHEAD, runZstdJob } from "./zstd-jobs.js";

type Edit = readonly [location: BufferLocation, content: Uint8Array];

/** Compresses edited buffers as they come, so that few are held uncompressed. A second thread takes what it can. */
export class Framer {
  /** Buffers as they will stand in the stream. */
  private readonly framed = new Map<BufferLocation, Uint8Array>();
  private readonly sent: { edits: Edit[]; frames: Promise<(Uint8Array | undefined)[]> | undefined }[] = [];
  private readonly waiting: Edit[] = [];
  private waitingSize = 0;

  constructor(private readonly codecs: SaveCodecs) {}

  async add(location: BufferLocation, content: Uint8Array): Promise<void> {
    if (!location.compressed || content.length === 0) {
      // The game writes an empty buffer as two zero sizes, with no frame.
      this.framed.set(location, withSizes(content, location.compressed ? 0 : undefined));
      return;
    }
    this.waiting.push([location, content]);
    this.waitingSize += content.length;
    if (this.waitingSize >= BATCH_SIZE) await this.send();
  }

  /** The buffer will not be in the stream at all. */
  leaveOut(location: BufferLocation): void {
    this.framed.set(location, new Uint8Array(0));
  }

  async finish(): Promise<Map<BufferLocation, Uint8Array>> {
    this.store(this.waiting.splice(0));
    while (this.sent.length > 0) await this.receive();
    return this.framed;
  }

  private async send(): Promise<void> {
    const edits = this.waiting.splice(0);
    this.waitingSize = 0;
    this.sent.push({ edits, frames: this.codecs.zstdThread?.run(edits.map(([, bytes]) => ({ bytes }))) });
    if (this.sent.length > BATCHES_AHEAD) await this.receive();
  }

  private async receive(): Promise<void> {
    const [{ edits, frames }] = this.sent.splice(0, 1);
    this.store(edits, await frames);
  }

  private store(edits: readonly Edit[], frames: readonly (Uint8Array | undefined)[] = []): void {
    for (const [at, [location, bytes]] of edits.entries()) {
      const frame = frames[at] ?? runZstdJob(this.codecs.zstd, { bytes });
      if (!frame) throw notAsIntended();
      this.framed.set(location, withSizes(frame, bytes.length));
    }
  }
}

export function notAsIntended(): PathpackError {
  return new PathpackError("refused", "the edited save did not read back as intended; please report this");
}
