// Bytes to columns, through generated code where that is allowed and through the plain reader otherwise.

import { bytesOf, checkSharedOptions } from "../../base/arguments.js";
import { checkLimit } from "../../base/byte-source.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Context } from "../../serialization/context.js";
import type { IReader } from "../../serialization/interfaces.js";
import { NotCompiled, ReaderCompiler } from "../compile.js";
import type { ComponentLayout, ScalarType } from "../definition.js";
import { ROWS_OPTIONS, type RowsOptions, readAllRows } from "../from-binary.js";
import { rowShapeOf } from "../resolve.js";
import type { FieldReference, RowNode } from "../shape.js";
import { isRecord, type Value } from "../value.js";
import {
  type CellType,
  type Column,
  type ColumnSlot,
  ColumnSlots,
  Columns,
  cellSizeOf,
  newColumn,
  type RawCells,
  rawCellsOf,
  slotAt,
  toCell,
} from "./columns.js";

export interface ColumnOptions extends Omit<RowsOptions, "entities"> {
  /** The fields to keep, such as `["lane", "curvePosition.x"]`, or all that hold an entity. Default: all. */
  only?: readonly string[] | "entities";
  /** The most bytes of all columns together, since absent fields take memory but no input. Default: 2 GiB. */
  maxColumnsSize?: number;
}

interface Plan {
  readonly slots: ColumnSlots;
  /** Undefined where it cannot be compiled. */
  readonly compiled: CompiledColumns | undefined;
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
  else for (const row of readAllRows(node, newReader(), count)) counter.add(row);
  const storage = allocate(counter.counts);
  for (const row of readAllRows(node, newReader(), count)) storage.add(row);
  return storage.finish(storage.counts);
}

function planOf(node: RowNode, only: ColumnOptions["only"]): Plan {
  const byChoice = plans.get(node) ?? new Map<string, Plan>();
  plans.set(node, byChoice);
  const key = JSON.stringify(only ?? null);
  let plan = byChoice.get(key);
  if (!plan) {
    const slots = new ColumnSlots(node, only);
    plan = { slots, compiled: compileColumns(node, slots) };
    byChoice.set(key, plan);
  }
  return plan;
}

function boundOf(
  node: RowNode,
  slots: ColumnSlots,
  size: number,
  count: number | undefined,
  limit: number,
): number[] | undefined {
  const most = (minSize: number): number => Math.floor(size / Math.max(1, minSize));
  const bound = [count ?? most(node.minSize), ...(node.kind === "list" ? [most(node.item.minSize)] : [])];
  const isClose = bound.length > slots.lists.length && sizeOf(slots, bound) <= Math.min(limit, MOST_SPARE * size);
  return isClose ? bound : undefined;
}

function sizeOf({ columns, lists }: ColumnSlots, counts: readonly number[]): number {
  const cells = columns.reduce((sum, { type, level }) => sum + cellSizeOf(type as CellType) * counts[level], 0);
  return lists.reduce((sum, { level }) => sum + 4 * counts[level], Math.max(cells, counts[0]));
}

/** The arrays that are being filled, by slot. Without room it only counts. */
class Storage {
  readonly cells: RawCells[] = [];
  readonly offsets: Uint32Array[] = [];
  readonly counts: number[];
  private readonly columns: Column[] = [];

  constructor(
    private readonly slots: ColumnSlots,
    room?: readonly number[],
  ) {
    this.counts = new Array(slots.lists.length + 1).fill(0);
    if (!room) return;
    for (const { id, type, level, mayBeAbsent } of slots.columns) {
      this.columns[id] = newColumn(type as CellType, room[level], mayBeAbsent);
      this.cells[id] = rawCellsOf(this.columns[id]);
    }
    for (const { id, level } of slots.lists) this.offsets[id] = new Uint32Array(room[level] + 1);
  }

  add(value: Value, slot: ColumnSlot = this.slots.root): void {
    this.store(slot, value);
    const end = ++this.counts[slot.level];
    for (const { id, level, item } of this.slots.lists) {
      if (level === slot.level && this.offsets[id]) this.offsets[id][end] = this.counts[(item as ColumnSlot).level];
    }
  }

  finish(counts: readonly number[]): Columns {
    const result = new Columns();
    const { root, lists, columns } = this.slots;
    result.length = counts[root.item ? 1 : 0];
    for (const { id, path, type, level } of columns) {
      const column = this.columns[id];
      result.columns[path] = Array.isArray(column) ? column.slice(0, counts[level]) : column.subarray(0, counts[level]);
      result.types[path] = type as CellType;
    }
    for (const list of lists) {
      const offsets = this.offsets[list.id].subarray(0, counts[list.level] + 1);
      if (list === root) result.offsets = offsets;
      else result.lists[list.path] = offsets;
    }
    return result;
  }

  private store(slot: ColumnSlot, value: Value | undefined): void {
    if (Array.isArray(value)) for (const item of value) this.add(item, slot.item);
    else if (isRecord(value)) for (const [name, child] of slot.children) this.store(child, value[name]);
    else if (value !== undefined && slot.isWanted)
      this.cells[slot.id][this.counts[slot.level]] = toCell(slot.type as CellType, value);
  }
}

/** Fills the arrays, which are by slot, and gives the number of rows on each level. Without arrays it only counts. */
export type CompiledColumns = (
  reader: IReader,
  count: number | undefined,
  cells: RawCells[],
  offsets: Uint32Array[],
) => number[] | undefined;

export function compileColumns(node: RowNode, slots: ColumnSlots): CompiledColumns | undefined {
  return new ColumnCompiler(slots).compile(node);
}

/** Slot `n` has its cells in `c{n}`, its offsets in `o{n}` and its latest value in `t{n}`. Level `n` is at row `r{n}`. */
class ColumnCompiler extends ReaderCompiler<ColumnSlot | undefined> {
  constructor(private readonly slots: ColumnSlots) {
    super();
  }

  compile(node: RowNode): CompiledColumns | undefined {
    const { columns, lists } = this.slots;
    const rows = Array.from({ length: lists.length + 1 }, (_, level) => `r${level}`);
    return this.build<number[]>("cells, offsets", () => {
      for (const { id } of columns) this.emit(`const c${id} = cells[${id}];`);
      // A store past the end of a typed array does nothing.
      for (const { id } of lists) this.emit(`const o${id} = offsets[${id}] ?? new Uint32Array(0);`);
      for (const row of rows) this.emit(`let ${row} = 0;`);
      this.readRows(node, undefined);
      this.emit(`return [${rows}];`);
    });
  }

  protected put({ id, level, type, isWanted }: ColumnSlot, value: string): void {
    this.emit(`t${id} = ${value};`);
    if (isWanted) this.emit(`c${id}[r${level}] = ${type === "bool" ? "+" : ""}t${id};`);
  }

  protected putStored(slot: ColumnSlot, type: ScalarType): void {
    const { id, level, isWanted } = slot;
    if (slot.type !== "f32" && slot.type !== "f64") {
      this.put(slot, this.load(type));
      return;
    }
    this.emit(`t${id} = view.getFloat${type.slice(1)}(at, true);`);
    if (isWanted) this.emit(`c${id}[r${level}] = view.get${type === "f32" ? "Int32" : "BigUint64"}(at, true);`);
  }

  protected putConstant(slot: ColumnSlot, value: Value): void {
    if (Array.isArray(value)) {
      if (value.length > 0) throw new NotCompiled();
    } else if (isRecord(value)) {
      for (const [name, child] of slot.children) if (value[name] !== undefined) this.putConstant(child, value[name]);
    } else {
      const cell = this.constant(toCell(slot.type as CellType, value));
      this.emit(`t${slot.id} = ${this.constant(value)};`);
      if (slot.isWanted)
        this.emit(`c${slot.id}[r${slot.level}] = ${typeof value === "object" ? `cloneValue(${cell})` : cell};`);
    }
  }

  protected putCopy(slot: ColumnSlot, reference: FieldReference): void {
    const copy = (to: ColumnSlot, from: ColumnSlot | undefined): void => {
      if (!from) return;
      if (to.type !== from.type) throw new NotCompiled();
      for (const [name, child] of to.children) copy(child, from.children.get(name));
      if (to.type) this.emit(`t${to.id} = t${from.id};`);
      if (to.isWanted) this.emit(`c${to.id}[r${to.level}] = c${from.id}[r${from.level}];`);
    };
    copy(slot, slotAt(reference, this.open as ColumnSlot[]));
  }

  protected putStruct(slot: ColumnSlot, _keys: unknown, readFields: (struct: ColumnSlot) => void): void {
    readFields(slot);
  }

  protected childOf(struct: ColumnSlot, name: string): ColumnSlot | undefined {
    return struct.children.get(name);
  }

  protected eachItem(list: ColumnSlot | undefined, loop: string, readItem: (item: ColumnSlot) => void): void {
    const item = list?.item ?? this.slots.root;
    const onLevel = this.slots.all.filter(({ level }) => level === item.level);
    this.emit(`${loop} {`, ...onLevel.filter(({ type }) => type).map(({ id }) => `let t${id};`));
    readItem(item);
    this.emit(`r${item.level}++;`);
    for (const { id, item: inner } of onLevel) if (inner) this.emit(`o${id}[r${item.level}] = r${inner.level};`);
    this.emit("}");
  }

  protected valueOf(reference: FieldReference): string {
    const slot = slotAt(reference, this.open as ColumnSlot[]);
    return slot?.type ? `t${slot.id}` : "undefined";
  }
}
