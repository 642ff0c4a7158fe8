// Whether the first input of a merge is the game's own map. All that it holds counts as the game's, so a mod in its
// place would have its edits undone by the other mods, which lack them.

import { PathpackError } from "../../../base/errors.js";
import { diffYndMod } from "../merge/merge.js";
import { placeKeyOf } from "../model/match-nodes.js";
import { type YndNetwork, yndNetworks } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import { sameContent } from "../ynd/to-ynd.js";
import { describeMissing, HOW_TO_GET_THE_MAP, squaresMissingFrom } from "./conflicts.js";
import { type Layer, type Mod, ownSquares, refuseUnread, squaresOf } from "./load.js";

export function refuseModAsBase(base: Layer, path: string): void {
  refuseUnread([base]);
  const refuse = (why: string): never => {
    const details = { file: path, hint: HOW_TO_GET_THE_MAP };
    throw new PathpackError("refused", `the first input must be the game's own map, and ${why}`, details);
  };
  if (base.mods.length === 0) refuse("this has no live squares");
  const missing = squaresMissingFrom(base.mods);
  if (missing.length > 0 && base.mods.some(({ isResource }) => isResource))
    refuse(`this is a mod: it ${describeMissing(missing)}`);
  const [first, second] = overlapping(base.mods);
  if (first) refuse(`this also holds a mod: ${first.folder} and ${second.folder} have squares twice`);
}

/**
 * Loose squares that link into others are a part of the map, or a mod. Over a mod, all the others seem to make the
 * same edit, which undoes it. So it passes for the map only if mods that overlap differ. Gives lines for the report.
 */
export function checkPartialBase(base: Layer, path: string, mods: readonly Mod[], allowLoss: boolean): string[] {
  const missing = squaresMissingFrom(base.mods);
  if (missing.length === 0) return [];
  const networks = yndNetworks(squaresOf([base]));
  const editsOf = (mod: Mod): string[] =>
    networks
      .flatMap((network) => diffYndMod(network, { name: mod.name, squares: ownSquares(mod) }).differences)
      .map(({ message }) => message);
  const numbers = new Set(squaresOf([base]).map(({ number }) => number));
  const hasAll = mods.every(({ squares }) => [...squares.keys()].every((number) => numbers.has(number)));
  const [first, ...others] = hasAll ? overlapping(mods).map((mod) => new Set(editsOf(mod))) : [];
  if (first && ![...first].some((edit) => others.every((edits) => edits.has(edit)))) return [];
  if (allowLoss) return [`warning: ${path} is taken for a part of the game's own map`];
  const reason = `this may be a mod, whose edits the merge would undo: it ${describeMissing(missing)}`;
  throw new PathpackError("loss", reason, {
    file: path,
    advice: (spell) =>
      `${HOW_TO_GET_THE_MAP}; if these are the game's own squares, give ${spell({ option: "allowLoss" })}`,
  });
}

/** Those that have a square in common with another. */
function overlapping(mods: readonly Mod[]): Mod[] {
  const shares = (mod: Mod, other: Mod): boolean =>
    other !== mod && [...mod.squares.keys()].some((number) => other.squares.has(number));
  return mods.filter((mod) => mods.some((other) => shares(mod, other)));
}

/** Two versions of a square that have nodes in common come from one original. Without it, no removal can be seen. */
export function refuseSharedWithoutBase(map: YndNetwork, squares: readonly YndSquare[]): void {
  const byPlace = new Map<string, YndSquare>();
  for (const square of squares.filter(({ area }) => map.lacks(area))) {
    const places = square.content.nodes.map((node) => `${square.area} ${placeKeyOf(node)}`);
    const others = new Set(places.flatMap((place) => byPlace.get(place) ?? []));
    const other = [...others].find(({ content }) => !sameContent(content, square.content));
    if (other) {
      const reason = `${other.origin.file} and ${square.origin.file} are versions of a square that the first input lacks`;
      const hint = square.isIsland ? "add Cayo Perico's own squares to the first input" : HOW_TO_GET_THE_MAP;
      throw new PathpackError("refused", reason, { hint });
    }
    for (const place of places) byPlace.set(place, square);
  }
}
