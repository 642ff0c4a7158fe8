import { isUtf8 } from "node:buffer";
import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { Coverage } from "../../base/coverage.js";
import { PathpackError } from "../../base/errors.js";
import { setPathSeparator } from "../../base/file-names.js";
import type { Installation } from "../../base/installation.js";
import type { Progress } from "../../base/progress.js";
import { INPUT_NAME } from "../../formats/endings.js";
import type { Host, InputFile } from "../../formats/format.js";
import { nodeCodecs } from "../codecs.js";
import { JOURNAL_NAME, rollbackCommand } from "../write/journal.js";
import { isLocked } from "../write/lock.js";
import { DiskFile, openFile } from "./input-file.js";
import { appearedSinceRead, ioError, systemCodeOf } from "./paths.js";

export interface Messages {
  coverage?: Coverage;
  note?(text: string): void;
  progress?(label: string): Progress;
}

/** Gives the formats Node's files and codecs, and remembers what they read, so that a write can protect it. */
export class NodeHost implements Host {
  readonly codecs = nodeCodecs;
  readonly coverage: Coverage;
  private readonly files: DiskFile[] = [];
  /** The names that each folder had when it was first listed. */
  private readonly listed = new Map<string, ReadonlySet<string>>();
  private readonly opened = new Map<string, Promise<InputFile>>();

  constructor(private readonly messages: Messages = {}) {
    setPathSeparator(sep);
    this.coverage = messages.coverage ?? new Coverage();
  }

  /** Not the other files of a folder: the log of a running server may change, and no result depends on it. */
  get filesRead(): DiskFile[] {
    return this.files.filter(({ wasRead }) => wasRead);
  }

  open(path: string): Promise<InputFile> {
    // The promise is kept, so that two callers at once do not share standard input out between them.
    const opening =
      this.opened.get(path) ??
      openFile(path).then(
        (file) => {
          if (file instanceof DiskFile) this.files.push(file);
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
      const names = readdirSync(path, { encoding: "buffer", withFileTypes: true }).flatMap((entry) =>
        this.nameOf(entry, path),
      );
      if (!this.listed.has(path)) this.listed.set(path, new Set(names));
      if (names.includes(JOURNAL_NAME)) this.noteJournal(path, names);
      return names.filter((name) => this.isInput(join(path, name)));
    } catch (error) {
      throw ioError(error, path);
    }
  }

  /** A file that was absent is part of what was read: an edit would have come out differently with it there. */
  assertNoNewInputs(): void {
    for (const [folder, known] of this.listed) {
      const fresh = readdirSync(folder).find((name) => !known.has(name) && INPUT_NAME.test(name) && name[0] !== ".");
      if (fresh) throw appearedSinceRead(join(folder, fresh));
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

  /** Node cannot open a name that is not UTF-8 once it is text, and a check that left it out would pass it unread. */
  private nameOf(entry: Dirent<Buffer>, folder: string): string[] {
    if (isUtf8(entry.name)) return [entry.name.toString()];
    const file = join(folder, entry.name.toString("latin1"));
    if (entry.isDirectory() || INPUT_NAME.test(file)) {
      throw new PathpackError("io", "this name is not UTF-8, so it cannot be read", { file, hint: "rename it" });
    }
    this.note(`passed over ${file}, whose name is not UTF-8`);
    return [];
  }

  private noteJournal(folder: string, names: readonly string[]): void {
    if (isLocked(folder, names)) this.note(`another pathpack is writing to ${folder}, so its files may not match`);
    // A write that has ended since the folder was listed has taken its journal away.
    else if (existsSync(join(folder, JOURNAL_NAME))) {
      this.note(`a write to ${folder} was interrupted, so its files may not match; run: ${rollbackCommand(folder)}`);
    }
  }

  /** A socket or a pipe in a folder is not an input. A link that leads nowhere may have been meant as one. */
  private isInput(path: string): boolean {
    try {
      const stats = statSync(path);
      return stats.isFile() || stats.isDirectory();
    } catch (error) {
      if (!["ENOENT", "ELOOP"].includes(systemCodeOf(error) ?? "")) throw ioError(error, path);
      if (lstatSync(path, { throwIfNoEntry: false })) this.note(`passed over ${path}, a link that leads nowhere`);
      return false;
    }
  }

  async installation(savePath: string | undefined): Promise<Installation | undefined> {
    if (process.env.PATHPACK_NO_INSTALLED) return undefined;
    return (await import("../installed/installation.js")).findInstallation(savePath);
  }

  note(text: string): void {
    this.messages.note?.(text);
  }

  progress(label: string): Progress {
    return this.messages.progress?.(label) ?? ((): void => {});
  }
}
