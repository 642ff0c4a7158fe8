import { type GtaVNode, gtaVNodeKind } from "./fields.js";
import { forEachConnection, YndNetwork } from "./network.js";
import { checkPathList, type GtaVPathList } from "./path-list.js";

export interface GtaVFigures {
  /** `links` counts connections. A record without its reverse at hand counts as one. */
  vehicle: { nodes: number; links: number };
  pedestrian: { nodes: number; links: number };
  /** For a list, the records that it would make. */
  linkRecords: number;
  junctions: number;
  bounds: { min: number[]; max: number[] } | null;
  /** The rest are only for a network of squares. */
  squares?: number;
  linksToSquaresNotGiven?: number;
  squaresNotGiven?: number[];
}

/** The figures that `info` shows. */
export function gtaVFigures(paths: YndNetwork | GtaVPathList): GtaVFigures {
  if (!(paths instanceof YndNetwork)) checkPathList(paths, "paths");
  const figures: GtaVFigures = {
    vehicle: { nodes: 0, links: 0 },
    pedestrian: { nodes: 0, links: 0 },
    linkRecords: 0,
    junctions: 0,
    bounds: null,
  };
  const count = (node: GtaVNode): void => {
    figures[gtaVNodeKind(node)].nodes++;
    const point = [node.x, node.y, node.z];
    figures.bounds ??= { min: [...point], max: [...point] };
    const { min, max } = figures.bounds;
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  };
  if (!(paths instanceof YndNetwork)) {
    paths.nodes.forEach(count);
    for (const { source, target } of paths.links) {
      figures[gtaVNodeKind(paths.nodes[source] ?? paths.nodes[target] ?? { special: 0 })].links++;
    }
    return { ...figures, linkRecords: 2 * paths.links.length };
  }
  const outside: number[] = [];
  paths.forEachNode(count);
  forEachConnection(paths, (node, _from, link, reverse) => {
    figures[gtaVNodeKind(node)].links++;
    figures.linkRecords += reverse ? 2 : 1;
    if (paths.lacks(link.area)) outside.push(paths.numberOf(link.area));
  });
  return {
    ...figures,
    junctions: paths.squares.reduce((sum, { content }) => sum + content.junctions.length, 0),
    squares: paths.squares.length,
    linksToSquaresNotGiven: outside.length,
    squaresNotGiven: [...new Set(outside)].sort((a, b) => a - b),
  };
}
