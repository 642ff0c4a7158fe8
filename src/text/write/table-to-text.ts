import { formatCount, printable } from "../../base/wording.js";
import { padded, widthOf } from "../align-columns.js";
import { SPREADSHEET_ROWS } from "../sheet.js";
import { jsonText, plainCells, textCell } from "./cell-text.js";
import { type LineForm, writeLines } from "./line-steps.js";
import type { ColumnType, Table, TableWriter, TextForm } from "./table.js";
import { decodedLinesOf, TextBytes } from "./text-bytes.js";

export interface TableTextOptions {
  /** JSON is an object with these keys, and then the rows. */
  heading?: object;
  /** The key of the rows in JSON. Default: `rows`. */
  listName?: string;
  /** Gets the warning for a sheet that a spreadsheet would cut off. */
  note?(text: string): void;
}

const LINE_FORMS: Record<Exclude<TextForm, "table">, LineForm> = {
  json: { before: ",\n", after: "" },
  ndjson: { before: "", after: "\n" },
  csv: { separator: ",", before: "", after: "\n" },
  tsv: { separator: "\t", before: "", after: "\n" },
};
const NUMERIC: readonly ColumnType[] = ["i32", "u32", "entity", "i64", "u64", "f32", "f64"];
/** One long name must not push every row's other cells out of sight. */
const MAX_PADDED_WIDTH = 80;

/** `writeTables` for the text forms, without waiting. */
export function* tablesToBytes(
  batches: Iterable<Table>,
  form: TextForm,
  options?: TableTextOptions,
  out?: TextBytes,
): Generator<Uint8Array> {
  const writer = new TextWriter(form, options, out);
  for (const batch of batches) yield* writer.add(batch);
  yield* writer.end();
}

/** One table, a line at a time. */
export function tableToText(table: Table, form: TextForm, options?: TableTextOptions): Generator<string> {
  return decodedLinesOf(tablesToBytes([table], form, options));
}

/** The `table` form lines up the columns of each batch on its own. */
export class TextWriter implements TableWriter {
  private rows = 0;
  private isStarted = false;

  constructor(
    private readonly form: TextForm,
    private readonly options: TableTextOptions = {},
    private readonly out = new TextBytes(),
  ) {}

  *add(batch: Table): Generator<Uint8Array> {
    const { form, options, out } = this;
    if (form === "table") return yield* this.strings(alignedLines(batch));
    const line = LINE_FORMS[form];
    if (!this.isStarted && form === "json") out.text(openJson(options.heading ?? {}, options.listName ?? "rows"));
    if (!this.isStarted && line.separator)
      out.text(`${batch.columns.map(({ name }) => textCell(name)).join(line.separator)}\n`);
    this.isStarted = true;
    // A document's first row has no comma in front.
    const first = form === "json" && this.rows === 0 ? Math.min(1, batch.length) : 0;
    yield* writeLines(batch, { ...line, before: "\n" }, out, 0, first);
    yield* writeLines(batch, line, out, first, batch.length);
    this.rows += batch.length;
  }

  *end(): Generator<Uint8Array> {
    const { form, out } = this;
    if (form === "json") out.text(CLOSE_JSON);
    if (form === "csv" || form === "tsv") out.text(sheetEnding(this.rows, this.options.note));
    yield out.take();
  }

  private *strings(lines: Iterable<string>): Generator<Uint8Array> {
    for (const line of lines) {
      this.out.text(line);
      if (this.out.isFull) yield this.out.take();
    }
  }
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
