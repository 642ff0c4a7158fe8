import { checkOptions } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { checkGtaVPathList } from "../check/check-list.js";
import { GtaVLinkFlags, GtaVNodeFlags, gtaVLinkFlagSet, gtaVNodeKind } from "../model/fields.js";
import { ISLAND_OFFSET, yndAreaAt } from "../model/grid.js";
import { Losses } from "../model/losses.js";
import { YndNetwork } from "../model/network.js";
import { connect, newNode } from "../model/new-records.js";
import { type GtaVPathList, isDangling } from "../model/path-list.js";
import { type YndNode, YndSquare } from "../model/square.js";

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
