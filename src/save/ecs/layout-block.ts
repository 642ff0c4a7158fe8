// One block of any kind, read through a layout.

import { checkLimit } from "../../base/byte-source.js";
import { attempt, PathpackError, withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import type { Columns } from "../../layout/columns/columns.js";
import { type ColumnOptions, columnsOf } from "../../layout/columns/decode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { decodeRecords, readRow } from "../../layout/from-binary.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { rowShapeOf, shapeOf, strideOf } from "../../layout/resolve.js";
import type { RowNode } from "../../layout/shape.js";
import type { RecordValue } from "../../layout/value.js";
import type { Context } from "../../serialization/context.js";
import { sizeLimit } from "../limits.js";
import type { Save } from "../save.js";
import { knownStride } from "../stream/stride-filter.js";
import {
  type Block,
  type BlockStorage,
  type ComponentProblem,
  EnabledRows,
  isEnabled,
  placeOfBlock,
  storageOf,
  unpackBlock,
} from "./blocks.js";
import { type ComponentRow, readRunLength } from "./component.js";
import { type ComponentType, realEntity } from "./tables.js";

/** For a type that is saved without data, whatever its layout has now. */
const NO_FIELDS: ComponentLayout = { name: "nothing", fields: [] };

export interface StoredRow extends ComponentRow<RecordValue> {
  /** Unfiltered; of a buffer, with its count. */
  readonly bytes: Uint8Array;
}

/** The kind that the save records counts, as it does for the game, and not the layout's. */
export function rowNodeOf(save: Save, type: ComponentType, layout: ComponentLayout): RowNode {
  const shape = storageOf(type);
  return rowShapeOf(shape === "empty" ? NO_FIELDS : layout, save.context, shape === "list");
}

/** A block with its mask, filter and runs undone: one row after another, for the entities in `rows`. */
export class LayoutBlock {
  readonly shape: BlockStorage;
  readonly node: RowNode;
  readonly stride: number | undefined;
  readonly mask: Uint8Array | undefined;
  readonly rows: EnabledRows;
  readonly data: Uint8Array;

  constructor(
    private readonly save: Save,
    readonly block: Block,
    layout: ComponentLayout,
  ) {
    try {
      this.shape = storageOf(block.type);
      this.node = rowNodeOf(save, block.type, layout);
      this.stride = strideOf(layout, save.context) ?? knownStride(block.type.name, save.version);
      const { mask, data } = unpackBlock(block, this.stride);
      this.mask = mask;
      this.rows = new EnabledRows(block.archetype, mask);
      this.data = this.shape === "shared" ? this.withoutRuns(data) : data;
    } catch (error) {
      throw withDetails(error, placeOfBlock(block));
    }
  }

  /** An error unless the whole block fits. With `only: []`, that is all it does. */
  columns({ only }: Pick<ColumnOptions, "only"> = {}): Columns {
    const { context, options } = this.save;
    try {
      return columnsOf(this.node, this.data, {
        ...context,
        purpose: "LoadGame",
        lenient: options.lenient,
        count: this.rows.count,
        only,
      });
    } catch (error) {
      if (!(error instanceof PathpackError) || error.code === "limit") throw error;
      // The path begins with the row's position, of which the entity says more.
      const [, position = this.rows.count - 1, ...steps] = error.steps ?? [];

      const entity = this.rows.count > 0 ? realEntity(this.rows.entityAt(position as number)) : undefined;
      throw error.amended({ ...placeOfBlock(this.block), entity, steps });
    }
  }

  /** A row for each entity, enabled or not. None comes from a block that does not fit. */
  storedRows(): Generator<StoredRow> {
    this.columns({ only: [] });
    return this.walk();
  }

  private *walk(): Generator<StoredRow> {
    const { firstEntity, entityCount } = this.block.archetype;
    const reader = this.save.readerFor(this.data);
    for (let row = 0; row < entityCount; row++) {
      const enabled = isEnabled(this.mask, row);
      const start = reader.offset;
      const value = enabled && this.shape !== "empty" ? readRow(this.node, reader) : [];
      const values = (Array.isArray(value) ? value : [value]) as RecordValue[];
      yield { entity: firstEntity + row, enabled, values, bytes: this.data.subarray(start, reader.offset) };
    }
  }

  private withoutRuns(runs: Uint8Array): Uint8Array {
    const { firstEntity, entityCount } = this.block.archetype;
    const reader = this.save.readerFor(runs);
    const found: { value: Uint8Array; length: number }[] = [];
    let row = 0;
    try {
      while (row < entityCount) {
        const start = reader.offset;
        readRow(this.node, reader);
        found.push({ value: runs.subarray(start, reader.offset), length: readRunLength(reader, entityCount - row) });
        row += found[found.length - 1].length;
      }
      reader.expectEnd();
    } catch (error) {
      throw withDetails(error, { entity: firstEntity + Math.min(row, entityCount - 1) });
    }
    const size = found.reduce((sum, { value, length }) => sum + value.length * length, 0);
    checkLimit("a shared component's data", size, sizeLimit(this.save, "maxBufferSize"));
    const data = new Uint8Array(size);
    let start = 0;
    for (const { value, length } of found.filter((run) => run.length > 0)) {
      const end = start + value.length * length;
      data.set(value, start);
      for (let done = value.length; start + done < end; done *= 2)
        data.copyWithin(start + done, start, Math.min(start + done, end - done));
      start = end;
    }
    return data;
  }
}

/** The columns of one block. Their row `n` belongs to `rows.entityAt(n)`. */
export function blockColumns(
  save: Save,
  block: Block,
  layout: ComponentLayout,
  options?: Pick<ColumnOptions, "only">,
): { rows: EnabledRows; columns: Columns } {
  const opened = new LayoutBlock(save, block, layout);
  return { rows: opened.rows, columns: opened.columns(options) };
}

/** A block whose records all have one size, so that any entity's can be found without parsing. */
export class FixedRecords<V = unknown> {
  readonly rows: EnabledRows;
  readonly mask: Uint8Array | undefined;
  readonly data: Uint8Array;
  readonly recordSize: number;
  private records: V[] | undefined;

  private constructor(
    block: Block,
    private readonly layout: LayoutOf<V>,
    private readonly context: Context,
  ) {
    const recordSize = shapeOf(layout, context).minSize;
    this.recordSize = recordSize;
    const { shape, mask, data } = unpackBlock(block, knownStride(block.type.name, context.version));
    this.rows = new EnabledRows(block.archetype, mask);
    this.mask = mask;
    this.data = data;
    if (shape === "record" && data.length === this.rows.count * recordSize) return;
    throw new PathpackError("size-mismatch", "the component has an unexpected size", {
      expected: `${plural(this.rows.count, "record")} of ${recordSize} bytes`,
      found: plural(data.length, "byte"),
      hint: "a newer game or a mod may have changed its layout",
    });
  }

  /** Undefined if the component is absent, or is unreadable and was added to `problems`. */
  static find<V>(
    blocks: readonly Block[],
    layout: LayoutOf<V>,
    context: Context,
    problems: ComponentProblem[],
  ): FixedRecords<V> | undefined {
    const component = layout.name;
    const block = blocks.find(({ type }) => type.name === component);
    if (!block) return undefined;
    const records = attempt(() => new FixedRecords(block, layout, context));
    if (records instanceof FixedRecords) return records;
    problems.push({ component, error: records.with(placeOfBlock(block)) });
    return undefined;
  }

  /** All are decoded when the first is asked for. */
  recordOf(entity: number): V | undefined {
    this.records ??= decodeRecords(this.layout, this.data, this.context);
    return this.records[this.rows.positionOf(entity)];
  }

  /** A view of the entity's record. */
  bytesOf(entity: number): Uint8Array | undefined {
    const start = this.rows.positionOf(entity) * this.recordSize;
    return start < 0 ? undefined : this.data.subarray(start, start + this.recordSize);
  }
}
