import { buildPathGraph, type NewLink, type NewNode, type PathGraph } from "../../../graph/graph.js";
import { GtaVLinkFlags, GtaVNodeFlags, gtaVNodeKind } from "./fields.js";
import { checkPathList, type GtaVListNode, type GtaVPathList, isDangling } from "./path-list.js";

/** From `yndPathList`, or a text form. A node is named `AREA:ID`, or by its position in the list. */
export function gtaVGraph(list: GtaVPathList): PathGraph {
  checkPathList(list);
  const nodes = list.nodes.map(graphNode);
  const links = list.links
    .filter((link) => !isDangling(list, link))
    .map(
      ({ source, target, lanesForward, lanesBack, flags }): NewLink => ({
        from: source,
        to: target,
        forward: lanesForward,
        backward: lanesBack,
        shortcut: (flags & GtaVLinkFlags.Shortcut) !== 0,
        notForNavigation: (flags & GtaVLinkFlags.NotForNavigation) !== 0,
        flags,
      }),
    );
  return buildPathGraph(nodes, links, { nodeFlags: Object.keys(GtaVNodeFlags), linkFlags: Object.keys(GtaVLinkFlags) });
}

function graphNode(node: GtaVListNode, index: number): NewNode {
  const { x, y, z, flags, speed, special, density, street, address } = node;
  const kind = gtaVNodeKind(node);
  return {
    name: address ?? String(index),
    position: [x, y, z],
    network: kind === "vehicle" && flags & GtaVNodeFlags.Water ? "water" : kind,
    disabled: (flags & GtaVNodeFlags.Disabled) !== 0,
    flags,
    numbers: { speed, special, density, street },
  };
}
