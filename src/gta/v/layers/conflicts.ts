// What is wrong between the layers, and not in the network that they add up to.

import { attempt, PathpackError, type SpellOption } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import { GTA_V_RULES } from "../check/rules.js";
import { countEdits, sweepsOf } from "../merge/describe.js";
import { editsOf, type ModEdit, resultOf } from "../merge/edits.js";
import { ISLAND_OFFSET, squareNumberIn } from "../model/grid.js";
import { YndNetwork } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import type { Layer, Resource } from "./load.js";

// What is wrong between the layers, and not in the network that they add up to.

/** A first input with this many squares is the map, even if it is packed as a resource. The game has 259. */
const MAP_SIZE = 100;

export function unreadFindings(layers: readonly Layer[], spell: SpellOption): Finding[] {
  return resourcesOf(layers)
    .flatMap(({ unread }) => unread)
    .map(({ path, error, isSealed }) => {
      const rule = isSealed ? "sealed-file" : "unreadable-file";
      const message = `${new PathpackError(error.code, error.reason, { ...error.respelt(spell), file: undefined }).message}; it is left out`;
      return { rule, severity: GTA_V_RULES[rule], message, file: path };
    });
}

/** The squares in order, without any that a file which cannot be read replaces: what links there cannot be judged. */
export function squaresOf(layers: readonly Layer[]): YndSquare[] {
  let squares: YndSquare[] = [];
  for (const resource of resourcesOf(layers)) {
    const unknown = unreadNumbers(resource);
    squares = [...squares.filter(({ number }) => !unknown.has(number)), ...ownSquares(resource)];
  }
  return squares;
}

export function conflictFindings(layers: readonly Layer[], network: YndNetwork): Finding[] {
  const resources = resourcesOf(layers);
  const [first] = resources;
  const [, ...beside] = layers[0].resources;
  const isBase = first.isResource
    ? beside.length === 0 && first.squares.size >= MAP_SIZE
    : beside.every(({ isResource }) => isResource);
  const base = isBase ? first : undefined;
  const mods = resources.filter((resource) => resource !== base);
  const inNetwork = (resource: Resource): YndSquare[] =>
    ownSquares(resource).filter(({ isIsland }) => isIsland === network.isIsland);
  const baseNetwork = new YndNetwork(base ? inNetwork(base) : [], network.isIsland);

  const findings: Finding[] = [];
  for (const loser of mods) {
    for (const [number, file] of filesOf(loser)) {
      const winner = mods.findLast((resource) => filesOf(resource).has(number)) ?? loser;
      // A map given after a mod, as when asking how it would be without it, is no rival.
      const isUndone = loser === first && beside.length === 0 && !winner.isResource;
      if (winner === loser || isUndone || number >= ISLAND_OFFSET !== network.isIsland) continue;
      const square = winner.squares.has(number) ? loser.squares.get(number)?.square : undefined;
      const hasBase = square && baseNetwork.square(square.area);
      const lost =
        square &&
        (hasBase
          ? lostEdits(baseNetwork, square.area, inNetwork(loser), mods.flatMap(inNetwork))
          : differingEdits(network, square));
      if (lost === "") continue;
      const loss =
        lost === undefined
          ? "all its edits there, which cannot be listed"
          : `${hasBase ? lost : `its edits there (the two copies differ in ${lost})`}; pathpack merge joins them`;
      const message = `${winner.folder} ships square ${number} too and replaces it, so ${loser.folder} loses ${loss}`;
      findings.push({ rule: "square-conflict", severity: GTA_V_RULES["square-conflict"], message, file });
    }
  }
  return findings;
}

/** Files that were named one by one in the same folder are one mod. */
function resourcesOf(layers: readonly Layer[]): Resource[] {
  const resources: Resource[] = [];
  for (const resource of layers.flatMap((layer) => layer.resources)) {
    const last = resources.at(-1);
    const isSame =
      last?.folder === resource.folder && ![...resource.squares.keys()].some((number) => last.squares.has(number));
    if (!last || !isSame) resources.push({ ...resource });
    else
      Object.assign(last, {
        squares: new Map([...last.squares, ...resource.squares]),
        unread: [...last.unread, ...resource.unread],
      });
  }
  return resources;
}

export const ownSquares = ({ squares }: Resource): YndSquare[] => [...squares.values()].map(({ square }) => square);

/** Paths by number, of what was read and what was not. */
function filesOf(resource: Resource): Map<number, string> {
  return new Map([
    ...unreadNumbers(resource),
    ...[...resource.squares].map(([number, { path }]) => [number, path] as const),
  ]);
}

function unreadNumbers({ unread }: Resource): Map<number, string> {
  return new Map(
    unread.flatMap(({ path }) =>
      squareNumberIn(path) === undefined ? [] : [[squareNumberIn(path) as number, path] as const],
    ),
  );
}

// What a mod loses when another mod's square replaces its own.

/** The edits that `loser` makes to this area of the base, and that `layers`, which include it, do not. Empty if none. */
function lostEdits(
  base: YndNetwork,
  area: number,
  loser: readonly YndSquare[],
  layers: readonly YndSquare[],
): string | undefined {
  const own = editsIn(base, area, loser);
  const kept = own && editsIn(base, area, layers);
  if (!own || !kept) return undefined;
  const results = new Map(kept.map((edit) => [edit.key, resultOf(edit)]));
  // As in a merge, a value that is changed all over a square is not missed on a node that is gone.
  const swept = new Set(sweepsOf(base, own).flatMap(({ edits }) => edits));
  const isMoot = (edit: ModEdit): boolean => swept.has(edit) && results.get(edit.node.key) === "removed";
  return countEdits(own.filter((edit) => results.get(edit.key) !== resultOf(edit) && !isMoot(edit)));
}

/** Without a base, all that can be said is how the replaced square differs from the one in the network. */
function differingEdits(network: YndNetwork, loser: YndSquare): string | undefined {
  const edits = editsIn(network, loser.area, [loser]);
  return edits && countEdits(edits);
}

/** Undefined if the squares are too damaged to compare. */
function editsIn(base: YndNetwork, area: number, squares: readonly YndSquare[]): ModEdit[] | undefined {
  const nodes = squares.filter((square) => square.area === area).flatMap(({ content }) => content.nodes);
  const linked = new Set([area, ...nodes.flatMap(({ links }) => links.map((link) => link.area))]);
  const result = attempt(() =>
    editsOf(
      base,
      squares.filter((square) => linked.has(square.area)),
    ),
  );
  if (result instanceof PathpackError) return undefined;
  return result.edits.filter(({ node, target }) => node.area === area || target?.area === area);
}
