import { pointOnCurve } from "../../graph/curve.js";
import { NETWORKS } from "../../graph/graph.js";
import { LaneFlags } from "../../save/lanes/lanes.js";
import type { Traffic } from "../../traffic/model.js";
import { JUNCTION, type SceneRoads } from "../scene.js";

const DRIVEN = NETWORKS.map((network) => network === "vehicle" || network === "track" || network === "water");
/** Where a road is measured. Not at the middle, where its lanes may be cut in two. */
const SECTION = 0.45;

/** Traffic's roads, and after them its junctions. */
export function sceneRoads(traffic: Traffic, laneOfLink: Int32Array): SceneRoads {
  const { roads, junctions, streets, roadOfLane, junctionOfLane } = traffic;
  const entities = new Int32Array(roads.count + junctions.count);
  entities.set(roads.entities);
  entities.set(junctions.entities, roads.count);
  const streetOfRoad = new Int32Array(entities.length).fill(JUNCTION);
  streetOfRoad.set(roads.street);
  const roadOf = (lane: number): number => {
    if (lane < 0) return -1;
    return junctionOfLane[lane] < 0 ? roadOfLane[lane] : roads.count + junctionOfLane[lane];
  };
  return {
    ofLink: laneOfLink.map(roadOf),
    entities,
    streets: streetOfRoad,
    streetEntities: streets.entities,
    streetNames: streets.labels,
    numbers: roads.count > 0 ? crossSections(traffic) : {},
  };
}

/** A save holds neither number, so they are measured: the lanes to drive in, and the metres between the outermost. */
function crossSections({ roads, lanes, roadOfLane }: Traffic): Record<"lanes" | "width", Float32Array> {
  const counts = new Float32Array(roads.count);
  const leftmost = new Float32Array(roads.count).fill(Number.NEGATIVE_INFINITY);
  const rightmost = new Float32Array(roads.count).fill(Number.POSITIVE_INFINITY);
  const { curves, flags } = lanes;
  for (let lane = 0; lane < lanes.count; lane++) {
    const road = roadOfLane[lane];
    if (road < 0 || (flags[lane] & (LaneFlags.Travelled | LaneFlags.Master)) !== LaneFlags.Travelled) continue;
    const [x, y] = [roads.curves[12 * road], roads.curves[12 * road + 1]];
    const [east, north] = [roads.curves[12 * road + 9] - x, roads.curves[12 * road + 10] - y];
    const squared = east * east + north * north;
    const start = ((curves[12 * lane] - x) * east + (curves[12 * lane + 1] - y) * north) / squared;
    const end = ((curves[12 * lane + 9] - x) * east + (curves[12 * lane + 10] - y) * north) / squared;
    if (start < SECTION === end < SECTION) continue;
    if (DRIVEN[lanes.networks[lane]] && !(flags[lane] & LaneFlags.Parking)) counts[road]++;
    const point = pointOnCurve(curves.subarray(12 * lane, 12 * lane + 12), (SECTION - start) / (end - start));
    const offset = (east * (point[1] - y) - north * (point[0] - x)) / Math.sqrt(squared);
    leftmost[road] = Math.max(leftmost[road], offset);
    rightmost[road] = Math.min(rightmost[road], offset);
  }
  return { lanes: counts, width: leftmost.map((left, road) => Math.max(Math.round(left - rightmost[road]), 0) || 0) };
}
