// string-width would add 50 ms to the start of every command, so this uses the table of widths behind it.
import { eastAsianWidth } from "get-east-asian-width";

const BEYOND_LATIN = /[^\0-\u02ff]/;
const INVISIBLE = /[\p{Mn}\p{Cf}]/gu;

/** The cells that a text takes in a terminal. Chinese, Japanese and Korean characters and emoji take two. */
export function widthOf(text: string): number {
  if (!BEYOND_LATIN.test(text)) return text.length;
  return [...text.replace(INVISIBLE, "")].reduce((width, one) => width + eastAsianWidth(one.codePointAt(0) ?? 0), 0);
}

export function padded(text: string, width: number, isRightAligned: boolean): string {
  const spaces = " ".repeat(Math.max(0, width - widthOf(text)));
  return isRightAligned ? spaces + text : text + spaces;
}

/** Lines up rows of cells. A column is right-aligned if its position is in `numeric`. */
export function alignColumns(rows: readonly (readonly string[])[], numeric: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    });
  }
  const pad = (cell: string, column: number): string => padded(cell, widths[column], numeric.includes(column));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
