import path from "node:path";
import { fileURLToPath } from "node:url";
import { wrongArgument } from "../../base/arguments.js";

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
