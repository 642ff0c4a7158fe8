// Operators, with C#'s rules for the type of their results.

import type { Comparison, SourcePlace } from "../../layout/definition.js";
import { cast, operate } from "../symbolic/arithmetic.js";
import { compare, isComparison, isTrue } from "../symbolic/compare.js";
import { leaf, leavesOf, variablesOf } from "../symbolic/decision.js";
import { ALWAYS, and, choose, type Guard, NEVER, not, or } from "../symbolic/guards.js";
import { computedFrom, constant, fromGuard, originsOf, partOf } from "../symbolic/values.js";
import type { Constant } from "../symbolic/variables.js";
import { type CSharpType, isEnum, isReference, primitiveOf } from "../types/types.js";
import type { Operand } from "./operand.js";
import type { Run } from "./run.js";

export const NULL_TYPE: CSharpType = { name: "null" };

export function literal(value: Constant, name: string): Operand {
  return { value: leaf(constant(value)), type: { name } };
}

export function truth(guard: Guard): Operand {
  return { value: fromGuard(guard), type: { name: "bool" } };
}

/** Remembers where a guard came to hang on something unknown, for the message if a read then hangs on it. */
export function noteCondition(guard: Guard, run: Run, describe: () => { place: SourcePlace; text: string }): Guard {
  for (const { kind, key } of variablesOf(guard)) {
    if (kind === "opaque" && !run.conditions.has(key)) run.conditions.set(key, describe());
  }
  return guard;
}

/** Each side is evaluated only on the paths that take it. */
export function either(condition: Guard, then: () => Operand, otherwise: () => Operand, run: Run): Operand {
  const results: (Operand | undefined)[] = [];
  run.branch(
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

/** `(type)operand`. */
export function explicitly(operand: Operand, type: CSharpType | undefined, run: Run): Operand {
  for (const value of isEnum(type) ? leavesOf(operand.value) : []) {
    const [{ read } = {}] = value.kind === "data" ? originsOf(value) : [];
    if (read !== undefined) run.transfers[read].castTo ??= type;
  }
  return { value: cast(operand.value, primitiveOf(type), isEnum(type)), type };
}

/** Where code expects `type`. */
export function implicitly(operand: Operand, type: CSharpType | undefined): Operand {
  return isConverted(operand.type, type) ? { value: computedFrom(operand.value), type } : operand;
}

/** By an operator that a struct defines, which is not followed. */
function isConverted(from: CSharpType | undefined, to: CSharpType | undefined): boolean {
  if (!from || !to || from.name === to.name || from.name === "null" || isReference(to)) return false;
  return [from, to].some(({ name, declaration }) => declaration?.kind === "struct" || name === "Color32");
}
