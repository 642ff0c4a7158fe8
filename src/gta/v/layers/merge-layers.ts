// Merges layers: the first is the base, and each resource of the others is a mod.

import { PathpackError } from "../../../base/errors.js";
import { baseName } from "../../../base/file-names.js";
import type { Edit, Host, Input } from "../../../base/host.js";
import { plural, quote } from "../../../base/wording.js";
import type { YndClash } from "../merge/clashes.js";
import { mergeYndMods } from "../merge/merge.js";
import { YndNetwork } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import { ownSquares, squaresOf } from "./conflicts.js";
import { chosenNetworks, type Layer, openLayers, refuseUnread, type SquareReading } from "./load.js";
import { filesAt, noteOlderSquares, refuseInside, type SquareForm } from "./write.js";

export interface Merged extends Edit {
  /** Those that no preferred mod settles. With any, there are no files. */
  readonly clashes: readonly YndClash[];
}

export interface MergeSettings extends SquareReading {
  /** Without it there is only the report. */
  readonly output?: string;
  readonly form?: SquareForm;
  /** Mods that win their clashes, by path or by name, the strongest first. */
  readonly preferred: readonly string[];
}

export async function mergeInputs(inputs: readonly Input[], settings: MergeSettings): Promise<Merged> {
  const { host, output, form = "ynd", preferred } = settings;
  const layers = await openLayers(inputs, settings);
  if (!Array.isArray(layers)) throw new PathpackError("usage", "merge needs a base and at least one mod");
  refuseUnread(layers.slice(0, 1));
  const mods = layers.slice(1).flatMap((layer, index) => modsIn(layer, inputs[index + 1].path, host));
  const names = mods.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new PathpackError("usage", "this mod is given twice", { file: twice });
  const prefer = await Promise.all(preferred.map((text) => modNamed(text, names, host)));
  const baseSquares = squaresOf(layers.slice(0, 1));
  const results = chosenNetworks(
    mods.flatMap(({ squares }) => squares),
    settings.network,
  ).map(({ isIsland }) => {
    const base = new YndNetwork(
      baseSquares.filter((square) => square.isIsland === isIsland),
      isIsland,
    );
    const own = mods.filter(({ squares }) => squares.some((square) => square.isIsland === isIsland));
    return mergeYndMods(base, own, { prefer: prefer.filter((name) => own.some((mod) => mod.name === name)) });
  });
  for (const warning of results.flatMap(({ warnings }) => warnings)) host.note(warning);
  const clashes = results.flatMap((result) => result.clashes);
  const open = clashes.filter(({ winner }) => winner === undefined);
  if (open.length > 0) return { clashes: open, files: [], report: [] };

  const squares = results.flatMap((result) => result.squares ?? []);
  const report = [
    ...results.flatMap(({ changes }) => changes),
    ...clashes.map(({ message, winner }) => `settled for ${winner}: ${message}`),
    `${plural(squares.length, "square")} to ship in place of the mods' own: ${squares.map(({ number }) => number).join(", ")}`,
  ];
  if (output === undefined) return { clashes: [], files: [], report };
  const files = await filesAt(output, squares, { formOf: () => form, layers, host });
  await refuseInside(
    files,
    [layers[0], ...layers.slice(1).flatMap(foldersOf)],
    host,
    "an input of the merge",
    "choose a folder of its own",
  );
  await noteOlderSquares(output, files, host);
  return { clashes: [], files, report };
}

/** A server's resource with an escrowed file is left out whole, since its other squares link to ids that cannot be seen. */
function modsIn(layer: Layer, path: string, host: Host): { name: string; squares: YndSquare[] }[] {
  const { resources } = layer;
  const isServer = resources.length > 1;
  const sealed = resources.filter(({ unread }) => isServer && unread.some(({ isSealed }) => isSealed));
  const open = resources.filter((resource) => !sealed.includes(resource));
  refuseUnread([{ ...layer, resources: open }]);
  for (const { folder, unread } of sealed)
    host.note(`${folder} is left out of the merge, since ${unread[0].path} cannot be read`);
  return open.map((resource) => ({ name: isServer ? resource.folder : path, squares: ownSquares(resource) }));
}

/** The output may be one more resource beside the mods, but not inside one. */
function foldersOf(layer: Layer): Pick<Layer, "folder" | "isFolder">[] {
  return layer.resources.length > 1
    ? layer.resources.map(({ folder, isResource }) => ({ folder, isFolder: isResource }))
    : [layer];
}

/** By its path in any spelling, or by its folder's name. */
async function modNamed(text: string, names: readonly string[], host: Host): Promise<string> {
  const wanted = await host.realPath(text);
  const paths = await Promise.all(names.map((name) => host.realPath(name)));
  const byPath = names.filter((_, index) => paths[index] === wanted);
  const byName = names.filter(
    (_, index) => baseName(paths[index].replace(/[\\/]stream$/i, "")).toLowerCase() === text.toLowerCase(),
  );
  const [name, second] = byPath.length > 0 ? byPath : byName;
  if (name === undefined || second !== undefined)
    throw new PathpackError("usage", "the preferred mod is not clear", {
      expected: `one of ${names.join(", ")}`,
      found: quote(text),
    });
  return name;
}
