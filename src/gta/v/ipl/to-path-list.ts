import { checkArgument } from "../../../base/arguments.js";
import { GtaVNodeFlags, HALF_DISABLED, TEXT_NODE_FLAGS } from "../model/fields.js";
import { AREA_COUNT, yndAreaBounds } from "../model/grid.js";
import { Losses } from "../model/losses.js";
import { forEachConnection, lanesMirror, YndNetwork } from "../model/network.js";
import type { GtaVListLink, GtaVListNode, GtaVPathList } from "../model/path-list.js";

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
