// `for`, `foreach`, `while` and `do`.

import { followLoop } from "../../run/loops.js";
import type { Location, Operand } from "../../run/operand.js";
import { isNever, NEVER, or } from "../../symbolic/guards.js";
import { computedFrom, type Symbolic } from "../../symbolic/values.js";
import { conditionOf } from "../expressions/operators.js";
import type { Frame } from "../frame.js";
import { childrenOf, identifierOf, type Node, required } from "../syntax.js";
import { counterOf, countOf } from "./counter.js";

export function executeLoop(node: Node, frame: Frame): void {
  for (const initializer of node.childrenForFieldName("initializer").filter((child) => child.isNamed)) {
    frame.execute(initializer);
  }
  const collection = node.type === "foreach_statement" ? frame.evaluate(required(node, "right")) : undefined;
  const counter = collection ? undefined : counterOf(node, frame);
  const condition = node.childForFieldName("condition");
  const pass = (): boolean => {
    if (collection) declareElement(node, collection, frame);
    if (condition) conditionOf(condition, frame);
    return executePass(node, frame);
  };

  const count = (stores: readonly Location[]): Symbolic | undefined => {
    if (collection) return frame.run.part(collection, "Length").value;
    const isCounted = counter && stores.filter(({ cell }) => cell === counter.cell).length === 1;
    return isCounted ? countOf(counter, frame) : undefined;
  };
  followLoop({ pass, count, isForEach: collection !== undefined }, frame.at(node));
}

function declareElement(loop: Node, collection: Operand, frame: Frame): void {
  const [left, element] = [required(loop, "left"), frame.run.part(collection, "[]")];
  const declare = (name: Node, { type, value }: Operand): unknown =>
    frame.declare(
      identifierOf(name),
      frame.typeOf(loop.childForFieldName("type")) ?? type,
      frame.run.verb === "Write" ? value : computedFrom(value),
    );
  const names = childrenOf(left);
  const keys = element.type?.name === "KeyValuePair" ? ["Key", "Value"] : names.map((_, at) => `Item${at + 1}`);
  if (left.type !== "tuple_pattern") declare(left, element);
  else for (const [at, name] of names.entries()) declare(name, frame.run.part(element, keys[at] ?? "[]"));
}

/** False if it can be left by `break`, `return` or `goto`. */
function executePass(node: Node, frame: Frame): boolean {
  const { run, breaks, continues } = frame;
  const [returns, jumps] = [frame.returns.length, new Map(frame.jumps)];
  [frame.breaks, frame.continues] = [NEVER, NEVER];
  frame.execute(required(node, "body"));
  run.live = or(run.live, frame.continues);
  for (const update of node.childrenForFieldName("update").filter((child) => child.isNamed)) frame.execute(update);
  const jumpsOut = [...frame.jumps].some(([label, when]) => jumps.get(label) !== when);
  const runsThrough = !jumpsOut && isNever(frame.breaks) && frame.returns.length === returns;
  run.live = or(run.live, frame.breaks);
  [frame.breaks, frame.continues] = [breaks, continues];
  return runsThrough;
}
