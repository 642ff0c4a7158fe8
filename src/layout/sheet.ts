// A record in a sheet: a column for each single value, and one of JSON for each list.

import { fromHex } from "../base/bytes.js";
import { atField, PathpackError } from "../base/errors.js";
import { parseJson } from "../text/json.js";
import type { FloatReader } from "../text/read/floats.js";
import { columnKey } from "../text/read/sink.js";
import { leafToText, nodeFromJson, nodeToJson, scalarFromJson } from "./json.js";
import { buildRecord, fieldsOf, type Node, type ScalarNode, type Scope } from "./shape.js";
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
export function sheetColumnsOf(record: Node, taken: readonly string[]): SheetColumn[] {
  const nodes = new Map<string, Node[]>();
  const visit = (node: Node, path: string): void => {
    if (node.kind === "block") visit(node.inner, path);
    else if (node.kind === "bits") for (const part of node.parts) visit(part.node, below(path, part.name));
    else if (node.kind !== "struct") nodes.set(path, [...(nodes.get(path) ?? []), node]);
    else {
      for (const { name, test, substitutes, node: inner } of node.members) {
        if (test !== false || substitutes.some(({ readsAs }) => readsAs !== "computed"))
          visit(inner, below(path, name));
      }
    }
  };
  visit(record, "");

  const keys = new Set(taken.map(columnKey));
  return [...nodes].map(([path, [first, ...others]]) => {
    let title = path;
    while (keys.has(columnKey(title))) title = `value.${title}`;
    keys.add(columnKey(title));
    const isAlike = (other: Node): boolean =>
      first.kind === "scalar" && other.kind === "scalar" && other.type === first.type && other.names === first.names;
    const node = first.kind === "scalar" && others.every(isAlike) ? first : undefined;
    return { path, steps: path.split("."), title, node };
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
      recordToCells(inner, field, below(path, name), { record, outer: scope }, cells);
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
    atField([name], () => recordFromCells(inner, source, below(path, name), scope));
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
      const wasEmptied = record[name] !== undefined && source.cellAt(below(path, name)) === "";
      if (wasEmptied || source.hasTextAt(below(path, name))) record[name] = field(name, inner, { record, outer });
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

function below(path: string, name: string): string {
  return path ? `${path}.${name}` : name;
}
