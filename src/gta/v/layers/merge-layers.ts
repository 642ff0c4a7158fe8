// Merges layers: the first is the game's map, and the others hold the mods. The output is a resource of its own.

import { PathpackError } from "../../../base/errors.js";
import { baseName, folderOf, joinPath } from "../../../base/file-names.js";
import type { Edit, Host, Input, OutputFile } from "../../../base/host.js";
import { listSome, plural, quote } from "../../../base/wording.js";
import type { YndClash } from "../merge/merge.js";
import { mergeYndMods, type YndMerge } from "../merge/merge.js";
import { squareNumberIn } from "../model/grid.js";
import { YndNetwork } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import { idleFindings } from "./conflicts.js";
import {
  chosenNetworks,
  filesOf,
  type Layer,
  type Mod,
  modsOf,
  openLayers,
  ownSquares,
  refuseAmbiguous,
  refuseUnread,
  squaresOf,
} from "./load.js";
import { checkPartialBase, refuseModAsBase, refuseSharedWithoutBase } from "./merge-base.js";
import {
  type MergeRecord,
  onlyCopiesIn,
  readMergeRecord,
  recordedMod,
  recordFile,
  recordPathIn,
  squarePathsIn,
} from "./merge-record.js";
import { isStreamFolder, type ModFiles, type ModHome } from "./mods.js";
import type { SquareReading } from "./read-files.js";
import { compareResourceNames, fileIn, isCategory, isResourcesFolder, MANIFEST_NAMES } from "./server.js";
import { filesAt, outputFormOf, refuseInside, type SquareForm } from "./write.js";

const MANIFEST = "fx_version 'cerulean'\ngame 'gta5'\n\ndescription 'Road mods, merged by pathpack'\n";

export interface MergeSettings extends SquareReading {
  /** Without it there is only the report. */
  readonly output?: string;
  readonly form?: SquareForm;
  /** Mods that win their clashes, by path or by name, the strongest first. */
  readonly preferred: readonly string[];
  readonly allowLoss: boolean;
}

export interface MergedLayers extends Edit {
  /** Those that no preferred mod settles. With any, there are no files. */
  readonly clashes: readonly YndClash[];
}

/** The folder that a merge goes to. */
interface Output {
  readonly folder: string;
  /** Where its record is: beside a `stream` folder, since a server sends players all that is in one. */
  readonly home: string;
  readonly isResource: boolean;
}

interface EarlierOutput {
  readonly folder: string;
  readonly recordPath?: string;
  readonly paths: readonly string[];
}

export async function mergeInputs(inputs: readonly Input[], settings: MergeSettings): Promise<MergedLayers> {
  const { host, output, form = "ynd" } = settings;
  const layers = await openLayers(inputs, settings);
  if (!Array.isArray(layers)) throw new PathpackError("usage", "merge needs the game's squares and at least one mod");
  refuseModAsBase(layers[0], inputs[0].path);
  refuseAmbiguous(layers);
  const target =
    output === undefined || output === "-" || outputFormOf(output) ? undefined : await outputAt(output, host);
  const { mods, earlier } = await withoutEarlierOutputs(layers, target, host);
  const [readable, unreadable] = [true, false].map((is) => mods.filter(({ unread }) => (unread.length === 0) === is));
  if (readable.length === 0) {
    refuseUnread([{ mods: unreadable }]);
    throw new PathpackError("not-found", "there is no live mod to merge", { hint: "name the mods after the map" });
  }

  const report = checkPartialBase(layers[0], inputs[0].path, readable, settings.allowLoss);
  const results = await mergeNetworks(layers[0], readable, settings);
  const clashes = results.flatMap((result) => result.clashes);
  const open = clashes.filter(({ winner }) => winner === undefined);
  if (open.length > 0) return { clashes: open, files: [], report: [] };
  const squares = results.flatMap((result) => result.squares ?? []);
  const numbers = new Set(squares.map(({ number }) => number));
  report.push(
    ...results.flatMap(({ changes }) => changes),
    ...clashes.map(({ message, winner }) => `settled for ${winner}: ${message}`),
    ...results.flatMap(({ warnings }) => warnings.map((warning) => `warning: ${warning}`)),
    ...idleFindings(layers).map(({ message }) => `warning: ${message}`),
    ...unreadable.map((mod) => leaveOut(mod, numbers, settings)),
  );

  const files = await filesAt(output ?? ".", squares, { formOf: () => form, layers, host });
  const recorded = readable.map((mod) => recordedMod(mod, (number) => numbers.has(number)));
  const replaced = target && (await earlierOutputAt(target, host));
  const others = [...mods, ...layers.flatMap(({ idle }) => idle)].filter(() => output !== undefined);
  const foreign = await withoutHome(others, replaced?.recordPath ? target : undefined, host);
  if (output !== undefined) {
    const folders = foreign.map(({ folder, isResource, isNamed }) => ({ folder, isFolder: isResource || isNamed }));
    await refuseInside(
      files,
      [layers[0], ...folders],
      host,
      "an input of the merge",
      () => "choose a folder of its own",
    );
  }
  for (const one of replaced ? [replaced, ...earlier] : earlier)
    report.push(...(await lossesOf(one, { mods: recorded, squares: files }, settings)));
  report.push(
    ...earlier.map(({ folder }) => `${folder} is an earlier merge, and is not merged again; take it off the server`),
    `${plural(squares.length, "square")} to ship in place of the mods' own: ${[...numbers].join(", ")}`,
  );
  if (!target || !replaced) return { clashes: [], files: output === undefined ? [] : files, report };

  const needsManifest = target.isResource && !(await fileIn(target.home, MANIFEST_NAMES, host));
  const manifest = { path: joinPath(target.home, MANIFEST_NAMES[0]), content: MANIFEST, hasFixedName: true };
  const stale = replaced.paths.filter((path) => !files.some((file) => file.path === path)).map(baseName);
  if (stale.length > 0) report.push(`no longer needed, and deleted: ${stale.join(", ")}`);
  return {
    clashes: [],
    files: [...files, recordFile(target.home, recorded, files), ...(needsManifest ? [manifest] : [])],
    supersedes: [...replaced.paths, ...(replaced.recordPath ? [replaced.recordPath] : [])],
    report: [...report, ...(await nextSteps(target, foreign, numbers, host))],
  };
}

async function outputAt(output: string, host: Host): Promise<Output> {
  const folder = output.replace(/(.)[\\/]+$/, "$1");
  if (!isStreamFolder(folder)) return { folder, home: folder, isResource: false };
  const home = folderOf(folder);
  const real = await host.realPath(home);
  if (!isResourcesFolder(real) && !isCategory(baseName(real))) return { folder, home, isResource: true };
  const hint = `give it a folder of its own, such as ${joinPath(home, "zz_roads/stream")}`;
  throw new PathpackError("usage", "a server streams nothing from here", { file: output, hint });
}

async function earlierOutputAt({ folder, home }: Output, host: Host): Promise<EarlierOutput> {
  return { folder, recordPath: await recordPathIn(home, host), paths: await squarePathsIn(folder, host) };
}

/** An earlier output counts as a mod only if it is named, and is not the output again. */
async function withoutEarlierOutputs(
  layers: readonly Layer[],
  target: Output | undefined,
  host: Host,
): Promise<{ mods: Mod[]; earlier: EarlierOutput[] }> {
  const [mods, earlier]: [Mod[], EarlierOutput[]] = [[], []];
  const home = target && (await host.realPath(target.home));
  for (const mod of modsOf(layers.slice(1))) {
    const paths = [...filesOf(mod).values()];
    const places = [mod.folder, ...paths.slice(0, 1).map(folderOf)];
    const [recordPath] = (await Promise.all(places.map((folder) => recordPathIn(folder, host)))).flatMap(
      (path) => path ?? [],
    );
    if (recordPath && (await host.realPath(folderOf(recordPath))) === home) continue;
    if (recordPath && !mod.isNamed) earlier.push({ folder: mod.folder, recordPath, paths });
    else mods.push(mod);
  }
  return { mods, earlier };
}

async function withoutHome<Home extends ModHome>(
  mods: Home[],
  target: Output | undefined,
  host: Host,
): Promise<Home[]> {
  const home = target && (await host.realPath(target.home));
  const folders = await Promise.all(mods.map(({ folder }) => host.realPath(folder)));
  return mods.filter((_, index) => folders[index] !== home);
}

async function mergeNetworks(base: Layer, mods: readonly Mod[], settings: MergeSettings): Promise<YndMerge[]> {
  const { host, preferred, network } = settings;
  const paths = await Promise.all(mods.map(({ folder }) => host.realPath(folder)));
  const named = mods.map((mod, index) => {
    const [first] = filesOf(mod).values();
    const same = mods.filter((_, other) => paths[other] === paths[index]);
    if (same.some((other) => other !== mod && [...filesOf(other).values()].map(baseName).includes(baseName(first))))
      throw new PathpackError("usage", "this mod is given twice", { file: mod.folder });
    // Two files of one folder are two mods, if they are the same square.
    return { name: same.length > 1 ? first : mod.folder, squares: ownSquares(mod) };
  });
  const prefer: string[] = [];
  for (const text of preferred) {
    const real = await host.realPath(text);
    const byPath = named.filter(
      ({ name }, index) => name === text || paths[index] === (isStreamFolder(real) ? folderOf(real) : real),
    );
    const byName = named.filter((_, index) => mods[index].name.toLowerCase() === text.toLowerCase());
    const [mod, second] = byPath.length > 0 ? byPath : byName;
    const expected = `one of ${named.map(({ name }) => name).join(", ")}`;
    if (!mod || second)
      throw new PathpackError("usage", "the preferred mod is not clear", { expected, found: quote(text) });
    prefer.push(mod.name);
  }
  return chosenNetworks(mods.flatMap(ownSquares), network).map(({ isIsland }) => {
    const isOwn = (square: YndSquare): boolean => square.isIsland === isIsland;
    const map = new YndNetwork(squaresOf([base]).filter(isOwn), isIsland);
    const own = named.filter(({ squares }) => squares.some(isOwn));
    refuseSharedWithoutBase(
      map,
      own.flatMap(({ squares }) => squares.filter(isOwn)),
    );
    return mergeYndMods(map, own, { prefer: prefer.filter((name) => own.some((mod) => mod.name === name)) });
  });
}

/** A mod is left out whole, since its other squares link to ids that cannot be seen. Gives the line for the report. */
function leaveOut(mod: Mod, merged: ReadonlySet<number>, { allowLoss }: MergeSettings): string {
  const [{ path, error }] = mod.unread;
  const shared = [...filesOf(mod).keys()].filter((number) => merged.has(number));
  const isUnknown = mod.unread.some((file) => squareNumberIn(file.path) === undefined);
  const line = `${mod.folder} is left out of the merge, since ${path} cannot be read`;
  if (shared.length === 0 && !isUnknown) return `${line}; it shares no square with it, and can stay as it is`;
  const overlap = shared.length > 0 ? `also ships square ${listSome(shared, 6)}` : "may ship any square";
  if (allowLoss) return `lost: ${line}; it ${overlap}, where only one of the two is loaded`;
  throw new PathpackError("loss", `${mod.folder} cannot be merged (${error.reason}), and ${overlap}`, {
    file: path,
    advice: (spell) =>
      `${error.hint ?? "get a fresh copy"}; or ${spell({ option: "allowLoss" })} merges without this mod`,
  });
}

async function lossesOf(
  { folder, recordPath, paths }: EarlierOutput,
  now: { mods: MergeRecord["mods"]; squares: readonly OutputFile[] },
  { host, allowLoss }: MergeSettings,
): Promise<string[]> {
  const record = recordPath === undefined ? undefined : await readMergeRecord(recordPath, host);
  const losses = await onlyCopiesIn({ record, paths }, now, host);
  if (allowLoss || losses.length === 0) return losses.map((loss) => `lost from ${folder}: ${loss}`);
  throw new PathpackError("loss", `this may hold the only copy of ${losses.join("; and of ")}`, {
    file: folder,
    advice: (spell) =>
      `to keep them, name this folder as one more mod and write to a new one; ${spell({ option: "allowLoss" })} drops them`,
  });
}

/** The mods can keep their squares, as long as the output's name sorts after theirs. */
async function nextSteps(
  { home, isResource }: Output,
  others: readonly (Mod | ModFiles)[],
  numbers: ReadonlySet<number>,
  host: Host,
): Promise<string[]> {
  const sharedBy = (mod: Mod | ModFiles): number[] =>
    ("files" in mod ? mod.files.map(({ path }) => squareNumberIn(path) ?? -1) : [...filesOf(mod).keys()]).filter(
      (number) => numbers.has(number),
    );
  const rivals = others
    .filter((mod) => mod.isResource && sharedBy(mod).length > 0)
    .sort((a, b) => compareResourceNames(a.name, b.name));
  const last = rivals.at(-1)?.name ?? "";
  const name = baseName(await host.realPath(home));
  const winning = [`zz_${name}`, `${last}_${name}`].find((own) => compareResourceNames(own, last) > 0);
  const keep = "leave the mods' own squares where they are: merging again needs them";
  if (!isResource) {
    return [
      `next: put the squares in the stream folder of a new resource, such as ${winning}, and start it in server.cfg; ${keep}`,
    ];
  }
  const stronger = rivals.filter((mod) => compareResourceNames(mod.name, name) >= 0);
  const first = stronger.length > 0 ? `rename ${name} to ${winning}, put it` : `put ${name}`;
  const ensured = stronger.length > 0 ? winning : name;
  return [
    ...stronger.map(
      (mod) =>
        `warning: ${name} would lose square ${listSome(sharedBy(mod), 6)} to ${mod.folder}, whose name sorts after it`,
    ),
    `next: ${first} among the server's resources, and add "ensure ${ensured}" to server.cfg; ${keep}`,
  ];
}
