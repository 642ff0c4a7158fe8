// What a mod loses when another mod's square replaces its own.

import { attempt, PathpackError } from "../../../base/errors.js";
import type { YndNetwork } from "../model/network.js";
import type { YndSquare } from "../model/square.js";
import { countEdits, sweepsOf } from "./describe.js";
import { editsOf, type ModEdit, resultOf } from "./edits.js";

/** The edits that `loser` makes to this area of the base, and that `layers`, which include it, do not. Empty if none. */
export function lostEdits(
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
export function differingEdits(network: YndNetwork, loser: YndSquare): string | undefined {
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
