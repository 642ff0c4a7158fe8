import { type FieldName, formatPath } from "../../base/errors.js";
import { Context, type ContextOptions } from "../../serialization/context.js";
import type { EntityRef } from "../../serialization/entity.js";
import type { ComponentLayout } from "../definition.js";
import { fieldsOf, type Scope } from "../shape/scope.js";
import type { BytesNode, Node, ScalarNode } from "../shape/shape.js";
import { shapeOf } from "../shape/shape-of.js";
import { asRead } from "../wire/write.js";
import type { RecordValue, Value } from "./value.js";

export interface Leaf {
  readonly steps: readonly FieldName[];
  readonly node: ScalarNode | BytesNode;
  readonly value: Value;
}

/** Every single value, in the order of the bytes. */
export function leavesOf(
  node: Node,
  value: Value,
  steps: readonly FieldName[] = [],
  scope?: Scope,
  leaves: Leaf[] = [],
): Leaf[] {
  const record = value as RecordValue;
  if (node.kind === "struct") {
    for (const [name, inner, field] of fieldsOf(node, record, scope))
      leavesOf(inner, field, [...steps, name], { record, outer: scope }, leaves);
  } else if (node.kind === "bits") {
    for (const { name, node: part } of node.parts)
      leavesOf(part, record[name] as Value, [...steps, name], scope, leaves);
  } else if (node.kind === "list") {
    for (const [index, item] of (value as Value[]).entries())
      leavesOf(node.item, item, [...steps, index], scope, leaves);
  } else if (node.kind === "block") leavesOf(node.inner, value, steps, scope, leaves);
  else leaves.push({ steps, node, value });
  return leaves;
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
  return leavesOf(node, asRead(node, record, context))
    .filter((leaf) => leaf.node.kind === "scalar" && leaf.node.type === "entity")
    .map(({ steps, value }) => ({ path: formatPath(steps), steps, entity: value as EntityRef }));
}
