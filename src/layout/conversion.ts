// Carries a value from one shape to another, field by field and by name, and notes what is lost or filled in.

import { atField, type FieldName, formatPath, PathpackError } from "../base/errors.js";
import type { ScalarType } from "./definition.js";
import { fitInteger, isInteger, rangeOf, wrapInteger } from "./scalars.js";
import {
  type BitsNode,
  buildRecord,
  type Count,
  defaultOf,
  fieldsOf,
  holds,
  type Member,
  type Node,
  numberOf,
  ownVersionIn,
  type ScalarNode,
  type Scope,
  type StructNode,
  storedMembers,
  substituteOf,
  valueAt,
} from "./shape.js";
import { isRecord, type RecordValue, sameValue, type Value } from "./value.js";

export interface FieldLoss {
  readonly path: string;
  readonly steps: readonly FieldName[];
  /**
   * `dropped`: the new form has no place for the value. `inexact`: its new type or length cannot hold it.
   * `computed`: on one side, code that the layout does not hold works it out or adjusts it.
   */
  readonly reason: "dropped" | "inexact" | "computed";
}

/** A field that the old record lacks. `absent` is what the new layout reads it as in records without it. */
export interface Fill {
  readonly key: string;
  readonly source: "set" | "absent" | "zero";
  readonly node: Node;
  readonly value: Value;
}

/** For a conversion between two releases. A key is a field's dotted path, without positions in lists. */
export interface Guidance {
  /** What a field, or with its name at the end of the key an enum's value, is called now. One of `names`, if any. */
  newNameOf(key: string, names: Iterable<string>): string | undefined;
  valueFor(key: string, node: Node): Value | undefined;
}

interface Source<N extends Node = Node> {
  readonly node: N;
  readonly value: Value;
  readonly key: string;
  readonly scope?: Scope;
}

interface Target<N extends Node = Node> {
  readonly node: N;
  readonly steps: readonly FieldName[];
  readonly scope?: Scope;
}

export class Conversion {
  readonly losses: FieldLoss[] = [];
  readonly fills: Fill[] = [];

  /** `ownVersion` is the one to write into the outermost record. */
  constructor(private readonly options: { ownVersion?: number; guidance?: Guidance } = {}) {}

  /** Without a value, it makes the record that holds only new fields. */
  convert(from: Node, value: Value | undefined, to: Node): Value {
    if (value === undefined) return this.filled({ node: to, steps: [] });
    refuseNewerVersion(from, value);
    return this.carry({ node: from, value, key: "" }, { node: to, steps: [] });
  }

  private carry(source: Source, target: Target): Value {
    const [{ node: from, value }, { node: to, steps, scope }] = [source, target];
    if (from.kind === "block") return this.carry({ ...source, node: from.inner }, target);
    if (to.kind === "block") return this.carry(source, { ...target, node: to.inner });
    if (from.kind === "struct" && to.kind === "struct")
      return this.carryRecord({ ...source, node: from }, { ...target, node: to });
    if (from.kind === "bits" && to.kind === "bits")
      return this.carryBits({ ...source, node: from }, { ...target, node: to });
    if (from.kind === "scalar" && to.kind === "scalar")
      return this.carryScalar({ ...source, node: from }, { ...target, node: to });
    if (from.kind === "list" && to.kind === "list") {
      const items = value as Value[];
      return Array.from({ length: this.lengthIn(to.count, items.length, target) }, (_, index) => {
        const item = { ...target, node: to.item, steps: [...steps, index] };
        return index < items.length
          ? this.carry({ ...source, node: from.item, value: items[index] }, item)
          : this.filled(item);
      });
    }
    if (from.kind === "bytes" && to.kind === "bytes") {
      const bytes = value as Uint8Array;
      return Uint8Array.from(
        { length: this.lengthIn(to.count, bytes.length, target) },
        (_, index) => bytes[index] ?? 0,
      );
    }
    this.lose(steps, "inexact");
    return defaultOf(to, scope);
  }

  private carryRecord(source: Source<StructNode>, target: Target<StructNode>): Value {
    const [{ node: from }, { node: to, steps }] = [source, target];
    const old = source.value as RecordValue;
    const oldScope = { record: old, outer: source.scope };
    const fields = fieldsOf(from, old, source.scope).filter(
      ([name]) => name !== from.ownVersion?.field || !to.ownVersion,
    );
    const sources = this.byNewName(source, fields, to.declared.keys(), oldScope);
    const wanted = target.scope ? undefined : this.options.ownVersion;
    const savedVersion = from.ownVersion && old[from.ownVersion.field];
    const record = buildRecord(to, target.scope, (member, scope) => {
      const { name, node } = member;
      const [field, inner] = [sources.get(name), { node, scope, steps: [...steps, name] }];
      const version = ownVersionIn(to, member, wanted);
      if (version !== undefined) return version;
      if (field && !(isUnusedName(name) && field.node.minSize !== node.minSize)) return this.carry(field, inner);
      const counted = listCountedBy(name, to)?.name;
      const items = counted && sources.get(counted)?.value;
      if (Array.isArray(items) || items instanceof Uint8Array)
        return this.carry({ node: COUNT, value: items.length, key: "" }, inner);
      const asBefore = withVersion(to, scope, savedVersion ?? 0);
      const absent = isComputed(from, name, oldScope) ? "computed" : absentValueOf(to, name, asBefore);
      return this.filled(inner, absent ?? requiredValueOf(member));
    });

    const scope = { record, outer: target.scope };
    const version = to.ownVersion && record[to.ownVersion.field];
    if (wanted !== undefined && savedVersion !== undefined && !sameValue(BigInt(wanted), version)) {
      throw new PathpackError("unsupported", `this record cannot be written as own version ${wanted}`, {
        steps: [...steps, from.ownVersion?.field ?? ""],
      });
    }
    const [oldStored, stored] = [storedMembers(from, old, source.scope), storedMembers(to, record, target.scope)];
    const isAdjusted = (member: Member | undefined, at: Scope): boolean => holds(member?.adjusted ?? false, at);
    for (const [name, { node, value, name: oldName }] of sources) {
      const [before, after] = [oldStored.get(oldName), stored.get(name)];
      if (this.options.guidance && (isUnusedName(oldName) || oldName === from.ownVersion?.field)) continue;
      // Between two releases, code that adjusts a value makes it a loss only if that code tests the own version.
      const meansOther = this.options.guidance
        ? isAdjusted(before, oldScope) !==
            isAdjusted(before, withVersion(from, oldScope, version ?? from.ownVersion?.current)) ||
          isAdjusted(after, scope) !== isAdjusted(after, withVersion(to, scope, savedVersion))
        : isAdjusted(before, oldScope) !== isAdjusted(after, scope);
      if (meansOther || (!after && isComputed(to, name, scope))) this.lose([...steps, name], "computed");
      else if (after || listCountedBy(oldName, from) || (!before && !to.declared.has(name))) continue;
      else if (!sameValue(value, record[name] ?? defaultOf(node))) this.lose([...steps, name], "dropped");
    }
    return record;
  }

  private carryBits(source: Source<BitsNode>, { node: to, steps }: Target<BitsNode>): Value {
    const names = to.parts.map(({ name }) => name);
    const sources = this.byNewName(source, fieldsOf(source.node, source.value as RecordValue), names);
    const record: RecordValue = {};
    for (const { name, node, width } of to.parts) {
      const [part, inner] = [sources.get(name), { node, steps: [...steps, name] }];
      const fits = !part || Number(part.value) < 2 ** width;
      if (!fits) this.lose(inner.steps, "inexact");
      record[name] = !part ? this.filled(inner) : fits ? this.carry(part, inner) : defaultOf(node);
    }
    for (const [name, { value }] of sources) if (value && !(name in record)) this.lose([...steps, name], "dropped");
    return record;
  }

  private byNewName(
    outer: Source,
    fields: readonly [string, Node, Value][],
    names: Iterable<string>,
    scope?: Scope,
  ): Map<string, Source & { name: string }> {
    const [candidates, sources] = [[...names], new Map<string, Source & { name: string }>()];
    const displaced: (Source & { name: string })[] = [];
    for (const [name, node, value] of fields) {
      const field = { name, node, value, scope, key: outer.key ? `${outer.key}.${name}` : name };
      const renamed = this.options.guidance?.newNameOf(field.key, candidates);
      if (renamed === undefined) displaced.push(field);
      else if (sources.has(renamed)) throw new PathpackError("usage", `two fields are renamed to ${renamed}`);
      else sources.set(renamed, field);
    }
    // If another field was renamed to its name, a field gets a key that matches nothing, and counts as dropped.
    for (const field of displaced) sources.set(sources.has(field.name) ? `the old ${field.name}` : field.name, field);
    return sources;
  }

  private carryScalar({ node: from, value, key }: Source<ScalarNode>, { node: to, steps }: Target<ScalarNode>): Value {
    let converted = convertScalar(value, from.type, to.type);
    if (from.names && to.names && from.names !== to.names && isInteger(to.type)) {
      // Flags are bits, whatever the sign of their type.
      const [was, is] = [from, to].map(
        ({ names, minSize }) =>
          (number: Value): bigint =>
            names?.isFlags ? BigInt.asUintN(8 * minSize, BigInt(number as number)) : BigInt(number as number),
      );
      const old = [...from.names.numbers].map(([name, number]) => ({ name, number: was(number) }));
      const now = new Map([...to.names.numbers].map(([name, number]) => [name, is(number)]));
      const heirOf = ({ name }: { name: string }): bigint | undefined =>
        now.get(this.options.guidance?.newNameOf(`${key}.${name}`, now.keys()) ?? name);
      let [result, isExact] = [0n, true];
      for (const part of from.names.isFlags ? bitsOf(was(value)) : [was(value)]) {
        const names = old.filter(({ number }) => number === part);
        const heir = names.map(heirOf).find((number) => number !== undefined);
        // A number with no name in the new type is kept, unless another name now has that number.
        const isTaken = heir === undefined && old.some((other) => heirOf(other) === part);
        if (isTaken || (heir === undefined && names.length > 0)) isExact = false;
        if (!isTaken) result |= heir ?? part;
      }
      converted = wrapInteger(to.type, result);
      const fits = is(converted) === result;
      // The flags that still fit are kept.
      if (!fits && !to.names.isFlags) converted = undefined;
      else if (!fits || !isExact) this.lose(steps, "inexact");
    }
    if (converted === undefined) this.lose(steps, "inexact");
    return (
      converted ?? (from.names || to.names ? undefined : nearestNumber(value, from.type, to.type)) ?? defaultOf(to)
    );
  }

  /** A field with no old value: as the caller says, else `absent`, else zero. */
  private filled(target: Target, absent?: { value: Value | undefined } | "computed"): Value {
    const { node, steps, scope } = target;
    if (node.kind === "block") return this.filled({ ...target, node: node.inner }, absent);
    const key = steps.filter((step) => typeof step === "string").join(".");
    const given = key ? this.options.guidance?.valueFor(key, node) : undefined;
    if (given === undefined && node.kind === "struct" && this.options.guidance) {
      return buildRecord(node, scope, (member, inner) => {
        const whole = typeof absent === "object" && isRecord(absent.value) ? absent.value : undefined;
        const part = absent === "computed" ? absent : whole ? { value: whole[member.name] } : requiredValueOf(member);
        const at = { node: member.node, scope: inner, steps: [...steps, member.name] };
        return ownVersionIn(node, member) ?? this.filled(at, part);
      });
    }
    if (given === undefined && absent === "computed") this.lose(steps, "computed");
    const constant = typeof absent === "object" ? absent.value : undefined;
    const value = given ?? constant ?? defaultOf(node, scope);
    this.fills.push({
      key,
      node,
      value,
      source: given !== undefined ? "set" : constant === undefined ? "zero" : "absent",
    });
    return value;
  }

  private lengthIn(count: Count, length: number, { scope, steps }: Target): number {
    let fitting = typeof count === "number" ? count : length;
    // A count from the record never adds items, since it can have any size. Writing then refuses the mismatch.
    if (typeof count === "object") fitting = Math.max(0, Math.min(Number(numberOf(valueAt(count, scope))), length));
    if (typeof count === "string" && fitInteger(count, BigInt(length)) === undefined)
      fitting = Number(rangeOf(count)[1]);
    if (this.options.guidance ? fitting < length : fitting !== length) this.lose(steps, "inexact");
    return fitting;
  }

  private lose(steps: readonly FieldName[], reason: FieldLoss["reason"]): void {
    this.losses.push({ path: formatPath(steps), steps, reason });
  }
}

const MAX_F32 = 2 ** 128 - 2 ** 104;
const COUNT: ScalarNode = { kind: "scalar", type: "i32", minSize: 4, isFixed: true };

/** A record of a newer own version may mean anything. Rewriting it would label it as a version that we know. */
export function refuseNewerVersion(node: Node, value: Value, outer?: Scope): void {
  if (node.kind === "block") refuseNewerVersion(node.inner, value, outer);
  if (node.kind === "list" && node.item.kind !== "scalar") {
    for (const [index, item] of (value as Value[]).entries())
      atField([index], () => refuseNewerVersion(node.item, item, outer));
  }
  if (node.kind !== "struct") return;
  const record = value as RecordValue;
  const { field = "", current = Number.POSITIVE_INFINITY } = node.ownVersion ?? {};
  if (Number(record[field]) > current) {
    const details = { steps: [field], expected: `at most ${current}`, found: `${record[field]}` };
    throw new PathpackError("refused", "the record's own version is newer than its layout", details);
  }
  for (const [name, inner, held] of fieldsOf(node, record, outer)) {
    if (inner.kind !== "scalar") atField([name], () => refuseNewerVersion(inner, held, { record, outer }));
  }
}

function* bitsOf(number: bigint): Generator<bigint> {
  for (let rest = number; rest !== 0n; rest &= rest - 1n) yield rest & -rest;
}

function isUnusedName(name: string): boolean {
  return /^unused\d*$/.test(name);
}

function withVersion({ ownVersion }: StructNode, scope: Scope, version: Value | undefined): Scope {
  return ownVersion && version !== undefined
    ? { ...scope, record: { ...scope.record, [ownVersion.field]: version } }
    : scope;
}

function listCountedBy(name: string, { members }: StructNode): Member | undefined {
  return members.find(({ node }) => "count" in node && typeof node.count === "object" && `${node.count.path}` === name);
}

function absentValueOf(
  node: StructNode,
  name: string,
  scope: Scope,
): { value: Value | undefined } | "computed" | undefined {
  const member = node.members.findLast((each) => each.name === name);
  const readsAs = member && substituteOf(member, scope);
  if (typeof readsAs !== "object") return readsAs;
  return { value: "copy" in readsAs ? valueAt(readsAs.copy, scope) : readsAs.constant };
}

/** The only value that the reader accepts, as for a magic number. */
function requiredValueOf({ name, node, expect }: Member): { value: Value | undefined } | undefined {
  const test = expect?.test;
  if (typeof test !== "object" || !("is" in test) || test.is !== "==" || `${test.reference.path}` !== name)
    return undefined;
  if (node.kind !== "scalar" || typeof test.value === "string") return { value: test.value };
  return { value: convertScalar(test.value, typeof test.value === "bigint" ? "i64" : "f64", node.type) };
}

function isComputed(node: StructNode, name: string, scope: Scope): boolean {
  return absentValueOf(node, name, scope) === "computed";
}

/** Undefined unless the new type holds just the same number. */
function convertScalar(value: Value, from: ScalarType, to: ScalarType): Value | undefined {
  if (from === to) return value;
  if (from === "entity" || to === "entity") return undefined;
  if (from === "char" || from === "string")
    return to === "string" || (to === "char" && (value as string).length === 1) ? value : undefined;
  const number = typeof value === "bigint" ? value : Number(value);
  if (to === "bool") return Number(number) === 0 || Number(number) === 1 ? Number(number) === 1 : undefined;
  if (isInteger(to))
    return typeof number === "bigint" || Number.isInteger(number) ? fitInteger(to, BigInt(number)) : undefined;
  if (to !== "f32" && to !== "f64") return undefined;
  const float = to === "f32" ? Math.fround(Number(number)) : Number(number);
  return Number.isNaN(float) || (float >= number && float <= number) ? float : undefined;
}

/** Where a loss is allowed, 0.1 as a float is better than zero. Undefined unless both types are numbers. */
function nearestNumber(value: Value, from: ScalarType, to: ScalarType): Value | undefined {
  if (!isInteger(from) && from !== "f32" && from !== "f64") return undefined;
  const clamped = (low: number, high: number): number => Math.max(low, Math.min(high, Number(value)));
  if (to === "f64") return Number(value);
  if (to === "f32") return Math.fround(clamped(-MAX_F32, MAX_F32));
  if (!isInteger(to) || Number.isNaN(Number(value))) return undefined;
  const whole = typeof value === "bigint" ? value : BigInt(Math.round(clamped(-(2 ** 64), 2 ** 64)));
  const [min, max] = rangeOf(to);
  return wrapInteger(to, whole < min ? min : whole > max ? max : whole);
}
