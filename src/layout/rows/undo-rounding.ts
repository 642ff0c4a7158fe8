import { formatPath } from "../../base/errors.js";
import { isResavedDouble, isResavedFloat } from "../../text/read/resaved.js";
import type { Node } from "../shape/shape.js";
import { bitsOfFloat } from "../values/floats.js";
import { type Leaf, leavesOf } from "../values/leaves.js";
import type { Float, Value } from "../values/value.js";

const PLAIN_DOUBLE_NAN = "NaN(0x7ff8000000000000)";

/** Gives a sheet's record back the stored floats that only came back rounded, and says whether there were any. */
export function undoRounding(node: Node, stored: Value, given: Value): boolean {
  const before = new Map(leavesOf(node, stored).map((leaf) => [formatPath(leaf.steps), leaf]));
  let isChanged = false;
  for (const leaf of leavesOf(node, given)) {
    const old = before.get(formatPath(leaf.steps));
    if (!old || leaf.steps.length === 0 || !isResaved(old, leaf)) continue;
    const holder = leaf.steps.slice(0, -1).reduce((outer, step) => Reflect.get(outer, step), given as object);
    isChanged = Reflect.set(holder, leaf.steps[leaf.steps.length - 1], old.value);
  }
  return isChanged;
}

function isResaved(old: Leaf, { node, value }: Leaf): boolean {
  if (Object.is(old.value, value) || node.kind !== "scalar" || old.node.kind !== "scalar") return false;
  if (node.type !== old.node.type) return false;
  if (node.type === "f32") return isResavedFloat(bitsOfFloat(old.value as Float), bitsOfFloat(value as Float));
  if (node.type !== "f64") return false;
  return typeof old.value === "number" ? isResavedDouble(old.value, Number(value)) : value === PLAIN_DOUBLE_NAN;
}
