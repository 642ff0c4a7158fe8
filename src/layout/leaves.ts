import type { FieldName } from "../base/errors.js";
import { type BytesNode, fieldsOf, type Node, type ScalarNode, type Scope } from "./shape.js";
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
  if (node.kind === "struct" || node.kind === "bits") {
    for (const [name, inner, field] of fieldsOf(node, record, scope))
      leafValuesOf(inner, field, [...steps, name], { record, outer: scope }, leaves);
  } else if (node.kind === "list") {
    for (const [index, item] of (value as Value[]).entries())
      leafValuesOf(node.item, item, [...steps, index], scope, leaves);
  } else if (node.kind === "block") leafValuesOf(node.inner, value, steps, scope, leaves);
  else leaves.push({ steps, node, value });
  return leaves;
}
