import type { IReader } from "../../serialization/interfaces.js";
import { type Cells, type ColumnType, toCell } from "../columns/column.js";
import { type Slot, type Slots, slotAt } from "../columns/slots.js";
import type { ScalarType } from "../definition.js";
import type { Reference } from "../shape/shape.js";
import { isRecord, type Value } from "../values/value.js";
import type { RowNode } from "../wire/rows.js";
import { Compiler, NotCompiled } from "./compiler.js";

/** Fills the arrays, which are by slot, and gives the number of rows on each level. Without arrays it only counts. */
export type ColumnReader = (
  reader: IReader,
  count: number | undefined,
  cells: Cells[],
  offsets: Uint32Array[],
) => number[] | undefined;

export function compileColumns(node: RowNode, slots: Slots): ColumnReader | undefined {
  return new ColumnCompiler(slots).compile(node);
}

/** Slot `n` has its cells in `c{n}`, its offsets in `o{n}` and its latest value in `t{n}`. Level `n` is at row `r{n}`. */
class ColumnCompiler extends Compiler<Slot | undefined> {
  constructor(private readonly slots: Slots) {
    super();
  }

  compile(node: RowNode): ColumnReader | undefined {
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

  protected put({ id, level, type, isWanted }: Slot, value: string): void {
    this.emit(`t${id} = ${value};`);
    if (isWanted) this.emit(`c${id}[r${level}] = ${type === "bool" ? "+" : ""}t${id};`);
  }

  protected putStored(slot: Slot, type: ScalarType): void {
    const { id, level, isWanted } = slot;
    if (slot.type !== "f32" && slot.type !== "f64") {
      this.put(slot, this.load(type));
      return;
    }
    this.emit(`t${id} = view.getFloat${type.slice(1)}(at, true);`);
    if (isWanted) this.emit(`c${id}[r${level}] = view.get${type === "f32" ? "Int32" : "BigUint64"}(at, true);`);
  }

  protected putConstant(slot: Slot, value: Value): void {
    if (Array.isArray(value)) {
      if (value.length > 0) throw new NotCompiled();
    } else if (isRecord(value)) {
      for (const [name, child] of slot.children) if (value[name] !== undefined) this.putConstant(child, value[name]);
    } else {
      const cell = this.constant(toCell(slot.type as ColumnType, value));
      this.emit(`t${slot.id} = ${this.constant(value)};`);
      if (slot.isWanted)
        this.emit(`c${slot.id}[r${slot.level}] = ${typeof value === "object" ? `copyOf(${cell})` : cell};`);
    }
  }

  protected putCopy(slot: Slot, reference: Reference): void {
    const copy = (to: Slot, from: Slot | undefined): void => {
      if (!from) return;
      if (to.type !== from.type) throw new NotCompiled();
      for (const [name, child] of to.children) copy(child, from.children.get(name));
      if (to.type) this.emit(`t${to.id} = t${from.id};`);
      if (to.isWanted) this.emit(`c${to.id}[r${to.level}] = c${from.id}[r${from.level}];`);
    };
    copy(slot, slotAt(reference, this.open as Slot[]));
  }

  protected putStruct(slot: Slot, _keys: unknown, readFields: (struct: Slot) => void): void {
    readFields(slot);
  }

  protected childOf(struct: Slot, name: string): Slot | undefined {
    return struct.children.get(name);
  }

  protected eachItem(list: Slot | undefined, loop: string, readItem: (item: Slot) => void): void {
    const item = list?.item ?? this.slots.root;
    const onLevel = this.slots.all.filter(({ level }) => level === item.level);
    this.emit(`${loop} {`, ...onLevel.filter(({ type }) => type).map(({ id }) => `let t${id};`));
    readItem(item);
    this.emit(`r${item.level}++;`);
    for (const { id, item: inner } of onLevel) if (inner) this.emit(`o${id}[r${item.level}] = r${inner.level};`);
    this.emit("}");
  }

  protected valueOf(reference: Reference): string {
    const slot = slotAt(reference, this.open as Slot[]);
    return slot?.type ? `t${slot.id}` : "undefined";
  }
}
