// Whether data has the form of a layout, and is within the limits. resolve.ts then checks what its fields refer to.

import { atField, PathpackError } from "../base/errors.js";
import { formatCount } from "../base/wording.js";
import { Purpose } from "../serialization/context.js";
import { Version } from "../serialization/version.js";
import type { BitsType, Field, IntegerType } from "./definition.js";
import {
  type Check,
  expectKeys,
  expectList,
  expectObject,
  is,
  isListOf,
  isOneOf,
  isText,
  isWhole,
  type Json,
  unexpected,
} from "./expect.js";
import { bitWidthOf, isInteger, isVector, parseWhole, rangeOf, SCALARS, VECTORS } from "./scalars.js";

/** `size` counts fields and conditions, a nested type at each use, and a default at its full length. */
export const LAYOUT_LIMITS = { size: 10_000, depth: 32, names: 10_000, fileSize: 64 * 2 ** 20, layouts: 20_000 };

const COUNT_TYPES = ["u8", "i8", "u16", "i16", "u32", "i32"];
const isName = is(
  "a name of letters, digits and _",
  // A key such as __proto__ or constructor would find something in every record.
  (value) => typeof value === "string" && /^[\p{L}_][\p{L}\p{N}_]{0,199}$/u.test(value) && !(value in {}),
);
const isOperand = is(
  "a number, text, true, false or null",
  (value) => value === null || /^(number|string|boolean)$/.test(typeof value),
);
const isVersion: Check = (value) => {
  isText(value);
  Version.parse(value as string);
};
const isSource: Check = (value) =>
  expectKeys(value, { file: is("text", (file) => typeof file === "string"), line: isWhole(0, 2 ** 31) });
const isLength: Check = (value) => {
  if (typeof value === "object") expectKeys(value, { field: isText });
  else (typeof value === "number" ? isWhole(0, 2 ** 31 - 1) : isOneOf(...COUNT_TYPES))(value);
};
const checkedNames = new WeakSet<object>();

export function checkStructure(layout: unknown): void {
  new StructureCheck().layout(layout);
}

export function checkTypeStructure(type: unknown): void {
  new StructureCheck().type(type);
}

class StructureCheck {
  private size = 0;
  private depth = 0;

  layout(value: unknown): void {
    const isStride = isWhole(1, 2 ** 16);
    const rule: Check = (item) => expectKeys(item, { bytes: isStride }, { when: this.condition });
    const layout = this.struct(expectObject(value, "a layout"), {
      assembly: isText,
      formerNames: isListOf(isText),
      kind: isOneOf("component", "buffer", "shared", "empty", "system"),
      enableable: is("true or false", (flag) => typeof flag === "boolean"),
      stride: (stride) => (Array.isArray(stride) ? expectList(stride, rule) : isStride(stride)),
      source: isSource,
    });
    atField(["name"], () => isText(layout.name));
    if (layout.kind === "empty" && (layout.fields as Field[]).length > 0) {
      throw new PathpackError("syntax", "a component of the kind empty has no fields");
    }
    if (layout.kind === "system" && (layout.enableable || layout.stride !== undefined)) {
      throw new PathpackError("syntax", "a system is neither enableable nor filtered");
    }
  }

  readonly type = this.nested((value) => {
    if (typeof value === "string") {
      if (isVector(value)) this.spend(value === "bezier" ? 12 : 4);
      else if (!Object.hasOwn(SCALARS, value))
        throw unexpected(value, `a type: ${Object.keys({ ...SCALARS, ...VECTORS }).join(", ")}`);
      return;
    }
    const type = expectObject(value, "a type");
    const named = { name: isText };
    if ("fields" in type) this.struct(type);
    else if ("list" in type) expectKeys(type, { list: this.type, length: isLength }, named);
    else if ("bytes" in type) expectKeys(type, { bytes: isLength }, named);
    else if ("block" in type) expectKeys(type, { block: this.type }, named);
    else if ("bits" in type) this.bits(type);
    else if ("enum" in type || "flags" in type) checkNames(type, "enum" in type ? "enum" : "flags");
    else throw unexpected(value, "a type with fields, list, bytes, block, bits, enum or flags");
  });

  private readonly condition: Check = this.nested((value) => {
    const condition = expectObject(value, "a condition");
    const conditions = isListOf(this.condition);
    const forms: Record<string, Record<string, Check>> = {
      from: { from: isVersion },
      before: { before: isVersion },
      after: { after: isVersion },
      tag: { tag: isText },
      purpose: { purpose: isOneOf(...Object.keys(Purpose)) },
      is: { field: isText, is: isOneOf("==", "!=", "<", "<=", ">", ">="), value: isOperand },
      anyBit: { field: isText, anyBit: is("a mask or a flag's name", (mask) => /^(number|string)$/.test(typeof mask)) },
      oneOf: { field: isText, oneOf: isListOf(this.nested(isOperand)) },
      not: { not: this.condition },
      all: { all: conditions },
      any: { any: conditions },
    };
    const form = Object.keys(forms).find((key) => key in condition);
    if (!form) throw unexpected(value, `a condition with one of ${Object.keys(forms).join(", ")}`);
    expectKeys(condition, forms[form]);
  });

  private readonly json: Check = this.nested((value) => {
    if (typeof value === "object" && value !== null) Object.values(value).forEach(this.json);
    else isOperand(value);
    if (typeof value === "string") this.spend(value.length >> 4);
  });

  private struct(type: Json, more: Record<string, Check> = {}): Json {
    const ownVersion: Check = (value) => expectKeys(value, { field: isText, current: isWhole(-(2 ** 31), 2 ** 32) });
    expectKeys(type, { fields: isListOf((field) => this.field(field)) }, { name: isText, ownVersion, ...more });
    const fields = type.fields as Field[];
    const lastByName = new Map(fields.map((field) => [field.name, field]));
    const misplaced = fields.findIndex((field) => field.absent && lastByName.get(field.name) !== field);
    if (misplaced >= 0) {
      throw new PathpackError("syntax", "only the last field of a name can have absent", {
        steps: ["fields", misplaced],
      });
    }
    if (type.ownVersion) atField(["ownVersion"], () => checkOwnVersion(type.ownVersion as Json, fields));
    return type;
  }

  private field(value: unknown): void {
    const readsAs: Check = (absent) => {
      if (typeof absent === "string") isOneOf("default", "computed")(absent);
      else expectKeys(absent, "field" in expectObject(absent) ? { field: isText } : { value: this.json });
      this.spend(absent === "default" ? defaultSizeOf((value as Field).type) : 1);
    };
    const rule: Check = (item) => expectKeys(item, { readsAs }, { when: this.condition });
    const expectation = { reason: isText, code: isOneOf("out-of-range", "bad-delta-code") };
    expectKeys(
      value,
      { name: isName, type: this.type },
      {
        when: this.condition,
        absent: (absent) => (Array.isArray(absent) ? expectList(absent, rule) : readsAs(absent)),
        adjustedWhen: this.condition,
        expect: (expect) => expectKeys(expect, { that: this.condition }, expectation),
        source: isSource,
      },
    );
  }

  private bits(type: Json): void {
    const part: Check = this.nested((value) => expectKeys(value, { name: isName, width: isWhole(1, 32) }));
    expectKeys(type, { bits: isListOf(part), as: isOneOf("u8", "u16", "u32") }, { name: isText });
    const { bits, as } = type as unknown as BitsType;
    const total = bits.reduce((sum, { width }) => sum + width, 0);
    if (total !== bitWidthOf(as)) throw unexpected(total, `widths that add up to ${bitWidthOf(as)}`).below("bits");
    if (new Set(bits.map(({ name }) => name)).size < bits.length)
      throw new PathpackError("ambiguous", "two parts have one name");
  }

  /** The limits also stop a layout that contains itself. */
  private nested(check: Check): Check {
    return (value) => {
      this.spend(1);
      if (++this.depth > LAYOUT_LIMITS.depth) throw overLimit("is nested too deeply", `${LAYOUT_LIMITS.depth} levels`);
      check(value);
      this.depth--;
    };
  }

  private spend(size: number): void {
    this.size += size;
    if (this.size > LAYOUT_LIMITS.size)
      throw overLimit("is too large", `${formatCount(LAYOUT_LIMITS.size)} fields and conditions`);
  }
}

function overLimit(reason: string, most: string): PathpackError {
  return new PathpackError("limit", `the layout ${reason}`, { expected: `at most ${most}` });
}

function defaultSizeOf(type: Field["type"]): number {
  if (typeof type === "string") return isVector(type) ? 12 : 1;
  if ("fields" in type) return type.fields.reduce((size, field) => size + defaultSizeOf(field.type), 1);
  if ("list" in type) return 1 + (typeof type.length === "number" ? type.length * defaultSizeOf(type.list) : 0);
  if ("bytes" in type) return 1 + (typeof type.bytes === "number" ? type.bytes >> 4 : 0);
  return "block" in type ? defaultSizeOf(type.block) : 1;
}

function checkNames(type: Json, key: "enum" | "flags"): void {
  if (checkedNames.has(type)) return;
  expectKeys(
    type,
    { [key]: expectObject, as: is("an integer type", (as) => typeof as === "string" && isInteger(as)) },
    {
      name: isText,
      ...(key === "flags" && { droppedIn: (names) => Object.values(expectObject(names)).forEach(isVersion) }),
    },
  );
  const as = type.as as IntegerType;
  const entries = Object.entries(type[key] as Json);
  if (entries.length > LAYOUT_LIMITS.names) throw overLimit("has too many names", formatCount(LAYOUT_LIMITS.names));
  // C# casts between the signed and the unsigned type keep the bits, so either reading is taken.
  const [min, max] = [rangeOf(`i${bitWidthOf(as)}` as IntegerType)[0], rangeOf(`u${bitWidthOf(as)}` as IntegerType)[1]];
  for (const [name, given] of entries) {
    const number = typeof given === "string" || Number.isSafeInteger(given) ? parseWhole(String(given)) : undefined;
    if (!/^[\p{L}_][\p{L}\p{N}_]{0,199}$/u.test(name))
      throw unexpected(name, "a name of letters, digits and _").below(key);
    if (number === undefined || number < min || number > max)
      throw unexpected(given, `a whole number that fits ${as}`).below(key, name);
  }
  checkedNames.add(type);
}

function checkOwnVersion({ field, current }: Json, fields: readonly Field[]): void {
  const types = fields
    .filter(({ name }) => name === field)
    .map(({ type }) => (typeof type === "object" && "enum" in type ? type.as : type));
  const last = types.at(-1);
  if (!types.every((type) => typeof type === "string" && isInteger(type)) || last === undefined) {
    throw unexpected(field, "the name of an integer field");
  }
  const [min, max] = rangeOf(last as IntegerType);
  if (Number(current) < min || Number(current) > max) throw unexpected(current, `a number that fits ${last}`);
}
