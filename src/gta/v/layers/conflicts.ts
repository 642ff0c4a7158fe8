// What is wrong between the layers, and not in the network that they add up to.

import { attempt, PathpackError, type SpellOption } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { listSome, plural } from "../../../base/wording.js";
import { gtaVFinding } from "../check/rules.js";
import { countEdits, sweepsOf } from "../merge/describe.js";
import { editsOf, type ModEdit, resultOf } from "../merge/edits.js";
import { ISLAND_OFFSET, squareNumberIn } from "../model/grid.js";
import { YndNetwork } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import { readYnd } from "../ynd/from-ynd.js";
import { filesOf, type Layer, type Mod, modsOf, ownSquares, unreadIn } from "./load.js";
import { MAP_SIZE } from "./mods.js";

/** A square of one mod that the game does not load, because another mod ships it too. */
export interface Conflict {
  readonly loser: Mod;
  readonly winner: Mod;
  readonly number: number;
  readonly finding: Finding;
}

export const HOW_TO_GET_THE_MAP =
  "extract x64e.rpf/levels/gta5/paths.rpf with CodeWalker or OpenIV, and give that folder as the first input";

export function unreadFindings(layers: readonly Layer[], spell: SpellOption): Finding[] {
  return unreadIn(layers).map(({ path, error, isSealed }) => {
    const { message } = error.respelt(spell).amended({ file: undefined });
    return gtaVFinding(isSealed ? "sealed-file" : "unreadable-file", `${message}; it is left out`, { file: path });
  });
}

/** A script can start a resource that server.cfg does not, and its squares then conflict like any others. */
export function idleFindings(layers: readonly Layer[]): Finding[] {
  const map = mapOf(layers);
  const idle = layers.flatMap((layer) => layer.idle);
  const shipping = new Map<number | undefined, string[]>();
  const shipped = [
    ...modsOf(layers).flatMap((mod) => (mod === map ? [] : [...filesOf(mod).keys()].map((at) => [at, mod] as const))),
    ...idle.flatMap((mod) => mod.files.map(({ path }) => [squareNumberIn(path), mod] as const)),
  ];
  for (const [number, { folder }] of shipped) if (!shipping.get(number)?.push(folder)) shipping.set(number, [folder]);
  return idle.flatMap(({ folder, files }) =>
    files.flatMap(({ path }) => {
      const number = squareNumberIn(path);
      const rival = shipping.get(number)?.find((other) => other !== folder);
      const message = `server.cfg does not start ${folder}; if a script does, it shares square ${number} with ${rival}`;
      return rival === undefined ? [] : [gtaVFinding("not-started", message, { file: path })];
    }),
  );
}

/** The squares that these link into and do not have. The game's whole map has none. */
export function squaresMissingFrom(mods: readonly Mod[]): number[] {
  const present = new Set(mods.flatMap((mod) => [...filesOf(mod).keys()]));
  const missing = new Set<number>();
  const loaded = new Map(mods.flatMap(ownSquares).map((square) => [square.number, square]));
  for (const { content, isIsland } of loaded.values()) {
    const offset = isIsland ? ISLAND_OFFSET : 0;
    for (const { links } of content.nodes)
      for (const { area } of links) if (area < ISLAND_OFFSET && !present.has(area + offset)) missing.add(area + offset);
  }
  return [...missing].sort((a, b) => a - b);
}

export function describeMissing(missing: readonly number[]): string {
  return `links into ${plural(missing.length, "square")} that it lacks (${listSome(missing, 6)})`;
}

/** The first mod, if it is the game's own map, or a part of that. */
export function mapOf(layers: readonly Layer[]): Mod | undefined {
  const [first] = modsOf(layers);
  const [own, ...beside] = layers[0].mods;
  if (!own) return undefined;
  const isMap = first.isResource
    ? beside.length === 0 && (first.squares.size >= MAP_SIZE || squaresMissingFrom([first]).length === 0)
    : beside.every(({ isResource }) => isResource);
  return isMap ? first : undefined;
}

/** Each mod is compared with the map once, and so is all that the game loads: the work grows only with the mods' size. */
export function conflictsIn(layers: readonly Layer[], network: YndNetwork): Conflict[] {
  const map = mapOf(layers);
  const all = modsOf(layers);
  const mods = all.filter((mod) => mod !== map);
  const inNetwork = (mod: Mod): YndSquare[] => ownSquares(mod).filter(({ isIsland }) => isIsland === network.isIsland);
  const base = new YndNetwork(map ? inNetwork(map) : [], network.isIsland);
  const winners = new Map(mods.flatMap((mod) => [...filesOf(mod).keys()].map((number) => [number, mod] as const)));
  const isWhole = once(() => map !== undefined && squaresMissingFrom([map]).length === 0);
  const isLoaded = (square: YndSquare): boolean => network.square(square.area) === square;
  const loaded = once(() => resultsOf(editsOver(base, mods.flatMap(inNetwork).filter(isLoaded))));

  const conflicts: Conflict[] = [];
  for (const loser of mods) {
    const squares = (): YndSquare[] =>
      inNetwork(loser).map((square) => (isLoaded(square) ? square : spareCopyOf(square)));
    const [overMap, overLoaded] = [base, network].map((below) => once(() => editsOver(below, squares())));
    const describeLoss = (winner: Mod, number: number): string | undefined => {
      const [own, other] = [loser, winner].map(({ squares }) => squares.get(number)?.square);
      const hasBase = own !== undefined && base.square(own.area) !== undefined;
      const edits = own && other && (hasBase ? overMap() : overLoaded());
      // Where one damaged mod keeps the whole from being compared, the winner alone still can be.
      const kept = edits && hasBase ? (loaded() ?? resultsOf(editsOver(base, inNetwork(winner)))) : new Map();
      if (!own || !edits || !kept) return "all its edits there, which cannot be listed";
      const there = edits.filter(({ node, target }) => node.area === own.area || target?.area === own.area);
      const lost = countEdits(lostAmong(there, kept, base));
      if (lost === "") return undefined;
      if (hasBase) return isWhole() ? `${lost}; pathpack merge joins them` : lost;
      return `its edits there (the two copies differ in ${lost}); to list those, ${HOW_TO_GET_THE_MAP}`;
    };
    for (const [number, file] of filesOf(loser)) {
      const winner = winners.get(number) ?? loser;
      // The map after a mod asks how it would be without that mod.
      const isUndone = loser === all[0] && layers[0].mods.length === 1 && !winner.isResource;
      if (winner === loser || isUndone || number >= ISLAND_OFFSET !== network.isIsland) continue;
      const loss = describeLoss(winner, number);
      const message = `${winner.folder} ships square ${number} too and replaces it, so ${loser.folder} loses ${loss}`;
      if (loss) conflicts.push({ loser, winner, number, finding: gtaVFinding("square-conflict", message, { file }) });
    }
  }
  return conflicts;
}

/** A square keeps its nodes once they are unpacked, and those of hundreds of hidden squares would fill the memory. */
function spareCopyOf(square: YndSquare): YndSquare {
  const { number, origin } = square;
  return origin.bytes
    ? readYnd(origin.bytes, { number, file: origin.file, maxSize: Number.POSITIVE_INFINITY })
    : square;
}

type Results = ReadonlyMap<string, string | number>;

/** Undefined if the squares are too damaged to compare. */
function editsOver(base: YndNetwork, squares: readonly YndSquare[]): ModEdit[] | undefined {
  const result = attempt(() => editsOf(base, squares));
  return result instanceof PathpackError ? undefined : result.edits;
}

function resultsOf(edits: readonly ModEdit[] | undefined): Results | undefined {
  return edits && new Map(edits.map((edit) => [edit.key, resultOf(edit)]));
}

function lostAmong(edits: readonly ModEdit[], kept: Results, base: YndNetwork): ModEdit[] {
  // As in a merge, a value that a mod changes all over a square is not missed on a node that another has removed.
  const swept = new Set(sweepsOf(base, edits).flatMap((sweep) => sweep.edits));
  const isMoot = (edit: ModEdit): boolean => swept.has(edit) && kept.get(edit.node.key) === "removed";
  return edits.filter((edit) => kept.get(edit.key) !== resultOf(edit) && !isMoot(edit));
}

function once<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}
