// `for`, `foreach`, `while` and `do`.

import { type Counting, followLoop, passesOf } from "../../run/loops.js";
import type { Cell, Location, Operand } from "../../run/operand.js";
import { load } from "../../run/variables.js";
import { isNever, NEVER, or } from "../../symbolic/guards.js";
import { computedFrom, type Symbolic } from "../../symbolic/values.js";
import { conditionOf } from "../expressions/operators.js";
import type { Frame } from "../frame.js";
import { CHANGES, childrenOf, identifierOf, type Node, required } from "../syntax.js";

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

// How often a `for` or `while` loop runs.

/** `i < n` with `i++`, or `i > 0` with `i--`. */
interface Counter extends Counting {
  readonly cell: Cell;
  readonly start: Symbolic;
  readonly bound: Node;
}

function counterOf(loop: Node, frame: Frame): Counter | undefined {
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

function countOf(counter: Counter, frame: Frame): Symbolic {
  const { start, bound } = counter;
  const transfers = frame.run.transfers.length;
  const end = frame.evaluate(bound).value;
  if (frame.run.transfers.length > transfers) throw frame.cannotFollow(bound, "this bound is read again for each pass");
  return passesOf(start, end, counter);
}
