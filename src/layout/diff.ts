// What differs between records, and between rows, field by field.

import { equalBytes } from "../base/bytes.js";
import { type FieldName, formatPath } from "../base/errors.js";
import { plural } from "../base/wording.js";
import { Context, type ContextOptions } from "../serialization/context.js";
import type { EntityRef } from "../serialization/entity.js";
import type { ComponentLayout } from "./definition.js";
import { describeLeaf } from "./json.js";
import { shapeOf } from "./resolve.js";
import type { Row, RowSet } from "./rows/row-set.js";
import { leafValuesOf, type Node, type RowNode } from "./shape.js";
import { asRead } from "./to-binary.js";
import { sameValue, type Value } from "./value.js";

export interface FieldChange {
  /** Such as `stops[2].lane`. */
  readonly path: string;
  readonly steps: readonly FieldName[];
  /** As text, with names. Undefined on the side that lacks the field. */
  readonly before?: string;
  readonly after?: string;
}

/** The fields in which two records differ. Floats are compared by their bits. `options` of `b` default to those of `a`. */
export function diffValues(
  layout: ComponentLayout,
  a: object,
  b: object,
  options?: ContextOptions,
  optionsOfB = options,
): FieldChange[] {
  const [before, after] = [a, b].map((record, side): [Node, Value] => {
    const context = new Context(side === 0 ? options : optionsOfB);
    const node = shapeOf(layout, context);
    return [node, asRead(node, record, context)];
  });
  return diffNodes(...before, ...after);
}

export function diffNodes(nodeA: Node, a: Value, nodeB: Node, b: Value): FieldChange[] {
  if (sameValue(a, b)) return [];
  const unmatched = new Map(leafValuesOf(nodeB, b).map((leaf) => [formatPath(leaf.steps), leaf]));
  const changes: FieldChange[] = [];
  for (const leaf of leafValuesOf(nodeA, a)) {
    const path = formatPath(leaf.steps);
    const other = unmatched.get(path);
    unmatched.delete(path);
    if (other && sameValue(leaf.value, other.value)) continue;
    changes.push({
      path,
      steps: leaf.steps,
      before: describeLeaf(leaf.node, leaf.value),
      after: other && describeLeaf(other.node, other.value),
    });
  }
  for (const [path, { steps, node, value }] of unmatched)
    changes.push({ path, steps, after: describeLeaf(node, value) });
  return changes;
}

export function describeChange({ path, before = "(absent)", after = "(absent)" }: Omit<FieldChange, "steps">): string {
  return `${path} ${before} -> ${after}`;
}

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

export interface EntityReference {
  /** Such as `stops[2].lane`. */
  readonly path: string;
  readonly steps: readonly FieldName[];
  readonly entity: EntityRef;
}

/** Every field of a record that holds an entity, also where that is none. */
export function entitiesIn(layout: ComponentLayout, record: object, options?: ContextOptions): EntityReference[] {
  const context = new Context(options);
  const node = shapeOf(layout, context);
  return leafValuesOf(node, asRead(node, record, context))
    .filter((leaf) => leaf.node.kind === "scalar" && leaf.node.type === "entity")
    .map(({ steps, value }) => ({ path: formatPath(steps), steps, entity: value as EntityRef }));
}
