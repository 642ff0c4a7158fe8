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
  return ["text", "enum", "union"].includes(column.type)
    ? (row) => printable(text(row) ?? "")
    : (row) => text(row) ?? "";
}

export function jsonCells(column: Column): CellText {
  return byRow(column, jsonByPosition(column), "null");
}

function jsonByPosition(column: Column): CellText {
  const { type, parts = [] } = column;
  const cells = parts.map(jsonCells);
  switch (type) {
    case "struct": {
      const keys = parts.map(({ name }) => `${jsonText(name)}:`);
      return (at) => {
        let members = "";
        for (let part = 0; part < parts.length; part++)
          if (isPresent(parts[part], at)) members += (members && ",") + keys[part] + cells[part](at);
        return `{${members}}`;
      };
    }
    case "tuple":
      return (at) => `[${cells.map((cell) => cell(at))}]`;
    case "list": {
      const offsets = column.values as ArrayLike<number>;
      return (at) =>
        `[${Array.from({ length: offsets[at + 1] - offsets[at] }, (_, item) => cells[0](offsets[at] + item))}]`;
    }
    case "union":
      return (at) => cells[parts.findIndex((part) => isPresent(part, at))]?.(at) ?? "null";
    case "text":
    case "name":
    case "names":
    case "enum":
    case "json": {
      const value = valuesOf(column);
      return (at) => jsonText(value(at));
    }
  }
  const text = textByPosition(column);
  const isLong = type === "i64" || type === "u64";
  return (at) => {
    const cell = text(at);
    return cell === null ? "null" : isLong || /^-?[IN]/.test(cell) ? `"${cell}"` : cell;
  };
}

export function sheetCells(column: Column, separator: Separator): CellText {
  const text = cellsOf(column);
  const written = (change: (cell: string) => string): CellText => {
    return (row) => change(text(row) ?? "");
  };
  switch (column.type) {
    case "name":
    case "names":
      return written((cell) => (/[",;\t\n]/.test(cell) ? quoted(cell) : cell));
    case "i64":
    case "u64":
      return written((cell) => (cell.replace("-", "").length > SPREADSHEET_DIGITS ? `'${cell}` : cell));
    case "f32":
    case "f64":
      return written((cell) => decimalCell(cell, separator));
    case "i32":
    case "u32":
    case "entity":
    case "bool":
      return (row) => text(row) ?? "";
    default:
      return written(textCell);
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
  return byRow(column, textByPosition(column), null);
}

function textByPosition(column: Column): (position: number) => string | null {
  const { type, parts } = column;
  if (parts && type !== "union") return jsonByPosition(column);
  if (parts) {
    const cells = parts.map(cellsOf);
    return (at) => cells[parts.findIndex((part) => isPresent(part, at))]?.(at) ?? null;
  }
  const valueAt = valuesOf(column);
  return (at) => {
    const value = valueAt(at);
    if (value === null) return null;
    if (type === "json") return jsonText(value);
    if (type === "f32" && typeof value === "number") return formatFloatBits(floatToBits(value));
    if (type === "bool") return value ? "true" : "false";
    return Array.isArray(value) ? value.join("|") : Object.is(value, -0) && type === "f64" ? "-0" : String(value);
  };
}

function byRow<T>({ positions }: Column, at: (position: number) => T, absent: T): (row: number) => T {
  return positions ? (row) => (positions[row] < 0 ? absent : at(positions[row])) : at;
}

function isPresent({ positions }: Column, row: number): boolean {
  return !positions || positions[row] >= 0;
}
