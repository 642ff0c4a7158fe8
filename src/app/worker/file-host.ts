import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { Host, InputFile } from "../../formats/format.js";
import type { ChosenFile, Step } from "../protocol.js";

// Each read is a trip to another process, and a save has thousands of small buffers in a row.
const READ_AHEAD = 1 << 18;

/** The chosen files as a small file system. They are read by ranges, and never written. */
export class FileHost implements Host {
  readonly codecs = {};
  readonly notes = new Set<string>();
  onStep: (step: Step) => void = () => {};
  private readonly files = new Map<string, Blob>();
  private readonly folders = new Map<string, Set<string>>();

  constructor(chosen: readonly ChosenFile[]) {
    for (const { path, content } of chosen) {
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
    const rangeOf = async (offset: number, length: number): Promise<Uint8Array> => {
      try {
        return new Uint8Array(await content.slice(offset, offset + length).arrayBuffer());
      } catch {
        // A browser lets go of a file once another program writes to it, as the game does when it saves.
        throw new PathpackError("io", "the file has changed or gone", { file: path, hint: "choose it again" });
      }
    };
    let ahead: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };
    const read = async (offset: number, length: number): Promise<Uint8Array> => {
      if (length > READ_AHEAD) return rangeOf(offset, length);
      const end = Math.min(offset + length, content.size);
      if (offset < ahead.start || end > ahead.start + ahead.bytes.length)
        ahead = { start: offset, bytes: await rangeOf(offset, READ_AHEAD) };
      return ahead.bytes.subarray(offset - ahead.start, end - ahead.start);
    };
    return { path, size: content.size, read };
  }

  async list(path: string): Promise<string[] | undefined> {
    const names = this.folders.get(plain(path));
    return names && [...names];
  }

  async realPath(path: string): Promise<string> {
    return `/${plain(path)}`;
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
