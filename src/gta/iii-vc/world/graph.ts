// The two graphs that the games build from the placed groups.

import { checkMembers } from "../../../base/arguments.js";
import type { Vector3 } from "../../../serialization/interfaces.js";
import type { SourceLine } from "../findings.js";
import type { GroupKind, PathGroup } from "../group.js";

/** A group in the world. An attached group is there once for each placement of its model. */
export interface PlacedGroup {
  readonly group: PathGroup;
  /** The file that defines it. */
  readonly file: string;
  /** The `inst` line, for an attached group. Groups of one placement share this object. */
  readonly placement?: SourceLine;
  /** In world units, by slot. */
  readonly positions: readonly Vector3[];
}

/** A node line in the world: `file` and `line` are the line's own. */
export interface WorldPoint extends SourceLine {
  /** In world units. */
  readonly position: Vector3;
  /** The `inst` line that put it there, in an attached group. */
  readonly placement?: SourceLine;
}

/** An internal node, with the values that the game keeps. */
export interface WorldNode extends WorldPoint {
  readonly kind: GroupKind;
  /** See `GroupNodeFlags`. */
  readonly flags: number;
  readonly speed: number;
  readonly spawnRate: number;
  readonly width: number;
  /** Indices into the graph's links. */
  readonly links: number[];
  /** Vehicle nodes only. */
  deadEnd: boolean;
}

export interface WorldExternal extends WorldPoint {
  /** The index of its internal node; -1 for an open external whose node was removed. */
  node: number;
  readonly left: number;
  readonly right: number;
  readonly crossing: boolean;
}

/** Two externals that met. The earlier belongs to its link's `from`. */
export interface WorldJoin {
  readonly earlier: WorldExternal;
  readonly later: WorldExternal;
  /** Vehicles steer through it. */
  readonly midpoint: Vector3;
}

/** Each link is listed once. */
export interface WorldLink {
  /** Indices into the graph's nodes. */
  from: number;
  to: number;
  /** Lanes that run from `from` to `to`. Pedestrians go both ways, so their links have 1 and 1. */
  lanesForward: number;
  lanesBackward: number;
  readonly width: number;
  /** A pedestrian link that crosses a road. */
  readonly crossing: boolean;
  /** Absent on a link inside a group. */
  readonly join?: WorldJoin;
}

export interface GroupGraph {
  readonly nodes: readonly WorldNode[];
  readonly links: readonly WorldLink[];
  /** Every external that is tied to a node, in load order. */
  readonly externals: readonly WorldExternal[];
  /** Those that found no partner. */
  readonly openExternals: readonly WorldExternal[];
  /** Pedestrian nodes without a link, which the games remove. */
  readonly removedNodes: readonly WorldNode[];
}

export function otherEnd({ from, to }: WorldLink, node: number): number {
  return from === node ? to : from;
}

/** The node indices of each connected part, ignoring direction. The largest comes first. */
export function groupGraphComponents(graph: GroupGraph): number[][] {
  checkMembers(graph, { nodes: "array", links: "array" }, "a graph of a world", "graph");
  for (const node of graph.nodes) checkMembers(node, { kind: "string", links: "array" }, "a node of a world", "graph");
  const { nodes, links } = graph;
  const seen = new Uint8Array(nodes.length);
  const components: number[][] = [];
  for (let first = 0; first < nodes.length; first++) {
    if (seen[first]) continue;
    seen[first] = 1;
    const members = [first];
    for (const member of members) {
      for (const link of nodes[member].links) {
        const neighbour = otherEnd(links[link], member);
        if (!seen[neighbour]) members.push(neighbour);
        seen[neighbour] = 1;
      }
    }
    components.push(members);
  }
  return components.sort((a, b) => b.length - a.length);
}
