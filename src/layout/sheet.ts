// A record in a sheet: a column for each single value, and one of JSON for each list.

import { fromHex } from "../base/bytes.js";
import { atField, PathpackError } from "../base/errors.js";
import { parseJson } from "../text/json.js";
import type { FloatReader } from "../text/read/floats.js";
import { columnKey } from "../text/read/sink.js";
import { ColumnSlots } from "./columns/columns.js";
import { leafToText, nodeFromJson, nodeToJson, scalarFromJson } from "./json.js";
import { buildRecord, fieldsOf, type Node, pathBelow, type ScalarNode, type Scope, type StructNode } from "./shape.js";
import type { RecordValue, Value } from "./value.js";

export interface SheetColumn {
  /** The field's path, such as `bezier.a.x`. */
  readonly path: string;
  readonly steps: readonly string[];
  /** The path, unless a sheet could not tell that from another title. */
  readonly title: string;
  /** Undefined for a list, for bytes, and where the type depends on the record. Those cells are text. */
  readonly node?: ScalarNode;
}

/** `taken` has the titles of the sheet's other columns. */
export function sheetColumnsOf(record: StructNode, taken: readonly string[]): SheetColumn[] {
  const keys = new Set(taken.map(columnKey));
  return new ColumnSlots(record).all.flatMap(({ path, level, forms }) => {
    const [first, second] = forms.filter(({ kind }) => kind !== "struct" && kind !== "bits");
    if (level > 0 || !first) return [];
    let title = path;
    while (keys.has(columnKey(title))) title = `value.${title}`;
    keys.add(columnKey(title));
    return { path, steps: path.split("."), title, node: first.kind === "scalar" && !second ? first : undefined };
  });
}

export interface SheetCell {
  readonly value: Value;
  text(): string;
}

export function recordToCells(
  node: Node,
  value: Value,
  path = "",
  scope?: Scope,
  cells = new Map<string, SheetCell>(),
): Map<string, SheetCell> {
  const record = value as RecordValue;
  if (node.kind === "block") recordToCells(node.inner, value, path, scope, cells);
  else if (node.kind === "struct" || node.kind === "bits") {
    for (const [name, inner, field] of fieldsOf(node, record, scope))
      recordToCells(inner, field, pathBelow(path, name), { record, outer: scope }, cells);
  } else
    cells.set(path, {
      value,
      text: () => (node.kind === "list" ? nodeToJson(node, value, scope) : leafToText(node, value)),
    });
  return cells;
}

export interface CellSource {
  /** Undefined if there is no such column. */
  cellAt(path: string): string | undefined;
  /** Whether any cell at or below this path has text. */
  hasTextAt(path: string): boolean;
  floatsAt(path: string): FloatReader;
}

export function recordFromCells(node: Node, source: CellSource, path = "", outer?: Scope): Value {
  const field = (name: string, inner: Node, scope?: Scope): Value =>
    atField([name], () => recordFromCells(inner, source, pathBelow(path, name), scope));
  if (node.kind === "block") return recordFromCells(node.inner, source, path, outer);
  if (node.kind === "bits")
    return Object.fromEntries(node.parts.map((part) => [part.name, field(part.name, part.node)]));
  if (node.kind === "struct") {
    const unstored = new Map(node.declared);
    const record = buildRecord(node, outer, (member, scope) => {
      unstored.delete(member.name);
      return field(member.name, member.node, scope);
    });
    // A value that has no place in this record is kept, so that writing can refuse to lose it.
    for (const [name, inner] of unstored) {
      const wasEmptied = record[name] !== undefined && source.cellAt(pathBelow(path, name)) === "";
      if (wasEmptied || source.hasTextAt(pathBelow(path, name))) record[name] = field(name, inner, { record, outer });
    }
    return record;
  }
  const cell = source.cellAt(path);
  if (cell === undefined) throw new PathpackError("syntax", "the sheet has no column for this field");
  if (node.kind === "scalar") return scalarFromJson(node, cell, source.floatsAt(path));
  return node.kind === "bytes"
    ? fromHex(cell)
    : nodeFromJson(node, parseJson(cell || "[]"), outer, source.floatsAt(path));
}
