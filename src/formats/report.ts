import { formatCount } from "../base/wording.js";
import { alignColumns } from "../text/align-columns.js";

/** Indented `name  value` lines. Absent values are left out. */
export function figureLines(figures: Record<string, string | number | null | undefined>): string[] {
  const rows = Object.entries(figures).flatMap(([name, value]) =>
    value === null || value === undefined ? [] : [[name, cell(value)]],
  );
  return alignColumns(rows).map((line) => `  ${line}`);
}

/** An indented table under a blank line. Columns of numbers are right-aligned. */
export function tableLines(header: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const numeric = header.flatMap((_, column) => (typeof rows[0][column] === "number" ? [column] : []));
  return ["", ...alignColumns([header, ...rows.map((row) => row.map(cell))], numeric).map((line) => `  ${line}`)];
}

function cell(value: string | number): string {
  return Number.isInteger(value) ? formatCount(Number(value)) : String(value);
}
