import { viewOf } from "../../base/bytes.js";
import { buildPathGraph, type Network, type NewLink, type NewNode, type PathGraph } from "../../graph/graph.js";
import { FixedRecords } from "../ecs/fixed-records.js";
import { type Archetype, hasComponent } from "../ecs/tables.js";
import type { Save } from "../save.js";
import { SaveGeometry } from "./geometry.js";
import { CURVE, LANE, LANE_SIZE, OWNER } from "./names.js";

const NETWORK_MARKERS: [string, Network][] = [
  ["Game.Net.CarLane", "vehicle"],
  ["Game.Net.PedestrianLane", "pedestrian"],
  ["Game.Net.TrackLane", "track"],
];
// Ships use car lanes too; only the lane's owner tells. This name is not confirmed by a listing.
const WATERWAY = "Game.Net.Waterway";
const [START_NODE, END_NODE] = [0, 16];

/**
 * A link for each lane, and for any other curve in an archetype that `targets` names, by ascending entity.
 * Lanes share a node where their PathNodes are equal. Joins in the middle of a lane are not represented.
 */
export async function readLaneGraph(
  save: Save,
  targets: Int32Array = new Int32Array(0),
): Promise<{ graph: PathGraph; geometry: SaveGeometry }> {
  const geometry = await SaveGeometry.read(save, targets, save.archetypesWith(LANE));
  const nodes: NewNode[] = [];
  const links: NewLink[] = [];
  const nodeByKey = new Map<bigint, number>();
  for (const archetype of save.archetypesWith(CURVE).filter((candidate) => geometry.covers(candidate))) {
    const blocks = await save.readBlocks(archetype);
    const lanes = FixedRecords.find(blocks, LANE, LANE_SIZE, save.version, geometry.problems);
    const owners = FixedRecords.find(blocks, OWNER, 4, save.version, []);
    for (let id = archetype.firstEntity; id < archetype.firstEntity + archetype.entityCount; id++) {
      const curve = geometry.shapeOf(id);
      if (curve.length === 0) continue;
      const network = networkOf(save, archetype, owners?.bytesOf(id));
      const lane = lanes?.bytesOf(id);
      const nodeAt = (offset: number, point: number): number => {
        const key = lane && viewOf(lane).getBigUint64(offset, true);
        const known = key === undefined ? undefined : nodeByKey.get(key);
        if (known !== undefined) return known;
        if (key !== undefined) nodeByKey.set(key, nodes.length);
        return nodes.push({ position: [curve[point], curve[point + 1], curve[point + 2]], network }) - 1;
      };
      links.push({ id, from: nodeAt(START_NODE, 0), to: nodeAt(END_NODE, 9), network, curve });
    }
  }
  return { graph: buildPathGraph(nodes, links), geometry };
}

function networkOf(save: Save, archetype: Archetype, owner: Uint8Array | undefined): Network {
  const network = NETWORK_MARKERS.find(([marker]) => hasComponent(archetype, marker))?.[1] ?? "other";
  const road = network === "vehicle" && owner && save.archetypeOf(viewOf(owner).getInt32(0, true));
  return road && hasComponent(road, WATERWAY) ? "water" : network;
}
