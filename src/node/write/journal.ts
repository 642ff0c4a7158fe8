// Several renames cannot be one step, so a write of several files first records how to undo itself.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type ByteSource, chunksOf } from "../../base/byte-source.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { commandLine } from "../command-line.js";
import { openFile } from "../files/input-file.js";
import { filePathOf, ioError, isWithin } from "../files/paths.js";
import { createWhole } from "./create-file.js";
import { discard, flushFolder, replaceFile } from "./durable.js";
import { isLocked, sweepLocks, withLocks } from "./lock.js";

export const JOURNAL_NAME = ".pathpack-journal.json";

/** In place of a digest, for a file that the write deletes. */
export const ABSENT = "absent";

/** One file of a write. */
export interface WriteStep {
  path: string;
  staged: string;
  /** SHA-256 of the new content, or `ABSENT`; empty in a write of one file, which needs no journal. */
  digest: string;
  /** Where the old content is kept, if there was any. */
  backup?: string;
}

export function rollbackCommand(folder: string): string {
  return commandLine(["pathpack", "rollback", folder]);
}

/** The folder with the journal of an unfinished write to this one. A write to several folders keeps it above them all. */
function journalFolderOf(folder: string): string | undefined {
  if (existsSync(join(folder, JOURNAL_NAME))) return folder;
  if (!existsSync(folder)) return undefined;
  const real = realpathSync(folder);
  for (let above = real; above !== dirname(above); ) {
    above = dirname(above);
    const journal = join(above, JOURNAL_NAME);
    const steps = existsSync(journal) ? attempt(() => readJournal(journal)) : [];
    if (Array.isArray(steps) && steps.some(({ path }) => dirname(path) === real)) return above;
  }
  return undefined;
}

/** Its files may be partly old and partly new, so nothing may be written to it or made from it. */
export function refuseIfInterrupted(folder: string, holdsLock = false): void {
  const top = journalFolderOf(folder);
  if (top === undefined) return;
  if (!holdsLock && isLocked(top, readdirSync(top))) {
    const details = { file: folder, hint: "nothing was changed; try again when it has ended" };
    throw new PathpackError("refused", "another pathpack is writing to this folder", details);
  }
  throw new PathpackError("refused", "an earlier write to this folder was interrupted", {
    file: folder,
    hint: `undo it first: ${rollbackCommand(top)}`,
  });
}

export async function openJournal(folder: string, steps: readonly WriteStep[]): Promise<void> {
  const entries = steps.map((step) => mapPaths(step, (path) => relative(folder, path)));
  await createWhole(join(folder, JOURNAL_NAME), [Buffer.from(JSON.stringify(entries))]);
  flushFolder(folder);
}

export function closeJournal(folder: string): void {
  rmSync(join(folder, JOURNAL_NAME), { force: true });
}

/** Safe to repeat, and to run after any number of the steps. Gives the files that it put back or removed. */
export async function undoSteps(steps: readonly WriteStep[]): Promise<string[]> {
  const undone: string[] = [];
  for (const { path, staged, digest, backup } of steps) {
    const present = await digestAt(path);
    if (backup && existsSync(backup) && present === (await digestAt(backup))) {
      discard(backup);
    } else if (present === digest && !existsSync(staged) && (!backup || existsSync(backup))) {
      if (backup) await replaceFile(backup, path);
      else rmSync(path, { force: true });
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

/** Undoes every interrupted write of several files to this folder, or to one below it. Undefined if there is none. */
export async function rollBack(name: string | URL): Promise<string[] | undefined> {
  const folder = filePathOf(name, "folder");
  let undone: string[] | undefined;
  try {
    for (const inner of foldersFrom(folder, new Set())) {
      const top = journalFolderOf(inner);
      const paths = top === undefined ? undefined : await undoJournal(top);
      if (paths) undone = [...(undone ?? []), ...paths];
      sweepLocks(inner);
    }
    return undone;
  } catch (error) {
    throw ioError(error, folder);
  }
}

/** As an input is read: through links, each folder once, and not into hidden ones. */
function* foldersFrom(folder: string, seen: Set<string>): Generator<string> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  const real = realpathSync(folder);
  if (seen.has(real)) return;
  seen.add(real);
  yield folder;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const inner = join(folder, entry.name);
    if (!entry.isFile() && !entry.name.startsWith(".") && existsSync(inner)) yield* foldersFrom(inner, seen);
  }
}

function undoJournal(folder: string): Promise<string[] | undefined> {
  const journal = join(folder, JOURNAL_NAME);
  return withLocks([folder], async () => {
    // It may have been the journal of a write that was still under way.
    if (!existsSync(journal)) return undefined;
    const undone = await undoSteps(readJournal(journal));
    closeJournal(folder);
    return undone;
  });
}

function readJournal(journal: string): WriteStep[] {
  const text = readFileSync(journal, "utf8");
  try {
    const steps = (JSON.parse(text) as WriteStep[]).map((step) =>
      mapPaths(step, (path) => resolve(dirname(journal), path)),
    );
    if (steps.every((step) => isOurs(step, resolve(dirname(journal))))) return steps;
  } catch {}
  throw new PathpackError("corrupt", "this journal is damaged, or names files outside its folder", { file: journal });
}

// A journal can arrive in a downloaded folder, so it may name only files below itself, and only our own leftovers.
function isOurs({ path, staged, backup = staged }: WriteStep, folder: string): boolean {
  const isLeftover = (name: string): boolean => dirname(name) === dirname(path) && /\.(tmp|bak-\d+)$/.test(name);
  if (!isWithin(folder, dirname(path)) || !isLeftover(staged) || !isLeftover(backup)) return false;
  // Nor may a link lead out. A write records real paths, so a journal of ours passes through none.
  const real = (name: string): string =>
    existsSync(name) ? realpathSync(name) : join(real(dirname(name)), basename(name));
  return [path, staged, backup].every((name) => isWithin(real(folder), real(name)));
}

function mapPaths({ path, staged, digest, backup }: WriteStep, map: (path: string) => string): WriteStep {
  return { path: map(path), staged: map(staged), digest, backup: backup && map(backup) };
}

export async function digestOf(source: ByteSource): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of chunksOf(source)) hash.update(bytes);
  return hash.digest("hex");
}

async function digestAt(path: string): Promise<string> {
  return existsSync(path) ? digestOf(await openFile(path)) : ABSENT;
}
