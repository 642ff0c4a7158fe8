// A layout as plain data. spec/layouts.md defines the same for other languages.

import type { Purpose } from "../serialization/context.js";

export type IntegerType = "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64";
export type ScalarType = IntegerType | "bool" | "f32" | "f64" | "char" | "string" | "entity";
/** The game's value types, with the keys that `IReader` gives them. */
export type VectorType =
  `${"float" | "int" | "bool"}${2 | 3 | 4}` | "quaternion" | "color" | "color32" | "hash128" | "bezier";

/** A number that JSON cannot hold exactly is written as text. */
export type NamedNumbers = Readonly<Record<string, number | string>>;

/** A type with a name is stored once in a layout file, however many fields have it. */
interface Named {
  readonly name?: string;
}

export interface EnumType extends Named {
  readonly enum: NamedNumbers;
  readonly as: IntegerType;
}

export interface FlagsType extends Named {
  readonly flags: NamedNumbers;
  readonly as: IntegerType;
  /** Names with the game version from which they are no longer shown. They are still read in text. */
  readonly droppedIn?: Readonly<Record<string, string>>;
}

/** Unsigned numbers packed into one, lowest bits first. The widths add up to that of `as`. */
export interface BitsType extends Named {
  readonly bits: readonly { readonly name: string; readonly width: number }[];
  readonly as: "u8" | "u16" | "u32";
}

/** A fixed number, the type of a count that is stored in front, or an earlier field that holds the count. */
export type Length = number | Exclude<IntegerType, "u64" | "i64"> | { readonly field: string };

export interface ListType extends Named {
  readonly list: FieldType;
  readonly length: Length;
}

export interface BytesType extends Named {
  readonly bytes: Length;
}

/** What `begin` and `end` make: an i32 size, then exactly that many bytes. */
export interface BlockType extends Named {
  readonly block: FieldType;
}

export interface StructType extends Named {
  /** In the order of their bytes. A name may come again, where at most one of its fields is ever present. */
  readonly fields: readonly Field[];
  /** The field that holds the record's own version number, and the number that is written today. */
  readonly ownVersion?: { readonly field: string; readonly current: number };
}

export type FieldType =
  ScalarType | VectorType | EnumType | FlagsType | BitsType | ListType | BytesType | BlockType | StructType;

/** The names of an enum or of flags; none for any other type. */
export function namesOfType(type: FieldType): NamedNumbers {
  return typeof type === "string" ? {} : "enum" in type ? type.enum : "flags" in type ? type.flags : {};
}

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";
/** A number, a 64-bit number as text, an enum's or a flag's name, a bool or a string. `null` is no entity. */
export type Comparand = number | string | boolean | null;

/**
 * A game version is anything that `Version.parse` takes. `field` is the dotted path of an earlier field, which is
 * looked for in the enclosing struct and then in those around it.
 */
export type Condition =
  | { readonly from: string }
  | { readonly before: string }
  | { readonly after: string }
  | { readonly tag: string }
  | { readonly purpose: Purpose }
  | { readonly field: string; readonly is: Comparison; readonly value: Comparand }
  | { readonly field: string; readonly anyBit: number | string }
  | { readonly field: string; readonly oneOf: readonly Comparand[] }
  | { readonly not: Condition }
  | { readonly all: readonly Condition[] }
  | { readonly any: readonly Condition[] };

export type JsonValue = Comparand | readonly JsonValue[] | { readonly [key: string]: JsonValue };

/**
 * What a field reads as when it is not stored. `default` is C#'s: zero, empty or no entity. `computed` is a value from
 * code that the layout does not hold, so the record has no such key. A `value` is written as in JSON rows, and a
 * `field` is an earlier one of the same type.
 */
export type AbsentValue = "default" | "computed" | { readonly value: JsonValue } | { readonly field: string };

/** Of several, the first whose condition holds. */
export type Absent = AbsentValue | readonly { readonly when?: Condition; readonly readsAs: AbsentValue }[];

export interface SourcePlace {
  readonly file: string;
  /** 0 in an assembly, which has no lines. */
  readonly line: number;
  /** In an assembly: the type or the method. */
  readonly within?: string;
}

export interface Field {
  /** Letters, digits and `_`. */
  readonly name: string;
  readonly type: FieldType;
  /** Default: always. */
  readonly when?: Condition;
  /** Only on the last field of its name, for when none is present. Without it, the record then has no such key. */
  readonly absent?: Absent;
  /** When code changes the value after reading it, as where an old version stored another unit. */
  readonly adjustedWhen?: Condition;
  readonly expect?: Expectation;
  readonly source?: SourcePlace;
}

/** What holds once the field is read, for all that the real writer writes. Only lenient reading accepts the rest. */
export interface Expectation {
  readonly that: Condition;
  readonly reason?: string;
  /** Default: `out-of-range`. */
  readonly code?: "out-of-range" | "bad-delta-code";
}

/**
 * `component` is one record an entity, `buffer` a list of them, `shared` one for many entities, `empty` none.
 * A `system` belongs to no entity: a save holds one record of it.
 */
export type LayoutKind = "component" | "buffer" | "shared" | "empty" | "system";

export interface ComponentLayout extends StructType {
  /** The .NET name without its assembly, such as `Game.Net.Lane`. A nested type is `Outer+Inner`. */
  readonly name: string;
  /** Without it, the layout stands for that name in any assembly. */
  readonly assembly?: string;
  /** From `FormerlySerializedAs`, with or without an assembly. */
  readonly formerNames?: readonly string[];
  /** Default: `component`. */
  readonly kind?: LayoutKind;
  readonly enableable?: boolean;
  /** For a filtered type, since a save does not record it. Of several, the first whose condition holds. */
  readonly stride?: number | readonly { readonly when?: Condition; readonly bytes: number }[];
  readonly source?: SourcePlace;
}

/** A type whose code could not be followed, or a file that could not be read. */
export interface Unfollowed {
  readonly component?: string;
  readonly reason: string;
  /** Of its source, to tell whether that has changed. */
  readonly digest?: string;
  readonly isJobSystem?: boolean;
}

/** The content of a layout file. */
export interface LayoutSet {
  readonly layouts: readonly ComponentLayout[];
  /** Named enums and structs, also those that no layout uses. */
  readonly types?: Readonly<Record<string, FieldType>>;
  readonly unfollowed?: readonly Unfollowed[];
}

/** How a raw file frames its rows. `buffers`: back to back. `block`: the same behind an i32 size. `elements`: one buffer, without its count. */
export const FRAMINGS = ["buffers", "block", "elements"] as const;

export type Framing = (typeof FRAMINGS)[number];
