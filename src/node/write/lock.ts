// One writer at a time replaces files in a folder. A lock is an empty file that is named after its process, so it holds
// for as long as that process lives, however long it is held up, and is void as soon as it has died. The packages for
// this go by a lock's age instead, and so let a second writer past one that is suspended.

import { createHash } from "node:crypto";
import { closeSync, openSync, readdirSync, statSync } from "node:fs";
import { hostname, uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PathpackError } from "../../base/errors.js";
import { ioError, systemCodeOf } from "../files/paths.js";
import { discard, temporaryFiles } from "./durable.js";

const PATIENCE_MS = 5000;
/** The processes of another machine cannot be seen, so there age must decide. */
const FOREIGN_LIFE_MS = 10 * 60_000;
const LOCK_NAME = /^\.pathpack-(\w{8})-([1-9]\d*)-\w+\.lock$/;

/** Runs `work` while no other write can replace files in these folders. */
export async function withLocks<T>(folders: readonly string[], work: () => Promise<T>): Promise<T> {
  const name = `.pathpack-${machine()}-${process.pid}-${Math.random().toString(36).slice(2, 10)}.lock`;
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      // Each writer shows its own lock before it looks for others, so two can both give way but never both go on.
      for (const folder of folders) createLock(folder, name);
      const [rival] = folders.flatMap((folder) => sweepLocks(folder, name));
      if (!rival) return await work();
      if (Date.now() > deadline) {
        const hint = `nothing was changed; try again when it has ended, or delete ${rival} if none is running`;
        throw new PathpackError("refused", "another pathpack is writing to this folder", { hint });
      }
    } finally {
      for (const folder of folders) discard(join(folder, name));
    }
    await sleep(10 + Math.random() * 90);
  }
}

/** Whether a write is under way in a folder that holds these names. */
export function isLocked(folder: string, names: readonly string[]): boolean {
  return names.some((name) => LOCK_NAME.test(name) && isHeld(folder, name));
}

/** Removes the locks that writers left when they died, and gives the others. */
export function sweepLocks(folder: string, own?: string): string[] {
  const held: string[] = [];
  for (const name of readdirSync(folder).filter((entry) => entry !== own && LOCK_NAME.test(entry))) {
    if (isHeld(folder, name)) held.push(join(folder, name));
    else discard(join(folder, name));
  }
  return held;
}

function createLock(folder: string, name: string): void {
  try {
    temporaryFiles.add(join(folder, name));
    closeSync(openSync(join(folder, name), "wx"));
  } catch (error) {
    throw ioError(error, folder, "nothing was changed");
  }
}

function isHeld(folder: string, name: string): boolean {
  const [, holderMachine, holder] = LOCK_NAME.exec(name) ?? [];
  const stats = statSync(join(folder, name), { throwIfNoEntry: false });
  if (!stats) return false;
  const age = Date.now() - stats.mtimeMs;
  if (holderMachine !== machine()) return age < FOREIGN_LIFE_MS;
  // After a power cut, the number may be another process's.
  if (age > uptime() * 1000 + FOREIGN_LIFE_MS) return false;
  try {
    return process.kill(Number(holder), 0);
  } catch (error) {
    return systemCodeOf(error) === "EPERM";
  }
}

function machine(): string {
  return createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
}
