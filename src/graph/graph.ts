// One graph for every game. x is east, y is north and z is up, in the game's own units.

import { checkArgument, checkMembers, checkOptions, listOf, wrongArgument } from "../base/arguments.js";
import { type FieldName, PathpackError } from "../base/errors.js";

/** What a node or a link can be for. */
export const NETWORKS = ["vehicle", "pedestrian", "water", "track", "other"] as const;
export type Network = (typeof NETWORKS)[number];

export type Point = [x: number, y: number, z: number];

export interface GraphNodes {
  readonly count: number;
  /** As the game's tools name them; empty where nodes have no names. */
  readonly names: readonly string[];
  /** Three numbers a node. */
  readonly positions: Float64Array;
  /** Positions in NETWORKS. */
  readonly networks: Uint8Array;
  /** 1 if closed to ordinary traffic. */
  readonly disabled: Uint8Array;
  readonly flags: Uint32Array;
  /** By bit. */
  readonly flagNames: readonly string[];
  /** The game's other fields, a column for each name. */
  readonly numbers: Readonly<Record<string, Float64Array>>;
}

export interface GraphLinks {
  readonly count: number;
  /** The lane's entity in a save; otherwise the link's own number. */
  readonly ids: Int32Array;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly networks: Uint8Array;
  /** Lanes that run from `from` to `to`, and back. */
  readonly forward: Uint8Array;
  readonly backward: Uint8Array;
  /** 1 for a shortcut, which no route takes, and for a link that a route can be told to avoid. */
  readonly shortcut: Uint8Array;
  readonly notForNavigation: Uint8Array;
  readonly flags: Uint32Array;
  readonly flagNames: readonly string[];
  /** Twelve numbers a link, the control points of a cubic curve. Empty where links are straight. */
  readonly curves: Float32Array;
}

export interface PathGraph {
  readonly nodes: GraphNodes;
  readonly links: GraphLinks;
}

export interface NewNode {
  position: Readonly<Point>;
  name?: string;
  network?: Network;
  disabled?: boolean;
  flags?: number;
  /** With the same names for every node of a graph. */
  numbers?: Readonly<Record<string, number>>;
}

export interface NewLink {
  from: number;
  to: number;
  id?: number;
  /** Default: that of `from`. */
  network?: Network;
  forward?: number;
  backward?: number;
  shortcut?: boolean;
  notForNavigation?: boolean;
  flags?: number;
  /** For every link of a graph, or for none. */
  curve?: ArrayLike<number>;
}

export function checkGraph(graph: PathGraph): void {
  checkMembers(graph, { nodes: "object", links: "object" }, "a graph", "graph");
  checkMembers(graph.nodes, { positions: "iterable" }, "a graph's nodes", ["graph", "nodes"]);
}

export function checkPoint(point: ArrayLike<number>, sizes: readonly number[], ...name: FieldName[]): void {
  const isPoint = sizes.includes(point?.length) && Array.prototype.every.call(point, (v) => typeof v === "number");
  if (!isPoint) throw wrongArgument(point, `a list of ${sizes.join(" or ")} numbers`, name);
}

/** A node's x, y and z. */
export function positionOf(graph: PathGraph, node: number): Point {
  if (!(Number.isInteger(node) && node >= 0 && node < graph?.nodes?.count)) {
    checkGraph(graph);
    throw wrongArgument(node, `a node's number, below ${graph.nodes.count}`, "node");
  }
  const { nodes } = graph;
  return [nodes.positions[3 * node], nodes.positions[3 * node + 1], nodes.positions[3 * node + 2]];
}

export function numbersOf({ nodes }: PathGraph, node: number): Record<string, number> {
  return Object.fromEntries(Object.entries(nodes.numbers).map(([name, column]) => [name, column[node]]));
}

export function namesOfBits(flags: number, flagNames: readonly string[]): string[] {
  return flagNames.filter((_, bit) => (flags >>> bit) & 1);
}

/**
 * A graph from plain lists. A link has one lane each way unless it says otherwise.
 * @example
 * buildPathGraph([{ position: [0, 0, 0] }, { position: [30, 40, 0] }], [{ from: 0, to: 1, backward: 0 }])
 */
export function buildPathGraph(
  newNodes: readonly NewNode[],
  newLinks: readonly NewLink[],
  names: { nodeFlags?: readonly string[]; linkFlags?: readonly string[] } = {},
): PathGraph {
  const [nodes, links] = [listOf(newNodes, "object", "nodes"), listOf(newLinks, "object", "links")];
  checkOptions(names, { nodeFlags: "array", linkFlags: "array" });
  const { nodeFlags = [], linkFlags = [] } = names;
  const positions = new Float64Array(3 * nodes.length);
  for (const [index, { position }] of nodes.entries()) {
    checkPoint(position, [2, 3], "nodes", index, "position");
    positions.set(position, 3 * index);
  }
  const curves = new Float32Array(links[0]?.curve ? 12 * links.length : 0);
  for (const [index, { from, to, curve }] of links.entries()) {
    if (!nodes[from] || !nodes[to])
      throw new PathpackError("out-of-range", `link ${index} names a node that is not there`);
    if (curve && curves.length === 0)
      throw wrongArgument(curve, "none, as in the first link", ["links", index, "curve"]);
    if (curves.length > 0) checkPoint(curve ?? [], [12], "links", index, "curve");
    if (curve) curves.set(curve, 12 * index);
  }
  const networkOf = (network: Network = "vehicle"): number => {
    checkArgument(network, NETWORKS, "network");
    return NETWORKS.indexOf(network);
  };
  const lanes = (count = 1): number => Math.max(0, Math.min(count, 255));
  return {
    nodes: {
      count: nodes.length,
      names: nodes.some(({ name }) => name) ? nodes.map(({ name }) => name ?? "") : [],
      positions,
      networks: new Uint8Array(nodes.map(({ network }) => networkOf(network))),
      disabled: new Uint8Array(nodes.map(({ disabled }) => (disabled ? 1 : 0))),
      flags: new Uint32Array(nodes.map(({ flags }) => flags ?? 0)),
      flagNames: nodeFlags,
      numbers: Object.fromEntries(
        Object.keys(nodes[0]?.numbers ?? {}).map((name) => [
          name,
          new Float64Array(nodes.map(({ numbers }) => numbers?.[name] ?? 0)),
        ]),
      ),
    },
    links: {
      count: links.length,
      ids: new Int32Array(links.map(({ id }, index) => id ?? index)),
      from: new Int32Array(links.map(({ from }) => from)),
      to: new Int32Array(links.map(({ to }) => to)),
      networks: new Uint8Array(links.map(({ network, from }) => networkOf(network ?? nodes[from].network))),
      forward: new Uint8Array(links.map(({ forward }) => lanes(forward))),
      backward: new Uint8Array(links.map(({ backward }) => lanes(backward))),
      shortcut: new Uint8Array(links.map(({ shortcut }) => (shortcut ? 1 : 0))),
      notForNavigation: new Uint8Array(links.map(({ notForNavigation }) => (notForNavigation ? 1 : 0))),
      flags: new Uint32Array(links.map(({ flags }) => flags ?? 0)),
      flagNames: linkFlags,
      curves,
    },
  };
}
