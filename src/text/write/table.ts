// A table as named, typed columns. Every form is written from this one description.

/**
 * What a column holds. In any of them, `null` or `undefined` is a gap.
 * - `i32`, `u32`: numbers. `entity`: a number, where -1 is a gap. `i64`, `u64`: bigints or numbers; strings in JSON.
 * - `f32`, `f64`: numbers, or the text `NaN(0x…)`. A Float32Array keeps the bits of its NaNs.
 * - `text`: from a file, so it is guarded in sheets and escaped for terminals. `name`: a word of our own, as it is.
 * - `names`: a list of such words, as for flags; joined by `|` outside JSON.
 * - `json`: any JSON value; outside JSON, its text.
 */
export type ColumnType =
  "i32" | "u32" | "entity" | "i64" | "u64" | "f32" | "f64" | "bool" | "text" | "name" | "names" | "json";

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** By row. A function spares making the array. */
  readonly values: ArrayLike<unknown> | ((row: number) => unknown);
}

export interface Table {
  /** The number of rows. */
  readonly length: number;
  readonly columns: readonly Column[];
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

/** A column's value by row, with every gap as `null`. */
export function valuesOf({ type, values }: Column): (row: number) => unknown {
  const at = typeof values === "function" ? values : (row: number): unknown => values[row];
  if (type !== "entity") return (row) => at(row) ?? null;
  return (row) => {
    const entity = at(row) ?? -1;
    return entity === -1 ? null : entity;
  };
}
