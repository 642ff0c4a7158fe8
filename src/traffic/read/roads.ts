import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { CURVES, entities, floats, places, pointFields } from "../../save/lanes/column-specs.js";
import { pickRows, rowsWhere, someThings } from "../../save/lanes/entity-rows.js";
import { EDGE, type Lanes, NODE, ROADS_OF_STREETS, STREET_ROADS } from "../../save/lanes/lanes.js";
import type { SaveNames } from "../../save/systems/names.js";
import { PREFAB_REF } from "../../save/transit/components.js";
import { describeLocation, middleOfRoad } from "../labels.js";
import type { Districts, NamedThings, Roads, Traffic } from "../model.js";
import { ROAD } from "./components.js";

export type RoadNetwork = Pick<Traffic, "roads" | "junctions" | "roadOfLane" | "junctionOfLane">;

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
export async function readNetwork(reader: ColumnReader, lanes: Lanes, { prefabs }: SaveNames): Promise<RoadNetwork> {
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
  for (const edge of edgeOfLane) if (edge >= 0) isWay[edge] = 1;
  const kept = rowsWhere(edges.count, (edge) => isWay[edge]);

  const roads: Roads = {
    ...someThings(edges.things(), kept),
    curves: pickRows(curves, kept, 12),
    street: new Int32Array(kept.length).fill(-1),
    ends: pickRows(ends, kept, 2).map((node) => nodes.rowOf(node)),
    flow: Float32Array.from(kept, (edge) => flowAt(measures, edge * MEASURE_FIELDS.length)),
    kindOf: (road) => prefabs.get(prefab[kept[road]])?.name || (KINDS[kinds[kept[road]] - 1]?.[1] ?? "footpath"),
  };
  return {
    roads,
    junctions: { ...nodes.things(), positions },
    roadOfLane: lanes.owners.map((owner, lane) => (edgeOfLane[lane] < 0 ? -1 : roads.rowOf(owner))),
    junctionOfLane: lanes.owners.map((owner) => nodes.rowOf(owner)),
  };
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

/** Also sets each road's `street`. */
export async function readStreets(
  reader: ColumnReader,
  roads: Roads,
  districts: Districts,
  { typed }: SaveNames,
): Promise<NamedThings> {
  const rows = reader.rowsOf(reader.save.archetypesWith(STREET_ROADS));
  const { members } = await reader.read("streets", rows, { members: ROADS_OF_STREETS });
  const things = rows.things();
  const names = Array.from(things.entities, (entity) => typed.get(entity) || null);
  const labels = names.map((name, street) => {
    const listed = members.values.subarray(members.offsets[street], members.offsets[street + 1]);
    const own = listed.map(roads.rowOf).filter((road) => road >= 0);
    for (const road of own) roads.street[road] = street;
    if (name !== null) return name;
    const middle = own.at(own.length >> 1);
    const [kind, place] = middle === undefined ? ["street"] : [roads.kindOf(middle), middleOfRoad(roads, middle)];
    return describeLocation(kind, things.entities[street], place, districts);
  });
  return { ...things, names, labels };
}
