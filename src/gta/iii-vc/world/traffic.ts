// What only the vehicle graph has: lanes and dead ends.

import type { GroupGame } from "../group.js";
import { type GroupGraph, otherEnd, type WorldJoin } from "./graph.js";

const SWEEPS: Readonly<Record<GroupGame, number>> = { iii: 10, vc: 12 };
const FALLBACK_LANES: Readonly<Record<GroupGame, number>> = { iii: 1, vc: 0 };

/** Joins take their lanes from their externals, and pass them on through nodes that have two links. */
export function assignLanes({ nodes, links }: GroupGraph, game: GroupGame): void {
  const known = links.map(({ join }) => join !== undefined);
  for (const link of links) {
    [link.lanesForward, link.lanesBackward] = link.join
      ? joinLanes(link.join)
      : [FALLBACK_LANES[game], FALLBACK_LANES[game]];
  }
  for (let sweep = 0; sweep < SWEEPS[game]; sweep++) {
    nodes.forEach(({ links: own }, node) => {
      if (own.length !== 2 || known[own[0]] === known[own[1]]) return;
      const [source, target] = known[own[0]] ? [links[own[0]], links[own[1]]] : [links[own[1]], links[own[0]]];
      const sameWay = (source.to === node) === (target.from === node);
      target.lanesForward = sameWay ? source.lanesForward : source.lanesBackward;
      target.lanesBackward = sameWay ? source.lanesBackward : source.lanesForward;
      known[own[0]] = known[own[1]] = true;
    });
  }
}

/** Out of the earlier external's group, and into it. */
function joinLanes({ earlier, later }: WorldJoin): [number, number] {
  const laterWins = earlier.left !== 0 && earlier.right !== 0 && (later.left === 0 || later.right === 0);
  return laterWins ? [later.left, later.right] : [earlier.right, earlier.left];
}

/** A node is a dead end if fewer than two of its neighbours are not. */
export function markDeadEnds({ nodes, links }: GroupGraph): void {
  const living = nodes.map((node) => node.links.length);
  const dead = living.flatMap((count, node) => (count < 2 ? [node] : []));
  for (const node of dead) {
    nodes[node].deadEnd = true;
    for (const link of nodes[node].links) {
      const neighbour = otherEnd(links[link], node);
      if (--living[neighbour] === 1) dead.push(neighbour);
    }
  }
}
