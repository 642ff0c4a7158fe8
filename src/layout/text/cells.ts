// One record to and from the cells of a sheet, by the paths of its fields.

import { fromHex } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { FloatReader } from "../../text/read/floats.js";
import { buildRecord, fieldsOf, type Scope } from "../shape/scope.js";
import type { Node } from "../shape/shape.js";
import { atField } from "../values/at-field.js";
import type { RecordValue, Value } from "../values/value.js";
import { nodeFromJson, scalarFromJson } from "./from-json.js";
import { parseJson } from "./json.js";
import { leafToText, nodeToJson } from "./to-json.js";

export interface Cell {
  readonly value: Value;
  text(): string;
}

export function recordToCells(
  node: Node,
  value: Value,
  path = "",
  scope?: Scope,
  cells = new Map<string, Cell>(),
): Map<string, Cell> {
  const record = value as RecordValue;
  if (node.kind === "block") recordToCells(node.inner, value, path, scope, cells);
  else if (node.kind === "bits")
    for (const part of node.parts)
      recordToCells(part.node, record[part.name] as Value, below(path, part.name), scope, cells);
  else if (node.kind === "struct") {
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
  readonly floats: FloatReader;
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
  if (node.kind === "scalar") return scalarFromJson(node, cell, source.floats);
  return node.kind === "bytes" ? fromHex(cell) : nodeFromJson(node, parseJson(cell || "[]"), outer, source.floats);
}

function below(path: string, name: string): string {
  return path ? `${path}.${name}` : name;
}
