// What the user means by the files that they chose.

import { baseName } from "../../base/file-names.js";
import { plural } from "../../base/wording.js";
import { SUBSCRIBED_FOLDER } from "../../save/mods/mod-folders.js";
import {
  type Chosen,
  type ChosenFile,
  type ChosenLayer,
  inputsOf,
  isDllName,
  isSaveName,
  modifiedAt,
} from "../protocol.js";

export interface Choice {
  readonly chosen: Chosen;
  /** A save of the same city to compare with. */
  readonly earlier?: Chosen;
  /** Which map to show, of an input that has two. */
  readonly network?: string;
  /** The tab to start at. Default: the first. */
  readonly tab?: string;
  /** Whether to check every component at once. */
  readonly isDeep?: boolean;
  /** The layers that were just put with others. */
  readonly added?: readonly ChosenLayer[];
}

export const EXAMPLE_ID = "example";

/** Of two saves, the newer is compared with the older. More, or a folder of several, are given back newest first. */
export function choiceOf(all: readonly ChosenFile[]): Choice | { saves: ChosenFile[] } {
  if (all.length === 0) throw new Error("There is no file in that folder.");
  const found = all.filter(isSaveName);
  if (found.length === 0) return { chosen: chosenOf(layersOf(all)) };
  const saves = found
    .map(({ path, content }) => ({ path: baseName(path), content }))
    .sort((a, b) => modifiedAt(b.content) - modifiedAt(a.content));
  if (saves.length > (found[0].path.includes("/") ? 1 : 2)) return { saves };
  const [chosen, earlier] = saves.map((file) => chosenOf(layersOf([file])));
  return { chosen, earlier };
}

/** Whether there are DLLs of Cities: Skylines II among them. GTA's own folder has DLLs too, beside its paths. */
export function holdsDlls(files: readonly ChosenFile[]): boolean {
  return files.some(isDllName) && !files.some(({ path }) => /\.(ynd|ipl|ide)(\.xml)?$/i.test(path));
}

/** Of files that came with DLLs. The game's and the mods' own folders have `.cok` files too, which hold assets. */
export function savesBesideDlls(files: readonly ChosenFile[]): ChosenFile[] {
  const holdsAssets = (folder: string): boolean =>
    SUBSCRIBED_FOLDER.test(folder) || /^(Mods|Cities2_Data)$/i.test(folder);
  return files.filter((file) => isSaveName(file) && !file.path.split("/").slice(0, -1).some(holdsAssets));
}

/** A layer for each folder, and one for all loose files. */
export function layersOf(files: readonly ChosenFile[]): ChosenLayer[] {
  const byFolder = new Map<string, ChosenFile[]>();
  for (const file of files) {
    const folder = file.path.slice(0, Math.max(file.path.indexOf("/"), 0));
    if (!byFolder.get(folder)?.push(file)) byFolder.set(folder, [file]);
  }
  return [...byFolder].map(([folder, own]) => ({
    name: folder || (own.length > 1 ? `${own[0].path} and ${plural(own.length - 1, "other file")}` : own[0].path),
    files: own,
  }));
}

/** Most mods have a folder or a file of the same name, so a layer whose name is taken gets a folder of its own. */
export function withLayersAdded({ chosen, network }: Choice, layers: readonly ChosenLayer[]): Choice {
  const all = [...chosen.layers];
  for (const layer of layers) {
    const [taken, own] = [inputsOf({ layers: all }), inputsOf({ layers: [layer] })];
    const numbered = (count: number): string => {
      const name = `${layer.name.replace(/\.\w+( and .*)?$/, "")} (${count})`;
      return taken.includes(name) ? numbered(count + 1) : name;
    };
    const name = numbered(2);
    const files = layer.files.map((file) => ({ ...file, path: `${name}/${file.path.replace(/^[^/]*\//, "")}` }));
    all.push(own.some((input) => taken.includes(input)) ? { name, files } : layer);
  }
  return { chosen: chosenOf(all), network, added: all.slice(chosen.layers.length) };
}

/** The id tells files apart without naming them, because it goes into the address. */
export function chosenOf(layers: readonly ChosenLayer[]): Chosen {
  const facts = layers.flatMap(({ files }) =>
    files.map(({ path, content }) => [path, content.size, modifiedAt(content)]),
  );
  let hash = 0;
  for (const character of JSON.stringify(facts)) hash = Math.imul(hash, 31) + character.charCodeAt(0);
  return { id: (hash >>> 0).toString(36), layers };
}

/** When the file was written, as the user's country writes it; undefined for the example. */
export function timeOfFile({ content }: ChosenFile): string | undefined {
  const time = modifiedAt(content);
  return time ? new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : undefined;
}
