// A shape is a layout in one context: its gates are decided, and its vectors, names and constants are worked out.
// Every operation walks a shape, so none of them needs to know of versions or tags. `buildRecord` is the one place
// that decides, field by field, what a record holds.

import { type FieldName, PathpackError } from "../base/errors.js";
import { formatCount, listSome, quote } from "../base/wording.js";
import type { EntityRef } from "../serialization/entity.js";
import type { BitsType, Comparison, Expectation, Field, ScalarType, StructType } from "./definition.js";
import { type Names, SCALARS, wrapInteger } from "./scalars.js";
import { cloneValue, entityNumberOf, isRecord, type RecordValue, type Value } from "./value.js";

/** An earlier field: in the struct that lies `up` levels out, at `path`. */
export interface FieldReference {
  readonly up: number;
  readonly path: readonly string[];
}

/** A condition with its version and tag gates decided, so that only tests of the record remain. */
export type Test =
  | boolean
  | { readonly reference: FieldReference; readonly is: Comparison; readonly value: number | bigint | string }
  | { readonly reference: FieldReference; readonly anyBit: number | bigint }
  | { readonly not: Test }
  | { readonly all: readonly Test[] }
  | { readonly any: readonly Test[] };

interface Sized {
  /** The least number of bytes. */
  readonly minSize: number;
  /** Whether every value takes just those. */
  readonly isFixed: boolean;
}

export interface ScalarNode extends Sized {
  readonly kind: "scalar";
  readonly type: ScalarType;
  readonly names?: Names;
}

export interface BitPart {
  readonly name: string;
  readonly shift: number;
  readonly width: number;
  /** A bool, or the least integer that holds the bits. */
  readonly node: ScalarNode;
}

export interface BitsNode extends Sized {
  readonly kind: "bits";
  readonly type: BitsType["as"];
  readonly parts: readonly BitPart[];
}

export type Count = number | BitsType["as"] | "i8" | "i16" | "i32" | FieldReference;

export interface ListNode extends Sized {
  readonly kind: "list";
  readonly count: Count;
  readonly item: Node;
}

export interface BytesNode extends Sized {
  readonly kind: "bytes";
  readonly count: Count;
}

export interface BlockNode extends Sized {
  readonly kind: "block";
  readonly inner: Node;
}

export interface Substitute {
  readonly test: Test;
  readonly readsAs: "computed" | { readonly constant: Value } | { readonly copy: FieldReference };
}

export interface Member {
  readonly name: string;
  readonly node: Node;
  /** Whether it is stored. */
  readonly test: Test;
  /** What it reads as when no member of its name is stored: the first whose test holds. */
  readonly substitutes: readonly Substitute[];
  readonly adjusted: Test;
  readonly expect?: Omit<Expectation, "that"> & { readonly test: Test };
  /** As the layout has it. */
  readonly field: Field;
}

export interface StructNode extends Sized {
  readonly kind: "struct";
  /** Those that can be stored or read as something, in this context. */
  readonly members: readonly Member[];
  /** Every field's name, also of those that this context lacks, with its last type. */
  readonly declared: ReadonlyMap<string, Node>;
  /** Whether members share a name, so that a value's type depends on the record. */
  readonly hasAlternatives: boolean;
  readonly ownVersion?: StructType["ownVersion"];
}

export type Node = ScalarNode | BitsNode | ListNode | BytesNode | BlockNode | StructNode;

export type RowNode = StructNode | ListNode;

/** The key of the rows in a JSON document, and the start of a row's path in an error. */
export function listNameOf(node: RowNode): "buffers" | "records" {
  return node.kind === "list" ? "buffers" : "records";
}

/** A record so far, and those around it. */
export interface Scope {
  readonly record: RecordValue;
  readonly outer?: Scope;
}

export function valueAt({ up, path }: FieldReference, scope: Scope | undefined): Value | undefined {
  let holder = scope;
  for (let level = 0; level < up; level++) holder = holder?.outer;
  let value: Value | undefined = holder?.record;
  for (const name of path) value = isRecord(value) ? value[name] : undefined;
  return value;
}

/** A field as a number, for a test or a count. One that is absent counts as 0. */
export function numberOf(value: Value | undefined): number | bigint {
  if (typeof value === "number" || typeof value === "bigint") return value;
  return typeof value === "object" ? entityNumberOf(value as EntityRef) : Number(value ?? 0);
}

export function hasAnyBit(number: number | bigint, mask: number | bigint): boolean {
  if (typeof number === "number" && typeof mask === "number") return (number & mask) !== 0;
  return (BigInt(number) & BigInt(mask)) !== 0n;
}

export function holds(test: Test, scope: Scope | undefined): boolean {
  if (typeof test === "boolean") return test;
  if ("not" in test) return !holds(test.not, scope);
  if ("all" in test) return test.all.every((part) => holds(part, scope));
  if ("any" in test) return test.any.some((part) => holds(part, scope));
  const found = valueAt(test.reference, scope);
  if ("anyBit" in test) return hasAnyBit(numberOf(found), test.anyBit);
  const { is, value } = test;
  const operand = typeof value === "string" ? String(found ?? "") : numberOf(found);
  // Unlike ===, these also compare a number with a bigint.
  const isEqual = operand >= value && operand <= value;
  if (is === "==" || is === "!=") return isEqual === (is === "==");
  return (is[0] === "<" ? operand < value : operand > value) || (is.length === 2 && isEqual);
}

export type FieldTest = Extract<Test, { reference: FieldReference }>;

/** Those that decide whether a member is stored, is valid, or reads as something else. */
export function comparisonsOf({ test, expect, substitutes }: Member): FieldTest[] {
  return [test, expect?.test ?? true, ...substitutes.map((rule) => rule.test)].flatMap(comparisonsIn);
}

export function comparisonsIn(test: Test): FieldTest[] {
  if (typeof test === "boolean") return [];
  if ("reference" in test) return [test];
  return ("not" in test ? [test.not] : "all" in test ? test.all : test.any).flatMap(comparisonsIn);
}

export function substituteOf(member: Member, scope: Scope): Substitute["readsAs"] | undefined {
  return member.substitutes.find(({ test }) => holds(test, scope))?.readsAs;
}

/** Makes a record in the order of its bytes. `produce` gives each stored field, and the others get what they read as. */
export function buildRecord(
  node: StructNode,
  outer: Scope | undefined,
  produce: (member: Member, scope: Scope) => Value | undefined,
): RecordValue {
  const record: RecordValue = {};
  const scope = { record, outer };
  for (const member of node.members) {
    const { name } = member;
    const isTaken = node.hasAlternatives && name in record;
    if (holds(member.test, scope)) {
      if (isTaken) throw new PathpackError("ambiguous", `the layout stores two fields named ${name} in one record`);
      record[name] = produce(member, scope);
    } else if (!isTaken) {
      const readsAs = substituteOf(member, scope) ?? "computed";
      if (readsAs === "computed") continue;
      const value = "copy" in readsAs ? valueAt(readsAs.copy, scope) : readsAs.constant;
      if (value !== undefined) record[name] = cloneValue(value);
    }
  }
  return record;
}

/** The members that a finished record stores, by name. */
export function storedMembers(node: StructNode, record: RecordValue, outer: Scope | undefined): Map<string, Member> {
  const stored = new Map<string, Member>();
  buildRecord(node, outer, (member) => {
    stored.set(member.name, member);
    return record[member.name];
  });
  return stored;
}

/** Each field of a finished record, with the node that says what it is. */
export function fieldsOf(node: StructNode | BitsNode, record: RecordValue, outer?: Scope): [string, Node, Value][] {
  if (node.kind === "bits") return node.parts.map((part) => [part.name, part.node, record[part.name] as Value]);
  const stored = node.hasAlternatives ? storedMembers(node, record, outer) : undefined;
  const fields: [string, Node, Value][] = [];
  for (const member of node.members) {
    const value = record[member.name];
    const applies = !stored || (stored.has(member.name) ? stored.get(member.name) === member : member.substitutes[0]);
    if (applies && value !== undefined) fields.push([member.name, member.node, value]);
  }
  return fields;
}

/** Every type that a field of this node has, in any context. */
export function childrenOf(node: Node, name: string): Node[] {
  if (node.kind === "block") return childrenOf(node.inner, name);
  if (node.kind === "bits") return node.parts.filter((part) => part.name === name).map((part) => part.node);
  if (node.kind !== "struct") return [];
  const live = node.members.filter((member) => member.name === name).map((member) => member.node);
  return [...live, node.declared.get(name) ?? []].flat();
}

/** A field's dotted path. */
export function pathBelow(path: string, name: string): string {
  return path ? `${path}.${name}` : name;
}

export function unknownField(name: string, known: Iterable<string>): PathpackError {
  const expected = `one of ${listSome([...known], 40)}`;
  return new PathpackError("syntax", "unknown field", { expected, found: quote(name) });
}

/** Of a record that is made up, not read. Nothing else bounds it: a few lists in lists would fill any memory. */
export const MOST_VALUES = 100_000;

export function tooManyValues(): PathpackError {
  return new PathpackError("limit", "a record has too many values", {
    expected: `at most ${formatCount(MOST_VALUES)}`,
    hint: "the layout's lists are too long, or nested too deeply, for a record to be made up",
  });
}

/** C#'s `default`, but with an own version number of today, as writing would give it. */
export function defaultOf(node: Node, outer?: Scope): Value {
  if (node.kind === "list" && valuesInDefault(node) > MOST_VALUES) throw tooManyValues();
  switch (node.kind) {
    case "scalar":
      return SCALARS[node.type].zero;
    case "bits":
      return Object.fromEntries(node.parts.map((part) => [part.name, defaultOf(part.node)]));
    case "list":
      return Array.from({ length: typeof node.count === "number" ? node.count : 0 }, () => defaultOf(node.item, outer));
    case "bytes":
      return new Uint8Array(typeof node.count === "number" ? node.count : 0);
    case "block":
      return defaultOf(node.inner, outer);
    case "struct":
      return buildRecord(node, outer, (member, scope) => ownVersionIn(node, member) ?? defaultOf(member.node, scope));
  }
}

function valuesInDefault(node: Node): number {
  if (node.kind === "block") return valuesInDefault(node.inner);
  if (node.kind === "struct")
    return node.members.reduce((sum, { test, node: inner }) => sum + (test ? valuesInDefault(inner) : 0), 1);
  return node.kind === "list" && typeof node.count === "number" ? 1 + node.count * valuesInDefault(node.item) : 1;
}

/** The version number to write, if this member is the one that holds it. */
export function ownVersionIn({ ownVersion }: StructNode, { name, node }: Member, version?: number): Value | undefined {
  if (ownVersion?.field !== name || node.kind !== "scalar") return undefined;
  const number = version ?? ownVersion.current;
  return node.type === "u64" || node.type === "i64" ? wrapInteger(node.type, BigInt(number)) : number;
}

export interface LeafValue {
  readonly steps: readonly FieldName[];
  readonly node: ScalarNode | BytesNode;
  readonly value: Value;
}

/** Every single value, in the order of the bytes. */
export function leafValuesOf(
  node: Node,
  value: Value,
  steps: readonly FieldName[] = [],
  scope?: Scope,
  leaves: LeafValue[] = [],
): LeafValue[] {
  const record = value as RecordValue;
  if (node.kind === "struct" || node.kind === "bits") {
    for (const [name, inner, field] of fieldsOf(node, record, scope))
      leafValuesOf(inner, field, [...steps, name], { record, outer: scope }, leaves);
  } else if (node.kind === "list") {
    for (const [index, item] of (value as Value[]).entries())
      leafValuesOf(node.item, item, [...steps, index], scope, leaves);
  } else if (node.kind === "block") leafValuesOf(node.inner, value, steps, scope, leaves);
  else leaves.push({ steps, node, value });
  return leaves;
}
