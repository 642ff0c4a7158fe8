// What the user means by the files that they chose.

import { baseName } from "../../base/file-names.js";
import type { Chosen, ChosenFile } from "../protocol.js";

export interface Choice {
  readonly chosen: Chosen;
  /** A save of the same city to compare with. */
  readonly earlier?: Chosen;
}

export const EXAMPLE_ID = "example";

export function isSaveName({ path }: ChosenFile): boolean {
  return /\.cok$/i.test(path);
}

/** Of two saves, the newer is compared with the older. More, or a folder of several, are given back newest first. */
export function choiceOf(all: readonly ChosenFile[]): Choice | { saves: ChosenFile[] } {
  if (all.length === 0) throw new Error("There is no file in that folder.");
  // A Mac leaves a hidden file of the same ending beside each.
  const found = all.filter((file) => isSaveName(file) && !baseName(file.path).startsWith("._"));
  if (found.length === 0) return { chosen: chosenOf(all) };
  const saves = found
    .map(({ path, content }) => ({ path: baseName(path), content }))
    .sort((a, b) => modifiedAt(b.content) - modifiedAt(a.content));
  if (saves.length > (found[0].path.includes("/") ? 1 : 2)) return { saves };
  const [chosen, earlier] = saves.map((file) => chosenOf([file]));
  return { chosen, earlier };
}

/** The id tells files apart without naming them, because it goes into the address. */
export function chosenOf(files: readonly ChosenFile[], flags?: Chosen["flags"]): Chosen {
  const facts = files.map(({ path, content }) => [path, content.size, modifiedAt(content)]);
  let hash = 0;
  for (const character of JSON.stringify([facts, flags])) hash = Math.imul(hash, 31) + character.charCodeAt(0);
  return { id: (hash >>> 0).toString(36), files, flags };
}

export function modifiedAt(content: Blob): number {
  return content instanceof File ? content.lastModified : 0;
}
