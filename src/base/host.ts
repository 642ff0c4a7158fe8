// Files as portable code sees them. Node and the page each supply a Host.

import type { ByteSource } from "./byte-source.js";
import type { Codecs } from "./bytes.js";
import type { Coverage } from "./coverage.js";
import type { Installation } from "./installation.js";
import type { Progress } from "./progress.js";

export interface InputFile extends ByteSource {
  /** As the user would name it; `-` for standard input. */
  readonly path: string;
}

/** One argument of a command: a file, or a folder with every file below it, sorted by path. */
export interface Input {
  readonly path: string;
  readonly isFolder: boolean;
  readonly files: readonly InputFile[];
}

export interface Host {
  readonly codecs: Codecs;
  open(path: string): Promise<InputFile>;
  /** The names in a folder; undefined if the path is not one. */
  list(path: string): Promise<string[] | undefined>;
  /** The one spelling of a path, through links. Its last parts need not exist. */
  realPath(path: string): Promise<string>;
  /** Takes what could not be read. That belongs in the result, which a note is not. */
  readonly coverage: Coverage;
  /** A message for the user, apart from the data. */
  note(text: string): void;
  progress(label: string): Progress;
  /** The game and the mods on this machine, looked for from a save's path. Absent where there is no such search. */
  installation?(savePath: string | undefined): Promise<Installation | undefined>;
}

/** Data in pieces of any size; text is written as UTF-8. A generator may throw midway, after what it could give. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface OutputFile {
  readonly path: string;
  readonly content: Content;
  /** Runs on the staged file, before it takes its place. Throwing cancels the whole write. */
  verify?(staged: ByteSource): Promise<void>;
  /** The format chose its name, not the user, so the ending promises nothing. */
  readonly hasFixedName?: boolean;
}

/** Files to write, all or none, and lines that tell the user what they hold or what changed. */
export interface Edit {
  readonly report: Iterable<string>;
  readonly files: readonly OutputFile[];
  /** The files of an earlier output that this one takes the place of. Those that are not written again are deleted. */
  readonly supersedes?: readonly string[];
  /** The roads that a repair had to cut. */
  readonly cuts?: readonly { readonly message: string; readonly position: [x: number, y: number, z: number] }[];
}
