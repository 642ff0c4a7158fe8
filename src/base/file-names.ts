// Paths as text, for code that also runs outside Node. Either kind of slash separates.

import { located } from "./errors.js";

export function baseName(path: string): string {
  return path.slice(lastSlash(path) + 1);
}

export function folderOf(path: string): string {
  const slash = lastSlash(path);
  if (slash < 0) return ".";
  return /^([a-z]:)?$/i.test(path.slice(0, slash)) ? path.slice(0, slash + 1) : path.slice(0, slash);
}

let separator = "/";

/** For the host of a disk, before any path is made. */
export function setPathSeparator(own: string): void {
  separator = own;
}

/** With backslashes on Windows, which takes both kinds, so that one path has one spelling. */
export function nativePath(path: string): string {
  return path.replaceAll("/", separator);
}

/** Except on Windows, a last backslash is part of a name. */
export function joinPath(folder: string, name: string): string {
  if (folder === ".") return nativePath(name);
  return nativePath(nativePath(folder).endsWith(separator) ? folder + name : `${folder}/${name}`);
}

export function displayName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** Names the file in an error of `work`, where that is not the command's only input. */
export function inFile<T>(path: string, work: () => T): T {
  return located({ file: displayName(path) }, work);
}

function lastSlash(path: string): number {
  return Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"));
}
