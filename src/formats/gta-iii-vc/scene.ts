import { baseName } from "../../base/file-names.js";
import type { Finding } from "../../base/finding.js";
import { NETWORKS } from "../../graph/graph.js";
import { GROUP_RULES } from "../../gta/iii-vc/findings.js";
import { GROUP_GAME_TITLES } from "../../gta/iii-vc/group.js";
import type { WorldPoint } from "../../gta/iii-vc/world/graph.js";
import { groupWorldGraph } from "../../gta/iii-vc/world/to-graph.js";
import type { GroupWorld } from "../../gta/iii-vc/world/world.js";
import { graphScene } from "../../view/graph-scene.js";
import type { Mark, Scene } from "../../view/scene.js";
import { withShownFiles } from "../../view/shown-files.js";
import { remediesOf } from "../gta-options.js";

export function worldScene(world: GroupWorld, findings: readonly Finding[]): Scene {
  const graph = groupWorldGraph(world);
  const { vehicle, pedestrian } = world;
  // The graph has the pedestrian nodes after the others. An external is no node of it, and stands for its own node.
  const externals = [vehicle, pedestrian].flatMap(({ externals: own }) =>
    own
      .filter(({ node }) => node >= 0)
      .map((point) => ({ point, node: point.node + (own === vehicle.externals ? 0 : vehicle.nodes.length) })),
  );
  const nodes = [...vehicle.nodes, ...pedestrian.nodes].map((point: WorldPoint, node) => ({ point, node }));
  const nodeAt = new Map(
    [...externals, ...nodes].map(({ point: { file, line, position }, node }) => [
      [file, line, position.x, position.y, position.z].join(),
      node,
    ]),
  );

  const lines = placesOfLines(world);
  // A level list can name one file thousands of times.
  const files = new Map(world.files.map(({ name }) => [name, baseName(name)]));
  const marks = findings.map((finding): Mark => {
    const line = lines.get(`${finding.line} ${finding.file}`);
    const position = finding.position ?? line?.position;
    const node =
      position && (nodeAt.get([finding.file, finding.line, ...position].join()) ?? nodeAt.get(line?.key ?? ""));
    const network = node === undefined ? line?.network : NETWORKS[graph.nodes.networks[node]];
    return { finding: withShownFiles(finding, files), position, node, network };
  });
  return graphScene(graph, {
    title: GROUP_GAME_TITLES[world.game],
    marks,
    remedies: remediesOf(marks, GROUP_RULES),
    linkNumbers: { width: Float32Array.from([...vehicle.links, ...pedestrian.links], ({ width }) => width) },
    aliases: {
      names: externals.map(({ point: { file, line } }) => `${baseName(file)}:${line}`),
      nodes: Int32Array.from(externals, ({ node }) => node),
    },
  });
}

interface LinePlace extends Required<Pick<Mark, "position" | "network">> {
  /** Of the node line that it is marked at. */
  readonly key: string;
}

/** A line that is placed several times is marked at its first placement, and a group's own line at its first node. */
function placesOfLines({ placed }: GroupWorld): Map<string, LinePlace> {
  const places = new Map<string, LinePlace>();
  for (const { file, group, placement, positions } of placed.toReversed()) {
    const put = (inFile: string, line: number | undefined, wanted: number): void => {
      const slot = group.nodes[wanted].type === "null" ? 0 : wanted;
      const { x, y, z } = positions[slot];
      const key = [file, group.nodes[slot].line, x, y, z].join();
      places.set(`${line} ${inFile}`, {
        key,
        position: [x, y, z],
        network: group.kind === "road" ? "vehicle" : group.kind,
      });
    };
    if (group.nodes[0].type === "null") continue;
    put(file, group.line, 0);
    if (placement) put(placement.file, placement.line, 0);
    for (const [slot, { line }] of group.nodes.entries()) put(file, line, slot);
  }
  return places;
}
