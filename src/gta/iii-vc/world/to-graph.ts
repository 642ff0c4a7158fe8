import { baseName } from "../../../base/file-names.js";
import { buildPathGraph, type NewLink, type NewNode, type PathGraph } from "../../../graph/graph.js";
import { GroupNodeFlags } from "../group.js";
import type { WorldNode } from "./graph.js";
import { checkWorld, type GroupWorld } from "./world.js";

const NODE_FLAGS = [...Object.keys(GroupNodeFlags), "DeadEnd"];
const DEAD_END = 1 << (NODE_FLAGS.length - 1);

/** Vehicle nodes and links first, then pedestrian ones. A node is named by its file and line. */
export function groupWorldGraph(world: GroupWorld): PathGraph {
  checkWorld(world);
  const { vehicle, pedestrian } = world;
  const links = [vehicle, pedestrian].flatMap((graph) => {
    const first = graph === vehicle ? 0 : vehicle.nodes.length;
    return graph.links.map(
      ({ from, to, lanesForward, lanesBackward, crossing, join }): NewLink => ({
        from: first + from,
        to: first + to,
        forward: lanesForward,
        backward: lanesBackward,
        flags: (crossing ? 1 : 0) | (join ? 2 : 0),
      }),
    );
  });
  const nodes = [...vehicle.nodes, ...pedestrian.nodes].map(graphNode);
  return buildPathGraph(nodes, links, { nodeFlags: NODE_FLAGS, linkFlags: ["Crossing", "Join"] });
}

function graphNode({ file, line, placement, position, kind, flags, deadEnd }: WorldNode): NewNode {
  // Without folders, which would put the names of the user's own into a page that gets shared.
  const place = (path: string, at: number | undefined): string => `${baseName(path)}:${at ?? ""}`;
  return {
    name: place(file, line) + (placement ? ` at ${place(placement.file, placement.line)}` : ""),
    position: [position.x, position.y, position.z],
    network: kind === "road" ? "vehicle" : kind,
    disabled: (flags & GroupNodeFlags.SwitchedOff) !== 0,
    flags: (flags & (DEAD_END - 1)) | (deadEnd ? DEAD_END : 0),
  };
}
