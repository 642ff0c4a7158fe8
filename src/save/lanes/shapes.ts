// The columns that place things on the map.

import type { Point } from "../../graph/graph.js";
import { CURVE, POSITION, TRANSFORM } from "../paths/names.js";
import { type ColumnSpec, floats, pointFields, type Source } from "./column-specs.js";

// Mods enlarge the map to 229 km across. Anything beyond that is no place.
const MAX_COORDINATE = 125_000;

/** Twelve numbers an entity: the control points of its curve. */
export const CURVES = places([CURVE, ...["a", "b", "c", "d"].flatMap((point) => pointFields(`bezier.${point}`))]);
/** Three numbers an entity. */
export const POINTS = places([POSITION, ...pointFields("position")], [TRANSFORM, ...pointFields("position")]);

/** Like `floats`, but a shape with a coordinate off every map is NaN as a whole. */
export function places(...sources: Source[]): ColumnSpec<Float32Array> {
  const width = sources[0].length - 1;
  return {
    sources,
    start(rowCount) {
      const { add, finish } = floats(...sources).start(rowCount);
      return { add, finish: () => withoutStrays(finish(), width) };
    },
  };
}

/** From a column of three numbers a row. */
export function pointAt(positions: Float32Array, row: number): Point | undefined {
  const [east, north, height] = positions.subarray(3 * row, 3 * row + 3);
  return Number.isFinite(east) ? [east, north, height] : undefined;
}

/** East and north, such as "120, -340". */
export function describePoint([east, north]: readonly number[]): string {
  return `${Math.round(east)}, ${Math.round(north)}`;
}

function withoutStrays(shapes: Float32Array, width: number): Float32Array {
  for (let at = 0; at < shapes.length; at++) {
    if (Math.abs(shapes[at]) <= MAX_COORDINATE) continue;
    const start = at - (at % width);
    shapes.fill(Number.NaN, start, start + width);
    at = start + width - 1;
  }
  return shapes;
}
