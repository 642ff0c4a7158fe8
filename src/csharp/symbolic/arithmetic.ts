// Operators and casts.

import type { IntegerType, ScalarType, VectorType } from "../../layout/definition.js";
import { bitWidthOf, isInteger, rangeOf } from "../../layout/scalars.js";
import { wrap } from "../types/engine-types.js";
import { functionOf } from "./compare.js";
import type { Constant } from "./decision.js";
import { combine, map } from "./decision.js";
import { constant, data, type Possibility, type Symbolic, unknown } from "./values.js";

type Primitive = ScalarType | VectorType | undefined;

/** `result` is the type of the result, where it is known. */
export function operate(left: Symbolic, operator: string, right: Symbolic, result: Primitive): Symbolic {
  return combine(left, right, (a, b) => {
    const [first, second] = [a, b].map((value) => (value.kind === "default" ? constant(0n) : value));
    const [fixed, other] = first.kind === "constant" ? [first, second] : [second, first];
    if (fixed.kind !== "constant") return unknown(a, b);
    if (operator === "&" && other.kind === "data" && typeof fixed.value === "bigint") {
      return data(other.origin, fixed.value & (other.mask ?? -1n), other.seenAs);
    }
    return applied(other, (value) =>
      converted(
        fixed === first ? fold(fixed.value, operator, value, result) : fold(value, operator, fixed.value, result),
        result,
      ),
    );
  });
}

export function cast(operand: Symbolic, target: Primitive, toEnum: boolean): Symbolic {
  if (!isInteger(target) && target !== "f32" && target !== "f64") return operand;
  return map(operand, (value) => {
    if (value.kind === "default" || (value.kind === "unknown" && !value.at)) return value;
    if (value.kind === "data") {
      const { read, primitive } = value.origin;
      // A member that is written in fewer bits, or a number that becomes an enum, is meant to keep its value.
      if (toEnum || !primitive || (isInteger(primitive) ? read === undefined : !isInteger(target))) return value;
      if (isInteger(primitive)) {
        if (!isInteger(target) || holdsAll(target, value.seenAs ?? primitive)) return value;
        if (target === primitive) return data(value.origin, value.mask);
        if (!value.seenAs && bitWidthOf(target) >= bitWidthOf(primitive)) return data(value.origin, value.mask, target);
      }
    }
    return applied(value, (input) => converted(input, target));
  });
}

function holdsAll(wide: IntegerType, narrow: IntegerType): boolean {
  const [[min, max], [from, to]] = [rangeOf(wide), rangeOf(narrow)];
  return min <= from && max >= to;
}

function applied(value: Possibility, change: (input: Constant) => Constant | undefined): Possibility {
  if (value.kind === "constant") {
    const result = change(value.value);
    return result === undefined ? unknown() : constant(result);
  }
  const before = functionOf(value);
  if (!before) return unknown(value);
  const at = (input: bigint): Constant | undefined => {
    const middle = before(input);
    return middle === undefined ? undefined : change(middle);
  };
  return { ...unknown(value), at };
}

function converted(value: Constant | undefined, target: Primitive): Constant | undefined {
  if (typeof value !== "number" && typeof value !== "bigint") return value;
  if (target === "f32") return Math.fround(Number(value));
  if (target === "f64") return Number(value);
  if (!isInteger(target)) return value;
  if (typeof value === "bigint") return wrap(value, target);
  return Number.isFinite(value) ? wrap(BigInt(Math.trunc(value)), target) : undefined;
}

const ON_INTEGERS: Readonly<Record<string, (a: bigint, b: bigint) => bigint | undefined>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0n ? undefined : a / b),
  "%": (a, b) => (b === 0n ? undefined : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => (b < 0n || b > 63n ? undefined : a << b),
  ">>": (a, b) => (b < 0n || b > 63n ? undefined : a >> b),
};

const ON_FLOATS: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
};

function fold(a: Constant, operator: string, b: Constant, result: Primitive): Constant | undefined {
  if (typeof a === "bigint" && typeof b === "bigint" && result !== "f32" && result !== "f64") {
    // C# takes only the low bits of a shift's distance.
    const isShift = (operator === "<<" || operator === ">>") && isInteger(result);
    return ON_INTEGERS[operator]?.(a, isShift ? b & BigInt(Math.max(32, bitWidthOf(result)) - 1) : b);
  }
  if (typeof a === "string" && typeof b === "string") return a.length + b.length < 1000 ? a + b : undefined;
  const areNumbers = [a, b].every((value) => typeof value === "number" || typeof value === "bigint");
  return areNumbers ? ON_FLOATS[operator]?.(Number(a), Number(b)) : undefined;
}
