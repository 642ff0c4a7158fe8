import type { Finding } from "../../base/finding.js";
import { NETWORKS, positionOf } from "../../graph/graph.js";
import { GTA_V_SPECIAL_NAMES, GTA_V_SPEED_NAMES } from "../../gta/v/model/fields.js";
import { GRID, ISLAND_OFFSET } from "../../gta/v/model/grid.js";
import { type GtaVPathList, isDangling } from "../../gta/v/model/path-list.js";
import { gtaVGraph } from "../../gta/v/model/to-graph.js";
import { graphScene } from "../../view/graph-scene.js";
import type { Mark, Scene } from "../../view/scene.js";
import { layerNames, withShownFiles } from "../../view/shown-files.js";
import type { Input } from "../format.js";

export function listScene(
  list: GtaVPathList,
  findings: readonly Finding[],
  isIsland: boolean,
  inputs: readonly Input[],
): Scene {
  const graph = gtaVGraph(list);
  const byName = new Map(graph.nodes.names.map((name, node) => [name, node]));
  const byLinkLine = new Map(
    list.links.map(({ line, source, target }) => [line, list.nodes[source] ? source : target]),
  );
  const files = layerNames(inputs);
  const marks = findings.map((found): Mark => {
    const node = byName.get(String(found.node)) ?? (found.line ? byLinkLine.get(found.line) : undefined);
    const finding = withShownFiles(found, files);
    if (node === undefined || !list.nodes[node]) return { finding, position: found.position };
    return { finding, node, position: positionOf(graph, node), network: NETWORKS[graph.nodes.networks[node]] };
  });
  const drawn = list.links.filter((link) => !isDangling(list, link));
  return graphScene(graph, {
    title: isIsland ? "GTA V, Cayo Perico" : "GTA V",
    marks,
    grid: { ...GRID, first: isIsland ? ISLAND_OFFSET : 0 },
    linkNumbers: { width: Float32Array.from(drawn, ({ width }) => width) },
    valueNames: { speed: GTA_V_SPEED_NAMES, special: GTA_V_SPECIAL_NAMES },
  });
}
