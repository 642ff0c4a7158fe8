import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import type { Host, InputFile } from "../../formats/format.js";
import type { ChosenFile, Step } from "../protocol.js";
import { chunkedSource } from "./chunked-source.js";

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
    return { ...chunkedSource(content, path), path };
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
