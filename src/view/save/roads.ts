// The town itself: its roads, the names written on them, and its extent.

import { pointOnCurve } from "../../graph/curve.js";
import { NETWORKS } from "../../graph/graph.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import { labelOfJunction, labelOfRoad, middleOfRoad } from "../../traffic/labels.js";
import type { Traffic } from "../../traffic/model.js";
import { type Bounds, JUNCTION, type Label, type SceneRoads } from "../scene.js";
import { isWay } from "./paths.js";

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
  const middles = new Int32Array(2 * roads.count);
  for (let road = 0; road < roads.count; road++)
    middles.set(middleOfRoad(roads, road)?.slice(0, 2).map(Math.round) ?? [], 2 * road);
  const roadOf = (lane: number): number => {
    if (lane < 0) return -1;
    return junctionOfLane[lane] < 0 ? roadOfLane[lane] : roads.count + junctionOfLane[lane];
  };
  return {
    ofLink: laneOfLink.map(roadOf),
    entities,
    labels: [
      ...Array.from(roads.entities, (_, road) => labelOfRoad(traffic, road)),
      ...Array.from(junctions.entities, (_, junction) => labelOfJunction(traffic, junction)),
    ],
    middles,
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

// The names that the player typed, placed for the map. Descriptions of unnamed things would only crowd it.

/** A street's name is offered at the middle of each of its roads, or of as many as keep the page small. */
const MOST_STREET_LABELS = 5000;

/** Streets, the longest first, and then districts. */
export function sceneLabels(traffic: Traffic): Label[] {
  return [...streetLabels(traffic), ...districtLabels(traffic)].filter(({ x, y }) => Number.isFinite(x + y));
}

function streetLabels({ roads: { curves, street }, streets }: Traffic): Label[] {
  const roadsOf = new Map<number, number[]>();
  let count = 0;
  for (let road = 0; road < street.length; road++) {
    if (!streets.names[street[road]] || Number.isNaN(curves[12 * road])) continue;
    if (!roadsOf.has(street[road])) roadsOf.set(street[road], []);
    roadsOf.get(street[road])?.push(road);
    count++;
  }
  const stride = Math.ceil(count / MOST_STREET_LABELS);
  const labels = [...roadsOf].flatMap(([own, roads]) => {
    const middles = roads.map((road) => middleOf(curves.subarray(12 * road, 12 * road + 12)));
    const sumOf = (key: keyof (typeof middles)[0]): number => middles.reduce((sum, middle) => sum + middle[key], 0);
    const [span, east, north] = [Math.round(sumOf("length")), sumOf("x") / roads.length, sumOf("y") / roads.length];
    // From the street's centre outwards, since a name at its end would stick out.
    return middles
      .sort((a, b) => Math.hypot(a.x - east, a.y - north) - Math.hypot(b.x - east, b.y - north))
      .filter((_, at) => at % stride === 0)
      .map(({ x, y, angle }) => ({ text: streets.labels[own], x, y, span, angle }));
  });
  return labels.sort((a, b) => b.span - a.span);
}

/** The angle never turns text upside down. */
function middleOf(curve: Float32Array): Record<"x" | "y" | "length" | "angle", number> {
  const [x, y] = pointOnCurve(curve, 0.5).map(Math.round);
  const [east, north] = [curve[9] - curve[0], curve[10] - curve[1]];
  return { x, y, length: Math.hypot(east, north), angle: Math.round((Math.atan(north / east) * 180) / Math.PI) || 0 };
}

function districtLabels({ districts: { names, outlines } }: Traffic): Label[] {
  return names.flatMap((text, district) => {
    if (!text) return [];
    const [[west, east], [south, north]] = [0, 1].map((axis) => {
      const sorted = outlines[district].filter((_, at) => at % 2 === axis).sort();
      return [sorted[0], sorted[sorted.length - 1]];
    });
    return { text, x: (west + east) / 2, y: (south + north) / 2, span: east - west };
  });
}

const [OTHER, WATER] = [NETWORKS.indexOf("other"), NETWORKS.indexOf("water")];
const SAMPLES = 20_000;
/** The share of lanes on each side that may lie far out, as those of a highway to the edge of the map do. */
const STRAYS = 0.02;
/** How far beyond the rest a lane may lie and still be part of the town, as a share of the town's size. */
const OUTSKIRTS = 0.25;

/** Around the built-up part: not the airways, the seaways or the roads that lead off the map. */
export function townBounds(lanes: Lanes): Bounds | undefined {
  const [easts, norths]: number[][] = [[], []];
  for (let lane = 0; lane < lanes.count; lane += Math.ceil(lanes.count / SAMPLES)) {
    if (!isWay(lanes, lane) || lanes.networks[lane] === OTHER || lanes.networks[lane] === WATER) continue;
    for (let at = 12 * lane; at < 12 * lane + 12; at += 3) {
      easts.push(lanes.curves[at]);
      norths.push(lanes.curves[at + 1]);
    }
  }
  if (easts.length === 0) return undefined;
  const [[minX, maxX], [minY, maxY]] = [easts, norths].map((values) => {
    const sorted = Float32Array.from(values).sort();
    const skipped = Math.floor(STRAYS * sorted.length);
    const [low, high] = [sorted[skipped], sorted[sorted.length - 1 - skipped]];
    const near = sorted.filter((value) => Math.abs(value - (low + high) / 2) <= (0.5 + OUTSKIRTS) * (high - low));
    return [near[0], near[near.length - 1]];
  });
  return { minX, minY, maxX, maxY };
}
