import { type BigIntStats, createWriteStream, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Advice, PathpackError } from "../../base/errors.js";
import { bytesOf } from "../../formats/content.js";
import type { OutputFile } from "../../formats/format.js";
import type { DiskFile } from "../files/input-file.js";
import { ioError } from "../files/io-error.js";
import { discard, flushFolder, freeBackupName, keepCopy, replaceFile, temporaryName } from "./durable.js";
import { closeJournal, commonFolder, openJournal, refuseIfInterrupted, type Step, undoSteps } from "./journal.js";
import { stage } from "./stage.js";

export interface WriteOptions {
  /** Replace files that exist. */
  force?: boolean;
  /** Replace the inputs, keeping each as `NAME.bak-N`. */
  inPlace?: boolean;
  /** The files that the content came from. They are never replaced by accident, and must not have changed. */
  inputs?: readonly DiskFile[];
}

export interface Written {
  path: string;
  backup?: string;
}

/** Temporary files of writes under way, for a program to remove when it is interrupted. */
export const stagedFiles = new Set<string>();

/** Writes all the files or none. Whenever it stops, every earlier file is whole, under its name or a backup's. */
export async function writeFiles(files: readonly OutputFile[], options: WriteOptions = {}): Promise<Written[]> {
  const steps: Step[] = [];
  let current = files[0]?.path;
  try {
    const existing = files.map((file) => checkDestination(file.path, options));
    if (files.length === 1 && existing[0] && !existing[0].isFile()) {
      // A device or a pipe must not be renamed over.
      await pipeline(bytesOf(files[0].content), createWriteStream(files[0].path));
      return [{ path: files[0].path }];
    }
    for (const [index, file] of files.entries()) {
      current = file.path;
      const stats = existing[index];
      const path = realLocation(file.path, stats !== undefined);
      const step = { path, staged: temporaryName(path), digest: "" };
      steps.push(step);
      stagedFiles.add(step.staged);
      step.digest = await stage(file, step.staged, stats && Number(stats.mode & 0o777n));
    }
    for (const input of options.inputs ?? []) input.assertUnchanged();
    for (const [index, step] of steps.entries()) {
      if (!checkDestination(files[index].path, options)) continue;
      if (options.inPlace) step.backup = freeBackupName(step.path);
      else if (steps.length > 1) step.backup = temporaryName(step.path);
    }
    if (steps.length > 0) await commit(steps, options.inPlace === true);
    return files.map(({ path }, index) => ({ path, backup: options.inPlace ? steps[index].backup : undefined }));
  } catch (error) {
    throw ioError(error, current, "nothing was changed");
  } finally {
    for (const { staged } of steps) {
      discard(staged);
      stagedFiles.delete(staged);
    }
  }
}

function checkDestination(path: string, { force, inPlace, inputs = [] }: WriteOptions): BigIntStats | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  const refuse = (reason: string, advice?: Advice): never => {
    throw new PathpackError("refused", reason, { file: path, advice });
  };
  if (stats?.isDirectory() || path === "" || path.endsWith("/") || path.endsWith(sep))
    refuse("the output is a folder, where a file is needed");
  if (!stats?.isFile() || inPlace) return stats;
  if (inputs.some((input) => input.isSameFileAs(stats))) {
    refuse(
      "the output is also an input",
      (spell) => `choose another name; a patch with ${spell({ option: "inPlace" })} edits a file and keeps a backup`,
    );
  }
  if (!force) refuse("the output already exists", (spell) => `${spell({ option: "force" })} replaces it`);
  return stats;
}

/** Through links, so that a link stays a link and the temporary file is on the right disk. */
function realLocation(path: string, exists: boolean): string {
  if (exists) return realpathSync(path);
  mkdirSync(dirname(path), { recursive: true });
  return join(realpathSync(dirname(path)), basename(path));
}

async function commit(steps: readonly Step[], keepBackups: boolean): Promise<void> {
  const journalFolder = steps.length > 1 ? commonFolder(steps.map(({ path }) => path)) : undefined;
  const folders = new Set(steps.map(({ path }) => dirname(path)));
  for (const folder of new Set([...folders, journalFolder ?? dirname(steps[0].path)])) refuseIfInterrupted(folder);
  if (journalFolder) openJournal(journalFolder, steps);
  try {
    for (const { path, backup } of steps) if (backup) keepCopy(path, backup);
    for (const { staged, path } of steps) await replaceFile(staged, path);
  } catch (error) {
    await undoSteps(steps).catch((failure: unknown) => {
      const hint = journalFolder && `some files were replaced; undo that with: pathpack rollback "${journalFolder}"`;
      throw ioError(failure, journalFolder ?? steps[0].path, hint);
    });
    if (journalFolder) closeJournal(journalFolder);
    throw error;
  }
  for (const folder of folders) flushFolder(folder);
  if (journalFolder) closeJournal(journalFolder);
  if (!keepBackups) for (const { backup } of steps) if (backup) discard(backup);
}
