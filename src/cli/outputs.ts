// What the commands share on the way out.

import { existsSync, statSync } from "node:fs";
import { type Command, Option } from "commander";
import { PathpackError } from "../base/errors.js";
import { printable } from "../base/wording.js";
import { refuseFileName, refuseWrongEnding } from "../formats/endings.js";
import type { Edit, OutputFile } from "../formats/format.js";
import { FORMATS } from "../formats/table.js";
import { discard, temporaryFiles } from "../node/write/durable.js";
import type { Written } from "../node/write/write-files.js";
import { host } from "./inputs.js";
import { print, printLines, say } from "./terminal.js";

export interface OutputFlags {
  output: string;
  force?: boolean;
}

export interface EditFlags extends Partial<OutputFlags> {
  inPlace?: boolean;
  dryRun?: boolean;
}

interface WriteFlags extends EditFlags {
  /** What is being written, as endings.ts names it: a form such as `csv`, or a format's name for its own files. */
  form: string;
  supersedes?: Edit["supersedes"];
}

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"] as const;

export function addOutputOptions(command: Command, description: string, required = true): void {
  const help = `${description}; - is standard output`;
  command.addOption(new Option("-o, --output <OUT>", help).makeOptionMandatory(required));
  // Before the work, which can be long.
  command.hook("preAction", () => {
    const { output } = command.opts<Partial<OutputFlags>>();
    if (output !== undefined && !isFolder(output)) refuseWrongEnding(output);
  });
  command.option("--force", "replace an output that exists");
}

/** For commands that change their input, or a copy of it. */
export function addEditOptions(command: Command): void {
  addOutputOptions(command, "write the result here", false);
  command
    .option("--in-place", "replace the input, and keep it as NAME.bak-N")
    .option("--dry-run", "print what would change, and write nothing");
}

export function checkDestination(paths: string[], { output, inPlace, dryRun }: EditFlags): void {
  if (output !== undefined && inPlace) throw new PathpackError("usage", "give -o OUT or --in-place, not both");
  if (output === undefined && !inPlace && !dryRun) {
    throw new PathpackError("usage", "say where the result goes: -o OUT, --in-place or --dry-run");
  }
  if (inPlace && paths.includes("-")) throw new PathpackError("usage", "standard input cannot be edited in place");
}

/** For commands whose result is the report of what changed, unless it is only a message. */
export async function writeReported({ files, report }: Edit, flags: WriteFlags, isMessage = false): Promise<void> {
  const written = await write(files, flags);
  if (flags.output === "-" || isMessage) for (const line of report) say(printable(line));
  else await printLines(report);
  sayWritten(written);
  if (flags.dryRun) say("dry run: nothing was written");
}

/** Every file that a command writes passes here. */
export async function write(files: readonly OutputFile[], flags: WriteFlags): Promise<Written[]> {
  // An input that is edited in place keeps its name, whatever that is.
  const output = flags.output ?? (flags.inPlace || flags.dryRun ? undefined : files[0]?.path);
  if (output !== undefined && output !== "-") await checkEndings(files, output, flags.form);
  if (flags.dryRun) return [];
  if (flags.output === "-") {
    if (files.length > 1) throw new PathpackError("usage", "this makes several files, so it needs a name after -o");
    const isGameFile = FORMATS.some(({ name }) => name === flags.form);
    if (isGameFile) (await import("../node/write/write-files.js")).refuseInterruptedInputs(host.filesRead);
    for (const { content } of files) await print(content);
    return [];
  }
  const { writeFiles } = await import("../node/write/write-files.js");
  for (const signal of ENDING_SIGNALS) {
    process.once(signal, () => {
      for (const path of temporaryFiles) discard(path);
      // Windows cannot send most signals.
      process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : signal);
    });
  }
  const { force, inPlace, supersedes } = flags;
  const lastCheck = inPlace ? (): void => host.assertNoNewInputs() : undefined;
  return writeFiles(files, { force, inPlace, supersedes, lastCheck, inputs: host.filesRead });
}

async function checkEndings(files: readonly OutputFile[], output: string, form: string | undefined): Promise<void> {
  if (files.length > 0 && files.every(({ path }) => path !== output) && !isFolder(output)) refuseFileName(output);
  for (const { path } of files.filter(({ hasFixedName }) => !hasFixedName)) {
    refuseWrongEnding(path, form);
    // A link is written through. Not so /dev/stdout, whose end the shell chose.
    if (!path.startsWith("/dev/")) refuseWrongEnding(await host.realPath(path), form);
  }
}

/** For commands whose data is the file: the report is a message. */
export async function writeEdit({ files, report, supersedes }: Edit, flags: WriteFlags): Promise<void> {
  const written = await write(files, { ...flags, supersedes });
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

function isFolder(output: string): boolean {
  return /[\\/]$/.test(output) || (existsSync(output) && statSync(output).isDirectory());
}
