// Which node of one version of some squares is which node of another. Ids do not tell, since every edit shifts them.

import Flatbush from "flatbush";
import { matchBy } from "../../match.js";
import { gtaVNodeKind } from "./fields.js";
import { distanceBetween } from "./grid.js";
import type { YndLink, YndNode, YndSquare } from "./square.js";

export interface NodeVersion {
  readonly nodes: readonly YndNode[];
  /** Undefined where the link's target is not known for sure. */
  targetOf(link: YndLink): YndNode | undefined;
}

/** In metres: how far a node is followed without any neighbour in common, and with only one. */
const NUDGE = 5;
const SHIFT = 30;
/** These bound the work on a damaged file with many nodes in one spot. */
const MOST_NEARBY = 8;
const MOST_ROUNDS = 8;

export const placeKeyOf = (node: YndNode): string => `${gtaVNodeKind(node)} ${node.x},${node.y},${node.z}`;

/** A square by itself: only the ids within one file are sure to agree. */
export function nodeVersionOf({ area, content: { nodes } }: YndSquare): NodeVersion {
  return { nodes, targetOf: (link) => (link.area === area ? nodes[link.id] : undefined) };
}

/** For each node that is in both, the later one by the earlier: at the same place, or moved. */
export function matchNodes(before: NodeVersion, after: NodeVersion): Map<YndNode, YndNode> {
  const twins = new Map<YndNode, YndNode>();
  // The map has a few nodes at the very same place, which their links tell apart.
  matchBy(after.nodes, before.nodes, (node) => `${placeKeyOf(node)} ${node.links.map(({ length }) => length)}`, twins);
  matchBy(after.nodes, before.nodes, placeKeyOf, twins);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const taken = new Set(twins.values());
    const [old, moved] = [
      before.nodes.filter((node) => !twins.has(node)),
      after.nodes.filter((node) => !taken.has(node)),
    ];
    if (!matchMoved({ ...before, nodes: old }, { ...after, nodes: moved }, twins)) break;
  }
  return twins;
}

/** Whether it found any. Each one that it finds may be the common neighbour of another. */
function matchMoved(before: NodeVersion, after: NodeVersion, twins: Map<YndNode, YndNode>): boolean {
  if (before.nodes.length === 0 || after.nodes.length === 0) return false;
  const neighbours = (node: YndNode, { targetOf }: NodeVersion): Set<string> =>
    new Set(node.links.flatMap((link) => targetOf(link) ?? []).map((other) => placeKeyOf(twins.get(other) ?? other)));
  const index = new Flatbush(after.nodes.length);
  const byNeighbour = new Map<string, YndNode[]>();
  for (const node of after.nodes) {
    index.add(node.x, node.y);
    for (const place of neighbours(node, after)) {
      byNeighbour.set(place, [node, ...(byNeighbour.get(place) ?? []).slice(0, MOST_NEARBY)]);
    }
  }
  index.finish();

  const offers: { old: YndNode; moved: YndNode; cost: number }[] = [];
  for (const old of before.nodes) {
    const shared = new Map(index.neighbors(old.x, old.y, MOST_NEARBY, NUDGE).map((at) => [after.nodes[at], 0]));
    for (const place of neighbours(old, before)) {
      for (const moved of byNeighbour.get(place) ?? []) shared.set(moved, (shared.get(moved) ?? 0) + 1);
    }
    for (const [moved, count] of shared) {
      const distance = distanceBetween(old, moved);
      const hasSameLinks = count > 0 && count === old.links.length && count === moved.links.length;
      const isSame = distance <= (count > 0 ? SHIFT : NUDGE) || count > 1 || hasSameLinks;
      if (isSame && gtaVNodeKind(old) === gtaVNodeKind(moved))
        offers.push({ old, moved, cost: distance - SHIFT * count });
    }
  }
  const taken = new Set<YndNode>();
  for (const { old, moved } of offers.sort((a, b) => a.cost - b.cost)) {
    if (twins.has(old) || taken.has(moved)) continue;
    twins.set(old, moved);
    taken.add(moved);
  }
  return taken.size > 0;
}
