import { messageOf, PathpackError } from "../../base/errors.js";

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
