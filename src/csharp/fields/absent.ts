// What a field reads as when it is not stored.

import type { Absent, AbsentValue, FieldType, JsonValue } from "../../layout/definition.js";
import { isInteger, rangeOf } from "../../layout/scalars.js";
import { type Decision, leaf, leavesOf, map } from "../symbolic/decision.js";
import { and, assuming, casesOf, flatMap, forSome, type Guard, isNever, without } from "../symbolic/guards.js";
import { type Possibility, partOf, type Symbolic } from "../symbolic/values.js";
import { wirePartsOf, wrap } from "../types/engine-types.js";
import { conditionFrom, type FieldFinder, isExpressible, operandOf } from "./conditions.js";

/** `copyOf` names the earlier field of the same type that holds this data, if there is one. */
export function absentOf(
  final: Symbolic,
  missing: Guard,
  type: FieldType,
  find: FieldFinder,
  copyOf: FieldFinder,
): Absent | undefined {
  if (isNever(missing)) return undefined;
  const describe = (value: Possibility): Decision<string> => {
    const field = value.kind === "data" && value.mask === undefined ? copyOf(value.origin) : undefined;
    if (field) return leaf(JSON.stringify({ field }));
    return map(jsonOf(value, type), (json) =>
      json === "" ? '"computed"' : json === "0" ? '"default"' : `{"value":${json}}`,
    );
  };
  const outcomes = assuming(flatMap(assuming(final, missing), describe), missing);
  const rules: { when?: ReturnType<typeof conditionFrom>; readsAs: AbsentValue }[] = [];
  let rest = missing;
  for (const [when, text] of casesOf(outcomes)) {
    // `code == 1` reads better than the `code < 2` that would also do.
    const exact = forSome(and(when, missing), ({ kind }) => kind !== "data");
    const shortest = assuming(when, rest);
    const needed = shortest.on && isNever(without(and(exact, rest), when)) ? exact : shortest;
    if (!isExpressible(needed, find)) return "computed";
    rules.push({ ...(needed.on && { when: conditionFrom(needed, find) }), readsAs: JSON.parse(text) });
    rest = without(rest, when);
  }
  return rules.length === 1 ? rules[0].readsAs : rules;
}

/** As JSON text: `0` for any type's default, and empty for what is not constant. */
function jsonOf(value: Possibility, type: FieldType): Decision<string> {
  if (value.kind === "default") return leaf("0");
  const parts = typeof type === "string" ? wirePartsOf(type) : [];
  if (parts.length === 0) {
    const isEmpty = value.kind === "object" && [value.base, ...value.parts.values()].flatMap(leavesOf).every(isZero);
    const json = value.kind === "constant" ? scalarJson(value.value, type) : undefined;
    return leaf(isEmpty || json === false ? "0" : json === undefined ? "" : JSON.stringify(json));
  }
  const whole = type === "quaternion" ? partOf(leaf(value), "value") : leaf(value);
  const texts = parts.map(([key, partType]) => flatMap(partOf(whole, key), (part) => jsonOf(part, partType)));
  const lists = texts.reduce<Decision<string[]>>(
    (list, text) => flatMap(list, (before) => map(text, (own) => [...before, own])),
    leaf([]),
  );
  return map(lists, (list) => {
    if (list.every((text) => text === "0")) return "0";
    const isFlat = parts.every(([, partType]) => partType !== "bool" && wirePartsOf(partType).length === 0);
    if (list.includes("") || (!isFlat && list.includes("0"))) return "";
    return `{${list.map((text, index) => `"${parts[index][0]}":${text}`).join()}}`;
  });
}

function isZero(value: Possibility): boolean {
  return value.kind === "default" || (value.kind === "constant" && !value.value);
}

function scalarJson(value: Exclude<JsonValue, object> | bigint, type: FieldType): JsonValue | undefined {
  const stored = typeof type === "object" && "as" in type ? type.as : type;
  if (typeof value === "boolean") return stored === "bool" ? value : undefined;
  if (typeof value === "string") return stored === "string" || stored === "char" ? value : undefined;
  if (value === null || !Number.isFinite(Number(value))) return undefined;
  if (stored === "f64") return Number(value);
  if (stored === "f32")
    return [6, 7, 8, 9]
      .map((digits) => Number(Number(value).toPrecision(digits)))
      .find((short) => Math.fround(short) === Math.fround(Number(value)));
  if (!isInteger(stored) || typeof value !== "bigint") return undefined;
  const [min, max] = rangeOf(stored);
  return value >= min && value <= max ? operandOf(wrap(value, stored)) : undefined;
}
