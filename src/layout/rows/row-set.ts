// Rows of one component, from a raw file or from a save, held as their plain bytes.

import { lastAtMost } from "../../base/search.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import type { ReaderOptions } from "../../serialization/interfaces.js";
import type { Columns } from "../columns/columns.js";
import { type ColumnOptions, columnsOf, rowBoundsOf } from "../columns/decode.js";
import { compiledRows } from "../compile.js";
import { readRow } from "../from-binary.js";
import type { RowNode, StructNode } from "../shape.js";
import type { RecordValue, Value } from "../value.js";

export interface Row {
  /** In a save. */
  readonly entity?: number;
  readonly enabled: boolean;
  /** One record, or a buffer's elements. None if the row is disabled, or its kind has no data. */
  readonly values: RecordValue[];
  readonly bytes: Uint8Array;
}

/** What a save adds to its rows. */
export interface RowLabels {
  readonly entities: Int32Array;
  /** For an enableable type, 0 or 1. Only the enabled rows have bytes. */
  readonly enabled?: Uint8Array;
  readonly hasData: boolean;
  /** The save's hash. */
  readonly save: string;
}

const BATCH_ROWS = 1024;

export class RowSet {
  /** How many rows have bytes. */
  readonly count: number;
  private knownBounds?: Uint32Array;
  private enabledEntities?: Int32Array;

  /** An error unless the bytes are exactly such rows. */
  constructor(
    readonly node: RowNode,
    readonly data: Uint8Array,
    readonly options: ReaderOptions,
    readonly labels?: RowLabels,
    /** The save's hash. A system's row has one too, though it has no labels. */
    readonly save = labels?.save,
  ) {
    const count = labels && (labels.enabled?.reduce((sum, bit) => sum + bit, 0) ?? labels.entities.length);
    const { length, offsets } = columnsOf(node, data, { ...options, count, only: [] });
    this.count = offsets ? offsets.length - 1 : length;
  }

  get length(): number {
    return this.labels?.entities.length ?? this.count;
  }

  get record(): StructNode {
    return (this.node.kind === "list" ? this.node.item : this.node) as StructNode;
  }

  /** The `n`th row that has bytes has those from `bounds[n]` to before `bounds[n + 1]`. */
  get bounds(): Uint32Array {
    this.knownBounds ??= rowBoundsOf(this.node, this.data, { ...this.options, count: this.count });
    return this.knownBounds;
  }

  /** The place among the rows that have bytes of an entity's row or, without entities, of a row's number. Or −1. */
  positionOf(number: number): number {
    if (!this.labels) return number < this.count ? number : -1;
    const { entities, enabled } = this.labels;
    this.enabledEntities ??= enabled ? entities.filter((_, row) => enabled[row]) : entities;
    const known = this.enabledEntities;
    const position = lastAtMost(known.length, (index) => known[index], number);
    return known[position] === number ? position : -1;
  }

  bytesAt(position: number): Uint8Array {
    return this.data.subarray(this.bounds[position], this.bounds[position + 1]);
  }

  /** A row of this kind, from bytes that need not be among these. Without bytes it is disabled. */
  rowFrom(bytes: Uint8Array | undefined): Row {
    const hasData = bytes && this.labels?.hasData !== false;
    const values = hasData ? [readRow(this.node, new BinaryReader(bytes, this.options))].flat() : [];
    return { enabled: bytes !== undefined, values: values as RecordValue[], bytes: bytes ?? new Uint8Array(0) };
  }

  /** The rows in parts, each of at most `rows` rows and ending where it reaches `size` bytes. There is at least one. */
  *split(rows: number, size: number): Generator<RowSet> {
    const { node, data, options, labels, length } = this;
    if (length <= rows && data.length <= size) return yield this;
    const { bounds } = this;
    for (let start = 0, stored = 0; start < length; ) {
      const from = bounds[stored];
      let end = start;
      for (; end < length && end - start < rows && bounds[stored] - from < size; end++)
        if (labels?.enabled?.[end] !== 0) stored++;
      const own = labels && {
        ...labels,
        entities: labels.entities.subarray(start, end),
        enabled: labels.enabled?.subarray(start, end),
      };
      yield new RowSet(node, data.subarray(from, bounds[stored]), options, own, this.save);
      start = end;
    }
  }

  columns(only?: ColumnOptions["only"]): Columns {
    return columnsOf(this.node, this.data, { ...this.options, count: this.count, only });
  }

  *[Symbol.iterator](): Generator<Row> {
    const { entities, enabled: bits, hasData = true } = this.labels ?? {};
    const stored = this.stored();
    for (let row = 0; row < this.length; row++) {
      const enabled = bits?.[row] !== 0;
      const [value, bytes] =
        enabled && hasData ? (stored.next().value as [Value, Uint8Array]) : [[], this.data.subarray(0, 0)];
      yield {
        entity: entities?.[row],
        enabled,
        values: (Array.isArray(value) ? value : [value]) as RecordValue[],
        bytes,
      };
    }
  }

  /** A few at a time, since objects take many times the memory of their bytes. */
  private *stored(): Generator<[Value, Uint8Array]> {
    const { node, data, options } = this;
    const reader = new BinaryReader(data, options);
    for (let row = 0; row < this.count; ) {
      const start = reader.offset;
      const count = Math.min(BATCH_ROWS, this.count - row);
      const bytes = data.subarray(start, start + count * node.minSize);
      const batch = node.isFixed ? compiledRows(node, new BinaryReader(bytes, options), { count }) : undefined;
      if (batch) {
        for (const [at, value] of batch.entries())
          yield [value, bytes.subarray(at * node.minSize, (at + 1) * node.minSize)];
        reader.skip(bytes.length);
      } else yield [readRow(node, reader), data.subarray(start, reader.offset)];
      row += batch ? count : 1;
    }
  }
}

/** The columns of a sheet that are not fields. */
export const LABEL_TITLES = ["entity", "record", "buffer", "enabled", "element", "save"];
