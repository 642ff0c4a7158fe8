// How often a `for` or `while` loop runs.

import { childrenOf, type Node, required } from "../../source/syntax.js";
import { operate } from "../../symbolic/arithmetic.js";
import { leaf } from "../../symbolic/decision.js";
import { constant, constantOf, type Symbolic } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import { load } from "../variables.js";

/** `i < n` with `i++`, or `i > 0` with `i--`. */
interface Counter {
  readonly start: Symbolic;
  readonly bound: Node;
  readonly isRising: boolean;
  readonly isInclusive: boolean;
}

export function counterOf(loop: Node, frame: Frame): Counter | undefined {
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

export function countOf({ start, bound, isRising, isInclusive }: Counter, frame: Frame): Symbolic {
  const end = frame.evaluate(bound).value;
  const [low, high] = isRising ? [start, end] : [end, start];
  const offset = operate(low, "-", leaf(constant(isInclusive ? 1n : 0n)), "i64");
  return constantOf(offset) === 0n ? high : operate(high, "-", offset, "i64");
}
