// What a ColumnReader can be asked for. Several fields of one record go side by side in one column.

import { PathpackError } from "../../base/errors.js";
import type { Point } from "../../graph/graph.js";
import { CURVE, POSITION, TRANSFORM } from "../paths/names.js";

/** A component and its fields. Of several sources, an entity's column comes from the first that it has. */
export type Source = readonly [component: string, ...fields: string[]];

/** One block's data. */
export interface Part {
  readonly firstRow: number;
  readonly count: number;
  /** Where some entities are disabled: the others' rows, counted from `firstRow`. */
  readonly sparse: Int32Array | undefined;
  readonly fields: readonly ArrayLike<number>[];
  /** Of a buffer. */
  readonly offsets: ArrayLike<number> | undefined;
}

export interface Filler<T> {
  add(part: Part): void;
  finish(): T;
}

export interface ColumnSpec<T> {
  readonly sources: readonly Source[];
  start(rowCount: number): Filler<T>;
}

/** Row `r` has the elements from `offsets[r]` to before `offsets[r + 1]`. */
export interface Lists<T> {
  readonly offsets: Int32Array;
  readonly values: T;
}

type Numbers = Int32Array | Float32Array;
type NumbersType<T> = new (length: number) => T;

/** −1 for an entity that lacks the component. */
export const entities = (...sources: Source[]): ColumnSpec<Int32Array> => records(Int32Array, -1, sources);
/** 0 for an entity that lacks the component. */
export const integers = (...sources: Source[]): ColumnSpec<Int32Array> => records(Int32Array, 0, sources);
/** NaN for an entity that lacks the component. */
export const floats = (...sources: Source[]): ColumnSpec<Float32Array> => records(Float32Array, Number.NaN, sources);
export const entityLists = (...sources: Source[]): ColumnSpec<Lists<Int32Array>> => lists(Int32Array, sources);
export const floatLists = (...sources: Source[]): ColumnSpec<Lists<Float32Array>> => lists(Float32Array, sources);

/** The game's x and z are east and north and its y is height, so a point on the map is [x, z, y]. */
export function pointFields(field: string): string[] {
  return ["x", "z", "y"].map((axis) => `${field}.${axis}`);
}

function records<T extends Numbers>(Type: NumbersType<T>, absent: number, sources: Source[]): ColumnSpec<T> {
  const width = sources[0].length - 1;
  const start = (rowCount: number): Filler<T> => {
    const column = new Type(width * rowCount);
    if (absent !== 0) column.fill(absent);
    const add = ({ firstRow, count, sparse, fields, offsets }: Part): void => {
      if (offsets) throw otherKind("a record", "a buffer");
      if (!sparse) interleave(fields, count, column, width * firstRow);
      else
        for (const [at, row] of sparse.entries())
          column.set(
            fields.map((field) => field[at]),
            width * (firstRow + row),
          );
    };
    return { add, finish: () => column };
  };
  return { sources, start };
}

function lists<T extends Numbers>(Type: NumbersType<T>, sources: Source[]): ColumnSpec<Lists<T>> {
  const width = sources[0].length - 1;
  const start = (rowCount: number): Filler<Lists<T>> => {
    const ends = new Int32Array(rowCount + 1);
    const parts: Part[] = [];
    const add = (part: Part): void => {
      const { firstRow, count, sparse, offsets } = part;
      if (!offsets) throw otherKind("a buffer", "a record");
      for (let at = 0; at < count; at++) ends[firstRow + (sparse?.[at] ?? at) + 1] = offsets[at + 1] - offsets[at];
      parts.push(part);
    };
    const finish = (): Lists<T> => {
      for (let row = 0; row < rowCount; row++) ends[row + 1] += ends[row];
      const values = new Type(width * ends[rowCount]);
      for (const { firstRow, fields } of parts) interleave(fields, fields[0].length, values, width * ends[firstRow]);
      return { offsets: ends, values };
    };
    return { add, finish };
  };
  return { sources, start };
}

function interleave(fields: readonly ArrayLike<number>[], count: number, into: Numbers, start: number): void {
  const width = fields.length;
  if (width === 1) {
    into.set(fields[0], start);
    return;
  }
  for (let place = 0; place < width; place++) {
    const field = fields[place];
    for (let row = 0, at = start + place; row < count; row++, at += width) into[at] = field[row];
  }
}

function otherKind(expected: string, found: string): PathpackError {
  return new PathpackError("unsupported", "the component is saved as another kind", { expected, found });
}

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
