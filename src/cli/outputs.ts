// What the commands share on the way out.

import { rmSync } from "node:fs";
import type { Command } from "commander";
import { PathpackError } from "../base/errors.js";
import { printable } from "../base/wording.js";
import type { Edit, OutputFile } from "../formats/format.js";
import type { Written } from "../node/write/write-files.js";
import { host } from "./inputs.js";
import { print, say } from "./terminal.js";

export interface OutputFlags {
  output: string;
  force?: boolean;
}

export function addOutputOptions(command: Command, description: string, required = true): void {
  const help = `${description}; - is standard output`;
  if (required) command.requiredOption("-o, --output <OUT>", help);
  else command.option("-o, --output <OUT>", help);
  command.option("--force", "replace an output that exists");
}

export async function write(
  files: readonly OutputFile[],
  flags: { output?: string; force?: boolean; inPlace?: boolean },
): Promise<Written[]> {
  if (flags.output === "-") {
    if (files.length > 1) throw new PathpackError("usage", "this makes several files, so it needs a name after -o");
    for (const { content } of files) await print(content);
    return [];
  }
  const { stagedFiles, writeFiles } = await import("../node/write/write-files.js");
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      for (const staged of stagedFiles) rmSync(staged, { force: true });
      process.kill(process.pid, signal);
    });
  }
  return writeFiles(files, { force: flags.force, inPlace: flags.inPlace, inputs: host.filesRead });
}

/** For commands whose data is the file: the report is a message. */
export async function writeEdit({ files, report }: Edit, flags: OutputFlags): Promise<void> {
  const written = await write(files, flags);
  for (const line of report) say(printable(line));
  sayWritten(written);
}

export function sayWritten(written: readonly Written[]): void {
  if (written.length > 8 && written.every(({ backup }) => !backup)) {
    say(`wrote ${written.length} files`);
    return;
  }
  for (const { path, backup } of written) say(printable(`wrote ${path}${backup ? ` (backup: ${backup})` : ""}`));
}

export function refuseBytesOnTerminal(output: string): void {
  if (output !== "-" || !process.stdout.isTTY) return;
  throw new PathpackError("usage", "raw bytes are not written to a terminal", { hint: "give -o OUT" });
}
