import { bytesOf, checkOptions } from "../../base/arguments.js";
import { ALLOW_LOSS, formatPath, PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { Context } from "../../serialization/context.js";
import type { ComponentLayout } from "../definition.js";
import { atField } from "../values/at-field.js";
import { type FieldLoss, MIGRATION_OPTIONS, migrateNode, type ValueMigrationOptions } from "../values/migrate.js";
import type { LossOptions } from "../wire/binary.js";
import { listNameOf, rowShapeOf } from "../wire/rows.js";
import { writeNode } from "../wire/write.js";
import { RowSet } from "./row-set.js";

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
      for (const { steps, reason } of migrated.losses) {
        const field = formatPath(steps.slice(to.kind === "list" ? 1 : 0)).replace(/\[\d+\]/g, "[]");
        const loss = losses.get(field + reason) ?? { field, reason, count: 0, first: formatPath([...place, ...steps]) };
        loss.count++;
        losses.set(field + reason, loss);
      }
    });
  }
  if (losses.size > 0 && !options.allowLoss) {
    throw new PathpackError("loss", `values would be lost: ${[...losses.values()].map(describeRowLoss).join("; ")}`, {
      advice: ALLOW_LOSS,
    });
  }
  return { bytes: writer.toBytes(), count: rows.length, losses: [...losses.values()] };
}

export function describeRowLoss({ field, reason, count, first }: RowLoss): string {
  return `${field} ${REASONS[reason]} (${plural(count, "value")}, first: ${first})`;
}
