// New files, on disks that may lack hard links, owners, modes or flushing.

import { linkSync, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { chunksOf } from "../../base/byte-source.js";
import { openFile } from "../files/input-file.js";
import { systemCodeOf } from "../files/paths.js";
import { discard, replaceFile, temporaryFiles, temporaryName } from "./durable.js";

const LARGEST_COPY = 2 ** 21;
const FLUSH_EVERY = 2 ** 24;
// How FAT and network drives answer a request to flush that they do not know.
const UNSUPPORTED = ["EINVAL", "ENOSYS", "ENOTSUP", "EOPNOTSUPP", "EPERM", "EISDIR"];

type Pieces = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
export type Ownership = Record<"uid" | "gid" | "mode", number | bigint>;

/** Writes a new file through to the disk, with the owner and mode of `like`. */
export async function createFile(path: string, pieces: Pieces, like?: Ownership): Promise<void> {
  const handle = await open(path, "wx");
  try {
    if (like) await takeOwnership(handle, like);
    await writePieces(handle, pieces);
    await flush(handle);
  } finally {
    await handle.close();
  }
}

/**
 * A piece is written while the next is being made. It is copied for that, since its maker may reuse the memory.
 * The disk is also kept busy meanwhile, so that the last flush has little left to do.
 */
async function writePieces(handle: FileHandle, pieces: Pieces): Promise<void> {
  const copy = Buffer.allocUnsafeSlow(LARGEST_COPY);
  let writing: Promise<void> | undefined;
  let flushing: Promise<void> | undefined;
  let unflushed = 0;
  for await (const bytes of pieces) {
    await writing;
    if (unflushed >= FLUSH_EVERY && !flushing) {
      unflushed = 0;
      // A flush that fails stays here, and fails the write at its end.
      flushing = awaitedLater(flush(handle).then(() => (flushing = undefined)));
    }
    unflushed += bytes.length;
    if (bytes.length > copy.length) await handle.writeFile(bytes);
    else {
      copy.set(bytes);
      writing = awaitedLater(handle.writeFile(copy.subarray(0, bytes.length)));
    }
  }
  await Promise.all([writing, flushing]);
}

/** Until the promise is awaited, its failure must not count as unhandled. */
function awaitedLater(work: Promise<void>): Promise<void> {
  work.catch(() => {});
  return work;
}

async function flush(handle: FileHandle): Promise<void> {
  await handle.sync().catch((error: unknown) => {
    if (!UNSUPPORTED.includes(systemCodeOf(error) ?? "")) throw error;
  });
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
