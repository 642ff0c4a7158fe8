import type { Point } from "../../graph/graph.js";
import { LaneTrace } from "../../save/lanes/trace.js";
import type { Geometry } from "../../text/write/features.js";
import { type Column, type ColumnType, type Table, valuesOf } from "../../text/write/table.js";
import type { TableKind } from "../model.js";

/** As in GeoJSON, with [east, north, height] in metres. */
export type RowGeometry =
  | { readonly type: "Point"; readonly coordinates: Point }
  | { readonly type: "LineString"; readonly coordinates: readonly Point[] }
  | { readonly type: "MultiLineString"; readonly coordinates: readonly (readonly Point[])[] };

/** Its keys depend on the table. Null is what does not exist or is unknown. */
export type TrafficRow = Record<string, number | string | boolean | null | readonly (number | null)[]>;

export type TrafficCell<Item> = readonly [type: ColumnType, value: (item: Item) => unknown];
/** How to get each key of a row from the thing that the row is about. */
export type Cells<Item> = Readonly<Record<string, TrafficCell<Item>>>;

export interface Description<Item> {
  readonly cells: Cells<Item>;
  /** A Trace holds only until the next call. */
  geometryOf?(item: Item): RowGeometry | LaneTrace | undefined;
}

/** The things of a table, busiest first, and what is said of each. */
export interface Listing<Item> extends Description<Item> {
  readonly items: readonly Item[];
}

/** Rows that are worked out as they are asked for. Iterating gives plain objects. */
export interface TrafficTable extends Table, Iterable<TrafficRow> {
  readonly by: TableKind;
  /** Undefined for a row that has no place. */
  geometryAt(row: number): RowGeometry | undefined;
  /** @internal The same without an array for each point of a journey. It holds only until the next call. */
  flatGeometryAt(row: number): Geometry | undefined;
}

export function tableOfListing<Item>(
  by: TableKind,
  { items, cells, geometryOf }: Listing<Item>,
  top = Infinity,
): TrafficTable {
  const columns = Object.entries(cells).map(
    ([name, [type, value]]): Column => ({ name, type, values: (row) => value(items[row]) }),
  );
  const length = Math.min(items.length, top);
  const shapeAt = (row: number): RowGeometry | LaneTrace | undefined =>
    items[row] === undefined ? undefined : geometryOf?.(items[row]);
  return {
    by,
    length,
    columns,
    geometryAt(row) {
      const shape = shapeAt(row);
      return shape instanceof LaneTrace ? { type: "MultiLineString", coordinates: shape.parts() } : shape;
    },
    flatGeometryAt(row) {
      const shape = shapeAt(row);
      return shape instanceof LaneTrace ? { type: "MultiLineString", coordinates: shape } : shape;
    },
    *[Symbol.iterator]() {
      const values = columns.map(valuesOf);
      for (let row = 0; row < length; row++) {
        yield Object.fromEntries(columns.map(({ name }, at) => [name, values[at](row)])) as TrafficRow;
      }
    },
  };
}

/** To a tenth, or a gap if unknown. */
export function rounded(value: number | undefined): number | null {
  return Number.isFinite(value) ? Math.round(Number(value) * 10) / 10 || 0 : null;
}

export function pointCells<Item>(pointOf: (item: Item) => Point | undefined): Description<Item> {
  return {
    cells: { x: ["f64", (item) => rounded(pointOf(item)?.[0])], y: ["f64", (item) => rounded(pointOf(item)?.[1])] },
    geometryOf(item) {
      const coordinates = pointOf(item);
      return coordinates && { type: "Point", coordinates };
    },
  };
}
