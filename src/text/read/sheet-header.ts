import { parse } from "#csv-parse";
import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { columnKey } from "./sink.js";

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
