import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities, floats, pointFields } from "../../save/lanes/column-specs.js";
import { EDGE, LaneFlags, type Lanes, NODE } from "../../save/lanes/lanes.js";
import { CURVES, places } from "../../save/lanes/shapes.js";
import type { SaveNames } from "../../save/systems/names.js";
import type { Roads, Traffic } from "../model.js";
import { PREFAB_REF, ROAD } from "./components.js";

export type Network = Pick<Traffic, "roads" | "junctions" | "roadOfLane" | "junctionOfLane">;

// A footpath has no component of its own.
const KINDS = Object.entries({
  [ROAD]: "road",
  "Game.Net.TrainTrack": "railway",
  "Game.Net.TramTrack": "tram track",
  "Game.Net.SubwayTrack": "subway track",
  "Game.Net.Waterway": "waterway",
  "Game.Net.Taxiway": "taxiway",
});
const TIMES_OF_DAY = ["x", "y", "z", "w"];
const MEASURES = ["Distance0", "Distance1", "Duration0", "Duration1"];
const MEASURE_FIELDS = TIMES_OF_DAY.flatMap((time) => MEASURES.map((measure) => `trafficFlow${measure}.${time}`));

/** The roads' `street` is left for `readStreets` to fill. */
export async function readNetwork(reader: ColumnReader, lanes: Lanes, { prefabs }: SaveNames): Promise<Network> {
  const nodes = reader.rowsOf(reader.save.archetypesWith(NODE));
  const { positions } = await reader.read("junctions", nodes, {
    positions: places([NODE, ...pointFields("position")]),
  });
  const edges = reader.rowsOf(reader.save.archetypesWith(EDGE));
  const { curves, ends, measures, prefab } = await reader.read("roads", edges, {
    curves: CURVES,
    ends: entities([EDGE, "start", "end"]),
    measures: floats([ROAD, ...MEASURE_FIELDS]),
    prefab: entities([PREFAB_REF, "prefab"]),
  });

  const kinds = edges.byArchetype((archetype) => 1 + KINDS.findIndex(([marker]) => hasComponent(archetype, marker)));
  const edgeOfLane = lanes.owners.map((owner) => edges.rowOf(owner));
  const isWay = kinds.slice();
  for (let lane = 0; lane < lanes.count; lane++) {
    if (edgeOfLane[lane] >= 0 && lanes.flags[lane] & LaneFlags.Travelled) isWay[edgeOfLane[lane]] = 1;
  }
  const allEdges = edges.things().entities;
  const kept = allEdges.map((_, edge) => edge).filter((edge) => isWay[edge]);
  const roadOfEdge = new Int32Array(edges.count).fill(-1);
  for (const [road, edge] of kept.entries()) roadOfEdge[edge] = road;

  const roads: Roads = {
    count: kept.length,
    entities: kept.map((edge) => allEdges[edge]),
    rowOf: (entity) => roadOfEdge[edges.rowOf(entity)] ?? -1,
    curves: pick(curves, 12, kept, new Float32Array(12 * kept.length)),
    street: new Int32Array(kept.length).fill(-1),
    ends: pick(ends, 2, kept, new Int32Array(2 * kept.length)).map((node) => nodes.rowOf(node)),
    flow: Float32Array.from(kept, (edge) => flowAt(measures, edge * MEASURE_FIELDS.length)),
    kindOf: (road) => prefabs.get(prefab[kept[road]])?.name || (KINDS[kinds[kept[road]] - 1]?.[1] ?? "footpath"),
  };
  return {
    roads,
    junctions: { ...nodes.things(), positions },
    roadOfLane: edgeOfLane.map((edge) => (edge < 0 ? -1 : roadOfEdge[edge])),
    junctionOfLane: lanes.owners.map((owner) => nodes.rowOf(owner)),
  };
}

function pick<T extends Int32Array | Float32Array>(column: T, width: number, rows: Int32Array, into: T): T {
  for (let at = 0; at < into.length; at++) into[at] = column[width * rows[Math.floor(at / width)] + (at % width)];
  return into;
}

/** A time of day at which nothing was measured does not count. */
function flowAt(measures: Float32Array, start: number): number {
  let [sum, times] = [0, 0];
  for (let at = start; at < start + MEASURE_FIELDS.length; at += MEASURES.length) {
    const flow = (measures[at] + measures[at + 1]) / (measures[at + 2] + measures[at + 3]);
    if (Number.isNaN(flow)) continue;
    sum += Math.min(Math.max(flow, 0), 1);
    times++;
  }
  return (100 * sum) / times;
}
