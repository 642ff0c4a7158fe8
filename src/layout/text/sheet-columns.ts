// The columns that a record takes in a sheet: one for each single value, and one of JSON for each list.

import { columnKey } from "../../text/read/sink.js";
import type { ColumnType } from "../../text/write/table.js";
import type { ScalarType } from "../definition.js";
import type { Node, ScalarNode } from "../shape/shape.js";
import type { Value } from "../values/value.js";

export interface SheetColumn {
  /** The field's path, such as `bezier.a.x`. */
  readonly path: string;
  readonly steps: readonly string[];
  /** The path, unless a sheet could not tell that from another title. */
  readonly title: string;
  readonly type: ColumnType;
  /** Undefined for a list, for bytes, and where the type depends on the record. Those cells are text. */
  readonly node?: ScalarNode;
  /** What the table holds for a value of `node`. */
  present(value: Value): unknown;
}

const TABLE_TYPES: Partial<Record<ScalarType, ColumnType>> = {
  u8: "i32",
  i8: "i32",
  u16: "i32",
  i16: "i32",
  char: "text",
  string: "text",
};

/** `taken` has the titles of the sheet's other columns. */
export function sheetColumnsOf(record: Node, taken: readonly string[]): SheetColumn[] {
  const nodes = new Map<string, Node[]>();
  const visit = (node: Node, path: string): void => {
    const below = (name: string): string => (path ? `${path}.${name}` : name);
    if (node.kind === "block") visit(node.inner, path);
    else if (node.kind === "bits") for (const part of node.parts) visit(part.node, below(part.name));
    else if (node.kind !== "struct") nodes.set(path, [...(nodes.get(path) ?? []), node]);
    else {
      for (const { name, test, substitutes, node: inner } of node.members) {
        if (test !== false || substitutes.some(({ readsAs }) => readsAs !== "computed")) visit(inner, below(name));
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
    return { path, steps: path.split("."), title, node, ...presentationOf(node) };
  });
}

function presentationOf(node: ScalarNode | undefined): Pick<SheetColumn, "type" | "present"> {
  const names = node?.names;
  if (names?.isFlags) return { type: "names", present: (value) => names.flagsOf(value as number) };
  if (names) return { type: "text", present: (value) => names.nameOf(value as number) ?? `${value}` };
  return { type: node ? (TABLE_TYPES[node.type] ?? (node.type as ColumnType)) : "text", present: (value) => value };
}
