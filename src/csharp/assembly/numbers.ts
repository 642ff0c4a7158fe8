// The instructions that compute, convert and compare.

import type { Comparison, IntegerType, ScalarType } from "../../layout/definition.js";
import { bitWidthOf, isInteger } from "../../layout/scalars.js";
import type { Operand } from "../run/operand.js";
import { binary, literal, truth } from "../run/operators.js";
import { cast, operate } from "../symbolic/arithmetic.js";
import { compare, isTrue } from "../symbolic/compare.js";
import { leaf } from "../symbolic/decision.js";
import { and, type Guard, isNever, NEVER, not, or, without } from "../symbolic/guards.js";
import { constant, constantOf, type Symbolic } from "../symbolic/values.js";
import { csharpNameOf, wrap } from "../types/engine-types.js";
import { integerOf, primitiveOf } from "../types/types.js";
import { keywordType } from "./compiled-types.js";
import type { CompiledType } from "./declarations.js";
import { asNumber, isBool, type StackValue, truthOf } from "./stack-value.js";

const OPERATORS: Readonly<Record<string, string>> = {
  add: "+",
  sub: "-",
  mul: "*",
  div: "/",
  rem: "%",
  and: "&",
  or: "|",
  xor: "^",
  shl: "<<",
  shr: ">>",
};
export const COMPUTING = Object.keys(OPERATORS);

/** By the end of an instruction's name. */
export const COMPARISONS: Readonly<Record<string, Comparison>> = {
  eq: "==",
  ne: "!=",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: ">=",
};
const OPPOSITE = { "==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<" } as const;

const CONVERTED: Readonly<Record<string, ScalarType>> = {
  i1: "i8",
  u1: "u8",
  i2: "i16",
  u2: "u16",
  i4: "i32",
  u4: "u32",
  i8: "i64",
  u8: "u64",
  i: "i64",
  u: "u64",
  r4: "f32",
  r8: "f64",
  r: "f64",
};

/** A range this short is tested number by number, which also works on masked bits. */
const SHORT_RANGE = 8n;

function typeOfPrimitive(primitive: ScalarType): CompiledType {
  return keywordType(csharpNameOf(primitive));
}

function floatOf({ type }: Operand): "f32" | "f64" | undefined {
  const primitive = primitiveOf(type);
  return primitive === "f32" || primitive === "f64" ? primitive : undefined;
}

/** The stack has integers of 32 and of 64 bits. */
function stackType(operands: readonly Operand[], isUnsigned?: boolean): IntegerType {
  const types = operands.map(({ type }) => integerOf(type));
  const bits = types.some((type) => type === "i64" || type === "u64") ? 64 : 32;
  return `${(isUnsigned ?? types.includes(`u${bits}`)) ? "u" : "i"}${bits}`;
}

/** The same bits, with the sign that an instruction takes them to have. */
function seenAs(operand: Operand, type: IntegerType): Symbolic {
  return integerOf(operand.type) ? cast(operand.value, type, false) : operand.value;
}

function integerConstant({ value }: Operand): bigint | undefined {
  const number = constantOf(value);
  return typeof number === "bigint" ? number : undefined;
}

export function computed(first: StackValue, name: string, second: StackValue, isUnsigned: boolean): StackValue {
  const operator = OPERATORS[name];
  const text = first.text ?? second.text;
  if (isBool(first.type) && isBool(second.type) && "&|^".includes(operator))
    return { ...binary(first, operator, second), text };
  const [left, right] = [asNumber(first), asNumber(second)];
  const float = [left, right].map(floatOf).sort()[1] ?? floatOf(left);
  if (float) return { value: operate(left.value, operator, right.value, float), type: typeOfPrimitive(float), text };
  const isShift = name === "shl" || name === "shr";
  const type = stackType(isShift ? [left] : [left, right], /^(div|rem|shr)$/.test(name) ? isUnsigned : undefined);
  const value = operate(seenAs(left, type), operator, isShift ? right.value : seenAs(right, type), type);
  const amount = name === "add" || name === "sub" ? integerConstant(right) : undefined;
  if (amount === undefined) return { value, type: typeOfPrimitive(type), text };
  const by = name === "add" ? amount : -amount;
  const counts = left.counts && { ...left.counts, by: left.counts.by + by };
  return { value, type: typeOfPrimitive(type), text, counts, shifted: { from: left, by } };
}

/** `name` is that of a `conv` instruction. */
export function converted(item: StackValue, name: string, live: Guard): StackValue {
  const target = CONVERTED[name.replace(/^conv\.(ovf\.)?|\.un$/g, "")];
  const from = asNumber(item);
  const isUnsigned = name.endsWith(".un") || name === "conv.u8" || name === "conv.u";
  const own = stackType([from], isUnsigned);
  const widens = !isInteger(target) || bitWidthOf(target) > bitWidthOf(own);
  const value = cast(widens ? seenAs(from, own) : from.value, target, false);
  const result = { value, type: typeOfPrimitive(target), text: item.text };
  if (!isInteger(target) || floatOf(from)) return result;
  // A `switch` on 64 bits tests its range, and then indexes with 32.
  const isWhole =
    bitWidthOf(own) === 64 && bitWidthOf(target) === 32 && isNever(without(live, atMost(from, 2n ** 31n - 1n)));
  return {
    ...result,
    counts: item.counts,
    unconverted: from,
    ...(isWhole && { shifted: from.shifted ?? { from, by: 0n } }),
  };
}

/** For floats, `isUnsigned` means that a NaN passes. */
export function compared(first: StackValue, operator: Comparison, second: StackValue, isUnsigned: boolean): StackValue {
  const text = first.text ?? second.text;
  const result = (guard: Guard, comparison = { left: first, operator, right: second }): StackValue => ({
    ...truth(guard),
    text,
    comparison,
  });
  const isEquality = operator === "==" || operator === "!=";
  if (floatOf(first) || floatOf(second)) {
    const isNegated = isUnsigned && !isEquality;
    const guard = compare(first.value, isNegated ? OPPOSITE[operator] : operator, second.value);
    return result(isNegated ? not(guard) : guard);
  }
  if (integerConstant(second) === 0n && (isEquality || (isUnsigned && (operator === ">" || operator === "<=")))) {
    return operator === "!=" || operator === ">" ? tested(first) : negated(tested(first));
  }
  if (isBool(first.type) && isBool(second.type) && isEquality) {
    const differ = isTrue(binary(first, "^", second).value);
    return result(operator === "!=" ? differ : not(differ));
  }
  const [left, right] = [asNumber(first), asNumber(second)];
  const type = stackType([left, right], isEquality ? undefined : isUnsigned);
  const limit = integerConstant(right);
  if (!isUnsigned || isEquality || limit === undefined)
    return result(compare(seenAs(left, type), operator, seenAs(right, type)));
  const within = atMost(left, wrap(limit, type) - (operator === "<" || operator === ">=" ? 1n : 0n));
  return result(operator[0] === "<" ? within : not(within));
}

/** As a bool: whether it is true, not zero, or not null. */
export function tested(item: StackValue): StackValue {
  if (isBool(item.type)) return { ...item, ...truth(truthOf(item)) };
  return {
    ...truth(truthOf(item)),
    text: item.text,
    comparison: { left: item, operator: "!=", right: literal(0n, "int") },
  };
}

export function negated({ value, text, comparison }: StackValue): StackValue {
  return {
    ...truth(not(isTrue(value))),
    text,
    comparison: comparison && { ...comparison, operator: OPPOSITE[comparison.operator] },
  };
}

/** When a `switch` takes its case of this number. */
export function isCase(item: StackValue, number: bigint): Guard {
  const { from, by } = item.shifted ?? { from: asNumber(item), by: 0n };
  return compare(from.value, "==", leaf(constant(wrap(number - by, stackType([from])))));
}

/** Whether, without its sign, it is no more than `limit`. */
function atMost(item: StackValue, limit: bigint): Guard {
  const { from, by } = item.shifted ?? { from: item, by: 0n };
  const type = stackType([from]);
  const bound = (operator: Comparison, number: bigint): Guard => compare(from.value, operator, leaf(constant(number)));
  if (limit < SHORT_RANGE)
    return Array.from({ length: Number(limit + 1n) }, (_, at) => isCase(item, BigInt(at))).reduce(or, NEVER);
  if (by === 0n && integerOf(from.type)?.[0] === "u") return bound("<=", limit);
  const [low, high] = [wrap(-by, type), wrap(limit - by, type)];
  return (low <= high ? and : or)(bound(">=", low), bound("<=", high));
}
