import { curveLength } from "../graph/curve.js";
import type { Traffic } from "./model.js";

/** Along its lanes, so without any ride in a vehicle. A step that has no place counts as nothing. */
export function journeyLength({ journeys: { offsets, lane, x, y }, lanes }: Traffic, journey: number): number {
  let length = 0;
  for (let step = offsets[journey]; step < offsets[journey + 1]; step++) {
    const isOnLane = lane[step] >= 0 && x[step] >= 0 && x[step] <= 1 && y[step] >= 0 && y[step] <= 1;
    if (isOnLane) length += curveLength(lanes.curves, lane[step], x[step], y[step]) || 0;
  }
  return length;
}
