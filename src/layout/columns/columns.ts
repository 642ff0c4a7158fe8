import { PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import type { Column, ColumnType, NumberColumn } from "./column.js";

/** Records as one array a field. A path is such as `bezier.a.x`, or `stops[].entity` for the items of a list. */
export interface ColumnData {
  /** Records; of a buffer type, the elements of all buffers. */
  readonly length: number;
  /** Of a buffer type: buffer `n` has the elements from `offsets[n]` to before `offsets[n + 1]`. */
  readonly offsets?: ArrayLike<number>;
  readonly columns: Readonly<Record<string, ArrayLike<unknown>>>;
  /** The same as `offsets`, for each list inside a record. */
  readonly lists?: Readonly<Record<string, ArrayLike<number>>>;
}

/** What `decodeColumns` gives. Where a record lacks a field, its cell is what the field reads as, or else the default. */
export class Columns implements ColumnData {
  length = 0;
  offsets?: Uint32Array;
  readonly columns: Record<string, Column> = {};
  readonly lists: Record<string, Uint32Array> = {};
  readonly types: Record<string, ColumnType> = {};

  has(path: string): boolean {
    return Object.hasOwn(this.columns, path);
  }

  /** An error if there is no such column. */
  column<T extends Column = NumberColumn>(path: string): T {
    if (this.has(path)) return this.columns[path] as T;
    const expected = `one of ${listSome(Object.keys(this.columns), 40)}`;
    throw new PathpackError("not-found", `there is no column ${quote(String(path))}`, { expected });
  }

  /** The columns that hold entity numbers, by path. */
  entityColumns(): [path: string, entities: Int32Array][] {
    return Object.keys(this.columns).flatMap((path) =>
      this.types[path] === "entity" ? [[path, this.column<Int32Array>(path)]] : [],
    );
  }
}
