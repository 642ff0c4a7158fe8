// Bytes to columns, through generated code where that is allowed and through the plain reader otherwise.

import { bytesOf, checkSharedOptions } from "../../base/arguments.js";
import { checkLimit } from "../../base/byte-source.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { Context } from "../../serialization/context.js";
import type { IReader } from "../../serialization/interfaces.js";
import { NotCompiled, ReaderCompiler } from "../compile.js";
import type { ComponentLayout, ScalarType } from "../definition.js";
import { ROWS_OPTIONS, type RowsOptions, readAllRows, readRow } from "../from-binary.js";
import { rowShapeOf } from "../resolve.js";
import { type FieldReference, fieldsOf, type Node, type RowNode, type Scope } from "../shape.js";
import type { RecordValue, Value } from "../value.js";
import {
  type CellType,
  type ColumnSlot,
  ColumnSlots,
  Columns,
  cellSizeOf,
  newColumn,
  type RawCells,
  rawCellsOf,
  slotAt,
  toCell,
  type ValueColumn,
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
const NO_ARRAYS: ColumnArrays = { cells: [], offsets: [], forms: [] };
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
  return fill(node, bytes, options, false).finish();
}

/** All columns, with what text needs besides: which records have each field, and in which form. */
export function columnsWithForms(
  node: RowNode,
  bytes: Uint8Array,
  options: Omit<ColumnOptions, "only">,
): { root: ColumnSlot; columns: Columns; forms: ColumnArrays["forms"] } {
  const storage = fill(node, bytes, options, true);
  return { root: storage.slots.root, columns: storage.finish(), forms: storage.forms };
}

/** Where each of `count` rows begins, and where the last one ends. The bytes must be known to fit. */
export function rowBoundsOf(node: RowNode, bytes: Uint8Array, options: RowsOptions & { count: number }): Uint32Array {
  const { count, compile = true } = options;
  const bounds = new Uint32Array(count + 1);
  const newReader = (): BinaryReader => new BinaryReader(bytes, { ...options, entities: undefined });
  if (node.isFixed) for (let row = 1; row <= count; row++) bounds[row] = row * node.minSize;
  else if (!(compile && planOf(node, []).compiled?.(newReader(), count, { ...NO_ARRAYS, bounds }))) {
    const reader = newReader();
    for (let row = 1; row <= count; row++) {
      readRow(node, reader);
      bounds[row] = reader.offset;
    }
  }
  return bounds;
}

function fill(node: RowNode, bytes: Uint8Array, options: ColumnOptions, withForms: boolean): Storage {
  const { count, only, compile = true, maxColumnsSize = 2 ** 31 } = options;
  const newReader = (): BinaryReader => new BinaryReader(bytes, { ...options, entities: undefined });
  const { slots, compiled } = planOf(node, only, withForms);
  const allocate = (counts: readonly number[]): Storage => {
    checkLimit("the data as columns", sizeOf(slots, counts), {
      name: "columns-size",
      option: "maxColumnsSize",
      bytes: maxColumnsSize,
    });
    return new Storage(slots, counts, withForms);
  };

  const read = compile && (count ?? 0) * node.minSize <= bytes.length ? compiled : undefined;
  const room =
    read &&
    (boundOf(node, slots, bytes.length, count, maxColumnsSize) ??
      planOf(node, []).compiled?.(newReader(), count, NO_ARRAYS));
  if (read && room) {
    const storage = allocate(room);
    const counts = read(newReader(), count, storage);
    if (counts) return Object.assign(storage, { counts });
  }

  const counter = new Storage(planOf(node, []).slots);
  // Rows with no bytes are as many as the caller says, so they are not read only to be counted.
  if (node.minSize === 0 && node.isFixed && count !== undefined) counter.counts[0] = count;
  else for (const row of readAllRows(node, newReader(), count)) counter.add(row, node);
  const storage = allocate(counter.counts);
  for (const row of readAllRows(node, newReader(), count)) storage.add(row, node);
  return storage;
}

function planOf(node: RowNode, only: ColumnOptions["only"], withForms = false): Plan {
  const byChoice = plans.get(node) ?? new Map<string, Plan>();
  plans.set(node, byChoice);
  const key = JSON.stringify(only ?? withForms);
  let plan = byChoice.get(key);
  if (!plan) {
    const slots = new ColumnSlots(node, only);
    plan = { slots, compiled: new ColumnCompiler(slots, withForms).compile(node) };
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
class Storage implements ColumnArrays {
  readonly cells: RawCells[] = [];
  readonly offsets: Uint32Array[] = [];
  readonly forms: Uint16Array[] = [];
  readonly counts: number[];
  private readonly columns: ValueColumn[] = [];

  constructor(
    readonly slots: ColumnSlots,
    room?: readonly number[],
    withForms = false,
  ) {
    this.counts = new Array(slots.lists.length + 1).fill(0);
    if (!room) return;
    for (const { id, type, level, mayBeAbsent } of slots.columns) {
      this.columns[id] = newColumn(type as CellType, room[level], mayBeAbsent);
      this.cells[id] = rawCellsOf(this.columns[id]);
    }
    for (const { id, level } of slots.lists) this.offsets[id] = new Uint32Array(room[level] + 1);
    for (const { id, level, varies } of withForms ? slots.all : [])
      if (varies) this.forms[id] = new Uint16Array(room[level]);
  }

  add(value: Value, node: Node, slot: ColumnSlot = this.slots.root, scope?: Scope): void {
    this.store(value, node, slot, scope);
    const end = ++this.counts[slot.level];
    for (const { id, level, item } of this.slots.lists) {
      if (level === slot.level && this.offsets[id]) this.offsets[id][end] = this.counts[(item as ColumnSlot).level];
    }
  }

  finish(): Columns {
    const { counts } = this;
    const result = new Columns();
    const { root, lists, columns } = this.slots;
    result.length = counts[root.item ? 1 : 0];
    for (const { id, path, type, level } of columns) {
      const column = this.columns[id];
      result.columns[path] = Array.isArray(column) ? column.slice(0, counts[level]) : column.subarray(0, counts[level]);
      result.types[path] = type as CellType;
    }
    for (const { id, level } of this.slots.all) this.forms[id] &&= this.forms[id].subarray(0, counts[level]);
    for (const list of lists) {
      const offsets = this.offsets[list.id].subarray(0, counts[list.level] + 1);
      if (list === root) result.offsets = offsets;
      else result.lists[list.path] = offsets;
    }
    return result;
  }

  private store(value: Value, node: Node, slot: ColumnSlot, scope: Scope | undefined): void {
    const row = this.counts[slot.level];
    if (this.forms[slot.id]) this.forms[slot.id][row] = slot.formOf(node);
    if (node.kind === "block") this.store(value, node.inner, slot, scope);
    else if (node.kind === "list") for (const item of value as Value[]) this.add(item, node.item, slot.item, scope);
    else if (node.kind === "struct" || node.kind === "bits") {
      const within = { record: value as RecordValue, outer: scope };
      for (const [name, inner, field] of fieldsOf(node, within.record, scope)) {
        const child = slot.children.get(name);
        if (child) this.store(field, inner, child, within);
      }
    } else if (slot.isWanted) this.cells[slot.id][row] = toCell(slot.type as CellType, value);
  }
}

/** What is filled. The first three are by slot. */
export interface ColumnArrays {
  readonly cells: RawCells[];
  readonly offsets: Uint32Array[];
  /** For each slot that varies, `formOf` its value in each record. */
  readonly forms: Uint16Array[];
  /** Row `n` has the bytes from `bounds[n]` to before `bounds[n + 1]`. */
  readonly bounds?: Uint32Array;
}

/** Fills the arrays, and gives the number of rows on each level. Without arrays it only counts. */
export type CompiledColumns = (
  reader: IReader,
  count: number | undefined,
  arrays: ColumnArrays,
) => number[] | undefined;

/**
 * Slot `n` has its cells in `c{n}`, its offsets in `o{n}`, its forms in `f{n}` and its latest value in `t{n}`. Level `n`
 * is at row `r{n}`.
 */
class ColumnCompiler extends ReaderCompiler<ColumnSlot | undefined> {
  constructor(
    private readonly slots: ColumnSlots,
    private readonly withForms: boolean,
  ) {
    super();
  }

  compile(node: RowNode): CompiledColumns | undefined {
    const { columns, lists } = this.slots;
    const rows = Array.from({ length: lists.length + 1 }, (_, level) => `r${level}`);
    return this.build<number[]>("arrays", () => {
      this.emit("const { cells, offsets, forms, bounds } = arrays;");
      for (const slot of this.slots.all) if (this.hasForms(slot)) this.emit(`const f${slot.id} = forms[${slot.id}];`);
      for (const { id } of columns) this.emit(`const c${id} = cells[${id}];`);
      // A store past the end of a typed array does nothing.
      for (const { id } of lists) this.emit(`const o${id} = offsets[${id}] ?? new Uint32Array(0);`);
      for (const row of rows) this.emit(`let ${row} = 0;`);
      this.readRows(node, undefined);
      this.emit(`return [${rows}];`);
    });
  }

  protected override found(slot: ColumnSlot, node: Node): void {
    if (this.hasForms(slot)) this.emit(`f${slot.id}[r${slot.level}] = ${slot.formOf(node)};`);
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

  protected putConstant(slot: ColumnSlot, value: Value, node: Node): void {
    this.found(slot, node);
    if (node.kind === "block") this.putConstant(slot, value, node.inner);
    else if (node.kind === "list") {
      if ((value as Value[]).length > 0) throw new NotCompiled();
    } else if (node.kind === "struct" || node.kind === "bits") {
      for (const [name, inner, field] of fieldsOf(node, value as RecordValue)) {
        const child = slot.children.get(name);
        if (child) this.putConstant(child, field, inner);
      }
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
      if (to.type !== from.type || to.item || (this.withForms && to.forms.length > 1)) throw new NotCompiled();
      if (this.hasForms(to))
        this.emit(`f${to.id}[r${to.level}] = ${from.varies ? `Math.min(1, f${from.id}[r${from.level}])` : 1};`);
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
    if (!list) this.emit("if (bounds) bounds[r0] = at;");
    for (const { id, item: inner } of onLevel) if (inner) this.emit(`o${id}[r${item.level}] = r${inner.level};`);
    this.emit("}");
  }

  protected valueOf(reference: FieldReference): string {
    const slot = slotAt(reference, this.open as ColumnSlot[]);
    return slot?.type ? `t${slot.id}` : "undefined";
  }

  private hasForms(slot: ColumnSlot): boolean {
    return this.withForms && slot.varies;
  }
}
