// Whether data has the form of a layout, and is within the limits. resolve.ts then checks what its fields refer to.

import * as v from "valibot";
import { PathpackError } from "../base/errors.js";
import { formatCount } from "../base/wording.js";
import { Purpose } from "../serialization/context.js";
import { Version } from "../serialization/version.js";
import { badJsonValue, jsonObject, objectWith, through, validated, wholeNumber } from "../text/json.js";
import type {
  BitsType,
  ComponentLayout,
  EnumType,
  FieldType,
  FlagsType,
  IntegerType,
  StructType,
} from "./definition.js";
import { bitWidthOf, fitInteger, isInteger, isVector, parseWhole, SCALARS, VECTORS } from "./scalars.js";

/** `size` counts fields and conditions, a nested type at each use, and a default at its full length. */
export const LAYOUT_LIMITS = { size: 10_000, depth: 32, names: 10_000, fileSize: 64 * 2 ** 20, layouts: 20_000 };

type Schema = v.GenericSchema;

/** Of the check that is under way. */
const spent = { size: 0, depth: 0 };
const checkedNames = new WeakSet<object>();

export function checkStructure(layout: unknown): void {
  spent.size = spent.depth = 0;
  validated(component, layout);
}

export function checkTypeStructure(fieldType: unknown): void {
  spent.size = spent.depth = 0;
  validated(type, fieldType);
}

const NAME = /^[\p{L}_][\p{L}\p{N}_]{0,199}$/u;
const oneOf = (...choices: string[]): Schema => v.picklist(choices, `one of ${choices.join(", ")}`);
const listOf = (item: Schema): Schema => v.array(item, "a list");
const oneOrList = (one: Schema, item: Schema): Schema => v.lazy((value) => (Array.isArray(value) ? listOf(item) : one));

const text = v.pipe(v.string("text"), v.nonEmpty("text"));
// A key such as __proto__ or constructor would find something in every record.
const name = v.custom(
  (value) => typeof value === "string" && NAME.test(value) && !(value in {}),
  "a name of letters, digits and _",
);
const operand = v.custom(
  (value) => value === null || /^(number|string|boolean)$/.test(typeof value),
  "a number, text, true, false or null",
);
const version = withRule(text, (label: string) => Version.parse(label));
const source = v.optional(
  objectWith({ file: v.string("text"), line: wholeNumber(0, 2 ** 31), within: v.optional(v.string("text")) }),
);
const otherField = objectWith({ field: text });
const length = v.lazy((value) => {
  if (typeof value === "object") return otherField;
  return typeof value === "number" ? wholeNumber(0, 2 ** 31 - 1) : oneOf("u8", "i8", "u16", "i16", "u32", "i32");
});

const condition: Schema = nested((value) => formOf(value, CONDITIONS, "a condition"));
const when = v.optional(condition);
const CONDITIONS: Record<string, Schema> = {
  from: objectWith({ from: version }),
  before: objectWith({ before: version }),
  after: objectWith({ after: version }),
  tag: objectWith({ tag: text }),
  purpose: objectWith({ purpose: oneOf(...Object.keys(Purpose)) }),
  is: objectWith({ field: text, is: oneOf("==", "!=", "<", "<=", ">", ">="), value: operand }),
  anyBit: objectWith({ field: text, anyBit: v.union([v.number(), v.string()], "a mask or a flag's name") }),
  oneOf: objectWith({ field: text, oneOf: listOf(nested(() => operand)) }),
  not: objectWith({ not: condition }),
  all: objectWith({ all: listOf(condition) }),
  any: objectWith({ any: listOf(condition) }),
};

const json: Schema = nested((value) => {
  if (typeof value === "string") spend(value.length >> 4);
  return typeof value === "object" && value !== null ? v.record(v.string(), json) : operand;
});
const readsAs = v.lazy((value) => {
  spend(1);
  if (typeof value === "string") return oneOf("default", "computed");
  return formOf(value, { field: otherField, value: objectWith({ value: json }) }, "an object");
});

const builtIn = oneOf(...Object.keys({ ...SCALARS, ...VECTORS }));
const type: Schema = nested((value) => {
  if (typeof value !== "string") return checkedNames.has(value as object) ? jsonObject : formOf(value, TYPES, "a type");
  if (isVector(value)) spend(value === "bezier" ? 12 : 4);
  return builtIn;
});
const field = objectWith({
  name,
  type,
  when,
  absent: v.optional(oneOrList(readsAs, objectWith({ readsAs, when }))),
  adjustedWhen: when,
  expect: v.optional(
    objectWith({
      that: condition,
      reason: v.optional(text),
      code: v.optional(oneOf("out-of-range", "bad-delta-code")),
    }),
  ),
  source,
});

const named = { name: v.optional(text) };
const integer = oneOf(...Object.keys(SCALARS).filter(isInteger));
const STRUCT = {
  fields: listOf(field),
  ownVersion: v.optional(objectWith({ field: text, current: wholeNumber(-(2 ** 31), 2 ** 32) })),
};
const bitPart = objectWith({ name, width: wholeNumber(1, 32) });
const TYPES: Record<string, Schema> = {
  fields: withRule(objectWith({ ...STRUCT, ...named }), checkStruct),
  list: objectWith({ list: type, length, ...named }),
  bytes: objectWith({ bytes: length, ...named }),
  block: objectWith({ block: type, ...named }),
  bits: withRule(
    objectWith({ bits: listOf(nested(() => bitPart)), as: oneOf("u8", "u16", "u32"), ...named }),
    checkBits,
  ),
  enum: withRule(objectWith({ enum: jsonObject, as: integer, ...named }), checkNames),
  flags: withRule(
    objectWith({
      flags: jsonObject,
      as: integer,
      droppedIn: v.optional(v.record(text, version, "an object")),
      ...named,
    }),
    checkNames,
  ),
};

const stride = wholeNumber(1, 2 ** 16);
const component = withRule(
  objectWith({
    name: text,
    ...STRUCT,
    assembly: v.optional(text),
    formerNames: v.optional(listOf(text)),
    kind: v.optional(oneOf("component", "buffer", "shared", "empty", "system")),
    enableable: v.optional(v.boolean("true or false")),
    stride: v.optional(oneOrList(stride, objectWith({ bytes: stride, when }))),
    source,
  }),
  checkComponent,
);

/** The schema, and then a rule that it cannot express. The rule sees the very object that was given, not a copy. */
function withRule<T>(schema: Schema, rule: (value: T) => void): Schema {
  const check = (value: unknown): unknown => {
    validated(schema, value);
    rule(value as T);
    return value;
  };
  return v.pipe(v.unknown(), through(check));
}

/** Of several forms, the one whose key the value has. A union would not say what is wrong within that form. */
function formOf(value: unknown, forms: Record<string, Schema>, what: string): Schema {
  const key = v.is(jsonObject, value) ? Object.keys(forms).find((own) => own in value) : undefined;
  return key ? forms[key] : v.never(`${what} with one of ${Object.keys(forms).join(", ")}`);
}

/** Counts towards the limits, which also stop a layout that contains itself. */
function nested(schemaFor: (value: unknown) => Schema): Schema {
  const enter = (value: unknown): Schema => {
    spend(1);
    if (++spent.depth > LAYOUT_LIMITS.depth) throw overLimit("is nested too deeply", `${LAYOUT_LIMITS.depth} levels`);
    return schemaFor(value);
  };
  return withRule(v.lazy(enter), () => spent.depth--);
}

function spend(size: number): void {
  spent.size += size;
  if (spent.size > LAYOUT_LIMITS.size)
    throw overLimit("is too large", `${formatCount(LAYOUT_LIMITS.size)} fields and conditions`);
}

function overLimit(reason: string, most: string): PathpackError {
  return new PathpackError("limit", `the layout ${reason}`, { expected: `at most ${most}` });
}

function checkComponent(layout: ComponentLayout): void {
  checkStruct(layout);
  if (layout.kind === "empty" && layout.fields.length > 0)
    throw new PathpackError("syntax", "a component of the kind empty has no fields");
  if (layout.kind === "system" && (layout.enableable || layout.stride !== undefined))
    throw new PathpackError("syntax", "a system is neither enableable nor filtered");
}

function checkStruct({ fields, ownVersion }: StructType): void {
  const lastByName = new Map(fields.map((one) => [one.name, one]));
  for (const [index, one] of fields.entries()) {
    if (one.absent && lastByName.get(one.name) !== one)
      throw new PathpackError("syntax", "only the last field of a name can have absent").below("fields", index);
    for (const rule of [one.absent].flat())
      if (rule === "default" || Object(rule).readsAs === "default") spend(defaultSizeOf(one.type) - 1);
  }
  if (!ownVersion) return;
  const types = fields
    .filter((one) => one.name === ownVersion.field)
    .map((one) => (typeof one.type === "object" && "enum" in one.type ? one.type.as : one.type));
  const last = types.at(-1);
  if (last === undefined || !types.every((one) => typeof one === "string" && isInteger(one)))
    throw badJsonValue(ownVersion.field, "the name of an integer field").below("ownVersion");
  if (fitInteger(last as IntegerType, BigInt(ownVersion.current)) === undefined)
    throw badJsonValue(ownVersion.current, `a number that fits ${last}`).below("ownVersion");
}

function defaultSizeOf(of: FieldType): number {
  if (typeof of === "string") return isVector(of) ? 12 : 1;
  if ("fields" in of) return of.fields.reduce((size, one) => size + defaultSizeOf(one.type), 1);
  if ("list" in of) return 1 + (typeof of.length === "number" ? of.length * defaultSizeOf(of.list) : 0);
  if ("bytes" in of) return 1 + (typeof of.bytes === "number" ? of.bytes >> 4 : 0);
  return "block" in of ? defaultSizeOf(of.block) : 1;
}

function checkBits({ bits, as }: BitsType): void {
  const total = bits.reduce((sum, { width }) => sum + width, 0);
  if (total !== bitWidthOf(as)) throw badJsonValue(total, `widths that add up to ${bitWidthOf(as)}`).below("bits");
  if (new Set(bits.map((part) => part.name)).size < bits.length)
    throw new PathpackError("ambiguous", "two parts have one name");
}

function checkNames(names: EnumType | FlagsType): void {
  const { as } = names;
  const [key, entries] =
    "enum" in names ? ["enum", Object.entries(names.enum)] : ["flags", Object.entries(names.flags)];
  if (entries.length > LAYOUT_LIMITS.names) throw overLimit("has too many names", formatCount(LAYOUT_LIMITS.names));
  // C# casts between the signed and the unsigned type keep the bits, so either reading is taken.
  const count = 1n << BigInt(bitWidthOf(as));
  for (const [word, given] of entries) {
    const number = typeof given === "string" || Number.isSafeInteger(given) ? parseWhole(String(given)) : undefined;
    if (!NAME.test(word)) throw badJsonValue(word, "a name of letters, digits and _").below(key);
    if (number === undefined || number < -count / 2n || number >= count)
      throw badJsonValue(given, `a whole number that fits ${as}`).below(key, word);
  }
  checkedNames.add(names);
}
