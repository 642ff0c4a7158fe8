// From the trace of `Deserialize` to a layout's fields.

import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import type { Field, FieldType, Length, StructType } from "../../layout/definition.js";
import { isInteger } from "../../layout/scalars.js";
import type { Loop, Step, Trace, Transfer } from "../run/trace.js";
import { isPlainCount } from "../symbolic/compare.js";
import { variablesOf } from "../symbolic/decision.js";
import {
  ALWAYS,
  and,
  assuming,
  forSome,
  type Guard,
  isAlways,
  isNever,
  NEVER,
  not,
  or,
  without,
} from "../symbolic/guards.js";
import { dataVariable, type Variable } from "../symbolic/variables.js";
import type { CSharpType } from "../types/types.js";
import { absentOf } from "./absent.js";
import { conditionFrom, type FieldFinder, isExpressible } from "./conditions.js";
import { codesFor, isCodeTable, type NamedType, storedAs } from "./enums.js";
import { adjustment, finalValue, newest } from "./fate.js";
import { type Draft, merged } from "./merge.js";
import { exposed, finder, storedPart, type Visible } from "./references.js";
import { type DraftField, isDirect } from "./slots.js";

export interface OwnVersion {
  readonly read: Transfer;
  readonly current: bigint;
}

export interface Deserialized {
  readonly trace: Trace;
  readonly slots: readonly DraftField[];
  readonly ownVersion?: OwnVersion;
  readonly constants?: ReadonlyMap<number, bigint>;
  namesOf(type: CSharpType | undefined): NamedType | undefined;
}

export function structOf(source: Deserialized): StructType {
  return withOwnVersion(fieldsOf(source.slots, ALWAYS, [], source), source.slots, source);
}

function withOwnVersion(fields: Field[], slots: readonly DraftField[], { ownVersion }: Deserialized): StructType {
  const field = slots.find(({ step }) => step === ownVersion?.read)?.name;
  return field && ownVersion ? { fields, ownVersion: { field, current: Number(ownVersion.current) } } : { fields };
}

/** Settles the context, and the numbers that are written as constants, as they are in a record that is written now. */
export function todayOf({ constants }: Deserialized): (variable: Variable) => bigint | undefined {
  const context = newest("LoadGame");
  return (variable) =>
    variable.kind === "data" && !variable.test ? constants?.get(variable.origin.read ?? -1) : context(variable);
}

function fieldsOf(slots: readonly DraftField[], within: Guard, outer: Visible, source: Deserialized): Field[] {
  const visible = [...outer];
  const find = finder(visible);
  let accepted = within;
  const drafts = slots.map((slot): Draft => {
    const { step, name } = slot;
    const guard = assuming(step.guard, accepted);
    if (!isExpressible(guard, find)) throw notFollowed(step, source.trace);
    const type = typeOf(slot, visible, source);
    const namesakes = slots.filter((other) => other.name === name);
    const absent = namesakes.at(-1) === slot && absentFor(namesakes, type, within, visible, source);
    visible.push(...exposed(slot));
    const adjusted = isCodeTable(type) ? undefined : adjustment(slot, source.trace, todayOf(source));
    const adjustedWhen =
      adjusted && !isNever(adjusted) && isExpressible(adjusted, find) && conditionFrom(adjusted, find);
    const refused = and(refusedAt(step, source.trace, find), accepted);
    const that = isNever(refused) ? undefined : conditionFrom(assuming(not(refused), and(step.guard, accepted)), find);
    accepted = without(accepted, refused);
    const expect = that && { that, reason: "Deserialize throws an exception for this value" };
    const notes = { ...(absent && { absent }), ...(adjustedWhen && { adjustedWhen }), ...(expect && { expect }) };
    return { name, type, guard, ...notes, source: step.place };
  });
  return merged(drafts).map(({ name, type, guard, ...rest }) => {
    const needed = assuming(guard, within);
    return { name, type, ...(!isAlways(needed) && { when: conditionFrom(needed, find) }), ...rest };
  });
}

/** When this read settles that `Deserialize` will throw, whatever is read after it. */
function refusedAt(step: Step, { throws }: Trace, find: FieldFinder): Guard {
  if (step.kind !== "transfer" || !variablesOf(throws).some((on) => on.kind === "data" && on.origin.read === step.id))
    return NEVER;
  return without(
    step.guard,
    forSome(not(throws), (on) => on.kind === "data" && !find(on.origin)),
  );
}

function notFollowed({ guard, place }: Step, { conditions }: Trace): PathpackError {
  const cause = variablesOf(guard)
    .map(({ key }) => conditions.get(key))
    .find(Boolean);
  if (!cause)
    return new PathpackError("unsupported", "whether this is read depends on code that is not followed", place);
  const reason = `what is read depends on ${quote(cause.text)}, which is not in the source or not a test that a layout can hold`;
  return new PathpackError("unsupported", reason, cause.place);
}

function typeOf(slot: DraftField, visible: Visible, source: Deserialized): FieldType {
  const { step, inner, part, member } = slot;
  if (step.kind !== "transfer") {
    const fields = fieldsOf(inner, step.guard, visible, source);
    if (step.kind === "block") return { block: withOwnVersion(fields, inner, source) };
    const length = slot.prefix ?? lengthOf(step, finder(visible));
    const [only] = fields;
    const isPlain = fields.length === 1 && !only.when && !only.expect && inner[0].step.kind !== "block";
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

function lengthOf({ count, place }: Loop, find: FieldFinder): Length {
  if (count.kind === "constant" && typeof count.value === "bigint") return Number(count.value);
  const field = isPlainCount(count) ? find(count.origin) : undefined;
  if (field) return { field };
  throw new PathpackError("unsupported", "the count here is neither a constant nor a number as it was read", place);
}

function absentFor(
  alternatives: readonly DraftField[],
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
