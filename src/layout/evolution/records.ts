// Records to and from their flat runs of values.

import { attempt, PathpackError } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { Context } from "../../serialization/context.js";
import type { ComponentLayout } from "../definition.js";
import { isInteger, SCALARS, wrapInteger } from "../shape/scalars.js";
import { shapeOf } from "../shape/shape-of.js";
import type { Value } from "../values/value.js";
import { type Leaf, type Slot, walkSlots } from "./slots.js";
import { isVersionName, SMALL_COUNT, steeringOf } from "./steering.js";

export interface FlatRecord {
  readonly context: Context;
  readonly bytes: Uint8Array;
  readonly leaves: readonly Leaf[];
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
