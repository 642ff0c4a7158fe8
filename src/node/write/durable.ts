// Single steps on the disk that either happen whole or not at all.

import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { systemCodeOf } from "../files/paths.js";

const RETRY_DELAYS_MS = [10, 40, 150, 400, 900];

/** The temporary files of writes under way, for a program to remove when it is interrupted. */
export const temporaryFiles = new Set<string>();

/** Beside `path`, so that a rename stays on one disk, and with an ending that no game lists. */
export function temporaryName(path: string): string {
  const unique = `${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
  return join(dirname(path), `.${basename(path).slice(0, 48)}.${unique}.tmp`);
}

/** On Windows a virus scanner or an indexer often holds a file for a moment, which fails the first try. */
export async function replaceFile(from: string, to: string): Promise<void> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!["EPERM", "EBUSY", "EACCES"].includes(systemCodeOf(error) ?? "")) throw error;
      await sleep(delay);
    }
  }
  renameSync(from, to);
}

export function freeBackupName(path: string): string {
  for (let number = 1; ; number++) if (!existsSync(`${path}.bak-${number}`)) return `${path}.bak-${number}`;
}

/** Makes renames survive a power cut. Windows and some file systems cannot, and need not, flush a folder. */
export function flushFolder(folder: string): void {
  try {
    const handle = openSync(folder, "r");
    try {
      fsyncSync(handle);
    } finally {
      closeSync(handle);
    }
  } catch {}
}

/** For a spare file. Windows may not let go of it while another program has it open, which must not stop the rest. */
export function discard(path: string): void {
  temporaryFiles.delete(path);
  try {
    rmSync(path, { force: true });
  } catch {}
}
