// Rows from CSV or TSV, as people and programs save them.

import { CsvError, parse } from "#csv-parse";
import { PathpackError, withDetails } from "../../base/errors.js";
import { formatCount, plural, quote } from "../../base/wording.js";
import { SPREADSHEET_ROWS } from "../sheet.js";
import { NumberLines } from "./number-lines.js";
import { type CsvRow, columnKey, type RowSink } from "./sink.js";

const MAX_ROW_LENGTH = 2 ** 22;

export class SheetReader {
  private header: SheetHeader | undefined;
  private readonly search: HeaderSearch;
  private shortCut: NumberLines | undefined;
  /** The text of a row that has not ended yet. */
  private held = "";
  /** The line breaks inside cells, which a spreadsheet does not count as rows. */
  private innerLines = 0;
  private cells: readonly string[] = [];

  constructor(
    private readonly sink: RowSink,
    /** Of the next row. */
    private line: number,
  ) {
    this.search = new HeaderSearch(sink.requiredColumns, sink.advisedColumns);
  }

  /** Semicolons come with decimal commas. Tabs come with either mark. */
  get usualDecimalMark(): "." | "," | undefined {
    return ({ ",": ".", ";": "," } as const)[this.header?.separator ?? ","];
  }

  push(piece: string): void {
    const end = piece.lastIndexOf("\n") + 1;
    this.held = end === 0 ? this.held + piece : this.readLines(this.held + piece.slice(0, end)) + piece.slice(end);
    if (this.held.length <= MAX_ROW_LENGTH) return;
    if (this.held.includes("\n")) throw this.openQuote();
    throw new PathpackError("limit", "this line is too long for a table", { line: this.line });
  }

  end(): void {
    const isOpen = this.held !== "" && this.readLines(`${this.held}\n`, !this.held.endsWith("\n")) !== "";
    if (isOpen) throw this.openQuote();
    if (!this.header) throw this.search.failure();
    const rows = this.line - 1 - this.innerLines;
    if (!SPREADSHEET_ROWS.includes(rows)) return;
    throw new PathpackError("truncated", `this sheet ends at row ${formatCount(rows)}, where spreadsheets cut files`, {
      line: this.line - 1,
      hint: "export fewer rows at a time; if nothing is missing, add an empty line at the end",
    });
  }

  /** Takes whole lines, and gives back those of a row whose quoted cell goes on. */
  private readLines(text: string, lacksEnding = false): string {
    let start = 0;
    while (!this.header && start < text.length) {
      const end = text.indexOf("\n", start);
      this.header = this.search.try(text.slice(start, end), this.line++);
      if (this.header) this.addHeader(this.header);
      start = end + 1;
    }
    if (!this.header) return "";
    this.shortCut?.load(text);
    for (let quoteAt = -1; start < text.length; ) {
      if (this.shortCut) {
        start = this.shortCut.read(start, this.line);
        this.line += this.shortCut.count;
        if (start === text.length) break;
      }
      const end = text.indexOf("\n", start);
      if (quoteAt < start) quoteAt = text.indexOf('"', start) >>> 0;
      if (quoteAt < end) return this.readQuoted(text.slice(start), this.header, lacksEnding);
      // csv-parse takes longer for such plain lines than all the rest of the work, many times over.
      this.addRow(cutAt(this.header.separator, text, start, end), this.header, lacksEnding);
      start = end + 1;
    }
    return "";
  }

  private addHeader({ titles, keys, separator, line }: SheetHeader): void {
    this.sink.addHeader?.(titles, line);
    const rows = this.sink.numberRows?.(titles);
    const byKey = new Map(Array.from(rows?.columns ?? [], ([title, column]) => [columnKey(title), column]));
    const used = keys.filter((key) => byKey.has(key));
    if (!rows || new Set(used).size < used.length) return;
    const columns = keys.map((key) => byKey.get(key));
    this.shortCut = new NumberLines(rows, columns, separator, this.sink.floats);
  }

  private readQuoted(text: string, header: SheetHeader, lacksEnding: boolean): string {
    const rows: string[][] = [];
    let failure: CsvError | undefined;
    try {
      parse(text, { ...csvOptions(header.separator), on_record: (cells: string[]) => void rows.push(cells) });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      failure = error;
    }
    const firstLine = this.line;
    for (const cells of rows) {
      const inner = cells.filter((cell) => cell.includes("\n")).join("");
      // Two stray quotes would make one cell of all the rows between them.
      if (inner && inner.split(header.separator).length >= Math.max(2, header.keys.length)) throw this.openQuote();
      this.addRow(cells, header, lacksEnding);
      this.line += inner.split("\n").length - 1;
      this.innerLines += inner.split("\n").length - 1;
    }
    if (!failure) return "";
    if (failure.code === "CSV_QUOTE_NOT_CLOSED") {
      const lines = text.split("\n");
      return lines.slice(this.line - firstLine).join("\n");
    }
    const reason = failure.message.split(":")[0].toLowerCase();
    throw new PathpackError("syntax", `this is not valid CSV: ${reason}`, { line: this.line });
  }

  private addRow(cells: readonly string[], header: SheetHeader, lacksEnding: boolean): void {
    const line = this.line++;
    if (cells.every((cell) => cell.trim() === "") || header.isRepeatedBy(cells)) return;
    const width = header.keys.length;
    // Spreadsheets drop empty cells from the end of a row, but a short last line with no ending was cut off.
    const isCut = lacksEnding && cells.length < width;
    if (isCut || cells.length > width) {
      throw new PathpackError("syntax", "the row does not match the header", {
        line,
        expected: plural(width, "cell"),
        found: String(cells.length),
        hint: isCut ? "is the file cut short?" : `a cell that holds "${header.separator}" needs quotes`,
      });
    }
    this.cells = cells;
    this.sink.floats.line = line;
    try {
      this.sink.addCsv(this.row, line);
    } catch (error) {
      throw withDetails(error, { line });
    }
  }

  private readonly row: CsvRow = (column, naIsName) => {
    const position = this.header?.positionOf(column) ?? -1;
    if (position < 0) return undefined;
    const cell = (this.cells[position] ?? "").trim();
    // R writes NA for an empty cell. As text, that word has a guard.
    return cell === "NA" && !naIsName ? "" : cell;
  };

  private openQuote(): PathpackError {
    const details = { line: this.line, hint: 'a cell that starts with " must end with one' };
    return new PathpackError("syntax", "this is not valid CSV: quote not closed", details);
  }
}

/** `text.slice(start, end).split(separator)`, in half the time. */
function cutAt(separator: string, text: string, start: number, end: number): string[] {
  const code = separator.charCodeAt(0);
  const cells: string[] = [];
  let from = start;
  for (let at = start; at < end; at++) {
    if (text.charCodeAt(at) !== code) continue;
    cells.push(text.slice(from, at));
    from = at + 1;
  }
  cells.push(text.slice(from, end));
  return cells;
}

const SEPARATORS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 100;

/** How csv-parse must read a sheet. A quote inside a cell, as in `5" kerb`, is an ordinary character. */
export function csvOptions(separator: string): object {
  const relaxed = { relax_column_count: true, relax_quotes: true };
  return { ...relaxed, delimiter: separator, record_delimiter: "\n", trim: separator !== "\t" };
}

export class SheetHeader {
  readonly keys: readonly string[];
  private readonly positions = new Map<string, number>();

  constructor(
    readonly titles: readonly string[],
    readonly separator: string,
    readonly line: number,
  ) {
    this.keys = titles.map(columnKey);
  }

  /** -1 if there is no such column. Two columns of one name are a fault only if the name is asked for. */
  positionOf(title: string): number {
    let position = this.positions.get(title);
    if (position !== undefined) return position;
    const key = columnKey(title);
    position = this.keys.indexOf(key);
    if (position !== this.keys.lastIndexOf(key)) {
      throw new PathpackError("ambiguous", `two columns are named ${quote(title)}`, { line: this.line });
    }
    this.positions.set(title, position);
    return position;
  }

  /** Whether a row is the header again, as where files were joined. */
  isRepeatedBy(cells: readonly string[]): boolean {
    // A cell that starts with a digit settles it cheaply for nearly every row.
    for (const cell of cells) if (cell.charCodeAt(0) <= 0x39 && cell.charCodeAt(0) >= 0x30) return false;
    return cells.every((cell, position) => columnKey(cell) === this.keys[position]);
  }
}

/** Looks for the header, and with it the separator, below any title lines. */
export class HeaderSearch {
  private closest: { line: number; missing: readonly string[] };
  private tried = 0;

  constructor(
    private readonly required: readonly string[],
    private readonly advised = required,
  ) {
    this.closest = { line: 1, missing: required };
  }

  try(text: string, line: number): SheetHeader | undefined {
    for (const separator of SEPARATORS) {
      const keys = new Set(text.split(separator).map(columnKey));
      const missing = this.required.filter((title) => !keys.has(columnKey(title)));
      if (missing.length < this.closest.missing.length) this.closest = { line, missing };
      if (missing.length > 0) continue;
      const [titles = text.split(separator)] = parse(text, { ...csvOptions(separator), skip_records_with_error: true });
      const header = new SheetHeader(
        titles.map((title) => title.trim()),
        separator,
        line,
      );
      for (const title of this.required) header.positionOf(title);
      return header;
    }
    if (++this.tried >= MAX_TITLE_LINES) throw this.failure();
    return undefined;
  }

  failure(): PathpackError {
    const { line, missing } = this.closest;
    const isClose = missing.length < this.required.length;
    return new PathpackError("syntax", isClose ? `the header lacks ${missing.join(", ")}` : "no header was found", {
      line,
      expected: `JSON, or a table with ${this.advised.join(", ")}`,
    });
  }
}
