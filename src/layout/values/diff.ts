import { type FieldName, formatPath } from "../../base/errors.js";
import { Context, type ContextOptions } from "../../serialization/context.js";
import type { ComponentLayout } from "../definition.js";
import type { Node } from "../shape/shape.js";
import { shapeOf } from "../shape/shape-of.js";
import { describeLeaf } from "../text/to-json.js";
import { asRead } from "../wire/write.js";
import { leavesOf } from "./leaves.js";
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
  const unmatched = new Map(leavesOf(nodeB, b).map((leaf) => [formatPath(leaf.steps), leaf]));
  const changes: FieldChange[] = [];
  for (const leaf of leavesOf(nodeA, a)) {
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

export function describeChange({ path, before = "(absent)", after = "(absent)" }: FieldChange): string {
  return `${path} ${before} -> ${after}`;
}
