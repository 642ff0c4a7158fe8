import { NETWORKS } from "../../graph/graph.js";
import type { Lanes } from "../../save/lanes/lanes.js";
import type { Bounds } from "../scene.js";
import { isWay } from "./places.js";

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
