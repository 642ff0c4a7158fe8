// Either form of a network, reduced to what a comparison looks at.

import { toHex } from "../../../base/wording.js";
import {
  type GtaVLink,
  type GtaVNode,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVNodeKind,
  TEXT_NODE_FLAGS,
} from "../model/fields.js";
import { type GtaVPosition, quantisePosition } from "../model/grid.js";
import { sameAddress, YndNetwork } from "../model/network.js";
import type { GtaVPathList } from "../model/path-list.js";
import { describeHeightMap, heightMapsOf, type YndNode } from "../model/square.js";

export type Fields = Record<string, string | number | undefined>;

export interface ComparableLink {
  /** A node, or the name of one that is not there. */
  target: ComparableNode | string;
  fields: Fields;
}

export interface ComparableNode {
  name: string;
  kind: string;
  position: string;
  fields: Fields;
  links: ComparableLink[];
}

/** `sharedOnly` leaves out what only one of the two forms can hold. */
export function comparableNodes(paths: YndNetwork | GtaVPathList, sharedOnly: boolean): ComparableNode[] {
  return paths instanceof YndNetwork ? ofNetwork(paths, sharedOnly) : ofList(paths, sharedOnly);
}

function ofNetwork(network: YndNetwork, sharedOnly: boolean): ComparableNode[] {
  const nodes = new Map<YndNode | undefined, ComparableNode>();
  const heightMaps = new Map(network.squares.map((square) => [square, heightMapsOf(square.content)]));
  network.forEachNode((node, address, square) => {
    const entry = comparable(network.nameOf(address), node, node, sharedOnly);
    nodes.set(node, entry);
    if (sharedOnly) return;
    const { group, heuristic, deadEnd, reserved } = node;
    Object.assign(entry.fields, {
      group,
      heuristic,
      deadEnd,
      reserved: reserved && toHex(reserved),
      "stated address": sameAddress(node, address) ? undefined : `${node.area}:${node.id}`,
      "height map": heightMaps.get(square)?.get(address.id)?.map(describeHeightMap)[0],
    });
  });
  for (const [node, entry] of nodes) {
    for (const link of node?.links ?? []) {
      const { length, tilt, tiltFalloff, deadEnd } = link;
      const fields = Object.assign(linkFields(link), sharedOnly ? {} : { length, tilt, tiltFalloff, deadEnd });
      entry.links.push({ target: nodes.get(network.node(link)) ?? network.nameOf(link), fields });
    }
  }
  return [...nodes.values()];
}

function ofList(list: GtaVPathList, sharedOnly: boolean): ComparableNode[] {
  const nodes = list.nodes.map((node, index) => {
    const entry = comparable(`${index}`, node, sharedOnly ? quantisePosition(node) : node, sharedOnly);
    const { unused2, unused10, densityFraction } = node;
    if (!sharedOnly) Object.assign(entry.fields, { unused2, unused10, densityFraction });
    return entry;
  });
  for (const link of list.links) {
    const { source, target, lanesForward, lanesBack } = link;
    const reverse = { ...link, lanesForward: lanesBack, lanesBack: lanesForward };
    nodes[source]?.links.push({ target: nodes[target] ?? `${target}`, fields: linkFields(link) });
    nodes[target]?.links.push({ target: nodes[source] ?? `${source}`, fields: linkFields(reverse) });
  }
  return nodes;
}

function comparable(name: string, node: GtaVNode, { x, y, z }: GtaVPosition, sharedOnly: boolean): ComparableNode {
  const { speed, special, density, street } = node;
  const flags = gtaVNodeFlagSet.names(sharedOnly ? node.flags & TEXT_NODE_FLAGS : node.flags).join("|") || undefined;
  const fields = { flags, speed, special, density, street };
  return { name, kind: gtaVNodeKind(node), position: `(${x}, ${y}, ${z})`, fields, links: [] };
}

function linkFields({ lanesForward, lanesBack, width, flags }: GtaVLink): Fields {
  return { lanesForward, lanesBack, width, flags: flags === 0 ? undefined : gtaVLinkFlagSet.names(flags).join("|") };
}
