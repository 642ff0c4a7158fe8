// Between squares and the one list of nodes and links that the text forms have.

import { checkArgument, checkOptions } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { plural } from "../../../base/wording.js";
import { checkGtaVPathList } from "../check/check.js";
import {
  GtaVLinkFlags,
  GtaVNodeFlags,
  gtaVLinkFlagSet,
  gtaVNodeKind,
  HALF_DISABLED,
  TEXT_NODE_FLAGS,
} from "../model/fields.js";
import { AREA_COUNT, ISLAND_OFFSET, yndAreaAt, yndAreaBounds } from "../model/grid.js";
import { forEachConnection, lanesMirror, YndNetwork } from "../model/network.js";
import { type GtaVListLink, type GtaVListNode, type GtaVPathList, isDangling } from "../model/path-list.js";
import { connect, newNode, type YndNode, YndSquare } from "../model/square.js";

/** Counts what a conversion drops, so that it reports only what really was there. */
export class Losses {
  private readonly counts = new Map<string, [count: number, noun: string]>();

  add(when: unknown, what: string, noun: string): void {
    if (!when) return;
    const entry = this.counts.get(what);
    if (entry) entry[0]++;
    else this.counts.set(what, [1, noun]);
  }

  get lines(): string[] {
    return [...this.counts].map(([what, [count, noun]]) => `${what} (${plural(count, noun)})`);
  }
}

/** Less than a stored step, and more than an f32 loses anywhere on the grid. */
const EDGE_MARGIN = 0.001;

/** The network as one list, for walking: nodes in order of address, and each connection that both ends agree on. */
export function yndPathList(network: YndNetwork): GtaVPathList {
  checkArgument(network, YndNetwork, "network");
  const firsts = new Uint32Array(AREA_COUNT);
  const nodes: GtaVListNode[] = [];
  const links: GtaVListLink[] = [];
  network.forEachNode(({ x, y, z, flags, speed, special, density, street }, address) => {
    if (address.id === 0) firsts[address.area] = nodes.length;
    nodes.push({ x, y, z, flags, speed, special, density, street, address: network.nameOf(address) });
  });
  forEachConnection(network, (_node, from, { area, id, lanesForward, width, flags }, reverse) => {
    if (!reverse) return;
    const [source, target] = [firsts[from.area] + from.id, firsts[area] + id];
    // Where the two records differ, each is believed about the lanes that leave its own node.
    links.push({ source, target, lanesForward, lanesBack: reverse.lanesForward, width, flags });
  });
  return { nodes, links };
}

/** The network as paths.ipl can hold it, and what that leaves out. */
export function yndToPathsIpl(network: YndNetwork): { list: GtaVPathList; lost: string[] } {
  const list = yndPathList(network);
  const losses = new Losses();
  let index = 0;
  network.forEachNode((node, { area }) => {
    const entry = list.nodes[index++];
    entry.flags &= TEXT_NODE_FLAGS;
    // A node on its square's upper edge would otherwise come back in the next square.
    const { maxX, maxY } = yndAreaBounds(area);
    if (entry.x === maxX) entry.x -= EDGE_MARGIN;
    if (entry.y === maxY) entry.y -= EDGE_MARGIN;
    losses.add(true, "node ids", "node");
    losses.add(node.group, "flood-fill groups", "node");
    losses.add(node.heuristic, "routing heuristics", "node");
    losses.add(node.deadEnd, "dead-end ratings", "node");
    losses.add(node.flags & GtaVNodeFlags.Junction, "the Junction flag", "node");
    losses.add(node.flags & HALF_DISABLED, "the difference between the two bits of Disabled", "node");
    losses.add(node.reserved || node.flags >= GtaVNodeFlags.Runtime0, "runtime bits and reserved bytes", "node");
  });
  forEachConnection(network, (_node, _from, link, reverse) => {
    if (!reverse) {
      const what = network.lacks(link.area) ? "links into squares that were not given" : "dangling and one-sided links";
      losses.add(true, what, "record");
      return;
    }
    losses.add(true, "stored lengths", "link");
    losses.add(link.tilt || link.tiltFalloff || reverse.tilt || reverse.tiltFalloff, "tilt", "link");
    losses.add(link.deadEnd || reverse.deadEnd, "dead-end marks", "link");
    const agree = lanesMirror(link, reverse) && link.width === reverse.width && link.flags === reverse.flags;
    losses.add(!agree, "differences between a link's two records", "link");
  });
  for (const { content } of network.squares) {
    for (const junction of content.junctions) losses.add(junction, "height maps", "junction");
    losses.add(content.tag || content.reserved, "the runtime tag and reserved bytes", "square");
  }
  return { list, lost: losses.lines };
}

export interface CompiledYnd {
  network: YndNetwork;
  lost: string[];
  /** Fields of a .ynd that the list does not determine. */
  notDerived: readonly string[];
}

const NOT_DERIVED = [
  "junction height maps (none are written)",
  "flood-fill groups, routing heuristics, dead ends and tilt (written as 0)",
  "link lengths (written as the distance) and the Junction flag (set at 3 or more links that are not shortcuts)",
  "the type 20 junctions, traffic lights, slip lanes and tunnels that the game's compiler adds",
];

/** Sorts a list into squares. A value that a .ynd cannot hold is an error. */
export function yndFromPathList(list: GtaVPathList, options: { island?: boolean } = {}): CompiledYnd {
  checkOptions(options, { island: "boolean" });
  const { island = false } = options;
  const excess = checkGtaVPathList(list).find(({ rule }) => rule === "limit");
  if (excess) {
    const path = excess.node === undefined ? undefined : `node ${excess.node}`;
    throw new PathpackError("out-of-range", excess.message, { line: excess.line, path });
  }
  const losses = new Losses();
  const byArea = new Map<number, YndNode[]>();
  const nodes = list.nodes.map((entry) => {
    const node = newNode({ area: yndAreaAt(entry.x, entry.y), id: 0 }, entry);
    if (!byArea.has(node.area)) byArea.set(node.area, []);
    byArea.get(node.area)?.push(node);
    const moved = node.x !== entry.x || node.y !== entry.y || node.z !== entry.z;
    losses.add(moved, "position finer than 1/4 m across and 1/32 m in height", "node");
    losses.add(entry.unused2 || entry.unused10, "the two unused columns", "node");
    losses.add(
      Math.abs((entry.densityFraction ?? node.density / 15) * 15 - node.density) > 0.01,
      "density finer than 1/15",
      "node",
    );
    losses.add(entry.streetLabel, "street labels, which become hashes", "node");
    return node;
  });
  const isPedestrian = (node: YndNode): number => Number(gtaVNodeKind(node) === "pedestrian");
  for (const members of byArea.values()) {
    members.sort((a, b) => isPedestrian(a) - isPedestrian(b) || a.y - b.y);
    for (const [id, node] of members.entries()) node.id = id;
  }
  for (const link of list.links) {
    if (isDangling(list, link)) {
      losses.add(true, "links to nodes that do not exist", "link");
      continue;
    }
    const width = (link.width & 15) === 15 ? -1 : link.width & 15;
    const flags = link.flags & gtaVLinkFlagSet.all;
    losses.add(width !== link.width, "widths outside -1 to 14, which keep their low four bits", "link");
    losses.add(flags !== link.flags, "link flags without a name", "link");
    connect(nodes[link.source], nodes[link.target], { ...link, width, flags });
  }
  for (const node of nodes) {
    const roads = node.links.filter(({ flags }) => !(flags & GtaVLinkFlags.Shortcut));
    if (roads.length >= 3 && !isPedestrian(node)) node.flags |= GtaVNodeFlags.Junction;
    node.flags &= ~GtaVNodeFlags.HeightMap;
  }
  for (const { lines } of list.otherSections ?? []) losses.add(lines.length, "other sections", "section");
  const squares = [...byArea].map(([area, members]) => {
    const pedestrianNodes = members.filter(isPedestrian).length;
    const counts = { vehicleNodes: members.length - pedestrianNodes, pedestrianNodes };
    return new YndSquare(area + (island ? ISLAND_OFFSET : 0), {
      tag: 0,
      ...counts,
      nodes: members,
      junctions: [],
      references: [],
    });
  });
  return { network: new YndNetwork(squares, island), lost: losses.lines, notDerived: NOT_DERIVED };
}
