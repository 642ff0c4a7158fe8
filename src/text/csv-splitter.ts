// Finds a table's header and separator in text as spreadsheets and shells save it, and gives its rows.

import { parse } from "#csv-parse";
import { messageOf, PathpackError } from "../base/errors.js";
import { plural, quote } from "../base/wording.js";
import { countLines } from "./text-stream.js";

const SEPARATORS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 100;
const MAX_RECORD_LENGTH = 2 ** 22;

/** A cell by its column's lower-case name. Undefined if the table has no such column. */
export type CsvRow = (column: string) => string | undefined;

export class CsvSplitter {
  separator = ",";
  private header: string[] | undefined;
  private columns = new Map<string, number>();
  private held = "";
  /** Of the first line in `held`. */
  private line = 1;
  private closest: { line: number; missing: string[] };

  constructor(
    private readonly required: readonly string[],
    private readonly onRow: (row: CsvRow, line: number) => void,
  ) {
    this.closest = { line: 1, missing: [...required] };
  }

  push(text: string): void {
    this.held += text;
    while (!this.header && this.held.includes("\n")) this.tryHeader(this.take(this.held.indexOf("\n") + 1));
    if (this.header) this.readRecords(wholeRecordsLength(this.held));
    if (this.held.length > MAX_RECORD_LENGTH) {
      if (this.header) this.readRecords(this.held.lastIndexOf("\n") + 1);
      throw new PathpackError("limit", "this line is too long for a table", { line: this.line });
    }
  }

  end(): void {
    const unterminated = this.held.slice(this.held.lastIndexOf("\n") + 1);
    if (!this.header) this.tryHeader(this.take(this.held.length));
    if (!this.header) throw this.noHeader();
    this.readRecords(this.held.length, unterminated !== "");
  }

  private take(length: number): string {
    const text = this.held.slice(0, length);
    this.held = this.held.slice(length);
    this.line += countLines(text);
    return text;
  }

  private tryHeader(text: string): void {
    const line = this.line - countLines(text);
    for (const separator of SEPARATORS) {
      const names = text.split(separator).map(columnName);
      const missing = this.required.filter((name) => !names.includes(name));
      if (missing.length < this.closest.missing.length) this.closest = { line, missing };
      if (missing.length > 0) continue;
      this.separator = separator;
      this.header = this.split(text, line)[0].cells.map(columnName);
      this.columns = new Map(this.header.map((name, index) => [name, index]));
      const repeated = this.header.find((name, index) => name !== "" && this.columns.get(name) !== index);
      if (repeated) throw new PathpackError("ambiguous", `two columns are named ${quote(repeated)}`, { line });
      return;
    }
    if (this.line > MAX_TITLE_LINES) throw this.noHeader();
  }

  private readRecords(length: number, unterminated = false): void {
    const { header = [], columns, line: firstLine } = this;
    const records = this.split(this.take(length), firstLine);
    for (const record of records) {
      const { cells, line } = record;
      if (cells.every((cell) => cell.trim() === "")) continue;
      if (cells.every((cell, index) => cell.length < 32 && columnName(cell) === header[index])) continue;
      // Spreadsheets drop empty cells from the end of a row, but a short last line with no ending was cut off.
      if (cells.length > header.length || (cells.length < header.length && unterminated && record === records.at(-1))) {
        throw new PathpackError("syntax", "the row does not match the header", {
          line,
          expected: plural(header.length, "cell"),
          found: String(cells.length),
          hint:
            cells.length < header.length
              ? "is the file cut short?"
              : `a cell that holds "${this.separator}" needs quotes`,
        });
      }
      this.onRow((column) => {
        const index = columns.get(column);
        return index === undefined ? undefined : (cells[index] ?? "").trim();
      }, line);
    }
  }

  private split(text: string, firstLine: number): { cells: string[]; line: number }[] {
    if (!text.includes('"')) {
      const lines = (text.endsWith("\n") ? text.slice(0, -1) : text).split("\n");
      return lines.map((line, index) => ({ cells: line.split(this.separator), line: firstLine + index }));
    }
    const records: { cells: string[]; line: number }[] = [];
    try {
      parse(text, {
        delimiter: this.separator,
        record_delimiter: "\n",
        relax_column_count: true,
        trim: this.separator !== "\t",
        on_record: (cells: string[], { lines }) => {
          records.push({ cells, line: firstLine + lines - 1 });
          return null;
        },
      });
    } catch (error) {
      const line = (records.at(-1)?.line ?? firstLine - 1) + 1;
      throw new PathpackError("syntax", `this is not valid CSV: ${messageOf(error).split(":")[0].toLowerCase()}`, {
        line,
      });
    }
    return records;
  }

  private noHeader(): PathpackError {
    const { line, missing } = this.closest;
    const reason =
      missing.length < this.required.length ? `the header lacks ${missing.join(", ")}` : "no header was found";
    return new PathpackError("syntax", reason, { line, expected: `JSON, or a table with ${this.required.join(", ")}` });
  }
}

/** Up to the last line break that is not inside a quoted cell, as one after an odd number of quotes is. */
function wholeRecordsLength(text: string): number {
  const parts = text.split('"');
  let start = text.length + 1;
  for (let index = parts.length - 1; index >= 0; index--) {
    start -= parts[index].length + 1;
    const lineBreak = index % 2 === 0 ? parts[index].lastIndexOf("\n") : -1;
    if (lineBreak >= 0) return start + lineBreak + 1;
  }
  return 0;
}

function columnName(cell: string): string {
  return cell.toLowerCase().replace(/[\s"_\ufeff]/g, "");
}
