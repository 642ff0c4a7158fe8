import type { Point } from "../../graph/graph.js";
import type { Geometry } from "../../text/write/features.js";
import { type Column, type ColumnType, type Table, valuesOf } from "../../text/write/table.js";

export const TABLE_KINDS = [
  "street",
  "road",
  "lane",
  "junction",
  "trip",
  "owner",
  "job",
  "purpose",
  "district",
  "jam",
] as const;
export type TableKind = (typeof TABLE_KINDS)[number];

export type TrafficRow = Record<string, number | string | boolean | null | readonly (number | null)[]>;

export type Cell<Item> = readonly [type: ColumnType, value: (item: Item) => unknown];
/** How to get each key of a row from the thing that the row is about. */
export type Cells<Item> = Readonly<Record<string, Cell<Item>>>;

export interface Description<Item> {
  readonly cells: Cells<Item>;
  geometryOf?(item: Item): Geometry | undefined;
}

/** The things of a table, busiest first, and what is said of each. */
export interface Listing<Item> extends Description<Item> {
  readonly items: readonly Item[];
}

/** Rows that are worked out as they are asked for. Iterating gives plain objects. */
export interface TrafficTable extends Table, Iterable<TrafficRow> {
  readonly by: TableKind;
  /** Undefined for a row that has no place. */
  geometryAt(row: number): Geometry | undefined;
}

export function tableOf<Item>(
  by: TableKind,
  { items, cells, geometryOf }: Listing<Item>,
  top = Infinity,
): TrafficTable {
  const columns = Object.entries(cells).map(
    ([name, [type, value]]): Column => ({ name, type, values: (row) => value(items[row]) }),
  );
  const length = Math.min(items.length, top);
  return {
    by,
    length,
    columns,
    geometryAt: (row) => (items[row] === undefined ? undefined : geometryOf?.(items[row])),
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
