// Reads the inputs as layers of squares. Each layer holds one mod or many.

import { PathpackError } from "../../../base/errors.js";
import { displayName, folderOf } from "../../../base/file-names.js";
import type { Host, Input, InputFile } from "../../../base/host.js";
import { listSome, plural } from "../../../base/wording.js";
import { gtaVStreetHash } from "../model/fields.js";
import { squareNumberIn } from "../model/grid.js";
import { type YndNetwork, yndNetworks } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import type { GtaVForm } from "../signatures.js";
import { asInXml, sameContent } from "../ynd/to-ynd.js";
import { type ModFiles, type ModHome, type SortedMods, sortIntoMods } from "./mods.js";
import {
  checkTotalSize,
  findPathFiles,
  isSquareForm,
  type PathFile,
  readSquare,
  type SquareReading,
  Truncations,
} from "./read-files.js";
import { mayBeLabel, type NamedStreets, recoverStreets } from "./streets.js";

export interface SquareFile extends NamedStreets {
  readonly form: GtaVForm;
  /** Other files of the same mod with the same content, such as the .ynd.xml of a .ynd. */
  readonly copies: SquareFile[];
}

/** A file in a folder that could not be read. */
export interface UnreadFile {
  readonly path: string;
  readonly error: PathpackError;
  /** Escrowed, or an archive: nothing is wrong with it. */
  readonly isSealed: boolean;
}

export interface Mod extends ModHome {
  /** By number. */
  readonly squares: Map<number, SquareFile>;
  readonly unread: UnreadFile[];
}

/** One input. Its squares replace those of the layers before it. */
export interface Layer {
  /** The input itself, or the folder that a single file is in. */
  readonly folder: string;
  readonly isFolder: boolean;
  /** Those that are live. Here too a later one's squares replace an earlier one's. */
  readonly mods: Mod[];
  /** Resources that server.cfg does not start. They are not read. */
  readonly idle: readonly ModFiles[];
}

/** A layer for each input; or the only file, if it is a whole network. */
export async function openLayers(inputs: readonly Input[], reading: SquareReading): Promise<Layer[] | PathFile> {
  const { limits, host } = reading;
  const found = new Map<InputFile, PathFile>();
  const sorted: SortedMods[] = [];
  for (const input of inputs) {
    const files = await findPathFiles(input);
    const [squares, lists] = [true, false].map((is) => files.filter(({ form }) => isSquareForm(form) === is));
    if (squares.length === 0 && inputs.length === 1 && lists.length === 1) return lists[0];
    if (squares.length === 0) {
      const details = { file: displayName(lists[0].file.path), hint: "give it alone, or convert it to .ynd first" };
      throw new PathpackError("usage", "a paths.ipl or paths.xml is a whole network, and cannot be layered", details);
    }
    for (const { file } of lists) {
      const message = `${file.path} is a network of its own, and is left out since the folder also holds squares`;
      host.coverage.add({ rule: "other-network", name: file.path, message, remedy: "give it alone", asked: false });
    }
    for (const square of squares) found.set(square.file, square);
    sorted.push(
      await sortIntoMods(
        input,
        squares.map(({ file }) => file),
        host,
      ),
    );
    refuseNothingStreamed(input, sorted[sorted.length - 1]);
  }
  const distinct = await withoutNamedResources(inputs, sorted, host);
  const pathFileOf = (file: InputFile): PathFile => found.get(file) as PathFile;
  await checkTotalSize(
    distinct.flatMap(({ live }) => live.flatMap(({ files }) => files.map(pathFileOf))),
    limits,
  );
  const layers: Layer[] = [];
  const truncations = new Truncations();
  for (const [index, { path, isFolder }] of inputs.entries()) {
    const { live, idle } = distinct[index];
    noteNotLive(distinct[index], host);
    const mods: Mod[] = [];
    for (const { files, ...home } of live)
      mods.push({ ...home, ...(await readMod(files.map(pathFileOf), isFolder, reading, truncations)) });
    layers.push({ folder: isFolder ? path : folderOf(path), isFolder, mods: withoutExports(mods), idle });
  }
  truncations.tell(host);
  recoverStreetsOf(layers);
  if (squaresOf(layers).length === 0) refuseUnread(layers);
  return layers;
}

function refuseNothingStreamed({ path }: Input, { live, idle, dormant }: SortedMods): void {
  if (live.length + idle.length > 0) return;
  const [first] = dormant;
  throw new PathpackError("not-found", "this holds no square that a server would stream", {
    file: path,
    hint: first
      ? `a resource's squares are named nodesN.ynd and lie below its stream folder; to read ${first.path} anyway, name it`
      : "no server streams an .rpf archive; extract its .ynd files with CodeWalker or OpenIV",
  });
}

/** A resource that is an input of its own is live there, and does not count again in the folder that holds it. */
async function withoutNamedResources(
  inputs: readonly Input[],
  sorted: readonly SortedMods[],
  host: Host,
): Promise<SortedMods[]> {
  const real = new Map<ModFiles, string>();
  for (const mod of sorted.flatMap(({ live, idle }) => [...live, ...idle]))
    real.set(mod, await host.realPath(mod.folder));
  const whole = sorted.flatMap(({ live }, index) => (inputs[index].isFolder ? live : []));
  const named = new Set(whole.filter(({ isNamed, isResource }) => isNamed && isResource).map((mod) => real.get(mod)));
  const stays = (mod: ModFiles): boolean => mod.isNamed || !named.has(real.get(mod));
  return sorted.map(({ live, idle, dormant }) => ({ live: live.filter(stays), idle: idle.filter(stays), dormant }));
}

function noteNotLive({ idle, dormant }: SortedMods, host: Host): void {
  const names = listSome(
    idle.map(({ folder }) => folder),
    6,
  );
  if (idle.length > 0)
    host.note(`passed over ${plural(idle.length, "resource")} that server.cfg does not start: ${names}`);
  if (dormant.length > 0)
    host.note(`passed over ${plural(dormant.length, "square")} that no server streams, such as ${dormant[0].path}`);
}

async function readMod(
  files: readonly PathFile[],
  goesOn: boolean,
  reading: SquareReading,
  truncations: Truncations,
): Promise<Pick<Mod, "squares" | "unread">> {
  const mod: Pick<Mod, "squares" | "unread"> = { squares: new Map(), unread: [] };
  for (const found of files.toSorted((a, b) => Number(a.form !== "ynd") - Number(b.form !== "ynd"))) {
    const { form, sealed } = found;
    const { path } = found.file;
    const streetNames = new Map<number, string>();
    try {
      if (sealed) throw sealed;
      const square = await readSquare(found, reading, {
        onStreetText: (text) => streetNames.set(gtaVStreetHash(text), text),
        onTruncated: (line) => truncations.add(`${displayName(path)}:${line}`),
      });
      const unknownStreets = new Set([...streetNames].flatMap(([hash, text]) => (mayBeLabel(text) ? [] : hash)));
      const read = { path, form, square, streetNames, unknownStreets, copies: [] };
      const first = mod.squares.get(square.number);
      if (first) addCopy(mod, first, read);
      else mod.squares.set(square.number, read);
    } catch (error) {
      if (!goesOn || !(error instanceof PathpackError) || error.code === "limit") throw error;
      mod.unread.push({ path, error, isSealed: sealed !== undefined });
    }
  }
  return mod;
}

/** Of two files for one square that differ, either may be the one with the latest edit, so neither is used. */
function addCopy(mod: Pick<Mod, "squares" | "unread">, first: SquareFile, second: SquareFile): void {
  recoverStreets(
    [second],
    () => first,
    () => true,
  );
  const { number } = first.square;
  if (sameContent(asInXml(first.square.content), asInXml(second.square.content))) first.copies.push(second);
  else {
    mod.squares.delete(number);
    const hint = "move the older away, or give them as separate inputs, the one that wins last";
    const reason = `this and ${second.path} are both square ${number}, and differ`;
    mod.unread.push({
      path: first.path,
      error: new PathpackError("ambiguous", reason, { file: first.path, hint }),
      isSealed: false,
    });
  }
}

/** A folder of .ynd.xml files whose .ynd files are in the same input is their export, and no mod of its own. */
function withoutExports(mods: readonly Mod[]): Mod[] {
  for (const { squares } of mods.filter(({ isResource }) => !isResource)) {
    for (const [number, file] of [...squares].filter(([, { form }]) => form !== "ynd")) {
      const owner = mods.findLast((mod) => mod.squares.get(number)?.form === "ynd");
      if (owner && squares.delete(number)) addCopy(owner, owner.squares.get(number) as SquareFile, file);
    }
  }
  return mods.filter(({ squares, unread }) => squares.size + unread.length > 0);
}

/** Each mod learns the hashes of its streets from the lowest version of each square, which is the game's. */
export function recoverStreetsOf(layers: readonly Layer[]): void {
  const lowest = new Map<number, SquareFile>();
  const hashes = new Map<number, boolean>();
  const isOnMap = (hash: number): boolean => {
    const has = ({ square }: SquareFile): boolean => square.content.nodes.some(({ street }) => street === hash);
    return hashes.get(hash) ?? (hashes.set(hash, [...lowest.values()].some(has)).get(hash) as boolean);
  };
  for (const { squares } of modsOf(layers)) {
    recoverStreets([...squares.values()], ({ square }) => lowest.get(square.number), isOnMap);
    for (const [number, file] of squares) if (!lowest.has(number)) lowest.set(number, file);
  }
}

const joinedMods = new WeakMap<readonly Layer[], Mod[]>();

/** In order. Files that were named one by one in the same folder are one mod. */
export function modsOf(layers: readonly Layer[]): Mod[] {
  const known = joinedMods.get(layers);
  if (known) return known;
  const mods: Mod[] = [];
  for (const mod of layers.flatMap((layer) => layer.mods)) {
    const last = mods.at(-1);
    if (last?.folder !== mod.folder || [...mod.squares.keys()].some((number) => last.squares.has(number)))
      mods.push(mod);
    else
      mods[mods.length - 1] = {
        ...last,
        squares: new Map([...last.squares, ...mod.squares]),
        unread: [...last.unread, ...mod.unread],
      };
  }
  joinedMods.set(layers, mods);
  return mods;
}

export const ownSquares = ({ squares }: Mod): YndSquare[] => [...squares.values()].map(({ square }) => square);

/** Paths by number, of what was read and what was not. */
export function filesOf({ squares, unread }: Mod): Map<number, string> {
  const files = new Map([...squares].map(([number, { path }]) => [number, path]));
  for (const { path } of unread) {
    const number = squareNumberIn(path);
    if (number !== undefined) files.set(number, path);
  }
  return files;
}

/** The files that the game would load, by number. */
export function winningFiles(layers: readonly Layer[]): Map<number, SquareFile> {
  return new Map(layers.flatMap(({ mods }) => mods).flatMap(({ squares }) => [...squares]));
}

/** In order, without any square that an unreadable file replaces: the links into that cannot be judged. */
export function squaresOf(layers: readonly Layer[]): YndSquare[] {
  let squares: YndSquare[] = [];
  for (const mod of modsOf(layers)) {
    const unknown = mod.unread.map(({ path }) => squareNumberIn(path));
    if (unknown.length > 0) squares = squares.filter(({ number }) => !unknown.includes(number));
    squares.push(...ownSquares(mod));
  }
  return squares;
}

export function unreadIn(layers: readonly Pick<Layer, "mods">[]): UnreadFile[] {
  return layers.flatMap(({ mods }) => mods).flatMap(({ unread }) => unread);
}

export function refuseUnread(layers: readonly Pick<Layer, "mods">[]): void {
  const [first, ...more] = unreadIn(layers);
  if (first)
    throw more.length === 0 ? first.error : first.error.with({ hint: "check lists every file that cannot be read" });
}

export function refuseAmbiguous(layers: readonly Layer[]): void {
  const twice = unreadIn(layers).find(({ error }) => error.code === "ambiguous");
  if (twice) throw twice.error;
}

/** A loose square that its input has twice may be a backup. Resources replace one another by a rule. */
export function refuseLooseCopies(layers: readonly Layer[]): void {
  for (const layer of layers) {
    const winners = winningFiles([layer]);
    for (const [number, file] of layer.mods.flatMap(({ isResource, squares }) => (isResource ? [] : [...squares]))) {
      const { path } = winners.get(number) ?? file;
      if (path === file.path) continue;
      const hint = "move one away, or give them as separate inputs, the one that wins last";
      throw new PathpackError("ambiguous", `this and ${file.path} are both square ${number}`, { file: path, hint });
    }
  }
}

/** The mainland first. */
export function chosenNetworks(squares: readonly YndSquare[], name: SquareReading["network"]): YndNetwork[] {
  const networks = yndNetworks(squares).filter(({ isIsland }) => !name || isIsland === (name === "island"));
  if (networks.length > 0) return networks;
  throw new PathpackError("not-found", `the input has no squares${name ? ` of the ${name}` : ""}`);
}
