// A loop that reads or writes becomes a list, so it must plainly run a certain number of times.

import { PathpackError } from "../../../base/errors.js";
import { childrenOf, identifierOf, type Node, required } from "../../source/syntax.js";
import { opaqueGuard } from "../../symbolic/compare.js";
import { variablesOf } from "../../symbolic/decision.js";
import { isNever, NEVER, or } from "../../symbolic/guards.js";
import { blurred, computedFrom, constantOf, type Symbolic } from "../../symbolic/values.js";
import { repeat } from "../calls/stream.js";
import { conditionOf } from "../expressions/operators.js";
import { type Frame, RUN_LIMITS } from "../frame.js";
import type { Cell, Location, Operand } from "../operand.js";
import { allSteps, type Step } from "../trace.js";
import { counterOf, countOf } from "./counter.js";

/** A short loop whose passes differ is followed pass by pass. */
const MAX_UNROLLED = 64n;

export function executeLoop(node: Node, frame: Frame): void {
  const { run } = frame;
  if (run.changes.length >= RUN_LIMITS.loops) {
    throw new PathpackError("limit", "loops are nested too deeply to follow", frame.placeOf(node));
  }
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

  const { live, open, throws } = run;
  const { usesStream, stores, restore } = tryOut(pass, frame);
  if (!usesStream) return;
  Object.assign(run, { live, throws });

  const isCounted = counter && stores.filter(({ cell }) => cell === counter.cell).length === 1;
  const count = collection ? frame.part(collection, "Length").value : isCounted && countOf(counter, frame);
  if (!count) throw frame.cannotFollow(node, "it is not plain how often this loop runs");
  const before = open[open.length - 1].length;
  forgettingChanges(frame, () =>
    repeat(count, node, frame, () => {
      if (!pass()) throw frame.cannotFollow(node, "this loop can end before its count is reached");
    }),
  );
  // An element that is refused does not decide what comes after the list.
  run.live = live;
  const steps = open[open.length - 1];
  const passes = constantOf(count);
  const isOpaque = (step: Step): boolean => variablesOf(step.guard).some(({ kind }) => kind === "opaque");
  if (
    collection ||
    typeof passes !== "bigint" ||
    passes > MAX_UNROLLED ||
    !allSteps(steps.slice(before)).some(isOpaque)
  )
    return;
  steps.length = before;
  restore();
  for (let done = 0n; done < passes; done++) pass();
}

function declareElement(loop: Node, collection: Operand, frame: Frame): void {
  const [left, element] = [required(loop, "left"), frame.part(collection, "[]")];
  const declare = (name: Node, { type, value }: Operand): unknown =>
    frame.declare(
      identifierOf(name),
      frame.typeOf(loop.childForFieldName("type")) ?? type,
      frame.run.verb === "Write" ? value : computedFrom(value),
    );
  const names = childrenOf(left);
  const keys = element.type?.name === "KeyValuePair" ? ["Key", "Value"] : names.map((_, at) => `Item${at + 1}`);
  if (left.type !== "tuple_pattern") declare(left, element);
  else for (const [at, name] of names.entries()) declare(name, frame.part(element, keys[at] ?? "[]"));
}

interface Trial {
  readonly usesStream: boolean;
  /** The assignments of one pass. */
  readonly stores: readonly Location[];
  restore(): void;
}

/**
 * Passes whose steps are dropped show what the loop changes. What one pass makes unknown can open a branch in the next,
 * as `if (i > 0)` does, so they go on until no further assignment is reached.
 */
function tryOut(pass: () => void, frame: Frame): Trial {
  const { run } = frame;
  const { live, open } = run;
  const steps: Step[] = [];
  const restores: (() => void)[] = [];
  let stores: Location[] = [];
  for (let reached = -1; stores.length > reached; ) {
    const first = run.stores.length;
    reached = stores.length;
    Object.assign(run, { live, open: [steps] });
    restores.unshift(forgettingChanges(frame, () => run.branch(opaqueGuard(), pass)));
    stores = run.stores.slice(first);
  }
  run.open = open;
  const restore = (): void => {
    for (const undo of restores) undo();
  };
  return { usesStream: steps.length > 0, stores, restore };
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

/** What `action` assigns is unknown afterwards. The result puts the earlier values back. */
function forgettingChanges({ run }: Frame, action: () => void): () => void {
  const changed = new Map<Cell, Symbolic | undefined>();
  run.changes.push(changed);
  try {
    action();
  } finally {
    run.changes.pop();
  }
  for (const [cell, before] of changed) cell.value &&= blurred(before ?? computedFrom(), cell.value);
  return () => {
    for (const [cell, before] of changed) cell.value = before;
  };
}
