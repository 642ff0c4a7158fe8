// One column's values as text, in each form.

import { floatToBits, formatFloatBits } from "../../base/float.js";
import { printable } from "../../base/wording.js";
import { GROUPED, guardText } from "../sheet.js";
import { type Column, valuesOf } from "./table.js";

export type Separator = "," | "\t";
type CellText = (row: number) => string;

/** A spreadsheet rounds a number with more digits. */
const SPREADSHEET_DIGITS = 15;

/** For people to read, and safe for a terminal. A gap is empty. */
export function plainCells(column: Column): CellText {
  const text = cellsOf(column);
  return column.type === "text" ? (row) => printable(text(row) ?? "") : (row) => text(row) ?? "";
}

export function jsonCells(column: Column): CellText {
  const { type } = column;
  if (type === "text" || type === "name" || type === "names" || type === "json") {
    const value = valuesOf(column);
    return (row) => jsonText(value(row));
  }
  const text = cellsOf(column);
  const isLong = type === "i64" || type === "u64";
  return (row) => {
    const cell = text(row);
    return cell === null ? "null" : isLong || /^-?[IN]/.test(cell) ? `"${cell}"` : cell;
  };
}

export function sheetCells(column: Column, separator: Separator): CellText {
  const text = cellsOf(column);
  const written = (change: (cell: string) => string): CellText => {
    return (row) => change(text(row) ?? "");
  };
  switch (column.type) {
    case "text":
    case "json":
      return written(textCell);
    case "name":
    case "names":
      return written((cell) => (/[",;\t\n]/.test(cell) ? quoted(cell) : cell));
    case "i64":
    case "u64":
      return written((cell) => (cell.replace("-", "").length > SPREADSHEET_DIGITS ? `'${cell}` : cell));
    case "f32":
    case "f64":
      return written((cell) => decimalCell(cell, separator));
    default:
      return (row) => text(row) ?? "";
  }
}

/** Text from a file. It is quoted for any separator, since a spreadsheet may split at another and find a formula. */
export function textCell(text: string): string {
  const guarded = guardText(text);
  return /[",;| ]/.test(guarded) ? quoted(guarded) : guarded;
}

/** Between tabs, `648.125` could be thousands. A zero at the end settles it. */
export function decimalCell(text: string, separator: Separator): string {
  return separator === "\t" && GROUPED.test(text) ? `${text}0` : text;
}

export function jsonText(value: unknown): string {
  return printable(JSON.stringify(value, (_, inner: unknown) => (typeof inner === "bigint" ? `${inner}` : inner)));
}

function quoted(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

/** Unescaped, with `null` for a gap. */
export function cellsOf(column: Column): (row: number) => string | null {
  const { type, values } = column;
  if (type === "f32" && values instanceof Float32Array) {
    const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
    return (row) => formatFloatBits(bits[row]);
  }
  const at = valuesOf(column);
  return (row) => {
    const value = at(row);
    if (value === null) return null;
    if (type === "json") return jsonText(value);
    if (type === "f32" && typeof value === "number") return formatFloatBits(floatToBits(value));
    if (type === "bool") return value ? "true" : "false";
    return Array.isArray(value) ? value.join("|") : Object.is(value, -0) && type === "f64" ? "-0" : String(value);
  };
}
