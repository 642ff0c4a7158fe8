import { type BigIntStats, closeSync, createReadStream, fstatSync, openSync, readSync, statSync } from "node:fs";
import { checkArgument, checkMembers } from "../../base/arguments.js";
import { sourceOf } from "../../base/byte-source.js";
import { concatBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { InputFile } from "../../formats/format.js";
import { filePathOf, ioError } from "./paths.js";

const MAX_READ = 2 ** 30;
const SMALL_READ = 2 ** 10;
const WINDOW_SIZE = 2 ** 14;
const PIPE_LIMIT = 2 ** 32;

/**
 * A file read by ranges. It holds no handle between reads, so there is nothing to close and Windows can replace the
 * file; each trip to the disk makes sure that it is still the file that was opened.
 */
export class DiskFile implements InputFile {
  readonly size: number;
  /** Whether any of it has been read, and so may have gone into a result. */
  wasRead = false;
  private window: { offset: number; bytes: Uint8Array } = { offset: 0, bytes: new Uint8Array(0) };

  constructor(
    readonly path: string,
    private readonly stats: BigIntStats,
  ) {
    checkArgument(path, "string", "path");
    checkMembers(stats, { mtimeNs: "any" }, "the result of statSync with { bigint: true }", "stats");
    this.size = Number(stats.size);
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    checkArgument(offset, "count", "offset");
    checkArgument(length, "number", "length");
    this.wasRead = true;
    if (length > SMALL_READ) return this.readNow(offset, length);
    // A save has thousands of buffers, each found by reading a few bytes after the last.
    const end = Math.min(offset + length, this.size);
    if (offset < this.window.offset || end > this.window.offset + this.window.bytes.length) {
      this.window = { offset, bytes: this.readNow(offset, WINDOW_SIZE) };
    }
    return this.window.bytes.slice(offset - this.window.offset, Math.max(end - this.window.offset, 0));
  }

  private readNow(offset: number, length: number): Uint8Array {
    // Not zero-filled, since every byte is overwritten; not pooled, so that it starts its own ArrayBuffer.
    const bytes = new Uint8Array(Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, this.size - offset))).buffer);
    let handle: number | undefined;
    try {
      handle = openSync(this.path, "r");
      this.compare(fstatSync(handle, { bigint: true }));
      for (let done = 0; done < bytes.length; ) {
        const count = readSync(handle, bytes, done, Math.min(bytes.length - done, MAX_READ), offset + done);
        if (count === 0) throw this.changed();
        done += count;
      }
      return bytes;
    } catch (error) {
      throw ioError(error, this.path);
    } finally {
      if (handle !== undefined) closeSync(handle);
    }
  }

  assertUnchanged(): void {
    const stats = statSync(this.path, { bigint: true, throwIfNoEntry: false });
    if (!stats) throw this.changed();
    this.compare(stats);
  }

  /** Also true through a link, or under a name in another case. */
  isSameFileAs(stats: BigIntStats): boolean {
    return stats.ino !== 0n && stats.ino === this.stats.ino && stats.dev === this.stats.dev;
  }

  private compare(now: BigIntStats): void {
    const keys = ["ino", "size", "mtimeNs", "ctimeNs"] as const;
    if (keys.some((key) => now[key] !== this.stats[key])) throw this.changed();
  }

  private changed(): PathpackError {
    return new PathpackError("io", "the file changed after it was opened", {
      file: this.path,
      hint: "nothing was written; is the game or another command writing to it?",
    });
  }
}

/** Opens a file for ranged reads; `-` is standard input. A pipe cannot seek, so it is held in memory. */
export async function openFile(name: string | URL): Promise<InputFile> {
  const path = filePathOf(name);
  try {
    if (path === "-") return await readPipe(path, process.stdin);
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? new DiskFile(path, stats) : await readPipe(path, createReadStream(path));
  } catch (error) {
    throw ioError(error, path);
  }
}

async function readPipe(path: string, pipe: AsyncIterable<Uint8Array>): Promise<InputFile> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of pipe) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= PIPE_LIMIT) {
      throw new PathpackError("limit", "piped input is held in memory, up to 4 GiB", { hint: "name a file instead" });
    }
  }
  return { path, ...sourceOf(concatBytes(chunks)) };
}
