// A caller gets every float as a number. A NaN's bits ride along on the record or list that holds it, under a symbol,
// which also survives `{ ...record }`. Writing looks them up there for as long as the field is still a NaN.

import type { FieldName } from "../base/errors.js";
import type { ComponentLayout } from "./definition.js";
import { leafValuesOf, type Node } from "./shape.js";
import { nansRead, type Value } from "./value.js";

const NAN_BITS = Symbol.for("pathpack.nanBits");
/** What writing a plain NaN gives anyway. */
const USUAL_NANS: Value[] = ["NaN(0x7fc00000)", "NaN(0x7ff8000000000000)"];

type Holder = Record<FieldName, unknown> & { [NAN_BITS]?: Record<FieldName, Value> };

const withNaNConstant = new WeakMap<ComponentLayout, boolean>();

/** Changes `value` in place. */
export function withPlainNaNs<V>(node: Node, value: Value): V {
  for (const { node: leaf, steps, value: float } of leafValuesOf(node, value)) {
    if (leaf.kind !== "scalar" || leaf.type[0] !== "f" || typeof float !== "string") continue;
    const key = steps[steps.length - 1];
    const holder = steps.slice(0, -1).reduce((outer, step) => outer[step] as Holder, value as Holder);
    holder[key] = Number.NaN;
    if (!USUAL_NANS.includes(float)) holder[NAN_BITS] = { ...holder[NAN_BITS], [key]: float };
  }
  return value as V;
}

/** The rows that `read` gives. They are searched only if a NaN was read, or an absent field may read as one. */
export function readWithPlainNaNs<V>(layout: ComponentLayout, node: Node, read: () => Value[]): V[] {
  const before = nansRead;
  const rows = read();
  if (!withNaNConstant.has(layout)) withNaNConstant.set(layout, /"[+-]?nan\b/i.test(JSON.stringify(layout)));
  return nansRead > before || withNaNConstant.get(layout) ? rows.map((row) => withPlainNaNs(node, row)) : (rows as V[]);
}

/** A field or an item that a caller gave, with the bits that it had when it was read. */
export function exactValueAt(holder: object, key: FieldName): unknown {
  const value = (holder as Holder)[key];
  return Number.isNaN(value) ? ((holder as Holder)[NAN_BITS]?.[key] ?? value) : value;
}
