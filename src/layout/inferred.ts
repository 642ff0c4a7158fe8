// The TypeScript types of a layout's records, worked out from what builder.ts was given. A record has two: what reading
// gives, and what writing takes, which is wider. Nothing here exists at run time.

import type { EntityRef } from "../serialization/entity.js";
import type { Color, Vector2, Vector3, Vector4 } from "../serialization/interfaces.js";
import type { ComponentLayout, Condition, IntegerType } from "./definition.js";
import type { Float } from "./value.js";

/** Carries the type that a value is read as, and the type that it may be written from. */
export interface Typed<Read, Written = unknown> {
  readonly "~types"?: { read: Read; written: Written };
}
export type LayoutOf<Read, Written = unknown> = ComponentLayout & Typed<Read, Written>;

/** What a type or a layout reads as. */
export type ValueOf<T> = TypeOf<T, "read">;
/** What it can be written from: also names for enums and flags, and `null` for no entity. */
export type InputOf<T> = TypeOf<T, "written">;

export type IntegerOf<T extends IntegerType> = T extends "u64" | "i64" ? bigint : number;
export type TypedStruct<Specs> = Typed<RecordOf<Specs, "read">, RecordOf<Specs, "written">>;

/** Marks the fields that `switchOn` gives. */
export interface Switched<Name extends string, Cases> {
  readonly "~switch": { on: Name; cases: Cases };
}

type Side = "read" | "written";
/** `Extra` only when writing. */
type OrWritten<Extra, S extends Side> = S extends "written" ? Extra : never;

type TypeOf<T, S extends Side> = T extends keyof BuiltIn<S>
  ? BuiltIn<S>[T]
  : T extends Typed<unknown>
    ? NonNullable<T["~types"]>[S]
    : never;

type Vectors<Name extends string, T> = Record<`${Name}2`, Vector2<T>> &
  Record<`${Name}3`, Vector3<T>> &
  Record<`${Name}4`, Vector4<T>>;
type BuiltIn<S extends Side, F = number | OrWritten<Float, S>> = {
  [T in IntegerType]: IntegerOf<T> | OrWritten<number, S>;
} & Vectors<"float", F> &
  Vectors<"int", number> &
  Vectors<"bool", boolean> & {
    bool: boolean;
    f32: F;
    f64: F;
    char: string;
    string: string;
    entity: EntityRef | OrWritten<null, S>;
    quaternion: Vector4<F>;
    color: Record<keyof Color, F>;
    color32: Color;
    hash128: Vector4;
    bezier: Record<"a" | "b" | "c" | "d", Vector3<F>>;
  };

type FieldValue<Spec, S extends Side> = Spec extends readonly (infer One)[]
  ? FieldValue<One, S>
  : TypeOf<Spec extends { type: infer T } ? T : Spec, S>;

// Whether a field is always there. One with several types is, if each type's gate opens where another's closes.
type Gated = { when: unknown } | { since: number } | { until: number };
type Known = "default" | { value: unknown } | { field: string };
type Filled = { absent: Known | readonly [...{ readsAs: Known }[], { when?: undefined; readsAs: Known }] };
type Conditions<Spec> =
  | (Spec extends { since: infer N } ? { since: N } : never)
  | (Spec extends { until: infer N } ? { not: { since: N } } : never)
  | (Spec extends { when: infer C }
      ? Condition extends C
        ? "unknown"
        : Plain<C extends { all: readonly (infer Part)[] } ? Part : C>
      : never);
type Plain<C> = C extends { before: infer Version } ? { not: { from: Version } } : C;
type Start<Spec> = Exclude<Conditions<Spec>, { not: unknown }>;
type End<Spec> = Extract<Conditions<Spec>, { not: unknown }>["not"];
type Same<A, B> = [A, B] extends [B, A] ? true : false;
type Continues<All, From = never, One = All> = One extends unknown
  ? Same<Start<One>, From> extends true
    ? [End<One>] extends [never]
      ? true
      : Continues<Exclude<All, One>, End<One>>
    : never
  : never;
type IsCertain<Spec, S extends Side, One = Spec extends readonly (infer Item)[] ? Item : Spec> = true extends
  | (One extends Gated ? never : One extends OrWritten<{ current: number }, S> ? never : true)
  | (S extends "read" ? (One extends Filled ? true : never) : never)
  | (One extends Gated ? Continues<Spec extends readonly (infer Item)[] ? Item : Spec> : never)
  ? true
  : false;

// A switch on a field of the same record makes the record a union, with one member for each case.
type NamesIn<Spec> = (Spec extends { type: infer T } ? T : Spec) extends { enum: infer Names } ? Names : unknown;
type Chooser<Names, Key, S extends Side> = Key extends keyof Names
  ? Names[Key] | OrWritten<Key, S>
  : Key | OrWritten<{ [Name in keyof Names]: Names[Name] extends Key ? Name : never }[keyof Names], S>;
type OtherChoosers<Names, Cases, Own, S extends Side> = unknown extends Names
  ? Own
  : Exclude<Chooser<Names, keyof Names, S>, Chooser<Names, keyof Cases, S>>;
type CasesOf<Specs, Name extends keyof Specs, S extends Side> =
  Specs[Name] extends Switched<infer On extends keyof Specs & string, infer Cases>
    ? [IsCertain<Specs[On], "read">, FieldValue<Specs[On], "read">] extends [true, number | string]
      ?
          | {
              [Key in keyof Cases]: Record<On, Chooser<NamesIn<Specs[On]>, Key, S>> &
                Record<Name, TypeOf<Cases[Key], S>>;
            }[keyof Cases]
          | WithoutCase<On, OtherChoosers<NamesIn<Specs[On]>, Cases, FieldValue<Specs[On], S>, S>, Name>
      : unknown
    : unknown;
type WithoutCase<On extends string, Chosen, Name extends PropertyKey> = [Chosen] extends [never]
  ? never
  : Record<On, Chosen> & { [Key in Name]?: undefined };
/** The intersection of every field's cases: inferring a parameter from a union of functions gives one. */
type AllCases<Specs, S extends Side> = {
  [Name in keyof Specs]: (cases: CasesOf<Specs, Name, S>) => void;
}[keyof Specs] extends (cases: infer All) => void
  ? All
  : unknown;

type Flat<T> = T extends unknown ? { [Key in keyof T]: T[Key] } : never;
type CertainNames<Specs, S extends Side> = {
  [Name in keyof Specs]: IsCertain<Specs[Name], S> extends true ? Name : never;
}[keyof Specs];
export type RecordOf<Specs, S extends Side> = Flat<
  { [Name in CertainNames<Specs, S>]: FieldValue<Specs[Name], S> } & {
    [Name in Exclude<keyof Specs, CertainNames<Specs, S>>]?: FieldValue<Specs[Name], S>;
  } & AllCases<Specs, S>
>;
