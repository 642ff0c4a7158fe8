// Single steps on the disk that either happen whole or not at all.

import { closeSync, existsSync, fsyncSync, linkSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chunksOf } from "../../base/byte-source.js";
import { openFile } from "../files/input-file.js";
import { systemCodeOf } from "../files/io-error.js";

const RETRY_DELAYS_MS = [10, 40, 150, 400, 900];
// How FAT and network drives answer a request to flush that they do not know.
const UNSUPPORTED = ["EINVAL", "ENOSYS", "ENOTSUP", "EOPNOTSUPP", "EPERM", "EISDIR"];

type Pieces = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
export type Ownership = Record<"uid" | "gid" | "mode", number | bigint>;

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

/** Writes a new file through to the disk, with the owner and mode of `like`. */
export async function createFile(path: string, pieces: Pieces, like?: Ownership): Promise<void> {
  const handle = await open(path, "wx");
  try {
    if (like) await takeOwnership(handle, like);
    for await (const bytes of pieces) await handle.writeFile(bytes);
    await handle.sync().catch((error: unknown) => {
      if (!UNSUPPORTED.includes(systemCodeOf(error) ?? "")) throw error;
    });
  } finally {
    await handle.close();
  }
}

// FAT has neither owners nor modes, and only root may give a file away. The content matters more.
async function takeOwnership(handle: FileHandle, { uid, gid, mode }: Ownership): Promise<void> {
  await handle
    .chown(Number(uid), Number(gid))
    .catch(() => handle.chown(-1, Number(gid)))
    .catch(() => {});
  await handle.chmod(Number(mode) & 0o777).catch(() => {});
}

/** The same under a temporary name first, so that `path` is never there in part. */
export async function createWhole(path: string, pieces: Pieces, like?: Ownership): Promise<void> {
  const partial = temporaryName(path);
  temporaryFiles.add(partial);
  try {
    await createFile(partial, pieces, like);
    await replaceFile(partial, path);
  } finally {
    discard(partial);
  }
}

/** Gives the file's present content a second name, which must be free. */
export async function keepCopy(path: string, copy: string): Promise<void> {
  try {
    linkSync(path, copy);
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST") throw error;
    // No hard links here (FAT, some network drives). Node's copyFile fails there too, since it sets the mode.
    await createWhole(copy, chunksOf(await openFile(path)), statSync(path));
  }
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
