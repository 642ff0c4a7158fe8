// Layouts written in TypeScript. What these functions give is the plain data of definition.ts; they add only the type.

import { checkArgument } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import type {
  BitsType,
  BlockType,
  BytesType,
  Comparand,
  ComponentLayout,
  Condition,
  Field,
  FieldType,
  FlagsType,
  IntegerType,
  Length,
  ListType,
  NamedNumbers,
  StructType,
} from "./definition.js";
import type { InputOf, IntegerOf, LayoutOf, RecordOf, Switched, Typed, TypedStruct, ValueOf } from "./inferred.js";
import { checkLayout } from "./resolve.js";
import { isRecord } from "./value.js";

export interface FieldSpec extends Omit<Field, "name"> {
  /** Stored from this value of the record's own version number on. */
  readonly since?: number;
  /** Stored before this value of it. */
  readonly until?: number;
  /** Set by `ownVersion`. */
  readonly current?: number;
}

/** A list is a field that has one of several types. */
export type FieldSpecs = Readonly<Record<string, FieldType | FieldSpec | readonly FieldSpec[]>>;

/**
 * A component's layout, with its fields in the order of their bytes.
 * @example
 * const Toll = defineLayout("MyMod.Toll", {
 *   version: ownVersion("u8", 2),
 *   road: "entity",
 *   price: "f32",
 *   exempt: { type: flags("u8", { Bus: 1, Taxi: 2 }), since: 2, absent: { value: ["Bus"] } },
 * });
 */
export function defineLayout<const S extends FieldSpecs>(
  name: string,
  fields: S,
  options: Omit<ComponentLayout, "name" | keyof StructType> = {},
): LayoutOf<RecordOf<S, "read">, RecordOf<S, "written">> {
  const layout = { name, ...options, ...struct(fields) };
  checkLayout(layout);
  return layout;
}

/** A nested record. */
export function struct<const S extends FieldSpecs>(specs: S): StructType & TypedStruct<S> {
  checkArgument(specs, "object", "fields");
  const entries = Object.entries(specs).flatMap(([name, spec]) => specsOf(spec).map((one) => ({ name, ...one })));
  const version = entries.find(({ current }) => current !== undefined);
  const fields = entries.map(({ since, until, current: _, when, ...field }): Field => {
    if (!version && (since ?? until) !== undefined) {
      throw new PathpackError("usage", "since and until need a field made by ownVersion", { steps: [field.name] });
    }
    const bound = (is: ">=" | "<", value?: number): Condition[] =>
      version && value !== undefined ? [{ field: version.name, is, value }] : [];
    const all = [...bound(">=", since), ...bound("<", until), ...(when ? [when] : [])];
    return all.length === 0 ? field : { ...field, when: all.length === 1 ? all[0] : { all } };
  });
  return version ? { fields, ownVersion: { field: version.name, current: version.current as number } } : { fields };
}

function specsOf(spec: FieldSpecs[string]): readonly FieldSpec[] {
  const specs = [spec].flat().map((one) => (isRecord(one) && "type" in one ? one : { type: one }) as FieldSpec);
  return specs.map((one) => ({ ...one, type: innerType(one.type) }));
}

/** A whole layout may be nested, without what only a component has. */
function innerType(type: FieldType): FieldType {
  if (!isRecord(type) || !("fields" in type)) return type;
  const { name, fields, ownVersion } = type as StructType;
  return { ...(name && { name }), fields, ...(ownVersion && { ownVersion }) };
}

/** The record's own version number, to which `since` and `until` refer. `current` is the one that is written today. */
export function ownVersion<T extends IntegerType>(type: T, current: number): { type: T; current: number } {
  return { type, current };
}

/** A number with names. */
export function enumOf<T extends IntegerType, const Names extends NamedNumbers>(
  as: T,
  names: Names,
): { readonly enum: Names; readonly as: T } & Typed<IntegerOf<T>, IntegerOf<T> | number | keyof Names> {
  return { enum: names, as };
}

/** A number whose bits have names. */
export function flags<T extends IntegerType, Names extends NamedNumbers>(
  as: T,
  names: Names,
): FlagsType & Typed<IntegerOf<T>, IntegerOf<T> | number | keyof Names | readonly (keyof Names)[]> {
  return { flags: names, as };
}

/** Numbers of these widths packed into one, lowest bits first. */
export function bits<Name extends string>(
  as: BitsType["as"],
  widths: Readonly<Record<Name, number>>,
): BitsType & Typed<Record<Name, number>, Record<Name, number>> {
  checkArgument(widths, "object", "widths");
  return { bits: Object.entries<number>(widths).map(([name, width]) => ({ name, width })), as };
}

/** By default, behind an i32 count. */
export function list<const T extends FieldType>(
  item: T,
  length: Length = "i32",
): ListType & Typed<ValueOf<T>[], readonly InputOf<T>[]> {
  return { list: innerType(item), length };
}

/** By default, behind an i32 count. */
export function bytes(length: Length = "i32"): BytesType & Typed<Uint8Array, Uint8Array> {
  return { bytes: length };
}

/** Behind its i32 size in bytes, as `begin` and `end` write it. */
export function block<const T extends FieldType>(inner: T): BlockType & Typed<ValueOf<T>, InputOf<T>> {
  return { block: innerType(inner) };
}

/** A field whose type depends on an earlier one. `cases` is keyed by that field's numbers or names. */
export function switchOn<Name extends string, const C extends Readonly<Record<string, FieldType>>>(
  field: Name,
  cases: C,
): { type: C[keyof C]; when: Condition }[] & Switched<Name, C> {
  checkArgument(cases, "object", "cases");
  const fields = Object.entries(cases).map(([key, type]) => {
    const value: Comparand = /^-?\d{1,15}$/.test(key) ? Number(key) : key;
    return { type: innerType(type) as C[keyof C], when: { field, is: "==", value } as Condition };
  });
  return fields as typeof fields & Switched<Name, C>;
}
