// How often a `for` or `while` loop runs.

import { type Counting, passesOf } from "../../run/loops.js";
import type { Cell } from "../../run/operand.js";
import { load } from "../../run/variables.js";
import type { Symbolic } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import { CHANGES, childrenOf, type Node, required } from "../syntax.js";

/** `i < n` with `i++`, or `i > 0` with `i--`. */
interface Counter extends Counting {
  readonly cell: Cell;
  readonly start: Symbolic;
  readonly bound: Node;
}

export function counterOf(loop: Node, frame: Frame): Counter | undefined {
  const condition = loop.childForFieldName("condition");
  if (loop.type === "do_statement" || condition?.type !== "binary_expression") return undefined;
  const operator = required(condition, "operator").text;
  const body = required(loop, "body");
  const changes = loop.descendantsOfType(CHANGES);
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
    return {
      cell: variable.location.cell,
      start: load(variable).value,
      bound: required(condition, otherSide),
      isRising,
      isInclusive,
    };
  }
  return undefined;
}

export function countOf(counter: Counter, frame: Frame): Symbolic {
  const { start, bound } = counter;
  const transfers = frame.run.transfers.length;
  const end = frame.evaluate(bound).value;
  if (frame.run.transfers.length > transfers) throw frame.cannotFollow(bound, "this bound is read again for each pass");
  return passesOf(start, end, counter);
}
