// Comparisons, as guards.

import type { Comparison } from "../../layout/definition.js";
import { bitWidthOf, isInteger, rangeOf } from "../../layout/scalars.js";
import { Purpose } from "../../serialization/context.js";
import { wrap } from "../types/engine-types.js";
import {
  type Constant,
  dataVariable,
  leaf,
  opaqueVariable,
  PURPOSE,
  split,
  type Variable,
  VERSION,
} from "./decision.js";
import { ALWAYS, and, atLeast, choose, flatMap, type Guard, NEVER, not, without } from "./guards.js";
import {
  CLASS_PART,
  constant,
  constantOf,
  type Data,
  labelOf,
  type Possibility,
  type Symbolic,
  type Unknown,
  unknown,
} from "./values.js";

export const PURPOSES = Object.values(Purpose);
const MIRRORED = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

export function isComparison(operator: string): operator is Comparison {
  return Object.hasOwn(MIRRORED, operator);
}

export function compare(left: Symbolic, operator: Comparison, right: Symbolic): Guard {
  return flatMap(left, (a) => flatMap(right, (b) => compareValues(a, operator, b)));
}

export function isTrue(value: Symbolic): Guard {
  return compare(value, "==", leaf(constant(true)));
}

export function isPositive(count: Possibility): Guard {
  return compareValues(count, ">", constant(0n));
}

export function opaqueGuard(): Guard {
  return atLeast(opaqueVariable(unknown().key));
}

function compareValues(a: Possibility, operator: Comparison, b: Possibility): Guard {
  if (operator === "!=") return not(compareValues(a, "==", b));
  const isFixed = (value: Possibility): boolean => value.kind === "constant" || value.kind === "default";
  if ((isFixed(a) && !isFixed(b)) || (b.kind === "handle" && a.kind !== "handle")) {
    return compareValues(b, MIRRORED[operator], a);
  }
  if (a.kind === "handle" && a.key === "purpose") {
    // Source names a purpose, and an assembly holds its number.
    const index = labelOf(b) === undefined ? constantOf(leaf(b)) : BigInt(PURPOSES.indexOf(labelOf(b) as Purpose));
    const isKnown = typeof index === "bigint" && index >= 0n;
    return isKnown ? ranged(PURPOSE, operator, index, [0n, BigInt(PURPOSES.length - 1)]) : opaqueGuard();
  }
  if (!isFixed(b)) return opaqueGuard();
  const right = b.kind === "constant" ? b.value : zeroLike(a);
  switch (a.kind) {
    case "object":
      return a.parts.has(CLASS_PART) && b.kind === "default" ? NEVER : opaqueGuard();
    case "constant": {
      // Only numbers have an order. A char is also a number, which is not followed.
      const isAlike = operator === "==" && (right === null || typeof right === typeof a.value);
      return isAlike || [a.value, right].every(isNumber) ? leaf(holds(a.value, operator, right)) : opaqueGuard();
    }
    case "default":
      return leaf(holds(zeroLike(b), operator, right));
    case "data":
      return compareData(a, operator, right);
    case "unknown":
      return tabulated(a, operator, right) ?? compareUnknown(a, operator, right);
    default:
      return a.kind === "handle" && a.key === "version" && typeof right === "bigint"
        ? ranged(VERSION, operator, right)
        : opaqueGuard();
  }
}

function zeroLike(value: Possibility): Constant {
  if (value.kind === "data" && value.origin.primitive === "entity") return null;
  if (value.kind === "data" && value.origin.primitive === "bool") return false;
  if (value.kind !== "constant") return 0n;
  if (typeof value.value === "boolean") return false;
  return typeof value.value === "string" || value.value === null ? null : 0n;
}

function isNumber(value: Constant): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

function holds(a: Constant, operator: Comparison, b: Constant): boolean {
  if (!isNumber(a) || !isNumber(b)) return a === b;
  if (operator === "<" || operator === ">") return operator === "<" ? a < b : a > b;
  return (operator === ">=" || a <= b) && (operator === "<=" || a >= b);
}

function ranged(variable: Variable, operator: Comparison, value: bigint, range?: readonly [bigint, bigint]): Guard {
  const from = (cut: bigint): Guard => {
    if (range && cut <= range[0]) return ALWAYS;
    return range && cut > range[1] ? NEVER : atLeast(variable, cut);
  };
  if (operator === "==") return without(from(value), from(value + 1n));
  const reached = from(operator === ">=" || operator === "<" ? value : value + 1n);
  return operator[0] === ">" ? reached : not(reached);
}

function compareData(value: Data, operator: Comparison, right: Constant): Guard {
  const { origin, mask, seenAs } = value;
  const { primitive } = origin;
  const test = (tested: Constant): Guard => atLeast(dataVariable(origin, { is: operator, value: tested }));
  if (primitive === "bool" && typeof right === "boolean") return right ? test(true) : not(test(true));
  if (primitive === "entity" && right === null) return test(null);
  if (primitive === "string" && typeof right === "string") return test(right);
  if (typeof right !== "bigint" && typeof right !== "number") return compareUnknown(value, operator, right);
  const single = Math.fround(Number(right));
  if (primitive === "f32" && single !== Number(right) && !Number.isNaN(single)) {
    // No float equals this double, so the test becomes one against the nearest float.
    if (operator === "==") return NEVER;
    const [above, below] = single > right ? ([">=", "<"] as const) : ([">", "<="] as const);
    return compareData(value, operator[0] === ">" ? above : below, single);
  }
  if (primitive === "f32" || primitive === "f64") return test(Number(right));
  if (!isInteger(primitive) || !Number.isInteger(Number(right))) return compareUnknown(value, operator, right);
  const number = BigInt(right);
  if (mask === undefined) {
    const [min, max] = rangeOf(primitive);
    const variable = dataVariable(origin);
    if (!seenAs) return ranged(variable, operator, number, [origin.path.at(-1) === "Length" ? 0n : min, max]);
    // The cast moves either the lower or the upper half of the numbers.
    const [lower, upper] = [min, max].map((end) =>
      ranged(variable, operator, number - (wrap(end, seenAs) - end), [min, max]),
    );
    return choose(atLeast(variable, (min + max + 1n) / 2n), upper, lower);
  }
  const anyBit = (bits: bigint): Guard => {
    // Above its own bits, a signed number repeats its sign.
    const asksSign = primitive[0] === "i" && bits >> BigInt(bitWidthOf(primitive)) !== 0n;
    const stored = wrap(asksSign ? bits | rangeOf(primitive)[0] : bits, primitive);
    return stored === 0n ? NEVER : atLeast(dataVariable(origin, { anyBit: stored }));
  };
  if (operator === ">" && number === 0n && mask > 0n) return anyBit(mask);
  if (operator !== "==" || number < 0n)
    return tabulated(value, operator, right) ?? compareUnknown(value, operator, right);
  if ((number & ~mask) !== 0n) return NEVER;
  const setBits = [...number.toString(2)].reverse().flatMap((bit, at) => (bit === "1" ? [1n << BigInt(at)] : []));
  return setBits.map(anyBit).reduce(and, not(anyBit(mask & ~number)));
}

function compareUnknown({ key }: Data | Unknown, operator: Comparison, right: Constant): Guard {
  if (typeof right === "bigint") return ranged(opaqueVariable(key), operator, right);
  if (right === false) return not(atLeast(opaqueVariable(`${key} == true`)));
  return atLeast(opaqueVariable(`${key} ${operator} ${right}`));
}

/** Arithmetic on one byte is followed by trying all its values. */
function tabulated(value: Data | Unknown, operator: Comparison, right: Constant): Guard | undefined {
  const at = functionOf(value);
  const [origin] = value.kind === "data" ? [value.origin] : value.origins;
  if (!at || (origin?.primitive !== "u8" && origin?.primitive !== "i8")) return undefined;
  const [min] = rangeOf(origin.primitive);
  const inputs = Array.from({ length: 256 }, (_, index) => min + BigInt(index));
  const results = inputs.map(at).filter((result) => result !== undefined);
  if (results.length < inputs.length) return undefined;
  return split(
    dataVariable(origin),
    inputs.slice(1),
    results.map((result) => leaf(holds(result, operator, right))),
  );
}

/** Whether a loop that runs this often runs as often as the stored number says. No list has 2^31 elements. */
export function isPlainCount(count: Possibility): count is Data {
  if (count.kind !== "data" || count.mask !== undefined) return false;
  const { primitive } = count.origin;
  return !count.seenAs || (isInteger(primitive) && bitWidthOf(primitive) >= 32);
}

/** For a value that follows from one integer alone. */
export function functionOf(value: Possibility): Unknown["at"] {
  if (value.kind === "unknown") return value.at;
  if (value.kind !== "data" || !isInteger(value.origin.primitive)) return undefined;
  return (input) => (value.seenAs ? wrap(input, value.seenAs) : input) & (value.mask ?? -1n);
}
