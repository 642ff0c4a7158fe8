// A user's ISerializable, and the layouts that it must read.

import fc, { type Arbitrary } from "fast-check";
import { bytesOf, checkArgument, checkMembers, checkSharedOptions, listOf } from "../../base/arguments.js";
import { fromHex } from "../../base/bytes.js";
import { type FieldName, PathpackError } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { ISerializable, IWriter } from "../../serialization/interfaces.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import { justBefore } from "../edges.js";

/** The fields that do not come back as they went in, such as those that an old layout lacks. */
export type LoadsAs<T> = Partial<T> | ((value: T) => Partial<T>);

export type OldWriter<T> = { write(value: T, writer: IWriter): void; loadsAs?: LoadsAs<T> } & (
  | { /** The gate that ended this layout. Both of its sides are checked. */ before: VersionLike }
  | { /** Left out for a form that differs only by its own version number. */ version?: VersionLike }
);

export interface SavedBytes<T> {
  /** Left out for a form that differs only by its own version number. */
  version?: VersionLike;
  /** Bytes, or hex text. */
  bytes: Uint8Array | string;
  /** The fields to compare. */
  loadsAs: Partial<T>;
}

export interface Subject<T extends ISerializable> {
  /** A blank value to read into. */
  create(): T;
  /** An arbitrary for each field, or one for whole values. */
  values: { [Key in keyof T]?: Arbitrary<T[Key]> } | Arbitrary<T>;
  loadsAs?: LoadsAs<T>;
  /** Where `serialize`'s layout is checked. Default: the newest known build. */
  version?: VersionLike;
  formatTags?: readonly string[];
  older?: readonly (OldWriter<T> | SavedBytes<T>)[];
}

const SUBJECT = {
  create: "function",
  values: "object",
  loadsAs: "any",
  version: "any",
  formatTags: "iterable",
  older: "array",
} as const;
const OLD_FORM = { before: "any", version: "any", write: "function", bytes: "any", loadsAs: "any" } as const;

export interface Sample {
  bytes: Uint8Array;
  expected: Record<string, unknown>;
}

/** One layout at one version. */
export interface Trial {
  source: "serialize" | "the old writer" | "the saved bytes";
  version: Version;
  samples: Arbitrary<Sample>;
}

export interface SubjectReading<T> {
  /** As far as it was filled. */
  value: T & Record<string, unknown>;
  remaining: number;
  error?: unknown;
}

export function readSubject<T extends ISerializable>(
  subject: Subject<T>,
  bytes: Uint8Array,
  version: Version,
): SubjectReading<T> {
  const reader = new BinaryReader(bytes, { version, formatTags: subject.formatTags });
  const value = subject.create() as SubjectReading<T>["value"];
  try {
    reader.read(value);
    return { value, remaining: reader.remaining };
  } catch (error) {
    return { value, remaining: reader.remaining, error: error ?? "an exception" };
  }
}

/** The newest layout first, then the older ones from new to old, so that a mistake shows where it was made. */
export function trialsOf<T extends ISerializable>(subject: Subject<T>): Trial[] {
  checkSubject(subject);
  const { older = [], formatTags } = subject;
  const values = valuesOf(subject);
  const written = (source: Trial["source"], version: Version, layout: Omit<OldWriter<T>, "version">): Trial => {
    const { write, loadsAs } = layout;
    const samples = values.map((value) => {
      const writer = new BinaryWriter({ version, formatTags });
      write(value, writer);
      const changed = typeof loadsAs === "function" ? loadsAs(value) : loadsAs;
      return { bytes: writer.toBytes(), expected: { ...value, ...changed } as Sample["expected"] };
    });
    return { source, version, samples };
  };
  const gates = older
    .flatMap((old) => ("before" in old ? [Version.from(old.before)] : []))
    .sort((a, b) => a.compare(b));
  const current = Version.from(subject.version ?? Version.current);
  const newest = { write: (value: T, writer: IWriter): void => value.serialize(writer), loadsAs: subject.loadsAs };

  const olderTrials = older.flatMap((old): Trial[] => {
    if ("bytes" in old) {
      const bytes = typeof old.bytes === "string" ? fromHex(old.bytes) : bytesOf(old.bytes);
      const samples = fc.constant({ bytes, expected: { ...old.loadsAs } });
      return [{ source: "the saved bytes", version: Version.from(old.version ?? current), samples }];
    }
    if (!("before" in old)) return [written("the old writer", Version.from(old.version ?? current), old)];
    const end = Version.from(old.before);
    const start = gates.filter((gate) => !gate.isAtLeast(end)).slice(-1);
    return [justBefore(end), ...start].map((version) => written("the old writer", version, old));
  });
  olderTrials.sort((a, b) => b.version.compare(a.version));
  // The last gate starts the newest layout, unless an old layout is known to come after it.
  const dated = older.flatMap((old) =>
    "version" in old && old.version !== undefined ? [Version.from(old.version)] : [],
  );
  const lastGate = gates.slice(-1).filter((gate) => !dated.some((version) => version.isAtLeast(gate)));
  const newestVersions = [lastGate[0]?.isAtLeast(current) ? [] : [current], lastGate].flat();
  return [...newestVersions.map((version) => written("serialize", version, newest)), ...olderTrials];
}

function checkSubject<T extends ISerializable>(subject: Subject<T>): void {
  checkMembers(subject, { create: "function" }, "an object with create and values", "subject");
  checkSharedOptions(subject, SUBJECT);
  checkMembers<ISerializable>(
    subject.create(),
    { serialize: "function", deserialize: "function" },
    "an ISerializable",
    "what create gives",
  );
  checkLoadsAs(subject.loadsAs, ["loadsAs"]);
  // A misspelt `before` would otherwise pass for a form that has no game version.
  for (const [index, old] of listOf(subject.older ?? [], "object", "older").entries()) {
    checkSharedOptions<Record<string, unknown>>({ ...old }, OLD_FORM);
    if (!("bytes" in old)) checkArgument(old.write, "function", ["older", index, "write"]);
    else checkArgument(old.loadsAs, "object", ["older", index, "loadsAs"]);
    checkLoadsAs(old.loadsAs, ["older", index, "loadsAs"]);
  }
}

function checkLoadsAs(loadsAs: unknown, name: readonly FieldName[]): void {
  if (loadsAs !== undefined && typeof loadsAs !== "function") checkArgument(loadsAs, "object", name);
}

function valuesOf<T extends ISerializable>({ create, values }: Subject<T>): Arbitrary<T> {
  // Not instanceof: the user's fast-check may be another copy than ours.
  if (typeof (values as Arbitrary<T>)?.generate === "function") return values as Arbitrary<T>;
  if (Object.keys(values ?? {}).length === 0) {
    throw new PathpackError("usage", "there are no values to check", { hint: "give `values` an arbitrary a field" });
  }
  for (const [key, arbitrary] of Object.entries(values)) {
    checkMembers(arbitrary, { generate: "function" }, "an arbitrary, such as fc.nat()", ["values", key]);
  }
  return fc.record(values as Record<string, Arbitrary<unknown>>).map((fields) => Object.assign(create(), fields));
}

/** By content. NaN equals NaN, and 0 differs from −0. */
export function sameFieldValue(a: unknown, b: unknown): boolean {
  // An object literal has its own copy of each method, which is no data.
  if (typeof a === "function" && typeof b === "function") return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
  if (a instanceof Date && b instanceof Date) return Object.is(a.getTime(), b.getTime());
  const [left, right] = [a, b].map((value) => (Symbol.iterator in value ? [...(value as Iterable<unknown>)] : value));
  const entries = Object.entries(left);
  return (
    entries.length === Object.keys(right).length &&
    entries.every(([key, value]) => sameFieldValue(value, Reflect.get(right, key)))
  );
}

export function differingFields(value: Record<string, unknown>, { expected }: Sample): string[] {
  return Object.keys(expected).filter((key) => !sameFieldValue(expected[key], value[key]));
}
