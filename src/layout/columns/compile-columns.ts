// The generated reader that fills columns.

import type { IReader } from "../../serialization/interfaces.js";
import { NotCompiled, ReaderCompiler } from "../compile.js";
import type { ScalarType } from "../definition.js";
import { type FieldReference, fieldsOf, type Node, type RowNode } from "../shape.js";
import type { RecordValue, Value } from "../value.js";
import { type CellType, type ColumnSlot, type ColumnSlots, type RawCells, slotAt, toCell } from "./columns.js";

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

export function compileColumns(node: RowNode, slots: ColumnSlots, withForms: boolean): CompiledColumns | undefined {
  return new ColumnCompiler(slots, withForms).compile(node);
}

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
