import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Progress } from "../../base/progress.js";
import type { Host, InputFile } from "../../formats/format.js";
import { nodeCodecs } from "../codecs.js";
import { JOURNAL_NAME } from "../write/journal.js";
import { DiskFile, openFile } from "./input-file.js";
import { ioError } from "./io-error.js";

export interface Messages {
  note?(text: string): void;
  progress?(label: string): Progress;
}

/** Gives the formats Node's files and codecs, and remembers what they read, so that a write can protect it. */
export class NodeHost implements Host {
  readonly codecs = nodeCodecs;
  readonly filesRead: DiskFile[] = [];
  private readonly opened = new Map<string, Promise<InputFile>>();

  constructor(private readonly messages: Messages = {}) {}

  open(path: string): Promise<InputFile> {
    // The promise is kept, so that two callers at once do not share standard input out between them.
    const opening =
      this.opened.get(path) ??
      openFile(path).then(
        (file) => {
          if (file instanceof DiskFile) this.filesRead.push(file);
          return file;
        },
        (error: unknown) => {
          this.opened.delete(path);
          throw error;
        },
      );
    this.opened.set(path, opening);
    return opening;
  }

  async list(path: string): Promise<string[] | undefined> {
    try {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return undefined;
      const names = readdirSync(path);
      if (names.includes(JOURNAL_NAME)) {
        this.note(`a write to ${path} was interrupted, so its files may not match; run: pathpack rollback "${path}"`);
      }
      // A dead link, a socket or a pipe in a folder is not an input.
      return names.filter((name) => {
        const stats = statSync(join(path, name), { throwIfNoEntry: false });
        return stats?.isFile() || stats?.isDirectory();
      });
    } catch (error) {
      throw ioError(error, path);
    }
  }

  async realPath(path: string): Promise<string> {
    const full = resolve(path);
    try {
      // The native call also settles the case of names on Windows.
      return realpathSync.native(path);
    } catch {
      return dirname(full) === full ? full : join(await this.realPath(dirname(full)), basename(full));
    }
  }

  note(text: string): void {
    this.messages.note?.(text);
  }

  progress(label: string): Progress {
    return this.messages.progress?.(label) ?? ((): void => {});
  }
}
