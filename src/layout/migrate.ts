// A record in another of its forms: that of another game version, other format tags or another own version.

import { bytesOf, checkOptions, type Shape } from "../base/arguments.js";
import { ALLOW_LOSS, atField, type FieldName, formatPath, PathpackError } from "../base/errors.js";
import { plural } from "../base/wording.js";
import { BinaryWriter } from "../serialization/binary-writer.js";
import { Context, type ContextOptions } from "../serialization/context.js";
import { Conversion, type FieldLoss } from "./conversion.js";
import type { ComponentLayout } from "./definition.js";
import type { LayoutOf } from "./inferred.js";
import { withPlainNaNs } from "./plain-nans.js";
import { rowShapeOf, shapeOf } from "./resolve.js";
import { RowSet } from "./rows/row-set.js";
import { listNameOf, type Node } from "./shape.js";
import { asRead, type LossOptions, writeNode } from "./to-binary.js";
import type { RecordValue, Value } from "./value.js";

export interface ValueMigrationOptions {
  /** Each defaults to the newest known build, with no tags. */
  from?: ContextOptions;
  to?: ContextOptions;
  /** The record's own version to write. Default: today's, as for the records inside it. */
  ownVersion?: number;
}

const MIGRATION_OPTIONS: Shape<ValueMigrationOptions> = { from: "object", to: "object", ownVersion: "integer" };

/**
 * The record as the other form would hold it, and what that loses.
 * @example migrateValue(Toll, { version: 1, road: 7, price: 1.5 }).value.version // 2
 */
export function migrateValue<V = RecordValue, W = RecordValue>(
  layout: LayoutOf<V, W>,
  value: NoInfer<W>,
  options: ValueMigrationOptions = {},
): { value: V; losses: FieldLoss[] } {
  checkOptions(options, MIGRATION_OPTIONS);
  const context = new Context(options.from);
  const from = shapeOf(layout, context);
  const target = new Context(options.to);
  const to = shapeOf(layout, target);
  const migrated = migrateNode(from, asRead(from, value, context), to, options.ownVersion);
  return { value: withPlainNaNs(to, asRead(to, migrated.value, target)), losses: migrated.losses };
}

function migrateNode(from: Node, value: Value, to: Node, ownVersion?: number): { value: Value; losses: FieldLoss[] } {
  const record = to.kind === "list" ? to.item : to;
  if (
    ownVersion !== undefined &&
    record.kind === "struct" &&
    !(ownVersion <= (record.ownVersion?.current ?? Number.NaN))
  ) {
    const reason = record.ownVersion
      ? `the newest own version is ${record.ownVersion.current}`
      : "this layout has no version number of its own";
    throw new PathpackError("usage", reason);
  }
  const conversion = new Conversion({ ownVersion });
  return { value: conversion.convert(from, value, to), losses: conversion.losses };
}

export interface RowLoss {
  /** Such as `stops[].lane`. */
  readonly field: string;
  readonly reason: FieldLoss["reason"];
  count: number;
  /** The path of the first value that is lost. */
  readonly first: string;
}

export interface RowMigration {
  readonly bytes: Uint8Array;
  /** Records, or buffers. */
  readonly count: number;
  readonly losses: RowLoss[];
}

const REASONS = {
  dropped: "has no place in the new form",
  inexact: "does not fit its new type",
  computed: "is worked out by code that the layout does not hold",
};

/**
 * Raw rows in another form. A loss is refused, with every field that it concerns, unless it is allowed.
 * @example migrateRows(Toll, bytes, { ownVersion: 1, allowLoss: true }).losses
 */
export function migrateRows(
  layout: ComponentLayout,
  bytes: Uint8Array,
  options: ValueMigrationOptions & LossOptions & { lenient?: boolean } = {},
): RowMigration {
  checkOptions(options, { ...MIGRATION_OPTIONS, allowLoss: "boolean", lenient: "boolean" });
  const from = new Context(options.from);
  const rows = new RowSet(rowShapeOf(layout, from), bytesOf(bytes), { ...from, lenient: options.lenient });
  const writer = new BinaryWriter(options.to);
  const to = rowShapeOf(layout, writer.context);
  const losses = new Map<string, RowLoss>();
  let index = 0;
  for (const { values } of rows) {
    const place = [listNameOf(to), index++];
    atField(place, () => {
      const migrated = migrateNode(rows.node, to.kind === "list" ? values : values[0], to, options.ownVersion);
      writeNode(to, writer, migrated.value);
      for (const { steps, reason } of migrated.losses)
        countLoss(losses, steps.slice(to.kind === "list" ? 1 : 0), reason, formatPath([...place, ...steps]));
    });
  }
  if (losses.size > 0 && !options.allowLoss) {
    throw new PathpackError("loss", `values would be lost: ${[...losses.values()].map(describeRowLoss).join("; ")}`, {
      advice: ALLOW_LOSS,
    });
  }
  return { bytes: writer.toBytes(), count: rows.length, losses: [...losses.values()] };
}

/** `first` says where it is, in case it is the first of its kind. */
export function countLoss(
  losses: Map<string, RowLoss>,
  steps: readonly FieldName[],
  reason: RowLoss["reason"],
  first: string,
): void {
  const field = formatPath(steps).replace(/\[\d+\]/g, "[]");
  const loss = losses.get(field + reason) ?? { field, reason, count: 0, first };
  loss.count++;
  losses.set(field + reason, loss);
}

export function describeRowLoss({ field, reason, count, first }: RowLoss): string {
  return `${field} ${REASONS[reason]} (${plural(count, "value")}, first: ${first})`;
}
