// A value as JSON text that reads back to the same bits.

import { formatFloatBits } from "../../base/float.js";
import { printable, toHex } from "../../base/wording.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import { fieldsOf, type Scope } from "../shape/scope.js";
import type { BytesNode, Node, ScalarNode } from "../shape/shape.js";
import { bitsOfFloat } from "../values/floats.js";
import { entityNumberOf, type RecordValue, type Value } from "../values/value.js";

export function nodeToJson(node: Node, value: Value, scope?: Scope): string {
  const record = value as RecordValue;
  switch (node.kind) {
    case "struct": {
      const inner = { record, outer: scope };
      return `{${fieldsOf(node, record, scope).map(([name, type, field]) => `"${name}":${nodeToJson(type, field, inner)}`)}}`;
    }
    case "bits":
      return `{${node.parts.map(({ name }) => `"${name}":${record[name]}`)}}`;
    case "list":
      return `[${(value as Value[]).map((item) => nodeToJson(node.item, item, scope))}]`;
    case "block":
      return nodeToJson(node.inner, value, scope);
    case "bytes":
      return `"${toHex(value as Uint8Array)}"`;
    case "scalar":
      return scalarToJson(node, value);
  }
}

function scalarToJson(node: ScalarNode, value: Value): string {
  const { type, names } = node;
  if (names?.isFlags) return JSON.stringify(names.flagsOf(value as number));
  if (type === "string" || type === "char") return printable(JSON.stringify(value));
  const text = leafToText(node, value);
  if (type === "entity") return text || "null";
  const isBare = typeof value === "boolean" || (Number.isFinite(value) && !names?.nameOf(value as number));
  return isBare ? text : `"${text}"`;
}

/** As in a cell: flags are joined by `|`, and no entity is nothing. */
export function leafToText(node: ScalarNode | BytesNode, value: Value): string {
  if (node.kind === "bytes") return toHex(value as Uint8Array);
  const { type, names } = node;
  if (names)
    return names.isFlags ? names.flagsOf(value as number).join("|") : (names.nameOf(value as number) ?? `${value}`);
  if (type === "f32" && typeof value === "number") return formatFloatBits(bitsOfFloat(value));
  if (type !== "entity") return Object.is(value, -0) && type === "f64" ? "-0" : `${value}`;
  const entity = entityNumberOf(value as EntityRef);
  return entity === NO_ENTITY ? "" : `${entity}`;
}

/** For people to read, on one line that is safe for a terminal. */
export function describeLeaf(node: ScalarNode | BytesNode, value: Value): string {
  const isText = node.kind === "scalar" && (node.type === "string" || node.type === "char");
  return isText ? printable(JSON.stringify(value)) : leafToText(node, value) || "none";
}
