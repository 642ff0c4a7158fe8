import type { Traffic } from "./model.js";

// Gauss-Legendre with five points, on 0 to 1. It is within a thousandth on any bend that a road can have.
const NODES = [0.046910077, 0.2307653449, 0.5, 0.7692346551, 0.953089923];
const WEIGHTS = [0.1184634425, 0.2393143352, 0.2844444444, 0.2393143352, 0.1184634425];

/** In metres, between two parameters of a curve in a column of twelve numbers a row. NaN for an unknown curve. */
export function curveLength(curves: Float32Array, row: number, from = 0, to = 1): number {
  let length = 0;
  for (let node = 0; node < NODES.length; node++) {
    const t = from + (to - from) * NODES[node];
    const s = 1 - t;
    let squared = 0;
    for (let at = 12 * row; at < 12 * row + 3; at++) {
      const first = curves[at + 3] - curves[at];
      const second = curves[at + 6] - curves[at + 3];
      const third = curves[at + 9] - curves[at + 6];
      squared += (3 * (s * s * first + 2 * s * t * second + t * t * third)) ** 2;
    }
    length += WEIGHTS[node] * Math.sqrt(squared);
  }
  return length * Math.abs(to - from);
}

/** Along its lanes, so without any ride in a vehicle. A step that has no place counts as nothing. */
export function journeyLength({ journeys: { offsets, lane, x, y }, lanes }: Traffic, journey: number): number {
  let length = 0;
  for (let step = offsets[journey]; step < offsets[journey + 1]; step++) {
    const isOnLane = lane[step] >= 0 && x[step] >= 0 && x[step] <= 1 && y[step] >= 0 && y[step] <= 1;
    if (isOnLane) length += curveLength(lanes.curves, lane[step], x[step], y[step]) || 0;
  }
  return length;
}
