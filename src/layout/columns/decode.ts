import { bytesOf, checkSharedOptions } from "../../base/arguments.js";
import { checkLimit } from "../../base/byte-source.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Context } from "../../serialization/context.js";
import { type ColumnReader, compileColumns } from "../compile/to-columns.js";
import type { ComponentLayout } from "../definition.js";
import { isRecord, type Value } from "../values/value.js";
import { ROWS_OPTIONS, type RowsOptions } from "../wire/binary.js";
import { type RowNode, readRows, rowShapeOf } from "../wire/rows.js";
import { type Cells, type Column, type ColumnType, cellSizeOf, cellsOf, newColumn, toCell } from "./column.js";
import { Columns } from "./columns.js";
import { type Slot, Slots } from "./slots.js";

export interface ColumnOptions extends Omit<RowsOptions, "entities"> {
  /** The fields to keep, such as `["lane", "curvePosition.x"]`, or all that hold an entity. Default: all. */
  only?: readonly string[] | "entities";
  /** The most bytes of all columns together, since absent fields take memory but no input. Default: 2 GiB. */
  maxColumnsSize?: number;
}

interface Plan {
  readonly slots: Slots;
  /** Undefined where it cannot be compiled. */
  readonly compiled: ColumnReader | undefined;
}

// Columns for as many records as could fit are cheaper than a pass to count them, unless they are much larger.
const MOST_SPARE = 8;
const plans = new WeakMap<RowNode, Map<string, Plan>>();

/**
 * Records back to back, or counted buffers for a buffer type, as typed arrays.
 * @example decodeColumns(Toll, bytes, { only: ["price"] }).column("price") // a Float32Array
 */
export function decodeColumns(layout: ComponentLayout, bytes: Uint8Array, options: ColumnOptions = {}): Columns {
  checkSharedOptions(options, {
    ...ROWS_OPTIONS,
    only: options?.only === "entities" ? "string" : "array",
    maxColumnsSize: "count",
  });
  return columnsOf(rowShapeOf(layout, new Context({ purpose: "LoadGame", ...options })), bytesOf(bytes), options);
}

export function columnsOf(node: RowNode, bytes: Uint8Array, options: ColumnOptions): Columns {
  const { count, only, compile = true, maxColumnsSize = 2 ** 31 } = options;
  const newReader = (): BinaryReader => new BinaryReader(bytes, { ...options, entities: undefined });
  const { slots, compiled } = planOf(node, only);
  const allocate = (counts: readonly number[]): Storage => {
    checkLimit("the data as columns", sizeOf(slots, counts), {
      name: "columns-size",
      option: "maxColumnsSize",
      bytes: maxColumnsSize,
    });
    return new Storage(slots, counts);
  };

  const read = compile && (count ?? 0) * node.minSize <= bytes.length ? compiled : undefined;
  const room =
    read &&
    (boundOf(node, slots, bytes.length, count, maxColumnsSize) ??
      planOf(node, []).compiled?.(newReader(), count, [], []));
  if (read && room) {
    const storage = allocate(room);
    const counts = read(newReader(), count, storage.cells, storage.offsets);
    if (counts) return storage.finish(counts);
  }

  const counter = new Storage(planOf(node, []).slots);
  // Rows with no bytes are as many as the caller says, so they are not read only to be counted.
  if (node.minSize === 0 && node.isFixed && count !== undefined) counter.counts[0] = count;
  else for (const row of readRows(node, newReader(), count)) counter.add(row);
  const storage = allocate(counter.counts);
  for (const row of readRows(node, newReader(), count)) storage.add(row);
  return storage.finish(storage.counts);
}

function planOf(node: RowNode, only: ColumnOptions["only"]): Plan {
  const byChoice = plans.get(node) ?? new Map<string, Plan>();
  plans.set(node, byChoice);
  const key = JSON.stringify(only ?? null);
  let plan = byChoice.get(key);
  if (!plan) {
    const slots = new Slots(node, only);
    plan = { slots, compiled: compileColumns(node, slots) };
    byChoice.set(key, plan);
  }
  return plan;
}

function boundOf(
  node: RowNode,
  slots: Slots,
  size: number,
  count: number | undefined,
  limit: number,
): number[] | undefined {
  const most = (minSize: number): number => Math.floor(size / Math.max(1, minSize));
  const bound = [count ?? most(node.minSize), ...(node.kind === "list" ? [most(node.item.minSize)] : [])];
  const isClose = bound.length > slots.lists.length && sizeOf(slots, bound) <= Math.min(limit, MOST_SPARE * size);
  return isClose ? bound : undefined;
}

function sizeOf({ columns, lists }: Slots, counts: readonly number[]): number {
  const cells = columns.reduce((sum, { type, level }) => sum + cellSizeOf(type as ColumnType) * counts[level], 0);
  return lists.reduce((sum, { level }) => sum + 4 * counts[level], Math.max(cells, counts[0]));
}

/** The arrays that are being filled, by slot. Without room it only counts. */
class Storage {
  readonly cells: Cells[] = [];
  readonly offsets: Uint32Array[] = [];
  readonly counts: number[];
  private readonly columns: Column[] = [];

  constructor(
    private readonly slots: Slots,
    room?: readonly number[],
  ) {
    this.counts = new Array(slots.lists.length + 1).fill(0);
    if (!room) return;
    for (const { id, type, level, mayBeAbsent } of slots.columns) {
      this.columns[id] = newColumn(type as ColumnType, room[level], mayBeAbsent);
      this.cells[id] = cellsOf(this.columns[id]);
    }
    for (const { id, level } of slots.lists) this.offsets[id] = new Uint32Array(room[level] + 1);
  }

  add(value: Value, slot: Slot = this.slots.root): void {
    this.store(slot, value);
    const end = ++this.counts[slot.level];
    for (const { id, level, item } of this.slots.lists) {
      if (level === slot.level && this.offsets[id]) this.offsets[id][end] = this.counts[(item as Slot).level];
    }
  }

  finish(counts: readonly number[]): Columns {
    const result = new Columns();
    const { root, lists, columns } = this.slots;
    result.length = counts[root.item ? 1 : 0];
    for (const { id, path, type, level } of columns) {
      const column = this.columns[id];
      result.columns[path] = Array.isArray(column) ? column.slice(0, counts[level]) : column.subarray(0, counts[level]);
      result.types[path] = type as ColumnType;
    }
    for (const list of lists) {
      const offsets = this.offsets[list.id].subarray(0, counts[list.level] + 1);
      if (list === root) result.offsets = offsets;
      else result.lists[list.path] = offsets;
    }
    return result;
  }

  private store(slot: Slot, value: Value | undefined): void {
    if (Array.isArray(value)) for (const item of value) this.add(item, slot.item);
    else if (isRecord(value)) for (const [name, child] of slot.children) this.store(child, value[name]);
    else if (value !== undefined && slot.isWanted)
      this.cells[slot.id][this.counts[slot.level]] = toCell(slot.type as ColumnType, value);
  }
}
