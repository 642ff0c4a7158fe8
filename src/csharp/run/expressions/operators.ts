// Operators, with C#'s rules for the type of their results.

import type { Comparison } from "../../../layout/definition.js";
import { childrenOf, lastToken, type Node, required } from "../../source/syntax.js";
import { type CSharpType, isEnum, isReference, primitiveOf } from "../../source/types.js";
import { cast, operate } from "../../symbolic/arithmetic.js";
import { compare, isComparison, isTrue, opaqueGuard } from "../../symbolic/compare.js";
import { leavesOf, same, variablesOf } from "../../symbolic/decision.js";
import { ALWAYS, and, assuming, choose, type Guard, NEVER, not, or } from "../../symbolic/guards.js";
import { computedFrom, fromGuard, holdsStream, originsOf, partOf } from "../../symbolic/values.js";
import type { Frame } from "../frame.js";
import type { Operand } from "../operand.js";
import { assign } from "../variables.js";
import { literal, NULL_TYPE } from "./literals.js";

export function truth(guard: Guard): Operand {
  return { value: fromGuard(guard), type: { name: "bool" } };
}

export function conditionOf(node: Node, frame: Frame): Guard {
  return noted(isTrue(assuming(frame.evaluate(node).value, frame.run.live)), node, frame);
}

/** Remembers where a guard came to hang on something unknown, for the message if a read then hangs on it. */
export function noted(guard: Guard, node: Node, frame: Frame): Guard {
  const { conditions } = frame.run;
  for (const { kind, key } of variablesOf(guard)) {
    if (kind === "opaque" && !conditions.has(key)) conditions.set(key, { place: frame.placeOf(node), text: node.text });
  }
  return guard;
}

/** Each side is evaluated only on the paths that take it. */
export function either(condition: Guard, then: () => Operand, otherwise: () => Operand, frame: Frame): Operand {
  const results: (Operand | undefined)[] = [];
  frame.run.branch(
    condition,
    () => void results.splice(0, 1, then()),
    () => void results.push(otherwise()),
  );
  const [first = { value: computedFrom() }, second = first] = results;
  const [a, b] = [first, second].map(({ type }) => (type === NULL_TYPE ? undefined : type));
  const wider = promoted(a, b)?.name;
  const type = a && b && a.name !== b.name ? [a, b].find(({ name }) => name === wider) : (a ?? b);
  return { value: choose(condition, first.value, second.value), type };
}

export function evaluateBinary(node: Node, frame: Frame): Operand {
  const operator = required(node, "operator").text;
  const right = (): Operand => frame.evaluate(required(node, "right"));
  if (operator === "??") {
    const left = frame.evaluate(required(node, "left"));
    return binary(
      left,
      operator,
      either(opaqueGuard(), right, () => left, frame),
    );
  }
  if (operator !== "&&" && operator !== "||") return binary(frame.evaluate(required(node, "left")), operator, right());
  const left = conditionOf(required(node, "left"), frame);
  const decided = (): Operand => literal(operator === "||", "bool");
  return either(operator === "&&" ? left : not(left), () => truth(isTrue(right().value)), decided, frame);
}

export function binary(left: Operand, operator: string, right: Operand): Operand {
  if (operator === "??") {
    // Null stands for an empty string or list, which is stored like any other.
    const isStored = leavesOf(left.value).every(({ kind }) => kind === "data");
    return { value: isStored ? left.value : computedFrom(left.value, right.value), type: left.type ?? right.type };
  }
  // A vector's comparison gives a vector, and the operators of a struct of the source are not followed.
  const isOwn = [left, right].some(({ type }) => type?.declaration?.kind === "struct" && !type.isNullable);
  const isVector = [left, right].some(({ type }) => /^(float|u?int|bool)[234]$/.test(type?.name ?? ""));
  if (isOwn || (isVector && isComparison(operator))) return { value: computedFrom(left.value, right.value) };
  if (isComparison(operator)) return truth(compareOperands(left, operator, right));
  if (left.type?.name === "bool" && right.type?.name === "bool") {
    const [a, b] = [isTrue(left.value), isTrue(right.value)];
    return truth(operator === "&" ? and(a, b) : operator === "|" ? or(a, b) : choose(a, not(b), b));
  }
  const type = promoted(left.type, operator === "<<" || operator === ">>" ? left.type : right.type);
  return { value: operate(left.value, operator, right.value, primitiveOf(type)), type };
}

export function compareOperands(left: Operand, operator: Comparison, right: Operand): Guard {
  // Null and zero are one value here, which only `HasValue` tells apart.
  const nullable = [left, right].find(({ type }) => type?.isNullable && type.name !== "string" && !isReference(type));
  if (!nullable) return compare(left.value, operator, right.value);
  const hasValue = isTrue(partOf(nullable.value, "HasValue", "bool"));
  const withNull = operator === "!=" ? ALWAYS : NEVER;
  if (left.type === NULL_TYPE || right.type === NULL_TYPE)
    return operator === "==" ? not(hasValue) : and(hasValue, withNull);
  return choose(hasValue, compare(left.value, operator, right.value), withNull);
}

const WIDEST_FIRST = ["string", "double", "float", "ulong", "long", "uint", "int"];

function promoted(left: CSharpType | undefined, right: CSharpType | undefined): CSharpType | undefined {
  if (!left || !right) return undefined;
  const special = [left, right].find((type) => isEnum(type) || /\d$/.test(type.name));
  if (special || !primitiveOf(left) || !primitiveOf(right)) return special;
  return { name: WIDEST_FIRST.find((name) => name === left.name || name === right.name) ?? "int" };
}

export function evaluateUnary(node: Node, frame: Frame): Operand {
  const isPrefix = node.type === "prefix_unary_expression";
  const operator = (isPrefix ? node.children[0] : lastToken(node)).type;
  const operandNode = isPrefix ? lastToken(node) : node.children[0];
  if (operator === "!" && isPrefix) return truth(not(conditionOf(operandNode, frame)));
  const operand = frame.evaluate(operandNode);
  if (operator === "!" || operator === "+") return operand;
  if (operator === "-") {
    const isLong = operand.type?.name === "uint" || operand.type?.name === "ulong";
    return binary(isLong ? { ...operand, type: { name: "long" } } : operand, "*", literal(-1n, "int"));
  }
  if (operator === "~") return binary(operand, "^", literal(-1n, "int"));
  if (operator !== "++" && operator !== "--")
    throw frame.cannotFollow(node, `the operator ${operator} is not followed`);
  const changed = updated(operand, operator[0], literal(1n, "int"));
  assign(operand, changed, node, frame);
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
      assign(frame.evaluate(lastToken(item)), source, node, frame);
    }
    return { value: computedFrom() };
  }
  const target = frame.evaluate(left);
  const evaluateRight = (): Operand => frame.evaluate(right, operator ? undefined : target.type);
  const given = operator === "??" ? either(opaqueGuard(), evaluateRight, () => target, frame) : evaluateRight();
  if (right.type === "ref_expression") return rebind(left, given, frame);
  const result = operator ? updated(target, operator, given) : given;
  assign(target, result, node, frame);
  return { value: result.value, type: target.type, location: target.location };
}

function updated(target: Operand, operator: string, by: Operand): Operand {
  const { value } = binary(target, operator, by);
  return { value: cast(value, primitiveOf(target.type), true), type: target.type };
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
  for (const value of isEnum(type) ? leavesOf(operand.value) : []) {
    const [{ read } = {}] = value.kind === "data" ? originsOf(value) : [];
    if (read !== undefined) frame.run.transfers[read].castTo ??= type;
  }
  return { value: cast(operand.value, primitiveOf(type), isEnum(type)), type };
}
