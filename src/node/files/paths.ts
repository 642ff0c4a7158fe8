// Paths of files, and the system's errors about them as ours.

import path from "node:path";
import { fileURLToPath } from "node:url";
import { wrongArgument } from "../../base/arguments.js";
import { messageOf, PathpackError } from "../../base/errors.js";

/** A caller's name for a file, which may be a `file:` URL as everywhere in Node. */
export function filePathOf(name: string | URL, argument = "path"): string {
  if (typeof name === "string" && !name.includes("\0")) return name;
  if (name instanceof URL && name.protocol === "file:") return fileURLToPath(name);
  throw wrongArgument(name, "a path or a file: URL", argument);
}

/** Whether `inner` is `folder` or lies below it. Between Windows drives the relative path is absolute, with no `..`. */
export function isWithin(folder: string, inner: string, rules: path.PlatformPath = path): boolean {
  const way = rules.relative(folder, inner);
  return !rules.isAbsolute(way) && way.split(rules.sep)[0] !== "..";
}

/** The deepest folder that holds all of these absolute paths. Paths on different drives have none. */
export function commonFolder(paths: readonly string[], rules: path.PlatformPath = path): string | undefined {
  for (let folder = rules.dirname(paths[0]); ; folder = rules.dirname(folder)) {
    if (paths.every((inner) => isWithin(folder, inner, rules))) return folder;
    if (folder === rules.dirname(folder)) return undefined;
  }
}

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "part of the path is not a folder",
  EISDIR: "this is a folder, not a file",
  EACCES: "permission denied",
  EPERM: process.platform === "win32" ? "not permitted; another program may have the file open" : "not permitted",
  ENOTSUP: "this disk does not support that",
  EIO: "the disk reported an error",
  ELOOP: "the links go round in a circle",
  ENAMETOOLONG: "the name is too long",
  EBUSY: "another program has the file open",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is too large for this disk",
  EROFS: "the disk is read-only",
};

export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "errno" in error && "code" in error ? String(error.code) : undefined;
}

/** Turns a system error into ours, and lets any other through. */
export function ioError(error: unknown, file: string, hint?: string): unknown {
  const code = systemCodeOf(error);
  return code ? new PathpackError("io", REASONS[code] ?? messageOf(error), { file, hint }) : error;
}

export function appearedSinceRead(file: string): PathpackError {
  const hint = "nothing was written; is another command writing here? Run this one again";
  return new PathpackError("io", "this file appeared after the input was read", { file, hint });
}
