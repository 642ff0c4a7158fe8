// From the trace of `Deserialize` to a layout's fields.

import { PathpackError } from "../../base/errors.js";
import type { Field, FieldType, Length, StructType } from "../../layout/definition.js";
import type { Loop, Trace, Transfer } from "../run/trace.js";
import { isInteger, wirePartsOf } from "../source/engine-types.js";
import type { CSharpType } from "../source/types.js";
import { ALWAYS, assuming, type Guard, isAlways, isNever, or, without } from "../symbolic/guards.js";
import { dataVariable, type Origin, type Variable } from "../symbolic/variables.js";
import { conditionOf, type FieldFinder, isExpressible } from "./conditions.js";
import { codesFor, type NamedType, storedAs } from "./enums.js";
import { absentOf, adjustment, finalValue, newest } from "./fate.js";
import { fieldName, isDirect, type Slot } from "./slots.js";

export interface OwnVersion {
  readonly read: Transfer;
  readonly current: bigint;
}

export interface Deserialized {
  readonly trace: Trace;
  readonly slots: readonly Slot[];
  readonly ownVersion?: OwnVersion;
  namesOf(type: CSharpType | undefined): NamedType | undefined;
}

/** The fields that a condition can refer to, by their dotted paths. */
type Visible = readonly (readonly [path: string, slot: Slot])[];

export function structOf(source: Deserialized): StructType {
  const { slots, ownVersion } = source;
  const fields = fieldsOf(slots, ALWAYS, [], source);
  const field = slots.find(({ step }) => step === ownVersion?.read)?.name;
  return field && ownVersion ? { fields, ownVersion: { field, current: Number(ownVersion.current) } } : { fields };
}

/** Settles the context and the own version as they are in a record that is written now. */
export function todayOf({ ownVersion }: Deserialized): (variable: Variable) => bigint | undefined {
  const context = newest("LoadGame");
  const key = ownVersion && dataVariable({ read: ownVersion.read.id, path: [] }).key;
  return (variable) => (variable.key === key ? ownVersion?.current : context(variable));
}

function fieldsOf(slots: readonly Slot[], within: Guard, outer: Visible, source: Deserialized): Field[] {
  const visible = [...outer];
  const find = finder(visible);
  return slots.map((slot, index) => {
    const { step, name } = slot;
    const guard = assuming(step.guard, within);
    if (!isExpressible(guard, find)) {
      throw new PathpackError("unsupported", "whether this is read depends on code that is not followed", step.place);
    }
    const type = typeOf(slot, visible, source);
    const isLast = !slots.some((other, at) => at > index && other.name === name);
    const absent = isLast
      ? absentFor(
          slots.filter((other) => other.name === name),
          type,
          within,
          visible,
          source,
        )
      : undefined;
    visible.push(...exposed(slot));
    const adjusted = adjustment(slot, source.trace, todayOf(source));
    const isAdjusted = adjusted && !isNever(adjusted) && isExpressible(adjusted, find) && !isCoded(type, slot);
    return {
      name,
      type,
      ...(!isAlways(guard) && { when: conditionOf(guard, find) }),
      ...(absent && { absent }),
      ...(isAdjusted && { adjustedWhen: conditionOf(adjusted, find) }),
      source: step.place,
    };
  });
}

function exposed(slot: Slot): Visible {
  if (slot.step.kind !== "block") return [[slot.name, slot]];
  return slot.inner.flatMap(exposed).map(([path, inner]) => [`${slot.name}.${path}`, inner]);
}

function finder(visible: Visible): FieldFinder {
  return ({ read, path }: Origin) => {
    const found = visible.find(
      ([, { step, part }]) => step.kind === "transfer" && step.id === read && (!part || part === path[0]),
    );
    if (!found) return undefined;
    const [start, { step, part }] = found;
    let type = step.kind === "transfer" ? step.type : undefined;
    const names = path.map((name) => fieldName([name])).filter((name) => type !== "quaternion" || name !== "value");
    for (const name of names) type = storedPart(type, name);
    return type && [start, ...names.slice(part ? 1 : 0)].join(".");
  };
}

/** Only a part that is always stored, and kept as it is read, says what the member holds. */
function storedPart(type: FieldType | undefined, name: string): FieldType | undefined {
  if (typeof type === "string") return wirePartsOf(type).find(([key]) => key === name)?.[1];
  const field = type && "fields" in type ? type.fields.findLast((other) => other.name === name) : undefined;
  return field && !field.adjustedWhen && !field.when ? field.type : undefined;
}

function typeOf(slot: Slot, visible: Visible, source: Deserialized): FieldType {
  const { step, inner, part, member } = slot;
  if (step.kind !== "transfer") {
    const fields = fieldsOf(inner, step.guard, visible, source);
    if (step.kind === "block") return { block: { fields } };
    const length = slot.prefix ?? lengthOf(step, finder(visible));
    const [only] = fields;
    const isPlain = fields.length === 1 && !only.when && inner[0].step.kind !== "block";
    if (isPlain && only.type === "u8") return { bytes: length };
    return { list: isPlain ? only.type : { fields }, length };
  }
  const type = (part ? storedPart(step.type, part) : step.type) ?? "u8";
  if (!isInteger(type)) return type;
  const own = source.namesOf(member?.type);
  if (member && own && !isDirect(member)) {
    const input = dataVariable({ read: step.id, path: [] });
    return codesFor(own, type, input, assuming(finalValue(source.trace, member.path), step.guard)) ?? type;
  }
  const names = own ?? source.namesOf(step.castTo);
  return names ? storedAs(names, type) : type;
}

/** The names already say what the code turns each number into. */
function isCoded(type: FieldType, { member }: Slot): boolean {
  return typeof type === "object" && "enum" in type && member !== undefined && !isDirect(member);
}

function lengthOf({ count, place }: Loop, find: FieldFinder): Length {
  if (count.kind === "default") return 0;
  if (count.kind === "constant" && typeof count.value === "bigint") return Math.max(0, Number(count.value));
  const field = count.kind === "data" && count.mask === undefined ? find(count.origin) : undefined;
  if (field) return { field };
  throw new PathpackError("unsupported", "the count here is neither a constant nor a number as it was read", place);
}

function absentFor(
  alternatives: readonly Slot[],
  type: FieldType,
  within: Guard,
  visible: Visible,
  { trace }: Deserialized,
): Field["absent"] {
  const last = alternatives[alternatives.length - 1];
  const path = alternatives.find(({ member }) => member)?.member?.path;
  const missing = without(without(within, alternatives.map(({ step }) => step.guard).reduce(or)), trace.throws);
  if (!path || isNever(missing)) return undefined;
  if (path.includes("[]") || (last.member && !isDirect(last.member) && last.step.kind === "transfer"))
    return "computed";
  const isSameType = ([, { step, name }]: Visible[number]): boolean =>
    name !== last.name &&
    visible.every(([, other]) => other.name !== name || (other.step.kind === "transfer" && other.step.type === type)) &&
    step.kind === "transfer" &&
    typeof type === "string";
  const copyOf: FieldFinder = (origin) =>
    origin.path.length === 0 ? finder(visible.filter(isSameType))(origin) : undefined;
  return absentOf(finalValue(trace, path), missing, type, finder(visible), copyOf);
}
