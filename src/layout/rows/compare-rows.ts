// What differs between rows, field by field.

import { equalBytes } from "../../base/bytes.js";
import { plural } from "../../base/wording.js";
import { describeChange, diffNodes } from "../values/diff.js";
import type { RowNode } from "../wire/rows.js";
import type { Row, RowSet } from "./row-set.js";

export interface RowChange {
  readonly message: string;
  readonly element?: number;
  /** The field's path, with its values as text. */
  readonly field?: string;
  readonly before?: string;
  readonly after?: string;
}

export type RowDifference = RowChange & {
  readonly entity?: number;
  readonly record?: number;
  readonly buffer?: number;
};

export function* compareRow(
  nodeA: RowNode,
  a: Omit<Row, "bytes">,
  nodeB: RowNode,
  b: Omit<Row, "bytes">,
): Generator<RowChange> {
  if (a.enabled !== b.enabled) {
    yield {
      message: b.enabled ? "enabled" : "disabled",
      field: "enabled",
      before: `${a.enabled}`,
      after: `${b.enabled}`,
    };
    return;
  }
  const [recordA, recordB] = [nodeA, nodeB].map((node) => (node.kind === "list" ? node.item : node));
  if (a.values.length !== b.values.length)
    yield { message: `${a.values.length} -> ${plural(b.values.length, nodeB.kind === "list" ? "element" : "record")}` };
  for (let index = 0; index < Math.min(a.values.length, b.values.length); index++) {
    const element = nodeA.kind === "list" || nodeB.kind === "list" ? index : undefined;
    for (const change of diffNodes(recordA, a.values[index], recordB, b.values[index])) {
      const { path: field, before, after } = change;
      yield {
        message: `${element === undefined ? "" : `element ${element}: `}${describeChange(change)}`,
        element,
        field,
        before,
        after,
      };
    }
  }
}

/** Two saves are compared by entity, and anything else by position. */
export function* compareRows(a: RowSet, b: RowSet): Generator<RowDifference> {
  const byEntity = a.labels !== undefined && b.labels !== undefined;
  const [left, right] = [a, b].map((rows) => numbered(rows, byEntity));
  const name = byEntity ? "entity" : a.node.kind === "list" ? "buffer" : "record";
  const placed = (number: number, change: RowChange): RowDifference => ({
    [name]: number,
    ...change,
    message: `${name} ${number}: ${change.message}`,
  });
  for (let x = left.next().value, y = right.next().value; x || y; ) {
    const number = Math.min(x?.number ?? Infinity, y?.number ?? Infinity);
    const [before, after] = [x, y].map((side) => (side?.number === number ? side.row : undefined));
    if (!before || !after) yield placed(number, { message: `only in the ${before ? "first" : "second"}` });
    else if (a.node !== b.node || before.enabled !== after.enabled || !equalBytes(before.bytes, after.bytes)) {
      for (const change of compareRow(a.node, before, b.node, after)) yield placed(number, change);
    }
    if (before) x = left.next().value;
    if (after) y = right.next().value;
  }
}

function* numbered(rows: RowSet, byEntity: boolean): Generator<{ number: number; row: Row }, undefined> {
  let position = 0;
  // Raw data has no place for a disabled row.
  for (const row of rows)
    if (byEntity || row.enabled) yield { number: byEntity ? (row.entity as number) : position++, row };
}
