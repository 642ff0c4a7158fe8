import type { Finding } from "../../base/finding.js";
import { positionOf } from "../../graph/graph.js";
import { GRID, ISLAND_OFFSET } from "../../gta/v/model/grid.js";
import type { GtaVPathList } from "../../gta/v/model/path-list.js";
import { gtaVGraph } from "../../gta/v/model/to-graph.js";
import { graphScene, markOf } from "../../view/graph-scene.js";
import type { Scene } from "../../view/scene.js";

export function listScene(list: GtaVPathList, findings: readonly Finding[], isIsland: boolean): Scene {
  const graph = gtaVGraph(list);
  const byName = new Map(graph.nodes.names.map((name, node) => [name, node]));
  const byLinkLine = new Map(
    list.links.map(({ line, source, target }) => [line, list.nodes[source] ? source : target]),
  );
  const marks = findings.map((finding) => {
    const node = byName.get(String(finding.node)) ?? (finding.line ? byLinkLine.get(finding.line) : undefined);
    return markOf(finding, node !== undefined && list.nodes[node] ? positionOf(graph, node) : undefined);
  });
  const [title, first] = isIsland ? ["GTA V, Cayo Perico", ISLAND_OFFSET] : ["GTA V", 0];
  return graphScene(graph, { title, marks, grid: { ...GRID, first } });
}
