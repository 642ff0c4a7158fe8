import type { ByteSource } from "../../base/byte-source.js";
import { concatBytes } from "../../base/bytes.js";
import { Coverage } from "../../base/coverage.js";
import { PathpackError } from "../../base/errors.js";
import type { Installation } from "../../base/installation.js";
import type { Progress } from "../../base/progress.js";
import type { Host, InputFile } from "../../formats/format.js";
import type { ChosenFile, JobStep, KnownDll } from "../protocol.js";
import { installationOf } from "./dlls.js";

/** The chosen files as a small file system. They are read by ranges, and never written. */
export class FileHost implements Host {
  readonly codecs = {};
  readonly coverage = new Coverage();
  readonly notes = new Set<string>();
  onStep: (step: JobStep) => void = () => {};
  private readonly files = new Map<string, Blob>();
  private readonly folders = new Map<string, Set<string>>();

  constructor(
    chosen: readonly ChosenFile[],
    private readonly dlls: readonly KnownDll[] = [],
  ) {
    for (const { path, content } of [...chosen, ...dlls]) {
      this.files.set(path, content);
      const names = path.split("/");
      for (const [depth, name] of names.entries()) {
        const folder = names.slice(0, depth).join("/");
        this.folders.set(folder, (this.folders.get(folder) ?? new Set<string>()).add(name));
      }
    }
  }

  async open(path: string): Promise<InputFile> {
    const content = this.files.get(plain(path));
    if (!content) throw new PathpackError("not-found", "this file was not among those chosen", { file: path });
    return { ...chunkedSource(content, path), path };
  }

  async list(path: string): Promise<string[] | undefined> {
    const names = this.folders.get(plain(path));
    return names && [...names];
  }

  async realPath(path: string): Promise<string> {
    return `/${plain(path)}`;
  }

  async installation(): Promise<Installation | undefined> {
    return this.dlls.length > 0 ? installationOf(this.dlls) : undefined;
  }

  note(text: string): void {
    this.notes.add(text);
  }

  progress(label: string): Progress {
    let shown = -1;
    return (done, total) => {
      const percent = Math.floor((100 * done) / total);
      if (percent !== shown) this.onStep({ label, share: done / total });
      shown = percent;
    };
  }
}

/** Without `.`, `..` or doubled slashes. */
function plain(path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "." && name !== "") names.push(name);
  }
  return names.join("/");
}

// In a browser each read of a file is a trip to another process, and a save has thousands of small buffers in a row.

const CHUNK_SIZE = 2 ** 20;
/** A save is gone through several times, so the chunks last used are kept. */
const KEPT = 64;

/** Reads whole chunks, and has the next on its way while one is worked on. `path` is for errors. */
export function chunkedSource(content: Blob, path: string): ByteSource {
  const chunks = new Map<number, Promise<Uint8Array | undefined>>();
  const chunkAt = (index: number): Promise<Uint8Array | undefined> => {
    const chunk = chunks.get(index) ?? bytesOf(content.slice(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE));
    chunks.delete(index);
    chunks.set(index, chunk);
    if (chunks.size > KEPT) chunks.delete(chunks.keys().next().value as number);
    return chunk;
  };
  return {
    size: content.size,
    async read(offset, length) {
      const end = Math.min(offset + length, content.size);
      const parts: Uint8Array[] = [];
      for (let index = Math.floor(offset / CHUNK_SIZE); index * CHUNK_SIZE < end; index++) {
        const [start, reading] = [index * CHUNK_SIZE, chunkAt(index)];
        if (start + CHUNK_SIZE < content.size) chunkAt(index + 1);
        const chunk = await reading;
        if (!chunk)
          throw new PathpackError("io", "the file has changed or gone", { file: path, hint: "choose it again" });
        parts.push(chunk.subarray(Math.max(offset - start, 0), end - start));
      }
      return parts.length === 1 ? parts[0] : concatBytes(parts);
    },
  };
}

/** Undefined once another program has written to the file, as the game does when it saves. */
function bytesOf(range: Blob): Promise<Uint8Array | undefined> {
  return range.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
}
