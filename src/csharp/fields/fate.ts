// What a member holds at the end of `Deserialize`, beside what was read for it.

import type { Absent, AbsentValue, FieldType, JsonValue } from "../../layout/definition.js";
import type { Trace, Transfer } from "../run/trace.js";
import { isInteger, rangeOf, wirePartsOf, wrap } from "../source/engine-types.js";
import { primitiveOf } from "../source/types.js";
import { PURPOSES } from "../symbolic/compare.js";
import { type Decision, identity, leaf, leavesOf, map, settle } from "../symbolic/decision.js";
import { and, assuming, casesOf, flatMap, forSome, type Guard, isNever, without } from "../symbolic/guards.js";
import { originsOf, partOf, type Symbolic, type Value } from "../symbolic/values.js";
import type { Variable } from "../symbolic/variables.js";
import { conditionOf, type FieldFinder, isExpressible, operandOf } from "./conditions.js";
import { isDirect, type Slot } from "./slots.js";

/** Why a value that is read does not come back when the record is written again. */
export type Loss = "discarded" | "reset" | "adjusted";

/** The newest game with every format tag, loading or saving a city. */
export function newest(purpose: "LoadGame" | "SaveGame"): (variable: Variable) => bigint | undefined {
  const values: Partial<Record<Variable["kind"], bigint>> = {
    version: 2n ** 63n,
    tag: 1n,
    purpose: BigInt(PURPOSES.indexOf(purpose)),
  };
  return ({ kind }) => values[kind];
}

export function finalValue({ self }: Trace, path: readonly string[]): Symbolic {
  return path.reduce((whole, name) => partOf(whole, name), self);
}

function isKept(value: Value, { step, part }: Slot): boolean {
  if (value.kind !== "data" || step.kind !== "transfer") return false;
  return value.origin.read === step.id && value.mask === undefined && value.origin.path.join() === (part ?? "");
}

/** When the member does not hold what was read, apart from what today's code does to every record. */
export function adjustment(
  slot: Slot,
  trace: Trace,
  today: (variable: Variable) => bigint | undefined,
): Guard | undefined {
  const { step, member } = slot;
  if (!member || step.kind !== "transfer" || member.path.includes("[]")) return undefined;
  const final = flattened(finalValue(trace, member.path));
  const usual = casesOf(settle(final, today), settle(step.guard, today)).map(([, value]) => identity(value));
  const changed = map(final, (value) => !isKept(value, slot) && !usual.includes(identity(value)));
  const isData = (variable: Variable): boolean => today(variable) === undefined;
  return assuming(forSome(and(changed, step.guard), isData), forSome(step.guard, isData));
}

/** A struct with assigned parts is that of its base wherever no part differs. */
function flattened(symbolic: Symbolic): Symbolic {
  return flatMap(symbolic, (value) => {
    if (value.kind !== "object") return leaf(value);
    return [...value.parts].reduce((result, [name, part]) => {
      const base = partOf(value.base, name);
      const isSame = flatMap(flattened(part), (own) => map(base, (old) => identity(own) === identity(old)));
      return flatMap(isSame, (kept) => (kept ? result : leaf(value)));
    }, flattened(value.base));
  });
}

export function lossOf(slot: Slot, trace: Trace, within: Guard): Loss | undefined {
  const { step, member } = slot;
  if (step.kind !== "transfer") return undefined;
  if (!member) return step.uses.length > 0 || step.decides ? "adjusted" : "discarded";
  if (member.path.includes("[]")) return isDirect(member) && !isNarrowed(step, slot) ? undefined : "adjusted";
  const values = casesOf(flattened(finalValue(trace, member.path)), within).map(([, value]) => value);
  if (values.every((value) => isKept(value, slot))) return isNarrowed(step, slot) ? "adjusted" : undefined;
  const isUsed = values.flatMap(originsOf).some(({ read }) => read === step.id) || (step.decides && values.length > 1);
  return isUsed ? "adjusted" : "reset";
}

function isNarrowed({ type }: Transfer, { member, part }: Slot): boolean {
  const held = part ? undefined : primitiveOf(member?.type);
  if (typeof type !== "string" || !held || held === type) return false;
  const bits = (name: string): number => (name === "f32" ? 24 : name === "f64" ? 53 : Number(name.slice(1)));
  return bits(held) < bits(type);
}

/** `copyOf` names the earlier field of the same type that holds this data, if there is one. */
export function absentOf(
  final: Symbolic,
  missing: Guard,
  type: FieldType,
  find: FieldFinder,
  copyOf: FieldFinder,
): Absent | undefined {
  if (isNever(missing)) return undefined;
  const describe = (value: Value): Decision<string> => {
    const field = value.kind === "data" && value.mask === undefined ? copyOf(value.origin) : undefined;
    if (field) return leaf(JSON.stringify({ field }));
    return map(jsonOf(value, type), (json) =>
      json === "" ? '"computed"' : json === "0" ? '"default"' : `{"value":${json}}`,
    );
  };
  const outcomes = assuming(flatMap(assuming(final, missing), describe), missing);
  const rules: { when?: ReturnType<typeof conditionOf>; readsAs: AbsentValue }[] = [];
  let rest = missing;
  for (const [when, text] of casesOf(outcomes)) {
    // `code == 1` reads better than the `code < 2` that would also do.
    const exact = forSome(and(when, missing), ({ kind }) => kind !== "data");
    const shortest = assuming(when, rest);
    const needed = shortest.on && isNever(without(and(exact, rest), when)) ? exact : shortest;
    if (!isExpressible(needed, find)) return "computed";
    rules.push({ ...(needed.on && { when: conditionOf(needed, find) }), readsAs: JSON.parse(text) });
    rest = without(rest, when);
  }
  return rules.length === 1 ? rules[0].readsAs : rules;
}

/** As JSON text: `0` for any type's default, and empty for what is not constant. */
function jsonOf(value: Value, type: FieldType): Decision<string> {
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

function isZero(value: Value): boolean {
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
