// The last part of a write: staged files take their places, all or none.

import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { PathpackError } from "../../base/errors.js";
import { ioError } from "../files/io-error.js";
import { commonFolder } from "../files/paths.js";
import { keepCopy } from "./create-file.js";
import { discard, flushFolder, replaceFile } from "./durable.js";
import {
  ABSENT,
  closeJournal,
  openJournal,
  refuseIfInterrupted,
  rollbackCommand,
  undoSteps,
  type WriteStep,
} from "./journal.js";
import { withLocks } from "./lock.js";

/** `prepare` runs first, once no other write can come between it and the end. */
export async function commit(steps: readonly WriteStep[], keepBackups: boolean, prepare: () => void): Promise<void> {
  const top = commonFolder(steps.map(({ path }) => path));
  if (top === undefined) throw new PathpackError("refused", "files on different drives cannot be written as one");
  const folders = [...new Set([top, ...steps.map(({ path }) => dirname(path))])];
  await withLocks(folders, async () => {
    for (const folder of folders) refuseIfInterrupted(folder, true);
    prepare();
    const journalFolder = steps.length > 1 ? top : undefined;
    if (journalFolder) await naming(journalFolder, openJournal(journalFolder, steps));
    await replaceAll(steps, journalFolder);
    for (const folder of folders) flushFolder(folder);
    if (journalFolder) closeJournal(journalFolder);
    if (!keepBackups) for (const { backup } of steps) if (backup) discard(backup);
  });
}

async function replaceAll(steps: readonly WriteStep[], journalFolder: string | undefined): Promise<void> {
  try {
    for (const { path, backup } of steps) if (backup) await naming(backup, keepCopy(path, backup));
    for (const { staged, path, digest } of steps)
      await naming(path, digest === ABSENT ? rm(path, { force: true }) : replaceFile(staged, path));
  } catch (error) {
    await undoSteps(steps).catch((failure: unknown) => {
      const hint = journalFolder && `some files were replaced; undo that with: ${rollbackCommand(journalFolder)}`;
      throw ioError(failure, journalFolder ?? steps[0].path, hint);
    });
    if (journalFolder) closeJournal(journalFolder);
    throw error;
  }
}

function naming(file: string, work: Promise<void>): Promise<void> {
  return work.catch((error: unknown) => {
    throw ioError(error, file, "nothing was changed");
  });
}
