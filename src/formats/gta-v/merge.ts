// The merge command's work: the first input is the base, and each resource of the others is a mod.

import { PathpackError } from "../../base/errors.js";
import { baseName } from "../../base/file-names.js";
import { plural } from "../../base/wording.js";
import type { YndClash } from "../../gta/v/merge/clashes.js";
import { mergeYndMods } from "../../gta/v/merge/merge.js";
import { YndNetwork } from "../../gta/v/model/network.js";
import type { YndSquare } from "../../gta/v/model/square.js";
import type { Edit, Host, Request } from "../format.js";
import { badValue } from "../options.js";
import { ownSquares, squaresOf } from "./check-layers.js";
import { openLayers } from "./open.js";
import { type Layer, refuseUnread } from "./read/layers.js";
import { chosenNetworks } from "./settings.js";
import { filesAt, noteOlderSquares } from "./write/destinations.js";
import { refuseInside } from "./write/guards.js";

export interface Merged extends Edit {
  /** Those that no preferred mod settles. With any, there are no files. */
  readonly clashes: readonly YndClash[];
}

/** Without `output` there is only the report. */
export async function mergeInputs(
  request: Request,
  output: string | undefined,
  preferred: readonly string[],
): Promise<Merged> {
  const { options, host, inputs } = request;
  const layers = await openLayers(request);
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
    options,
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
  const form = options.choice("form", ["ynd", "xml"]) ?? "ynd";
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
  if (name === undefined || second !== undefined) throw badValue("prefer", text, `one of ${names.join(", ")}`);
  return name;
}
