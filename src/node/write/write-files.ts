// Writes files safely: each is staged and read back, and then they take their places, all or none.

import { accessSync, type BigIntStats, constants, createWriteStream, mkdirSync, realpathSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import { type BytesLike, bytesOf, checkArgument, checkOptions, listOf, type Shape } from "../../base/arguments.js";
import { type ByteSource, chunksOf } from "../../base/byte-source.js";
import { type Advice, PathpackError } from "../../base/errors.js";
import { contentBytesOf } from "../../formats/content.js";
import type { OutputFile } from "../../formats/format.js";
import { DiskFile, openFile } from "../files/input-file.js";
import { appearedSinceRead, commonFolder, filePathOf, ioError } from "../files/paths.js";
import { createFile, keepCopy, type Ownership } from "./create-file.js";
import { discard, flushFolder, freeBackupName, replaceFile, temporaryFiles, temporaryName } from "./durable.js";
import {
  ABSENT,
  closeJournal,
  digestOf,
  openJournal,
  refuseIfInterrupted,
  rollbackCommand,
  undoSteps,
  type WriteStep,
} from "./journal.js";
import { withLocks } from "./lock.js";

export interface WriteOptions {
  /** Replace files that exist. */
  force?: boolean;
  /** Replace the inputs, keeping each as `NAME.bak-N`. */
  inPlace?: boolean;
  /** The files that the content came from. They are never replaced by accident, and must not have changed. */
  inputs?: readonly DiskFile[];
  /** The files of an earlier output. With `force`, those that are not written again are deleted. */
  supersedes?: readonly string[];
  /** Runs under the lock, just before the first file is replaced. Throwing cancels the write. */
  lastCheck?(): void;
}

export interface Written {
  path: string;
  backup?: string;
}

const WRITE_OPTIONS: Shape<WriteOptions> = {
  force: "boolean",
  inPlace: "boolean",
  inputs: "array",
  supersedes: "array",
  lastCheck: "function",
};

/**
 * Writes all the files or none. Whenever it stops, every earlier file is whole, under its name or a backup's.
 * @example
 * await writeFiles([{ path: "paths.csv", content: toCsv({ buffers }) }], { force: true });
 */
export async function writeFiles(outputs: readonly OutputFile[], options: WriteOptions = {}): Promise<Written[]> {
  checkOptions(options, WRITE_OPTIONS);
  const inputs = listOf(options.inputs ?? [], DiskFile, ["options", "inputs"]);
  const files = listOf(outputs, "object", "files").map(checkedFile);
  const supersedes = listOf(options.supersedes ?? [], "string", ["options", "supersedes"]);
  const obsolete = supersedes.filter((path) => !files.some((file) => file.path === path));
  const paths = [...files.map(({ path }) => path), ...obsolete];
  const steps: WriteStep[] = [];
  const places = new Set<string>();
  let current = files[0]?.path;
  try {
    const existing = paths.map((path) => checkDestination(path, options));
    refuseInterruptedInputs(inputs);
    if (paths.length === 1 && existing[0] && !existing[0].isFile()) {
      // A device or a pipe must not be renamed over.
      await pipeline(contentBytesOf(files[0].content), createWriteStream(files[0].path));
      return [{ path: files[0].path }];
    }
    for (const [index, file] of files.entries()) {
      current = file.path;
      const stats = existing[index];
      const path = realLocation(file.path, stats !== undefined);
      if (places.has(path)) throw new PathpackError("refused", "two outputs have this one name", { file: file.path });
      places.add(path);
      const step = { path, staged: temporaryName(path), digest: "" };
      steps.push(step);
      temporaryFiles.add(step.staged);
      const staged = await stage(file, step.staged, stats);
      // Only a write of several files can stop halfway, and must then tell its own content from another's.
      if (paths.length > 1) step.digest = await digestOf(staged);
    }
    for (const path of obsolete.map((own) => realLocation(own, false)))
      steps.push({ path, staged: temporaryName(path), digest: ABSENT });
    const lastChecks = (): void => {
      for (const input of inputs) input.assertUnchanged();
      options.lastCheck?.();
      for (const [index, step] of steps.entries()) {
        if (!checkDestination(paths[index], options)) continue;
        // An edit in place was worked out without this file, and would undo whatever it holds.
        if (options.inPlace && !existing[index]) throw appearedSinceRead(paths[index]);
        if (options.inPlace) step.backup = freeBackupName(step.path);
        else if (steps.length > 1) step.backup = temporaryName(step.path);
      }
    };
    if (steps.length > 0) await commit(steps, options.inPlace === true, lastChecks);
    return files.map(({ path }, index) => ({ path, backup: options.inPlace ? steps[index].backup : undefined }));
  } catch (error) {
    throw ioError(error, current, "nothing was changed");
  } finally {
    for (const { staged } of steps) discard(staged);
  }
}

export function refuseInterruptedInputs(inputs: readonly DiskFile[]): void {
  for (const folder of new Set(inputs.map(({ path }) => dirname(path)))) refuseIfInterrupted(folder);
}

function checkedFile(file: OutputFile, index: number): OutputFile {
  const { content, verify } = file;
  const isPieces = Symbol.iterator in Object(content) || Symbol.asyncIterator in Object(content);
  if (verify !== undefined) checkArgument(verify, "function", ["files", index, "verify"]);
  return {
    path: filePathOf(file.path),
    content:
      isPieces && !ArrayBuffer.isView(content) ? content : bytesOf(content as BytesLike, ["files", index, "content"]),
    verify: verify?.bind(file),
  };
}

function checkDestination(
  path: string,
  { force, inPlace, inputs = [], supersedes }: WriteOptions,
): BigIntStats | undefined {
  const zip = inputs.find((input) => path.startsWith(input.path) && /^[\\/]./.test(path.slice(input.path.length)));
  if (zip) {
    const details = { file: zip.path, hint: "write to a folder; to edit a ZIP in place, unpack it first" };
    throw new PathpackError("refused", "this input is a file, and nothing can be written into it", details);
  }
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  const refuse = (reason: string, advice?: Advice): never => {
    throw new PathpackError("refused", reason, { file: path, advice });
  };
  if (stats?.isDirectory() || path === "" || path.endsWith("/") || path.endsWith(sep))
    refuse("the output is a folder, where a file is needed");
  if (!stats?.isFile()) return stats;
  if (!inPlace && !supersedes?.includes(path) && inputs.some((input) => input.isSameFileAs(stats))) {
    refuse(
      "the output is also an input",
      (spell) => `choose another name; a patch with ${spell({ option: "inPlace" })} edits a file and keeps a backup`,
    );
  }
  if (isReadOnly(path, stats)) refuse("the file is read-only", () => "make it writable, or write to another name");
  if (!inPlace && !force) refuse("the output already exists", (spell) => `${spell({ option: "force" })} replaces it`);
  return stats;
}

// A rename asks only for the folder's permission, and root passes every test of access, so both are looked at here.
function isReadOnly(path: string, { mode }: BigIntStats): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (mode & 0o222n) === 0n;
  } catch {
    return true;
  }
}

/** Through links, so that a link stays a link and the temporary file is on the right disk. */
function realLocation(path: string, exists: boolean): string {
  if (exists) return realpathSync(path);
  mkdirSync(dirname(path), { recursive: true });
  return join(realpathSync(dirname(path)), basename(path));
}

/** Writes a temporary file, flushes it, and reads it back to compare its size and checksum. */
async function stage(file: OutputFile, staged: string, like: Ownership | undefined): Promise<ByteSource> {
  let [size, written, read] = [0, 0, 0];
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for await (const bytes of contentBytesOf(file.content)) {
      // Given no bytes, zlib answers with the starting value and not the running one.
      if (bytes.length === 0) continue;
      size += bytes.length;
      written = crc32(bytes, written);
      yield bytes;
    }
  }
  await createFile(staged, pieces(), like);

  const source = await openFile(staged);
  for await (const bytes of chunksOf(source)) read = crc32(bytes, read);
  if (source.size !== size || read !== written) {
    throw new PathpackError("io", "the file did not read back as it was written", {
      file: file.path,
      hint: "nothing was replaced; the disk may be failing",
    });
  }
  await file.verify?.(source);
  return source;
}

/** `prepare` runs first, once no other write can come between it and the end. */
async function commit(steps: readonly WriteStep[], keepBackups: boolean, prepare: () => void): Promise<void> {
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
