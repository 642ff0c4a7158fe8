// A loop that reads or writes becomes a list, so it must plainly run a certain number of times.

import { childrenOf, identifierOf, type Node, required } from "../source/syntax.js";
import { operate } from "../symbolic/arithmetic.js";
import { opaqueGuard } from "../symbolic/compare.js";
import { leaf, variablesOf } from "../symbolic/decision.js";
import { isNever, NEVER, or } from "../symbolic/guards.js";
import { blurred, computedFrom, constant, constantOf, type Symbolic } from "../symbolic/values.js";
import type { Cell, Frame } from "./frame.js";
import { conditionOf } from "./operators.js";
import { repeat } from "./stream.js";
import { allSteps, type Step } from "./trace.js";
import { load } from "./variables.js";

/** A short loop whose passes differ is followed pass by pass. */
const MAX_UNROLLED = 64n;

/** `i < n` with `i++`, or `i > 0` with `i--`. */
interface Counter {
  readonly start: Symbolic;
  readonly bound: Node;
  readonly isRising: boolean;
  readonly isInclusive: boolean;
}

export function executeLoop(node: Node, frame: Frame): void {
  const { run } = frame;
  for (const initializer of node.childrenForFieldName("initializer").filter((child) => child.isNamed)) {
    frame.execute(initializer);
  }
  const collection = node.type === "foreach_statement" ? frame.evaluate(required(node, "right")) : undefined;
  const counter = collection ? undefined : counterOf(node, frame);
  const condition = node.childForFieldName("condition");
  const pass = (): boolean => {
    if (collection) {
      const element = frame.part(collection, "[]");
      const value = run.verb === "Write" ? element.value : computedFrom(element.value);
      frame.declare(
        identifierOf(required(node, "left")),
        frame.typeOf(node.childForFieldName("type")) ?? element.type,
        value,
      );
    }
    if (condition) conditionOf(condition, frame);
    return executePass(node, frame);
  };

  // A first pass, whose steps are dropped, shows what the loop changes and whether it uses the stream.
  const trial: Step[] = [];
  const { live, open, throws } = run;
  const restore = forgettingChanges(frame, () => {
    run.open = [trial];
    run.branch(opaqueGuard(), pass);
    run.open = open;
  });
  if (trial.length === 0) return;
  Object.assign(run, { live, throws });

  const count = collection ? frame.part(collection, "Length").value : counter && countOf(counter, frame);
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

function counterOf(loop: Node, frame: Frame): Counter | undefined {
  const condition = loop.childForFieldName("condition");
  if (loop.type === "do_statement" || condition?.type !== "binary_expression") return undefined;
  const operator = required(condition, "operator").text;
  const body = required(loop, "body");
  const changes = loop.descendantsOfType([
    "assignment_expression",
    "prefix_unary_expression",
    "postfix_unary_expression",
  ]);
  const lastInBody = childrenOf(body).at(-1);
  const isEachPass = (change: Node): boolean =>
    change.startIndex < body.startIndex || (change.parent?.id === lastInBody?.id && !/\bcontinue\b/.test(body.text));

  for (const [side, otherSide] of [
    ["left", "right"],
    ["right", "left"],
  ]) {
    const name = /^(\w+)(\+\+|--)?$/.exec(required(condition, side).text)?.[1] ?? "";
    const variable = frame.locals.get(name);
    const isChange = new RegExp(`^(${name}\\s*[^\\w\\s.[!]|(\\+\\+|--)${name}$)|\\b(out|ref) ${name}\\b`);
    const own = changes.filter((change) => change.startIndex >= condition.startIndex && isChange.test(change.text));
    if (!variable || own.length !== 1 || !isEachPass(own[0]) || isChange.test(body.text)) continue;
    const step = own[0].text.replace(name, "").replace(/\s/g, "");
    const isRising = step === "++" || step === "+=1";
    if (!isRising && step !== "--" && step !== "-=1") continue;
    if (operator !== "!=" && operator[0] !== (isRising === (side === "left") ? "<" : ">")) continue;
    const isInclusive = operator === "<=" || operator === ">=";
    return { start: load(variable).value, bound: required(condition, otherSide), isRising, isInclusive };
  }
  return undefined;
}

function countOf({ start, bound, isRising, isInclusive }: Counter, frame: Frame): Symbolic {
  const end = frame.evaluate(bound).value;
  const [low, high] = isRising ? [start, end] : [end, start];
  const offset = operate(low, "-", leaf(constant(isInclusive ? 1n : 0n)), "i64");
  return constantOf(offset) === 0n ? high : operate(high, "-", offset, "i64");
}
