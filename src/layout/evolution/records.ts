// A record as a flat run of single values: how it is made, read and shown. Layouts are compared in these terms.

import { attempt, type FieldName, formatPath, PathpackError } from "../../base/errors.js";
import { formatFloatBits } from "../../base/float.js";
import { listSome, plural, toHex } from "../../base/wording.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { Context } from "../../serialization/context.js";
import type { ComponentLayout, ScalarType, SourcePlace } from "../definition.js";
import { unpackBits } from "../from-binary.js";
import { shapeOf } from "../resolve.js";
import { isInteger, type Names, SCALARS, wrapInteger } from "../scalars.js";
import {
  type BitsNode,
  buildRecord,
  type Count,
  type FieldReference,
  holds,
  type Member,
  MOST_VALUES,
  type Node,
  numberOf,
  type Scope,
  type StructNode,
  type Test,
  tooManyValues,
  valueAt,
} from "../shape.js";
import { bitsOfFloat, type Float, type Value } from "../value.js";
import type { ExampleRecord } from "./change.js";
import { isVersionName, SMALL_COUNT, steeringOf } from "./steering.js";

export interface Slot {
  /** Such as `stops[2].position.x`. */
  readonly path: string;
  /** The same for every item of a list, such as `stops.position.x`. */
  readonly key: string;
  readonly type: ScalarType;
  readonly role: "value" | "count" | "size" | "version";
  readonly names?: Names;
  readonly bits?: BitsNode;
  /** For a version, the struct that it is the version of. */
  readonly holder?: StructNode;
  readonly source?: SourcePlace;
}

export interface RecordLeaf extends Slot {
  readonly offset: number;
  readonly value: Value;
  /** Code changes or drops the value after reading it. */
  adjusted: boolean;
  /** The layout says that it is never written, as where code throws on it. */
  refused?: boolean;
}

/** Where the values come from: bytes that are read, or choices that are written. */
export interface Medium {
  readonly offset: number;
  take(slot: Slot): Value;
  block(inside: () => void): void;
}

export interface Walked {
  readonly leaves: RecordLeaf[];
  /** False if a value is one that the layout says is never written. */
  readonly isExpected: boolean;
}

export interface RecordPlace {
  readonly steps: readonly FieldName[];
  readonly scope?: Scope;
  readonly source?: SourcePlace;
  readonly holder?: StructNode;
}

function walkSlots(root: StructNode, medium: Medium): Walked {
  const leaves: RecordLeaf[] = [];
  let isExpected = true;
  let visits = 0;

  function take(slot: Slot): Value {
    const { offset } = medium;
    const value = medium.take(slot);
    leaves.push({ ...slot, offset, value, adjusted: false });
    return value;
  }
  function items(count: Count, place: RecordPlace, item: (at: RecordPlace) => Value): Value[] {
    const stored =
      typeof count === "string" ? take(recordSlotAt(placeBelow(place, "count"), count, { role: "count" })) : count;
    const length = Number(typeof count === "object" ? numberOf(valueAt(count, place.scope)) : stored);
    return Array.from({ length: Math.min(length, MOST_VALUES + 1) }, (_, index) => item(placeBelow(place, index)));
  }
  function member(holder: StructNode, { name, node, field, adjusted, expect }: Member, place: RecordPlace): Value {
    const first = leaves.length;
    const isVersion = holder.ownVersion?.field === name;
    const source = field.source ?? place.source;
    const value = visit(node, { ...placeBelow(place, name), source, holder: isVersion ? holder : undefined });
    const withValue = { ...place.scope, record: { ...place.scope?.record, [name]: value } };
    if (holds(adjusted, withValue)) for (const leaf of leaves.slice(first)) leaf.adjusted = true;
    if (expect && !holds(expect.test, withValue)) {
      isExpected = false;
      if (leaves.length > 0) leaves[Math.min(first, leaves.length - 1)].refused = true;
    }
    return value;
  }
  function visit(node: Node, place: RecordPlace): Value {
    if (++visits > MOST_VALUES) throw tooManyValues();
    switch (node.kind) {
      case "scalar":
        return take(recordSlotAt(place, node.type, { names: node.names }));
      case "bits":
        return unpackBits(node, Number(take(recordSlotAt(place, node.type, { bits: node }))));
      case "list":
        return items(node.count, place, (at) => visit(node.item, at));
      case "bytes":
        return items(node.count, place, (at) => visit(BYTE, at));
      case "struct":
        return buildRecord(node, place.scope, (next, scope) => member(node, next, { ...place, scope }));
      case "block": {
        const size = recordSlotAt(placeBelow(place, "size"), "i32", { role: "size" });
        leaves.push({ ...size, offset: medium.offset, value: 0, adjusted: false });
        let inner: Value = 0;
        medium.block(() => {
          inner = visit(node.inner, place);
        });
        return inner;
      }
    }
  }
  visit(root, { steps: [] });
  return { leaves, isExpected };
}

/** What is read and dropped is named `unused`, `unused2` and so on, so that name says nothing about which value it is. */
export function isUnused({ key }: Pick<Slot, "key">): boolean {
  return /(^|\.)unused\d*($|\.)/.test(key);
}

/** Its key, without the part of a vector or a curve, since those are read in one line. */
export function slotFieldOf({ key }: Pick<Slot, "key">): string {
  return key.replace(/(\.[a-d])?\.[xyzw]$/, "");
}

export const BYTE: Node = { kind: "scalar", type: "u8", minSize: 1, isFixed: true };

export function recordSlotAt({ steps, source, holder }: RecordPlace, type: ScalarType, more?: Partial<Slot>): Slot {
  const key = steps.filter((step) => typeof step === "string").join(".");
  return { path: formatPath(steps), key, type, role: holder ? "version" : "value", holder, source, ...more };
}

/** The field of a test that is about one value alone. */
export const THE_VALUE: FieldReference = { up: 0, path: ["value"] };

export function oneOf(numbers: readonly (number | bigint)[]): Test {
  return { any: numbers.map((value) => ({ reference: THE_VALUE, is: "==", value })) };
}

export function placeBelow<P extends Pick<RecordPlace, "steps">>(place: P, step: FieldName): P {
  return { ...place, steps: [...place.steps, step] };
}

export interface FlatRecord {
  readonly context: Context;
  readonly bytes: Uint8Array;
  readonly leaves: readonly RecordLeaf[];
}

/** Undefined if the layout says that such a record is never written. */
export function makeRecord(
  layout: ComponentLayout,
  context: Context,
  choose: (slot: Slot) => Value,
): FlatRecord | undefined {
  const writer = new BinaryWriter(context);
  const { leaves, isExpected } = walkSlots(shapeOf(layout, context), {
    get offset(): number {
      return writer.length;
    },
    take(slot: Slot): Value {
      const value = choose(slot);
      SCALARS[slot.type].write(writer, value as never);
      return value;
    },
    block(inside: () => void): void {
      const block = writer.begin();
      inside();
      writer.end(block);
    },
  });
  return isExpected ? { context, bytes: writer.toBytes(), leaves } : undefined;
}

export interface Reading extends FlatRecord {
  /** The bytes are exactly one record of the layout. */
  readonly fits: boolean;
  /** How many of the leaves the bytes were enough for, and how many bytes then remained. */
  readonly readable: number;
  readonly remaining: number;
}

/** Goes on with zeros where the bytes give out, so that the leaves show all that the layout would have read. */
export function readRecord(layout: ComponentLayout, context: Context, bytes: Uint8Array): Reading {
  const shape = shapeOf(layout, context);
  const steering = steeringOf(shape);
  const reader = new BinaryReader(bytes, context);
  let fits = true;
  let readable = 0;
  function orElse<T>(fallback: T, read: () => T): T {
    const result = fits ? attempt(read) : fallback;
    if (!(result instanceof PathpackError)) return result;
    fits = false;
    return fallback;
  }
  const { leaves, isExpected } = walkSlots(shape, {
    get offset(): number {
      return reader.offset;
    },
    take({ type, role, key }: Slot): Value {
      const value = orElse(SCALARS[type].zero, () => SCALARS[type].read(reader));
      if (fits) readable++;
      const isCount = role === "count" || steering.get(key)?.isCount;
      if (!isCount || (Number(value) >= 0 && Number(value) <= Math.max(SMALL_COUNT, reader.remaining))) return value;
      fits = false;
      return 1;
    },
    block(inside: () => void): void {
      const block = orElse(undefined, () => reader.begin());
      if (fits) readable++;
      inside();
      if (block) orElse(undefined, () => reader.end(block));
    },
  });
  const { remaining } = reader;
  return { context, bytes, leaves, readable, remaining, fits: fits && isExpected && remaining === 0 };
}

/** Zero or nothing, as far as that is a value that the slot can hold. */
export function simplestOf({ type, names, holder, key }: Slot): Value {
  if (holder?.ownVersion && isInteger(type)) return wrapInteger(type, BigInt(holder.ownVersion.current));
  // Most authors start at 1, so 0 would be a version that was never written.
  if (!names && isInteger(type) && isVersionName(key)) return wrapInteger(type, 1n);
  const [firstNamed] = names && !names.isFlags ? names.numbers.values() : [];
  return firstNamed ?? SCALARS[type].zero;
}

/** The same record, but for the values that `change` gives. A slot that it did not have gets the simplest value. */
export function remakeRecord(
  layout: ComponentLayout,
  { context, leaves }: FlatRecord,
  change: (slot: Slot) => Value | undefined = () => undefined,
): FlatRecord | undefined {
  const known = new Map(leaves.map(({ path, type, value }) => [`${path} ${type}`, value]));
  return makeRecord(
    layout,
    context,
    (slot) => change(slot) ?? known.get(`${slot.path} ${slot.type}`) ?? simplestOf(slot),
  );
}

const SHOWN_VALUES = 12;

export function describeLeafValue({ type, value, names }: Pick<RecordLeaf, "type" | "value" | "names">): string {
  if (type === "f32") return formatFloatBits(bitsOfFloat(value as Float));
  if (type === "string" || type === "char") return JSON.stringify(value);
  if (type === "entity" && value === -1) return "none";
  if (names?.isFlags) return names.flagsOf(value as number).join("|") || "0";
  return names?.nameOf(value as number) ?? String(value);
}

/** Such as `version 1, price 2.5`. */
export function describeLeaves(leaves: readonly RecordLeaf[]): string {
  const shown = leaves.filter(({ role }) => role !== "size").map((leaf) => `${leaf.path} ${describeLeafValue(leaf)}`);
  return listSome(shown, SHOWN_VALUES);
}

/** The same, with where the bytes and the layout part. */
export function describeReading({ leaves, readable, remaining }: Reading): string {
  const leftOver = remaining > 0 ? `${plural(remaining, "byte")} left over` : "";
  const end = readable < leaves.length ? `too few bytes for ${leaves[readable].path}` : leftOver;
  return [describeLeaves(leaves.slice(0, readable)), end].filter(Boolean).join(", ");
}

/** `now` is left out where the game would not read the record at all. */
export function exampleOf({ bytes, leaves, context }: FlatRecord, now?: ComponentLayout): ExampleRecord {
  return {
    hex: toHex(bytes),
    saved: describeLeaves(leaves),
    read: now ? describeReading(readRecord(now, context, bytes)) : "",
    gameVersion: String(context.version.packed),
    formatTags: [...context.formatTags],
  };
}
