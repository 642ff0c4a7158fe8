// What a format gives the row reader, and what it gets back.

import type { FloatReader } from "./floats.js";

export type JsonObject = Record<string, unknown>;

export interface JsonRow {
  readonly value: JsonObject;
  readonly line: number;
  /** Where an object or a list inside the row begins, if that is on a later line. Valid during the call only. */
  lineOf(inner: unknown): number | undefined;
}

/** A sheet's cell by its column's title, in any case, trimmed. Undefined if the sheet has no such column. `NA` is an empty cell, unless `naIsName`. */
export type CsvRow = (column: string, naIsName?: boolean) => string | undefined;

/** For short cuts: how the values of one column become numbers. An empty cell is NaN. */
export interface NumberColumn {
  /** Its place among the numbers of a line. */
  readonly index: number;
  /** Which values are their own number: plain whole numbers, plain decimals too, or none. */
  readonly digits: "whole" | "decimal" | "none";
  readonly naIsName?: boolean;
  /** For the others, from a trimmed cell or a JSON value. Undefined or an error sends the line to the general reader. */
  parse(value: unknown): number | undefined;
}

/** Takes a sheet's lines as numbers. */
export interface NumberRows {
  /** By title. Other columns are passed over, and the numbers of those that the sheet lacks are left alone. */
  readonly columns: ReadonlyMap<string, NumberColumn>;
  readonly numbers: Float64Array;
  /** Takes the line that is in `numbers`. On false, it goes to `addCsv`. */
  take(line: number): boolean;
}

/** Takes the rows of a text. An error that it throws gets the row's line or, in JSON, the line of its `steps`. */
export interface RowSink {
  /** The key under which a JSON document holds its rows. NDJSON and a bare list are read as well. */
  readonly listName: string;
  /** A key that every JSON row has, and no document. */
  readonly rowField?: string;
  /** A sheet's header is its first line with all of these. */
  readonly requiredColumns: readonly string[];
  /** The columns to ask for when no header is found, if the required ones are not enough. */
  readonly advisedColumns?: readonly string[];
  /** Reads the sink's floats, so that the whole text is held to one decimal mark. */
  readonly floats: FloatReader;
  addJson(row: JsonRow): void;
  addCsv(row: CsvRow, line: number): void;
  /** A JSON document's other keys, after its rows. */
  addHeading?(heading: JsonObject, line: number): void;
  /** A sheet's titles, before its rows. */
  addHeader?(titles: readonly string[], line: number): void;
  /** For speed: may take a JSON row that fills a line from its text. On false, the row goes to `addJson`. */
  takeJsonLine?(text: string, line: number): boolean;
  /** For speed. It is asked after `addHeader`. */
  numberRows?(titles: readonly string[]): NumberRows | undefined;
}

/** A JSON object's field. Keys are matched in any case, since C# and PowerShell capitalise them. */
export function fieldOf(object: unknown, name: string): unknown {
  if (typeof object !== "object" || object === null) return undefined;
  const fields = object as JsonObject;
  if (Object.hasOwn(fields, name)) return fields[name];
  for (const key in fields)
    if (key.length === name.length && key.toLowerCase() === name.toLowerCase()) return fields[key];
  return undefined;
}

/** What is left of a column's title when case, spaces and underscores do not count. */
export function columnKey(title: string): string {
  return title.toLowerCase().replace(/[\s"_]/g, "");
}

/** For short cuts, which leave it to the row reader to say what is wrong with the text. */
export function parseOrUndefined(text: string): JsonObject | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
