// Operators, assignments and casts, as source spells them.

import { attempt, PathpackError } from "../../../base/errors.js";
import type { Operand } from "../../run/operand.js";
import { binary, commonType, either, explicitly, literal, noteCondition, truth } from "../../run/operators.js";
import { assign } from "../../run/variables.js";
import { cast } from "../../symbolic/arithmetic.js";
import { isTrue, opaqueGuard } from "../../symbolic/compare.js";
import { same } from "../../symbolic/decision.js";
import { assuming, type Guard, NEVER, not } from "../../symbolic/guards.js";
import { computedFrom, holdsStream } from "../../symbolic/values.js";
import { type CSharpType, isEnum, primitiveOf } from "../../types/types.js";
import type { Frame } from "../frame.js";
import { childrenOf, lastToken, type Node, required } from "../syntax.js";

export function conditionOf(node: Node, frame: Frame): Guard {
  return noted(isTrue(assuming(frame.evaluate(node).value, frame.run.live)), node, frame);
}

export function noted(guard: Guard, node: Node, frame: Frame): Guard {
  return noteCondition(guard, frame.run, () => ({ place: frame.placeOf(node), text: node.text }));
}

export function evaluateBinary(node: Node, frame: Frame): Operand {
  const operator = required(node, "operator").text;
  const right = (): Operand => frame.evaluate(required(node, "right"));
  if (operator === "??") {
    const left = frame.evaluate(required(node, "left"));
    let fallback = left;
    const { value } = either(
      opaqueGuard(),
      () => (fallback = right()),
      () => left,
      frame.run,
    );
    return binary(left, operator, { ...fallback, value });
  }
  if (operator !== "&&" && operator !== "||") return binary(frame.evaluate(required(node, "left")), operator, right());
  const left = conditionOf(required(node, "left"), frame);
  const decided = (): Operand => literal(operator === "||", "bool");
  return either(operator === "&&" ? left : not(left), () => truth(isTrue(right().value)), decided, frame.run);
}

export function evaluateUnary(node: Node, frame: Frame): Operand {
  const isPrefix = node.type === "prefix_unary_expression";
  const operator = (isPrefix ? node.children[0] : lastToken(node)).type;
  const operandNode = isPrefix ? lastToken(node) : node.children[0];
  if (operator === "!" && isPrefix) return truth(not(conditionOf(operandNode, frame)));
  const operand = frame.evaluate(operandNode);
  if (operator === "!") return operand;
  if (operator === "+") return isEnum(operand.type) ? operand : binary(operand, "*", literal(1n, "int"));
  if (operator === "-") {
    // The lowest int and the lowest long are written as a minus before a number that only the unsigned type holds.
    const isLowestInt = operand.literal === 2n ** 31n && /^\d+$/.test(operandNode.text);
    if (isLowestInt) return literal(-(2n ** 31n), "int");
    return binary(
      operand.type?.name === "ulong" ? { ...operand, type: { name: "long" } } : operand,
      "*",
      literal(-1n, "int"),
    );
  }
  if (operator === "~") {
    const name = operand.type?.name ?? "";
    return binary(operand, "^", literal(-1n, /^u(int|long)$/.test(name) ? name : "int"));
  }
  if (operator !== "++" && operator !== "--")
    throw frame.cannotFollow(node, `the operator ${operator} is not followed`);
  const changed = updated(operand, operator[0], literal(1n, "int"));
  assign(operand, changed, frame.at(node));
  return isPrefix ? changed : { value: operand.value, type: operand.type };
}

export function evaluateAssignment(node: Node, frame: Frame): Operand {
  const operator = required(node, "operator").text.slice(0, -1);
  const [left, right] = [required(node, "left"), required(node, "right")];
  if (left.type === "tuple_expression") {
    const sources = childrenOf(right)
      .map(lastToken)
      .map((item) => frame.evaluate(item));
    for (const [index, item] of childrenOf(left).entries()) {
      const source = right.type === left.type ? sources[index] : { value: computedFrom() };
      assign(frame.evaluate(lastToken(item)), source, frame.at(node));
    }
    return { value: computedFrom() };
  }
  const target = frame.evaluate(left);
  const evaluateRight = (): Operand => frame.evaluate(right, operator ? undefined : target.type);
  const given = operator === "??" ? either(opaqueGuard(), evaluateRight, () => target, frame.run) : evaluateRight();
  if (right.type === "ref_expression") return rebind(left, given, frame);
  const result = operator ? updated(target, operator, given) : given;
  assign(target, result, frame.at(node));
  return { value: result.value, type: target.type, location: target.location };
}

function updated(target: Operand, operator: string, by: Operand): Operand {
  const { value } = binary(target, operator, by);
  return { value: cast(value, primitiveOf(target.type), true), type: target.type };
}

/** A side that is never taken still has a say in the type of the whole. */
export function evaluateChoice(node: Node, frame: Frame, expected: CSharpType | undefined): Operand {
  const sides = ["consequence", "alternative"].map((field) => required(node, field));
  const results = new Map<Node, Operand>();
  const [then, otherwise] = sides.map(
    (side) => () => results.set(side, frame.evaluate(side, expected)).get(side) as Operand,
  );
  const { value } = either(conditionOf(required(node, "condition"), frame), then, otherwise, frame.run);
  return { value, type: typeOfResults(sides, results, frame) ?? expected };
}

/** `results` has those that were evaluated. */
export function typeOfResults(
  sides: readonly Node[],
  results: Map<Node, Operand>,
  frame: Frame,
): CSharpType | undefined {
  const { run } = frame;
  const unreached = (side: Node): Operand => {
    const { live, open, depth, transfers } = run;
    const { length } = transfers;
    Object.assign(run, { live: NEVER, open: [[]] });
    const result = attempt(() => frame.evaluate(side));
    Object.assign(run, { live, open, depth });
    transfers.length = length;
    return result instanceof PathpackError ? { value: computedFrom() } : result;
  };
  return commonType(
    sides.map((side) => results.get(side) ?? unreached(side)),
    run.types,
  );
}

/** `name = ref other`. dotPeek does that under a condition for the reader, where both are the same. */
function rebind(name: Node, other: Operand, frame: Frame): Operand {
  const variable = frame.locals.get(name.text);
  const isAlwaysDone = variable?.declaredWhen && same(variable.declaredWhen, frame.run.live);
  if (variable && other.location && isAlwaysDone) variable.location = other.location;
  else if (!holdsStream(other.value))
    throw frame.cannotFollow(name, "a ref that is changed in a branch is not followed");
  return other;
}

export function evaluateCast(node: Node, frame: Frame): Operand {
  const type = frame.typeOf(node.childForFieldName("type"));
  const operand = frame.evaluate(required(node, "value"), type);
  return explicitly(operand, type, frame.run);
}
