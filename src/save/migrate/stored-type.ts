// All that a save holds of one component or system: what a new layout makes of it, and the same in that layout.

import { equalBytes } from "../../base/bytes.js";
import { attempt, located, PathpackError } from "../../base/errors.js";
import { formatCount } from "../../base/wording.js";
import { Conversion, type Fill, type Guidance, refuseNewerVersion } from "../../layout/conversion.js";
import type { ComponentLayout, LayoutKind } from "../../layout/definition.js";
import { essenceOf, fieldsIn } from "../../layout/evolution/harmless.js";
import { Lockstep } from "../../layout/evolution/lockstep.js";
import { misreadingsOf } from "../../layout/evolution/misreading.js";
import { keepsData } from "../../layout/evolution/pairs.js";
import { type FlatRecord, readRecord } from "../../layout/evolution/records.js";
import { readNode } from "../../layout/from-binary.js";
import { countLoss, type RowLoss } from "../../layout/migrate.js";
import { kindByteOf, shapeOf, strideOf } from "../../layout/resolve.js";
import { defaultOf } from "../../layout/shape.js";
import { writeNode } from "../../layout/to-binary.js";
import { type RecordValue, sameValue } from "../../layout/value.js";
import { Context } from "../../serialization/context.js";
import { written } from "../../serialization/serialize.js";
import { type Block, storageOf as formOf, packRows, placeOfBlock } from "../ecs/blocks.js";
import { LayoutBlock, type StoredRow } from "../ecs/layout-block.js";
import { ComponentKind, type ComponentType, realEntity } from "../ecs/tables.js";
import type { Save } from "../save.js";

const KIND_BY_FORM = { empty: "empty", record: "component", list: "buffer", shared: "shared" } as const;

export interface Rewriting {
  readonly kind: number;
  /** One for each of the old blocks. */
  readonly contents: Uint8Array[];
  /** The first for each field and source. */
  readonly fills: Map<string, Fill>;
  readonly losses: Map<string, RowLoss>;
}

export class StoredType {
  private readonly context: Context;

  constructor(
    private readonly save: Save,
    readonly type: ComponentType,
    readonly blocks: readonly Block[],
  ) {
    this.context = new Context({ ...save.context, purpose: "LoadGame" });
  }

  get kind(): LayoutKind {
    return this.type.isSystem ? "system" : KIND_BY_FORM[formOf(this.type)];
  }

  /** Why these are not exactly the rows that the layout writes, if they are not. */
  misfitOf(layout: ComponentLayout): PathpackError | undefined {
    const { kind = "component" } = layout;
    if (!keepsData(this.kind, kind))
      return new PathpackError("size-mismatch", `it is saved as the kind ${this.kind}, not ${kind}`);
    const misfit = attempt(() => {
      for (const block of this.blocks) new LayoutBlock(this.save, block, layout).columns({ only: [] });
    });
    if (misfit?.code === "limit") throw misfit;
    return misfit ?? undefined;
  }

  /** For a layout that fits. */
  newerRecordIn(layout: ComponentLayout): PathpackError | undefined {
    if (!essenceOf(layout).includes('"current":')) return undefined;
    const node = shapeOf(layout, this.context);
    for (const { entity, values } of this.rowsOf(layout)) {
      const error = attempt(() => values.forEach((value) => void refuseNewerVersion(node, value)));
      if (error) return error.with({ within: this.type.name, entity: realEntity(entity) });
    }
    return undefined;
  }

  /** Where both layouts fit: how the new one gets other values than the old one saved, if it does. */
  misreadingBy(old: ComponentLayout, now: ComponentLayout, guidance?: Guidance): string | undefined {
    if (this.kind === "empty") return undefined;
    const [was, is] = [old, now].map((layout) => strideOf(layout, this.context));
    if (this.type.kind & ComponentKind.Filtered && was !== is)
      return `data filtered with stride ${was} is read with ${is}`;
    const isSafe = (): boolean =>
      essenceOf(old) === essenceOf(now) || new Lockstep(old, now, this.context).suspects.length === 0;
    if (!guidance && attempt(isSafe) === true) return undefined;
    const names = [...fieldsIn(now).keys()].flatMap((key) => key.split("."));
    const renamed = (path: string): string =>
      path.replace(
        /(?<=^|\.)[^.[]+/g,
        (name, at) => guidance?.newNameOf((path.slice(0, at) + name).replace(/\[\d+\]/g, ""), names) ?? name,
      );
    for (const record of this.recordsOf(old)) {
      const leaves = record.leaves.map((leaf) => ({ ...leaf, path: renamed(leaf.path) }));
      const [slip] = misreadingsOf({ ...record, leaves }, old, now);
      if (slip) return slip.message;
    }
    return undefined;
  }

  rewritten(old: ComponentLayout, now: ComponentLayout, guidance: Guidance): Rewriting {
    const result: Rewriting = {
      kind: this.type.isSystem ? this.type.kind : kindByteOf(now),
      contents: [],
      fills: new Map(),
      losses: new Map(),
    };
    const type = { ...this.type, kind: result.kind };
    for (const block of this.blocks) {
      const stored = new LayoutBlock(this.save, block, old);
      const rewrite = (row: StoredRow): Uint8Array | undefined => {
        const place = { ...placeOfBlock(block), entity: realEntity(row.entity) };
        const isKept = row.enabled || !now.enableable;
        return isKept ? located(place, () => this.rewrittenRow(row, old, now, guidance, result)) : undefined;
      };
      const masked = { type, archetype: block.archetype, content: stored.mask ?? new Uint8Array(0) };
      result.contents.push(packRows(masked, Array.from(stored.storedRows(), rewrite), strideOf(now, this.context)));
    }
    return result;
  }

  isSameAs({ kind, contents }: Rewriting): boolean {
    return kind === this.type.kind && this.blocks.every(({ content }, at) => equalBytes(content, contents[at]));
  }

  private rewrittenRow(
    { entity, enabled, values }: StoredRow,
    old: ComponentLayout,
    now: ComponentLayout,
    guidance: Guidance,
    { fills, losses }: Rewriting,
  ): Uint8Array {
    const [from, to] = [shapeOf(old, this.context), shapeOf(now, this.context)];
    const place = this.type.isSystem ? "its block" : `entity ${entity}`;
    if (!enabled) countLoss(losses, ["being disabled"], "dropped", place);
    const kept: (RecordValue | undefined)[] = now.kind === "buffer" ? values : [values[0]];
    for (let extra = kept.length; extra < values.length; extra++)
      countLoss(losses, ["an element after the first"], "dropped", place);
    const conversion = new Conversion({ guidance });
    const records = kept.map((value) => conversion.convert(from, value, to));
    for (const { steps, reason } of conversion.losses) countLoss(losses, steps, reason, place);
    for (const fill of conversion.fills) {
      const key = `${fill.key} ${fill.source}`;
      if (!fills.has(key)) fills.set(key, this.checked(fill));
    }
    const bytes = written((writer) => {
      if (now.kind === "buffer") writer.writeInt32(records.length);
      for (const record of records) writeNode(to, writer, record);
    }, this.context);
    const reader = this.save.readerFor(bytes.subarray(now.kind === "buffer" ? 4 : 0));
    if (records.every((record) => sameValue(record, readNode(to, reader)))) return bytes;
    throw new PathpackError("check-failed", "the new layout does not read back the values that were written");
  }

  /** The game takes any other number for none, or fails on it. */
  private checked(fill: Fill): Fill {
    const { key, node, value } = fill;
    const isEntity = node.kind === "scalar" && node.type === "entity" && value !== defaultOf(node);
    if (!isEntity || this.save.archetypeOf(value as number)) return fill;
    const expected = `0 to ${formatCount(this.save.entityCount - 1)}, or none`;
    throw new PathpackError("refused", "the save has no such entity", { path: key, expected, found: `${value}` });
  }

  private *rowsOf(layout: ComponentLayout): Generator<StoredRow> {
    for (const block of this.blocks) yield* new LayoutBlock(this.save, block, layout).storedRows();
  }

  private *recordsOf(layout: ComponentLayout): Generator<FlatRecord> {
    const node = shapeOf(layout, this.context);
    for (const { values, bytes } of this.rowsOf(layout)) {
      const reader = this.save.readerFor(bytes.subarray(this.kind === "buffer" ? 4 : 0));
      const first = bytes.length - reader.remaining;
      for (let left = values.length; left > 0; left--) {
        const start = reader.offset;
        readNode(node, reader);
        yield readRecord(layout, this.context, bytes.subarray(first + start, first + reader.offset));
      }
    }
  }
}
