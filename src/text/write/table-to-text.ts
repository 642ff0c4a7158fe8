import { formatCount, printable } from "../../base/wording.js";
import { padded, widthOf } from "../align-columns.js";
import { SPREADSHEET_ROWS } from "../sheet.js";
import { jsonCells, jsonText, plainCells, type Separator, sheetCells, textCell } from "./cell-text.js";
import type { ColumnType, Table } from "./table.js";

export const TEXT_FORMS = ["table", "json", "ndjson", "csv", "tsv"] as const;
export type TextForm = (typeof TEXT_FORMS)[number];

export interface TableTextOptions {
  /** JSON is an object with these keys, and then the rows. */
  heading?: object;
  /** The key of the rows in JSON. Default: `rows`. */
  listName?: string;
  /** Gets the warning for a sheet that a spreadsheet would cut off. */
  note?(text: string): void;
}

const NUMERIC: readonly ColumnType[] = ["i32", "u32", "entity", "i64", "u64", "f32", "f64"];
/** One long name must not push every row's other cells out of sight. */
const MAX_PADDED_WIDTH = 80;

/** A table in one of the text forms, a line at a time. */
export function tableToText(table: Table, form: TextForm, options: TableTextOptions = {}): Generator<string> {
  if (form === "table") return alignedLines(table);
  if (form === "csv" || form === "tsv") return sheetLines(table, form === "csv" ? "," : "\t", options.note);
  return jsonLines(table, form === "json" ? options : undefined);
}

/** The start of a JSON document, up to its first row. It ends with `CLOSE_JSON`. */
export function openJson(heading: object, listName: string): string {
  return jsonText({ ...heading, [listName]: [] }).slice(0, -2);
}
export const CLOSE_JSON = "\n]}\n";

/** Warns of a sheet that is too long for a spreadsheet, and gives what must follow its last row. */
export function sheetEnding(rows: number, note?: (text: string) => void): string {
  const lines = rows + 1;
  const [oldLimit, limit] = SPREADSHEET_ROWS;
  if (lines >= oldLimit) {
    const cut =
      lines >= limit ? `a spreadsheet keeps only ${formatCount(limit)}` : `.xls keeps only ${formatCount(oldLimit)}`;
    note?.(`this sheet has ${formatCount(lines)} lines, and ${cut}; select fewer rows, or write Parquet`);
  }
  // The reader takes a sheet of just this length for one that was cut off.
  return SPREADSHEET_ROWS.includes(lines) ? "\n" : "";
}

function* sheetLines(table: Table, separator: Separator, note?: (text: string) => void): Generator<string> {
  const cells = table.columns.map((column) => sheetCells(column, separator));
  const ending = sheetEnding(table.length, note);
  yield `${table.columns.map(({ name }) => textCell(name)).join(separator)}\n`;
  for (let row = 0; row < table.length; row++) {
    let line = cells[0](row);
    for (let column = 1; column < cells.length; column++) line += separator + cells[column](row);
    yield `${line}\n`;
  }
  if (ending) yield ending;
}

function* jsonLines({ columns, length }: Table, document?: TableTextOptions): Generator<string> {
  const cells = columns.map(jsonCells);
  const keys = columns.map(({ name }, column) => `${column > 0 ? "," : ""}${jsonText(name)}:`);
  if (document) yield openJson(document.heading ?? {}, document.listName ?? "rows");
  for (let row = 0; row < length; row++) {
    let members = "";
    for (let column = 0; column < cells.length; column++) members += keys[column] + cells[column](row);
    yield document ? `${row > 0 ? "," : ""}\n{${members}}` : `{${members}}\n`;
  }
  if (document) yield CLOSE_JSON;
}

/** Two passes over the values, so that the text is never held whole. */
function* alignedLines({ columns, length }: Table): Generator<string> {
  const cells = columns.map(plainCells);
  const titles = columns.map(({ name }) => printable(name));
  const pads = columns.map(({ type }, column) => {
    let width = widthOf(titles[column]);
    for (let row = 0; row < length; row++) width = Math.max(width, widthOf(cells[column](row)));
    width = Math.min(width, MAX_PADDED_WIDTH);
    const isNumeric = NUMERIC.includes(type);
    return (cell: string) => padded(cell, width, isNumeric);
  });
  const line = (cellAt: (column: number) => string): string =>
    `${pads
      .map((pad, column) => pad(cellAt(column)))
      .join("  ")
      .trimEnd()}\n`;
  yield line((column) => titles[column]);
  for (let row = 0; row < length; row++) yield line((column) => cells[column](row));
}
