// On Windows a program splits its own command line, and no shell expands wildcards. This makes up for both.

import { existsSync, readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { ioError, systemCodeOf } from "../node/files/paths.js";

/**
 * PowerShell completes a folder as `".\my mod\"`. Windows takes that `\"` for a quote within the word, and from there
 * on splits at the spaces inside quotes, and not at those outside. This gives the words that were meant.
 */
export function withFolderQuotesMended(words: readonly string[]): string[] {
  const start = words.findIndex((word) => word.includes('"'));
  const rest = words.slice(start).join("\0");
  // Such a quote ends a word. Any other was escaped on purpose, and opens a text within one.
  if (start < 0 || /"[^ \0]/.test(rest) || /^([^"]*[ =])?"/.test(rest)) return [...words];
  const parts = rest.split('"').map((part, index) => {
    const isInverted = index % 2 === 1;
    return isInverted ? part.replace(/ +|\0/g, (gap) => (gap === "\0" ? " " : "\0")) : part;
  });
  return [...words.slice(0, start), ...parts.join("\\").replace(/\0$/, "").split("\0")];
}

/** As in other shells, a pattern that matches nothing stays as it is. So does the value of a flag. */
export function withWildcardsExpanded(words: readonly string[], takesValue: (flag: string) => boolean): string[] {
  return words.flatMap((word, index) => {
    const isPattern = /[*?]/.test(word) && !word.startsWith("-") && !takesValue(words[index - 1] ?? "");
    const paths = isPattern ? pathsMatching(word) : [];
    return paths.length > 0 ? paths : word;
  });
}

/** Only `*` and `?` are special, in any letter case. A glob library would also take a server's `[maps]` for a pattern. */
function pathsMatching(pattern: string): string[] {
  const { root } = parse(pattern);
  let paths = [root];
  for (const step of pattern.slice(root.length).split(/[\\/]+/)) {
    const source = step
      .replace(/[.+^${}()|[\]]/g, "\\$&")
      .replace(/\*+/g, ".*")
      .replaceAll("?", ".");
    const matches = (name: string): boolean => !name.startsWith(".") && new RegExp(`^${source}$`, "iu").test(name);
    paths = paths.flatMap((folder) =>
      (/[*?]/.test(step) ? namesIn(folder).filter(matches) : [step]).map((name) => join(folder, name)),
    );
  }
  return paths.filter((path) => existsSync(path));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder || ".").sort();
  } catch (error) {
    // A folder that is closed to us must not be left out of a verdict without a word.
    if (["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "")) return [];
    throw ioError(error, folder);
  }
}
