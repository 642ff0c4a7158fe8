// The calls and constants of the engine that decide what is stored: the stream, its context, and plain tests.

import { isInteger, rangeOf } from "../../layout/scalars.js";
import { VERSION_CONSTANTS } from "../../serialization/version-data.js";
import { operate } from "../symbolic/arithmetic.js";
import { compare } from "../symbolic/compare.js";
import { leaf, map, tagVariable } from "../symbolic/decision.js";
import { atLeast } from "../symbolic/guards.js";
import { computedFrom, constant, DEFAULT, fromGuard, type Handle, labelOf, objectOf } from "../symbolic/values.js";
import { enginePartsOf, memorySizeOf } from "../types/engine-types.js";
import { type CSharpType, primitiveOf } from "../types/types.js";
import type { Operand } from "./operand.js";
import { literal } from "./operators.js";
import type { CallSite, Run } from "./run.js";
import { callStream, transferValue } from "./stream.js";

const BOOL = { name: "bool" };

export function isHandle(operand: Operand | undefined, handle: Handle): boolean {
  const value = operand?.value;
  return value !== undefined && !value.on && value.value.kind === "handle" && value.value.key === handle;
}

/** Undefined for any other call. */
export function engineCall(site: CallSite): Operand | undefined {
  const { method, target } = site;
  const [first] = site.arguments;
  if (!target) return undefined;
  if (isHandle(target, "stream")) return callStream(site) ? { value: computedFrom() } : undefined;
  if (method === "SizeOf" && target.dotted) return sizeOfType(site.typeArguments?.[0]);
  if (site.arguments.length !== 1) return undefined;
  if (isHandle(first, "stream") && /^(De)?serialize$/i.test(method) && isNestedRecord(target, site.run)) {
    transferValue(target, site);
    return { value: computedFrom() };
  }
  const tag = first.value.on ? undefined : labelOf(first.value.value);
  if (isHandle(target, "format") && method === "Has" && tag && (first.type?.name ?? "FormatTags") === "FormatTags") {
    return { value: fromGuard(atLeast(tagVariable(tag))), type: BOOL };
  }
  if (method === "HasFlag") {
    const masked = operate(target.value, "&", first.value, primitiveOf(target.type));
    return { value: fromGuard(compare(masked, "==", first.value)), type: BOOL };
  }
  if (method === "Equals" && typeof primitiveOf(target.type) === "string") {
    return { value: fromGuard(compare(target.value, "==", first.value)), type: BOOL };
  }
  if (method === "IsNullOrEmpty" && /^string$/i.test(target.dotted ?? "")) {
    const text = map(first.value, (value) => (value.kind === "default" ? constant("") : value));
    return { value: fromGuard(compare(text, "==", leaf(constant("")))), type: BOOL };
  }
  return undefined;
}

function isNestedRecord({ type, location, isBase }: Operand, run: Run): boolean {
  if (isBase) return false;
  if (location?.cell === run.self && location.path.length === 0) return false;
  if (!type?.declaration) return type?.catalogued !== undefined;
  return run.types.isSerializable(type.declaration);
}

export function sizeOfType(type: CSharpType | undefined): Operand {
  const primitive = primitiveOf(type);
  const size = primitive && memorySizeOf(primitive);
  return size ? literal(BigInt(size), "int") : { value: computedFrom(), type: { name: "int" } };
}

export function catalogueConstant(type: CSharpType | undefined, name: string): Operand | undefined {
  const known = type?.catalogued;
  const numbers = known && ("enum" in known ? known.enum : "flags" in known ? known.flags : undefined);
  if (!numbers || !Object.hasOwn(numbers, name)) return undefined;
  return { value: leaf(constant(BigInt(numbers[name]), name)), type };
}

const FLOAT_MAX = 3.4028234663852886e38;

export function engineConstant(type: CSharpType, name: string): Operand | undefined {
  const primitive = primitiveOf(type);
  const fixed = (value: bigint | number | string): Operand => ({ value: leaf(constant(value)), type, literal: value });
  const limit = ["MinValue", "MaxValue"].indexOf(name);
  if (type.name === "Version" && Object.hasOwn(VERSION_CONSTANTS, name)) {
    return fixed(VERSION_CONSTANTS[name as keyof typeof VERSION_CONSTANTS]);
  }
  if (limit >= 0 && isInteger(primitive)) return fixed(rangeOf(primitive)[limit]);
  if (limit >= 0 && primitive === "f32") return fixed(limit ? FLOAT_MAX : -FLOAT_MAX);
  if (name === "PI" && /^Math[fF]?$|^math$/.test(type.name))
    return type.name === "Math" ? literal(Math.PI, "double") : literal(Math.fround(Math.PI), "float");
  if (primitive === "string" && name === "Empty") return fixed("");
  if ((name === "zero" || name === "Null") && enginePartsOf(type.name).length > 0) return { value: DEFAULT, type };
  // Such as `Color.white` or `float.NaN`.
  const isOfItsType = primitive === "f32" || primitive === "f64" || /^(Color|Vector[234]|Guid)$/.test(type.name);
  if (isOfItsType) return { value: computedFrom(), type };
  if (primitive !== "quaternion" || name !== "identity") return undefined;
  return { value: objectOf([["value", objectOf([["w", leaf(constant(1))]])]]), type };
}
