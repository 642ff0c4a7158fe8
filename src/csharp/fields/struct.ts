// From the trace of `Deserialize` to a layout's fields.

import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import type { Field, FieldType, Length, StructType } from "../../layout/definition.js";
import { isInteger } from "../../layout/scalars.js";
import type { Loop, Step, Trace, Transfer } from "../run/trace.js";
import { isPlainCount } from "../symbolic/compare.js";
import { dataVariable, type Variable, variablesOf } from "../symbolic/decision.js";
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
import { wirePartsOf } from "../types/engine-types.js";
import { type CSharpType, fieldName } from "../types/types.js";
import { absentOf } from "./absent.js";
import { conditionFrom, type FieldFinder, isExpressible } from "./conditions.js";
import { codesFor, isCodeTable, type NamedType, storedAs } from "./enums.js";
import { adjustment, finalValue, newest } from "./fate.js";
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

// Two branches that both read a member make two fields of one name. Where the order of bytes allows, they become one.

/** A field whose condition is still a guard. */
interface Draft extends Omit<Field, "when"> {
  readonly guard: Guard;
}

function merged(drafts: readonly Draft[]): Draft[] {
  const result: Draft[] = [];
  for (const later of drafts) {
    const at = result.findLastIndex(({ name }) => name === later.name);
    const earlier = result[at];
    if (!earlier || !areAlike(earlier, later)) {
      result.push(later);
      continue;
    }
    const between = result.slice(at + 1);
    const passes = ({ guard }: Draft): boolean => between.every((other) => isNever(and(other.guard, guard)));
    const joined = { ...later, guard: or(earlier.guard, later.guard) };
    if (passes(later) && (between.length === 0 || !refersToFields(later))) result[at] = joined;
    else if (passes(earlier) && !between.some(refersToFields)) result.splice(at, result.length, ...between, joined);
    else result.push(later);
  }
  return result;
}

function areAlike(a: Draft, b: Draft): boolean {
  const isPlain = ({ adjustedWhen, expect }: Draft): boolean => !adjustedWhen && !expect;
  return isPlain(a) && isPlain(b) && (a.type === b.type || JSON.stringify(a.type) === JSON.stringify(b.type));
}

/** Such a field must stay behind those that it refers to. */
function refersToFields({ absent, adjustedWhen, expect }: Draft): boolean {
  return JSON.stringify([absent, adjustedWhen, expect]).includes('"field":');
}

// How a condition, a length or a copy names an earlier field.

/** The fields so far, by their dotted paths. */
type Visible = readonly (readonly [path: string, slot: DraftField])[];

/** What a field adds to those. Nothing within a list can be named from outside it. */
function exposed(slot: DraftField): Visible {
  if (slot.step.kind !== "block") return [[slot.name, slot]];
  return slot.inner.flatMap(exposed).map(([path, inner]) => [`${slot.name}.${path}`, inner]);
}

function finder(visible: Visible): FieldFinder {
  return ({ read, path }) => {
    const found = visible.find(
      ([, { step, part }]) => step.kind === "transfer" && step.id === read && (!part || part === path[0]),
    );
    if (!found) return undefined;
    const [start, { step, part }] = found;
    // A condition cannot name a field that is text in one version and a number in another.
    const isText = ({ step }: DraftField): boolean =>
      step.kind === "transfer" && (step.type === "string" || step.type === "char");
    if (visible.some(([name, slot]) => name === start && isText(slot) !== isText(found[1]))) return undefined;
    let type = step.kind === "transfer" ? step.type : undefined;
    const names = path.map((name) => fieldName([name])).filter((name) => type !== "quaternion" || name !== "value");
    if (
      step.kind === "transfer" &&
      step.changedParts?.some((changed) => `${names.join(".")}.`.startsWith(`${changed}.`))
    )
      return undefined;
    for (const name of names) type = storedPart(type, name);
    return type && [start, ...names.slice(part ? 1 : 0)].join(".");
  };
}

/** Only a part that is always stored, and kept as it is read, says what the member holds. */
function storedPart(type: FieldType | undefined, name: string): FieldType | undefined {
  if (typeof type === "string") return wirePartsOf(type).find(([key]) => key === name)?.[1];
  const field = type && "fields" in type ? type.fields.findLast((other) => other.name === name) : undefined;
  return field && !field.adjustedWhen && !field.when && !isCodeTable(field.type) ? field.type : undefined;
}
