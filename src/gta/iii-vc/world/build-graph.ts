import { type GraphName, type GroupGame, type GroupKind, graphOf, tiedSlot } from "../group.js";
import type { GroupGraph, WorldExternal, WorldLink, WorldNode } from "./graph.js";
import { joinExternals } from "./join.js";
import type { PlacedGroup } from "./place.js";
import { assignLanes, markDeadEnds } from "./traffic.js";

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
