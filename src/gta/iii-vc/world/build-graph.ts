// Builds one graph as the games do: the placed groups' nodes, the joins between them, then lanes and dead ends.

import { type GraphName, type GroupGame, type GroupKind, graphOf, tiedSlot } from "../group.js";
import {
  type GroupGraph,
  otherEnd,
  type PlacedGroup,
  type WorldExternal,
  type WorldJoin,
  type WorldLink,
  type WorldNode,
} from "./graph.js";

interface Parts {
  readonly nodes: WorldNode[];
  readonly links: WorldLink[];
  readonly externals: WorldExternal[];
}

/** The widest that Vice City keeps. */
export function widthCap(kind: GroupKind, attached: boolean): number {
  if (kind === "pedestrian") return attached ? 15 : 31;
  return attached ? 0 : 15;
}

export function buildGraph(placed: readonly PlacedGroup[], name: GraphName, game: GroupGame): GroupGraph {
  const parts: Parts = { nodes: [], links: [], externals: [] };
  for (const entry of placed) if (graphOf(entry.group.kind) === name) addGroup(parts, entry, game);
  const { joins, open } = joinExternals(parts.externals);
  for (const join of joins) {
    addLink(parts, join.earlier.node, join.later.node, {
      crossing: join.earlier.crossing || join.later.crossing,
      join,
    });
  }
  if (name === "pedestrian") return { ...parts, openExternals: open, ...removeUnlinked(parts) };
  const graph = { ...parts, openExternals: open, removedNodes: [] };
  assignLanes(graph, game);
  markDeadEnds(graph);
  return graph;
}

function addGroup(parts: Parts, { group, file, placement, positions }: PlacedGroup, game: GroupGame): void {
  const { nodes } = group;
  const attached = placement !== undefined;
  const kind = attached && group.kind === "water" ? "road" : group.kind;
  const cap = game === "iii" ? 0 : widthCap(kind, attached);
  const crosses = (from: number, to: number): boolean =>
    kind === "pedestrian" && nodes[from].next === to && nodes[from].cross !== 0;
  const indices = nodes.map(({ type, line, width, flags = 0, speed = 0, spawnRate = 1 }, slot) => {
    if (type !== "internal") return -1;
    parts.nodes.push({
      position: positions[slot],
      kind,
      flags: attached ? 0 : flags,
      speed: attached || kind === "pedestrian" ? 0 : speed & 3,
      spawnRate,
      width: Math.trunc(Math.max(0, Math.min(width, cap)) * 8) / 8,
      links: [],
      deadEnd: false,
      file,
      line,
      placement,
    });
    return parts.nodes.length - 1;
  });
  nodes.forEach(({ type, next, left, right, line }, slot) => {
    if (type === "internal" && nodes[next]?.type === "internal") {
      const alreadyLinked = next < slot && nodes[next].next === slot;
      const crossing = crosses(slot, next) || crosses(next, slot);
      if (!alreadyLinked) addLink(parts, indices[slot], indices[next], { crossing });
    }
    const tied = type === "external" ? tiedSlot(nodes, slot) : -1;
    if (tied < 0) return;
    const crossing = game === "vc" && kind === "pedestrian" && nodes[slot].cross !== 0;
    parts.externals.push({
      position: positions[slot],
      node: indices[tied],
      left,
      right,
      crossing,
      file,
      line,
      placement,
    });
  });
}

function addLink({ nodes, links }: Parts, from: number, to: number, rest: Pick<WorldLink, "crossing" | "join">): void {
  nodes[from].links.push(links.length);
  if (to !== from) nodes[to].links.push(links.length);
  const width = Math.max(nodes[from].width, nodes[to].width);
  links.push({ from, to, lanesForward: 1, lanesBackward: 1, width, crossing: rest.crossing, join: rest.join });
}

function removeUnlinked({ nodes, links, externals }: Parts): Pick<GroupGraph, "nodes" | "removedNodes"> {
  const kept: WorldNode[] = [];
  const indices = nodes.map((node) => (node.links.length > 0 ? kept.push(node) - 1 : -1));
  for (const link of links) [link.from, link.to] = [indices[link.from], indices[link.to]];
  for (const external of externals) external.node = indices[external.node];
  return { nodes: kept, removedNodes: nodes.filter((node) => node.links.length === 0) };
}

const JOIN_DISTANCE = 1;

/**
 * Pairs each external with the nearest earlier one that is still waiting, by the larger of |dx| and |dy|.
 * Two in one square of the join distance would have paired, so a grid of such squares holds at most one in each.
 */
function joinExternals(externals: readonly WorldExternal[]): { joins: WorldJoin[]; open: WorldExternal[] } {
  const waiting = new Map<number, Map<number, number>>();
  const paired = new Uint8Array(externals.length);
  const joins: WorldJoin[] = [];
  externals.forEach((later, index) => {
    const { x, y, z } = later.position;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    let best = -1;
    let bestGap = JOIN_DISTANCE;
    for (let dx = -1; dx <= 1; dx++) {
      const rows = waiting.get(column + dx);
      for (let dy = -1; rows && dy <= 1; dy++) {
        const candidate = rows.get(row + dy);
        if (candidate === undefined || paired[candidate]) continue;
        const { position } = externals[candidate];
        const gap = Math.max(Math.abs(position.x - x), Math.abs(position.y - y));
        if (gap < bestGap || (gap === bestGap && candidate < best)) [best, bestGap] = [candidate, gap];
      }
    }
    if (best < 0) {
      waiting.set(column, (waiting.get(column) ?? new Map<number, number>()).set(row, index));
      return;
    }
    paired[best] = paired[index] = 1;
    const { position } = externals[best];
    const midpoint = { x: (position.x + x) / 2, y: (position.y + y) / 2, z: (position.z + z) / 2 };
    joins.push({ earlier: externals[best], later, midpoint });
  });
  return { joins, open: externals.filter((_, index) => !paired[index]) };
}

// What only the vehicle graph has: lanes and dead ends.

const SWEEPS: Readonly<Record<GroupGame, number>> = { iii: 10, vc: 12 };
const FALLBACK_LANES: Readonly<Record<GroupGame, number>> = { iii: 1, vc: 0 };

/** Joins take their lanes from their externals, and pass them on through nodes that have two links. */
function assignLanes({ nodes, links }: GroupGraph, game: GroupGame): void {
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
function markDeadEnds({ nodes, links }: GroupGraph): void {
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
