// A table as named, typed columns. Every form is written from this one description.

import { toHex } from "../../base/wording.js";

/**
 * What a column holds. In any of them, `null` or `undefined` is a gap.
 * - `i32`, `u32`: numbers. `entity`: a number, where -1 is a gap. `i64`, `u64`: bigints or numbers; strings in JSON.
 * - `f32`, `f64`: numbers, or the text `NaN(0x…)`. A Float32Array keeps the bits of its NaNs.
 * - `text`: from a file, so it is guarded in sheets and escaped for terminals. `name`: a word of our own, as it is.
 * - `names`: a list of such words, as for flags; joined by `|` outside JSON.
 * - `enum`: text from a file, or a number that has no name. `json`: any JSON value; outside JSON, its text.
 */
export type ValueType =
  "i32" | "u32" | "entity" | "i64" | "u64" | "f32" | "f64" | "bool" | "text" | "name" | "names" | "enum" | "json";

/**
 * Columns made of `parts`. A sheet holds their JSON in one cell.
 * - `struct`: an object with a key for each part. `tuple`: a JSON list with an item for each part.
 * - `list`: row `n` has the rows of its one part from `values[n]` to before `values[n + 1]`.
 * - `union`: the first part that is not absent.
 */
export type NestedType = "struct" | "tuple" | "list" | "union";
export type ColumnType = ValueType | NestedType;

/** The writers are quickest on typed arrays. */
export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** By row. A function spares making the array. */
  readonly values: ArrayLike<unknown> | ((row: number) => unknown);
  /** For each row, where to look in `values` and `parts`. At −1 it is absent: a gap for which JSON has no key. */
  readonly positions?: Int32Array;
  /** Makes `values` codes, and gives what each stands for. For a typed array, a code's text is made only once. */
  meaningOf?(code: never): unknown;
  readonly isConstant?: boolean;
  readonly parts?: readonly Column[];
}

export interface Table {
  /** The number of rows. */
  readonly length: number;
  readonly columns: readonly Column[];
}

export const TEXT_FORMS = ["table", "json", "ndjson", "csv", "tsv"] as const;
export type TextForm = (typeof TEXT_FORMS)[number];

/** Takes a table in batches that have the same columns, so that it is never held whole. It needs at least one. */
export interface TableWriter {
  add(batch: Table): Iterable<Uint8Array>;
  end(): Iterable<Uint8Array>;
}

/**
 * A table over objects, with a column for each key of `types`, in that order.
 * @example tableOfRows(streets, { street: "entity", name: "text", trips: "i32" })
 */
export function tableOfRows<Row extends object>(
  rows: readonly Row[],
  types: { readonly [Key in keyof Row]?: ColumnType },
): Table {
  const columns = (Object.entries(types) as [keyof Row & string, ColumnType][]).map(([name, type]) => ({
    name,
    type,
    values: (row: number): unknown => rows[row][name],
  }));
  return { length: rows.length, columns };
}

export function nestedColumn(name: string, type: Exclude<NestedType, "list">, parts: readonly Column[]): Column {
  return { name, type, values: [], parts };
}

/** The same word in every row. */
export function constantColumn(name: string, type: ValueType, value: unknown, length: number): Column {
  return { name, type, values: new Uint8Array(length), meaningOf: () => value, isConstant: true };
}

/** The column's rows in another order, and absent at −1. */
export function pickedColumn(column: Column, rows: Int32Array | undefined): Column {
  const { positions } = column;
  if (!rows || !positions) return { ...column, positions: rows ?? positions };
  const picked = new Int32Array(rows.length);
  for (let row = 0; row < rows.length; row++) picked[row] = rows[row] < 0 ? -1 : positions[rows[row]];
  return { ...column, positions: picked };
}

/** A sheet has a line for each item of a list, and one for a list that has none. Each of these is by line. */
export interface ItemLines {
  readonly rows: Int32Array;
  /** The item among all, and its place in its list. Both are −1 where there is none. */
  readonly items: Int32Array;
  readonly places: Int32Array;
}

/** Row `n` has list `lists[n]`, or none at −1. */
export function itemLinesOf(offsets: ArrayLike<number>, lists: Int32Array): ItemLines {
  const lengthOf = (list: number): number => (list < 0 ? 0 : offsets[list + 1] - offsets[list]);
  let count = 0;
  for (let row = 0; row < lists.length; row++) count += Math.max(1, lengthOf(lists[row]));
  const [rows, items, places] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
  for (let row = 0, line = 0; row < lists.length; row++) {
    const length = lengthOf(lists[row]);
    const first = length > 0 ? offsets[lists[row]] : -1;
    for (let place = 0; place < length || place === 0; place++, line++) {
      rows[line] = row;
      items[line] = first + place;
      places[line] = length > 0 ? place : -1;
    }
  }
  return { rows, items, places };
}

/** `length` numbers that count up from `first`. */
export function countingFrom(first: number, length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = first + at;
  return numbers;
}

/** Whole numbers, or the bits of f32s, as one type of array, which keeps loops quick. Those of 32 bits are not copied. */
export function int32sOf(values: Int32Array | Uint32Array): Int32Array {
  if (values.BYTES_PER_ELEMENT !== 4) return new Int32Array(values);
  return new Int32Array(values.buffer, values.byteOffset, values.length);
}

/** By position, with every gap as `null`. A NaN in a typed array comes as the text of its bits. */
export function valuesOf(column: Column): (position: number) => unknown {
  const { type, values } = column;
  const meaningOf = column.meaningOf as ((code: unknown) => unknown) | undefined;
  const stored = typeof values === "function" ? values : (position: number): unknown => values[position];
  const at = meaningOf ? (position: number) => meaningOf(stored(position)) : stored;
  if (values instanceof Float32Array || values instanceof Float64Array)
    return (position) => (Number.isNaN(values[position]) ? nanTextAt(values, position) : values[position]);
  if (type !== "entity") return (position) => at(position) ?? null;
  return (position) => {
    const entity = at(position) ?? -1;
    return entity === -1 ? null : entity;
  };
}

function nanTextAt({ buffer, byteOffset, BYTES_PER_ELEMENT: size }: Float32Array | Float64Array, at: number): string {
  return `NaN(0x${toHex(new Uint8Array(buffer, byteOffset + at * size, size).toReversed())})`;
}
