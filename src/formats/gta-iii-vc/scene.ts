import type { Finding } from "../../base/finding.js";
import type { Point } from "../../graph/graph.js";
import { GROUP_GAME_TITLES } from "../../gta/iii-vc/group.js";
import { groupWorldGraph } from "../../gta/iii-vc/world/to-graph.js";
import type { GroupWorld } from "../../gta/iii-vc/world/world.js";
import { graphScene, markOf } from "../../view/graph-scene.js";
import type { Scene } from "../../view/scene.js";

export function worldScene(world: GroupWorld, findings: readonly Finding[]): Scene {
  // A line that is placed several times is marked at its first placement.
  const byLine = new Map<string, Point>();
  for (const { file, group, placement, positions } of world.placed.toReversed()) {
    const put = (inFile: string, line: number | undefined, slot: number): void => {
      const { x, y, z } = positions[group.nodes[slot].type === "null" ? 0 : slot];
      byLine.set(`${line} ${inFile}`, [x, y, z]);
    };
    if (group.nodes[0].type === "null") continue;
    put(file, group.line, 0);
    if (placement) put(placement.file, placement.line, 0);
    for (const [slot, { line }] of group.nodes.entries()) put(file, line, slot);
  }
  // A level list can name one file thousands of times.
  const files = [...new Set(world.files.map(({ name }) => name))];
  const marks = findings.map((finding) =>
    markOf(finding, finding.position ?? byLine.get(`${finding.line} ${finding.file}`), files),
  );
  return graphScene(groupWorldGraph(world), { title: GROUP_GAME_TITLES[world.game], marks });
}
