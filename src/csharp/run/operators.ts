// Operators, with C#'s rules for the type of their results.

import type { Comparison, SourcePlace } from "../../layout/definition.js";
import { cast, operate } from "../symbolic/arithmetic.js";
import { compare, isComparison, isTrue } from "../symbolic/compare.js";
import type { Constant } from "../symbolic/decision.js";
import { leaf, leavesOf, variablesOf } from "../symbolic/decision.js";
import { ALWAYS, and, choose, type Guard, NEVER, not, or } from "../symbolic/guards.js";
import { computedFrom, constant, constantOf, fromGuard, originsOf, partOf } from "../symbolic/values.js";
import { commonOverload, converts } from "../types/conversions.js";
import { csharpNameOf } from "../types/engine-types.js";
import { type CSharpType, integerOf, isEnum, isReference, primitiveOf, type Types } from "../types/types.js";
import type { Operand } from "./operand.js";
import type { Run } from "./run.js";

export const NULL_TYPE: CSharpType = { name: "null" };

export function literal(value: Constant, name: string): Operand {
  return { value: leaf(constant(value)), type: { name }, literal: value };
}

/** What is computed from constant expressions alone is one too. */
export function constantIfAll(result: Operand, inputs: readonly Operand[] = []): Operand {
  return inputs.every(({ literal }) => literal !== undefined)
    ? { ...result, literal: constantOf(result.value) }
    : result;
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
  return { value: choose(condition, first.value, second.value), type: commonType([first, second], run.types) };
}

/** Of `?:` or a `switch` with these results: the widest of their types that all of them convert to. */
export function commonType(results: readonly Operand[], types: Types): CSharpType | undefined {
  const typed = results.filter(({ type }) => type !== NULL_TYPE);
  if (typed.length === 0) return NULL_TYPE;
  const taking = typed.flatMap(({ type }) =>
    type && typed.every((each) => converts(each, type, types)) ? [type] : [],
  );
  return taking.find((wide) => taking.every((type) => converts({ type }, wide, types)));
}

export function binary(left: Operand, operator: string, right: Operand): Operand {
  if (operator === "??") {
    // Null stands for an empty string or list, which is stored like any other.
    const isStored = leavesOf(left.value).every(({ kind }) => kind === "data");
    const own = left.type && { ...left.type, isNullable: right.type?.isNullable };
    const type = own && converts(right, own) !== false ? own : right.type;
    return { value: isStored ? left.value : computedFrom(left.value, right.value), type };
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
  const type = promoted(left, operator, operator === "<<" || operator === ">>" ? left : right);
  return constantIfAll({ value: operate(left.value, operator, right.value, primitiveOf(type)), type }, [left, right]);
}

export function compareOperands(left: Operand, operator: Comparison, right: Operand): Guard {
  // Null and zero are one value here, which only `HasValue` tells apart.
  const nullable = [left, right].find(({ type }) => type?.isNullable && type.name !== "string" && !isReference(type));
  // An integer that meets a float is rounded to one.
  const isSingle = promoted(left, "+", right)?.name === "float";
  const [a, b] = [left, right].map(({ value }) => (isSingle && constantOf(value) ? cast(value, "f32", false) : value));
  if (!nullable) return compare(a, operator, b);
  const hasValue = isTrue(partOf(nullable.value, "HasValue", "bool"));
  const withNull = operator === "!=" ? ALWAYS : NEVER;
  if (left.type === NULL_TYPE || right.type === NULL_TYPE)
    return operator === "==" ? not(hasValue) : and(hasValue, withNull);
  return choose(hasValue, compare(a, operator, b), withNull);
}

const ARITHMETIC = ["int", "uint", "long", "ulong", "float", "double"];
const VECTOR_ARITHMETIC = [2, 3, 4].flatMap((size) =>
  ["int", "uint", "float", "double", "bool"].map((name) => name + size),
);

function promoted(left: Operand, operator: string, right: Operand): CSharpType | undefined {
  const types = [left.type, right.type];
  if (types.some((type) => type?.name === "string")) return { name: "string" };
  if (!left.type || !right.type) return undefined;
  if (operator === "-" && types.every(isEnum)) return { name: csharpNameOf(integerOf(left.type) ?? "i32") };
  const special = types.find((type) => isEnum(type) || /^(Vector[234](Int)?|Color)$/.test(type?.name ?? ""));
  const isVector = types.some((type) => VECTOR_ARITHMETIC.includes(type?.name ?? ""));
  return special ?? commonOverload(isVector ? VECTOR_ARITHMETIC : ARITHMETIC, [left, right]);
}

/** `(type)operand`. */
export function explicitly(operand: Operand, type: CSharpType | undefined, run: Run): Operand {
  for (const value of isEnum(type) ? leavesOf(operand.value) : []) {
    const [{ read } = {}] = value.kind === "data" ? originsOf(value) : [];
    if (read !== undefined) run.transfers[read].castTo ??= type;
  }
  return constantIfAll({ value: cast(operand.value, primitiveOf(type), isEnum(type)), type }, [operand]);
}

/** Where code expects `type`. */
export function implicitly(operand: Operand, type: CSharpType | undefined): Operand {
  return isConverted(operand.type, type) ? { value: computedFrom(operand.value), type } : operand;
}

/** By an operator that a struct defines, which is not followed. */
function isConverted(from: CSharpType | undefined, to: CSharpType | undefined): boolean {
  if (!from || !to || from.name === to.name || from.name === "null" || isReference(to)) return false;
  return [from, to].some(
    ({ name, declaration }) => declaration?.kind === "struct" || name === "Color32" || name === "Guid",
  );
}
