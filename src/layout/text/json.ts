// One record to and from JSON text.

import { checkArgument } from "../../base/arguments.js";
import { messageOf, PathpackError } from "../../base/errors.js";
import { Context, type ContextOptions } from "../../serialization/context.js";
import type { LayoutOf } from "../builder.js";
import { shapeOf } from "../shape/shape-of.js";
import type { RecordValue } from "../values/value.js";
import { asRead } from "../wire/write.js";
import { nodeFromJson } from "./from-json.js";
import { nodeToJson } from "./to-json.js";

/**
 * One record as JSON text that keeps every bit, with names for enums and flags.
 * @example valueToJson(Toll, toll) // {"version":2,"road":7,"price":1.5,"exempt":["Bus"]}
 */
export function valueToJson<V = RecordValue>(
  layout: LayoutOf<V>,
  value: NoInfer<Partial<V>>,
  options?: ContextOptions,
): string {
  const context = new Context(options);
  const node = shapeOf(layout, context);
  return nodeToJson(node, asRead(node, value, context));
}

/** The reverse of `valueToJson`, from its text or from what `JSON.parse` makes of that. */
export function valueFromJson<V = RecordValue>(
  layout: LayoutOf<V>,
  json: string | object,
  options?: ContextOptions,
): V {
  const node = shapeOf(layout, new Context(options));
  if (typeof json !== "string") checkArgument(json, "object", "json");
  return nodeFromJson(node, typeof json === "string" ? parseJson(json) : json) as V;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new PathpackError("syntax", "this is not JSON", { hint: messageOf(error) });
  }
}
