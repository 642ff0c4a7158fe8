import { type FieldName, formatPath } from "../base/errors.js";
import { Context, type ContextOptions } from "../serialization/context.js";
import type { EntityRef } from "../serialization/entity.js";
import type { ComponentLayout } from "./definition.js";
import { shapeOf } from "./resolve.js";
import { type BytesNode, fieldsOf, type Node, type ScalarNode, type Scope } from "./shape.js";
import { asRead } from "./to-binary.js";
import type { RecordValue, Value } from "./value.js";

export interface LeafValue {
  readonly steps: readonly FieldName[];
  readonly node: ScalarNode | BytesNode;
  readonly value: Value;
}

/** Every single value, in the order of the bytes. */
export function leafValuesOf(
  node: Node,
  value: Value,
  steps: readonly FieldName[] = [],
  scope?: Scope,
  leaves: LeafValue[] = [],
): LeafValue[] {
  const record = value as RecordValue;
  if (node.kind === "struct") {
    for (const [name, inner, field] of fieldsOf(node, record, scope))
      leafValuesOf(inner, field, [...steps, name], { record, outer: scope }, leaves);
  } else if (node.kind === "bits") {
    for (const { name, node: part } of node.parts)
      leafValuesOf(part, record[name] as Value, [...steps, name], scope, leaves);
  } else if (node.kind === "list") {
    for (const [index, item] of (value as Value[]).entries())
      leafValuesOf(node.item, item, [...steps, index], scope, leaves);
  } else if (node.kind === "block") leafValuesOf(node.inner, value, steps, scope, leaves);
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
  return leafValuesOf(node, asRead(node, record, context))
    .filter((leaf) => leaf.node.kind === "scalar" && leaf.node.type === "entity")
    .map(({ steps, value }) => ({ path: formatPath(steps), steps, entity: value as EntityRef }));
}
