// A record in another of its forms: that of another game version, other format tags or another own version.

import { bytesOf, checkOptions, type Shape } from "../base/arguments.js";
import { ALLOW_LOSS, atField, type FieldName, formatPath, PathpackError } from "../base/errors.js";
import { plural } from "../base/wording.js";
import { BinaryWriter } from "../serialization/binary-writer.js";
import { Context, type ContextOptions } from "../serialization/context.js";
import type { ComponentLayout, ScalarType } from "./definition.js";
import type { LayoutOf } from "./inferred.js";
import { withPlainNaNs } from "./plain-nans.js";
import { rowShapeOf, shapeOf } from "./resolve.js";
import { RowSet } from "./rows/row-set.js";
import { fitInteger, isInteger, rangeOf } from "./scalars.js";
import {
  buildRecord,
  type Count,
  defaultOf,
  fieldsOf,
  holds,
  listNameOf,
  type Node,
  numberOf,
  ownVersionIn,
  type Scope,
  type StructNode,
  storedMembers,
  substituteOf,
  valueAt,
} from "./shape.js";
import { asRead, type LossOptions, writeNode } from "./to-binary.js";
import { type RecordValue, sameValue, type Value } from "./value.js";

export interface ValueMigrationOptions {
  /** Each defaults to the newest known build, with no tags. */
  from?: ContextOptions;
  to?: ContextOptions;
  /** The record's own version to write. Default: today's, as for the records inside it. */
  ownVersion?: number;
}

export const MIGRATION_OPTIONS: Shape<ValueMigrationOptions> = { from: "object", to: "object", ownVersion: "integer" };

export interface FieldLoss {
  readonly path: string;
  readonly steps: readonly FieldName[];
  /**
   * `dropped`: the new form has no place for the value. `inexact`: its new type or length cannot hold it.
   * `computed`: on one side, code that the layout does not hold works it out or adjusts it.
   */
  readonly reason: "dropped" | "inexact" | "computed";
}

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

export function migrateNode(
  from: Node,
  value: Value,
  to: Node,
  ownVersion?: number,
): { value: Value; losses: FieldLoss[] } {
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
  const migration = new Migration(record, ownVersion);
  return { value: migration.convert({ node: from, value }, to, undefined, []), losses: migration.losses };
}

interface Source {
  node: Node;
  value: Value;
  scope?: Scope;
}

class Migration {
  readonly losses: FieldLoss[] = [];

  constructor(
    private readonly record: Node,
    private readonly ownVersion: number | undefined,
  ) {}

  convert(source: Source, to: Node, scope: Scope | undefined, steps: FieldName[]): Value {
    const { node: from, value } = source;
    if (from.kind === "block") return this.convert({ ...source, node: from.inner }, to, scope, steps);
    if (to.kind === "block") return this.convert(source, to.inner, scope, steps);
    if (from.kind === "struct" && to.kind === "struct")
      return this.convertRecord({ ...source, node: from }, to, scope, steps);
    let converted: Value | undefined;
    if (from.kind === "list" && to.kind === "list") {
      const items = value as Value[];
      converted = Array.from({ length: this.lengthIn(to.count, items.length, scope, steps) }, (_, index) =>
        index < items.length
          ? this.convert({ ...source, node: from.item, value: items[index] }, to.item, scope, [...steps, index])
          : defaultOf(to.item, scope),
      );
    } else if (from.kind === "bytes" && to.kind === "bytes") {
      const bytes = value as Uint8Array;
      converted = Uint8Array.from(
        { length: this.lengthIn(to.count, bytes.length, scope, steps) },
        (_, index) => bytes[index] ?? 0,
      );
    } else if (from.kind === "bits" && to.kind === "bits") {
      if (
        from.parts.length === to.parts.length &&
        from.parts.every(
          ({ name, width, node }, at) =>
            name === to.parts[at].name &&
            width <= to.parts[at].width &&
            (node.type === "bool") === (to.parts[at].node.type === "bool"),
        )
      )
        converted = value;
    } else if (from.kind === "scalar" && to.kind === "scalar") converted = convertScalar(value, from.type, to.type);
    if (converted === undefined) this.lose(steps, "inexact");
    return converted ?? defaultOf(to, scope);
  }

  private convertRecord(
    source: Source & { node: StructNode },
    to: StructNode,
    outer: Scope | undefined,
    steps: FieldName[],
  ): Value {
    const old = source.value as RecordValue;
    const oldScope = { record: old, outer: source.scope };
    const oldNodes = new Map(fieldsOf(source.node, old, source.scope).map(([name, node]) => [name, node]));
    const oldStored = storedMembers(source.node, old, source.scope);
    const wanted = to === this.record ? this.ownVersion : undefined;
    const record = buildRecord(to, outer, (member, scope) => {
      const { name } = member;
      const version = ownVersionIn(to, member, wanted);
      const node = oldNodes.get(name);
      if (version !== undefined) return version;
      if (node)
        return this.convert({ node, value: old[name] as Value, scope: oldScope }, member.node, scope, [...steps, name]);
      if (isComputed(source.node, name, oldScope)) this.lose([...steps, name], "computed");
      return defaultOf(member.node, scope);
    });

    const scope = { record, outer };
    const stored = storedMembers(to, record, outer);
    for (const [name, node] of oldNodes) {
      const [before, after] = [oldStored.get(name), stored.get(name)];
      if (name === to.ownVersion?.field) {
        if (wanted === undefined || sameValue(BigInt(wanted), record[name])) continue;
        throw new PathpackError("unsupported", `this record cannot be written as own version ${wanted}`, {
          steps: [...steps, name],
        });
      }
      const isAdjusted = holds(before?.adjusted ?? false, oldScope) !== holds(after?.adjusted ?? false, scope);
      if (isAdjusted || (!after && isComputed(to, name, scope))) this.lose([...steps, name], "computed");
      else if (!after && !sameValue(old[name], record[name] ?? defaultOf(node))) this.lose([...steps, name], "dropped");
    }
    return record;
  }

  private lengthIn(count: Count, length: number, scope: Scope | undefined, steps: FieldName[]): number {
    let fitting = typeof count === "number" ? count : length;
    // A count from the record never adds items, since it can have any size. Writing then refuses the mismatch.
    if (typeof count === "object") fitting = Math.max(0, Math.min(Number(numberOf(valueAt(count, scope))), length));
    if (typeof count === "string" && fitInteger(count, BigInt(length)) === undefined)
      fitting = Number(rangeOf(count)[1]);
    if (fitting !== length) this.lose(steps, "inexact");
    return fitting;
  }

  private lose(steps: FieldName[], reason: FieldLoss["reason"]): void {
    this.losses.push({ path: formatPath(steps), steps, reason });
  }
}

function isComputed({ members }: StructNode, name: string, scope: Scope): boolean {
  return members.some((member) => member.name === name && substituteOf(member, scope) === "computed");
}

/** Undefined unless the new type holds just the same number. */
function convertScalar(value: Value, from: ScalarType, to: ScalarType): Value | undefined {
  if (from === to) return value;
  if (from === "entity" || to === "entity" || typeof value === "string")
    return from === "char" && to === "string" ? value : undefined;
  const number = typeof value === "bigint" ? value : Number(value);
  if (to === "bool") return Number(number) === 0 || Number(number) === 1 ? Number(number) === 1 : undefined;
  if (isInteger(to))
    return typeof number === "bigint" || Number.isInteger(number) ? fitInteger(to, BigInt(number)) : undefined;
  const float = to === "f32" ? Math.fround(Number(number)) : to === "f64" ? Number(number) : Number.NaN;
  return float >= number && float <= number ? float : undefined;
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
