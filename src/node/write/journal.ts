// Several renames cannot be one step, so a write of several files first records how to undo itself.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { PathpackError } from "../../base/errors.js";
import { ioError } from "../files/io-error.js";
import { discard, flushFolder, replaceFile, temporaryName } from "./durable.js";

export const JOURNAL_NAME = ".pathpack-journal.json";

/** One file of a write. */
export interface Step {
  path: string;
  staged: string;
  /** SHA-256 of the new content. */
  digest: string;
  /** Where the old content is kept, if there was any. */
  backup?: string;
}

export function refuseIfInterrupted(folder: string): void {
  if (!existsSync(join(folder, JOURNAL_NAME))) return;
  throw new PathpackError("refused", "an earlier write to this folder was interrupted", {
    file: folder,
    hint: `undo it first: pathpack rollback "${folder}"`,
  });
}

export function openJournal(folder: string, steps: readonly Step[]): void {
  const journal = join(folder, JOURNAL_NAME);
  const partial = temporaryName(journal);
  try {
    const entries = steps.map((step) => mapPaths(step, (path) => relative(folder, path)));
    writeFileSync(partial, JSON.stringify(entries), { flag: "wx", flush: true });
    renameSync(partial, journal);
  } finally {
    rmSync(partial, { force: true });
  }
  flushFolder(folder);
}

export function closeJournal(folder: string): void {
  rmSync(join(folder, JOURNAL_NAME), { force: true });
}

/** Safe to repeat, and to run after any number of the steps. Gives the files that it put back or removed. */
export async function undoSteps(steps: readonly Step[]): Promise<string[]> {
  const undone: string[] = [];
  for (const { path, staged, digest, backup } of steps) {
    const present = digestOf(path);
    if (backup && existsSync(backup) && present === digestOf(backup)) {
      discard(backup);
    } else if (present === digest && !existsSync(staged) && (!backup || existsSync(backup))) {
      if (backup) await replaceFile(backup, path);
      else rmSync(path);
      undone.push(path);
    } else if (backup && existsSync(backup)) {
      throw new PathpackError("refused", "this file changed after the interrupted write", {
        file: path,
        hint: `its earlier content is in ${backup}; keep one of the two under the file's name, and roll back again`,
      });
    }
    discard(staged);
  }
  return undone;
}

/** Undoes an interrupted write of several files. Undefined if the folder has none. */
export async function rollBack(folder: string): Promise<string[] | undefined> {
  const journal = join(folder, JOURNAL_NAME);
  if (!existsSync(journal)) return undefined;
  try {
    const undone = await undoSteps(readJournal(journal));
    closeJournal(folder);
    return undone;
  } catch (error) {
    throw ioError(error, folder);
  }
}

function readJournal(journal: string): Step[] {
  const text = readFileSync(journal, "utf8");
  try {
    const steps = (JSON.parse(text) as Step[]).map((step) => mapPaths(step, (path) => resolve(dirname(journal), path)));
    if (steps.every((step) => isOurs(step, resolve(dirname(journal))))) return steps;
  } catch {}
  throw new PathpackError("corrupt", "this journal is damaged, or names files outside its folder", { file: journal });
}

// A journal can arrive in a downloaded folder, so it may name only files below itself, and only our own leftovers.
function isOurs({ path, staged, backup = staged }: Step, folder: string): boolean {
  const isLeftover = (name: string): boolean => dirname(name) === dirname(path) && /\.(tmp|bak-\d+)$/.test(name);
  const isBelow = (top: string, name: string): boolean => commonFolder([join(top, JOURNAL_NAME), name]) === top;
  if (!isBelow(folder, path) || !isLeftover(staged) || !isLeftover(backup)) return false;
  // Nor may a link lead out. A write records real paths, so a journal of ours passes through none.
  const real = (name: string): string =>
    existsSync(name) ? realpathSync(name) : join(real(dirname(name)), basename(name));
  return [path, staged, backup].every((name) => isBelow(real(folder), real(name)));
}

/** The deepest folder that holds all of these absolute paths. */
export function commonFolder(paths: readonly string[]): string {
  let folder = dirname(paths[0]);
  const holds = (path: string): boolean => !/^\.\.([\\/]|$)/.test(relative(folder, path));
  while (!paths.every(holds) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

function mapPaths({ path, staged, digest, backup }: Step, map: (path: string) => string): Step {
  return { path: map(path), staged: map(staged), digest, backup: backup && map(backup) };
}

function digestOf(path: string): string | undefined {
  return existsSync(path) ? createHash("sha256").update(readFileSync(path)).digest("hex") : undefined;
}
