import { checkMembers } from "../../base/arguments.js";
import { viewOf } from "../../base/bytes.js";
import { atField, PathpackError } from "../../base/errors.js";
import { plural, quote } from "../../base/wording.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { WriterOptions } from "../../serialization/interfaces.js";
import type { ComponentLayout } from "../definition.js";
import { rowShapeOf } from "../resolve.js";
import { doesNotFit, type MachineType, SCALARS } from "../scalars.js";
import {
  buildRecord,
  defaultOf,
  listNameOf,
  type Node,
  ownVersionIn,
  type RowNode,
  type ScalarNode,
  type Scope,
} from "../shape.js";
import { type LossOptions, noPlaceFor, writeNode } from "../to-binary.js";
import { sameValue, type Value } from "../value.js";
import {
  arrayTypeOf,
  type CellType,
  type ColumnData,
  type ColumnSlot,
  ColumnSlots,
  fromCell,
  isDeclared,
  type RawCells,
  rawCellsOf,
  type ValueColumn,
} from "./columns.js";
import { columnsOf } from "./decode.js";

/** The reverse of `decodeColumns`. A field with no column gets its default. */
export function encodeColumns(
  layout: ComponentLayout,
  data: ColumnData,
  options: WriterOptions & LossOptions = {},
): Uint8Array {
  const writer = new BinaryWriter(options);
  const node = rowShapeOf(layout, writer.context);
  const source = new Source(node, data);
  const record = node.kind === "list" ? node.item : node;
  const fields = flatFieldsOf(record, source.slots.root.item ?? source.slots.root);
  let bytes: Uint8Array;
  if (fields && record.minSize > 0) {
    bytes = source.scatter(fields, record.minSize);
  } else {
    for (let row = 0; row < source.rowCount; row++) {
      atField([listNameOf(node), row], () =>
        writeNode(node, writer, source.valueAt(node, source.slots.root, row), true),
      );
    }
    bytes = writer.toBytes();
  }
  const doubtful = Object.keys(data.columns).filter((path) => !fields?.some(({ slot }) => slot.path === path));
  if (doubtful.length > 0 && !options.allowLoss) {
    const again = columnsOf(node, bytes, { ...writer.context, lenient: true, count: source.rowCount, only: doubtful });
    for (const path of doubtful) refuseLoss(path, source.columns.get(path) ?? data.columns[path], again.columns[path]);
  }
  return bytes;
}

interface FlatField {
  slot: ColumnSlot;
  node: ScalarNode;
  /** For when it has no column. */
  preset: Value;
}

/** The stored fields, if each is a number at a fixed place. */
function flatFieldsOf(node: Node, slot: ColumnSlot, preset?: Value): FlatField[] | undefined {
  if (!node.isFixed) return undefined;
  if (node.kind === "scalar")
    return slot.type === node.type ? [{ slot, node, preset: preset ?? defaultOf(node) }] : undefined;
  if (node.kind !== "struct") return undefined;
  const parts = node.members
    .filter(({ test }) => test === true)
    .map((member) =>
      flatFieldsOf(member.node, slot.children.get(member.name) as ColumnSlot, ownVersionIn(node, member)),
    );
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function refuseLoss(path: string, given: ArrayLike<unknown>, kept: ValueColumn | undefined): void {
  for (let row = 0; row < given.length; row++) {
    const cell = given[row] as Value;
    if (kept ? sameValue(cell, kept[row]) : !cell || cell === -1) continue;
    throw noPlaceFor({ row, path });
  }
}

/** The caller's columns, checked and in their machine types. */
class Source {
  readonly slots: ColumnSlots;
  readonly rowCount: number;
  readonly columns = new Map<string, ValueColumn>();
  private readonly cells = new Map<ColumnSlot, RawCells>();
  private readonly offsets = new Map<ColumnSlot, ArrayLike<number>>();

  constructor(node: RowNode, data: ColumnData) {
    checkMembers(data, { columns: "object" }, "columns", "data");
    const { columns, lists = {}, length, offsets } = data;
    if (!Number.isInteger(length) || length < 0) throw doesNotFit(length, "a count").below("length");
    const unknown = Object.keys({ ...columns, ...lists }).find((path) => !isDeclared(node, path));
    if (unknown !== undefined) throw new PathpackError("not-found", `the layout has no field ${quote(unknown)}`);
    if (node.kind === "list" && offsets?.[offsets.length - 1] !== length)
      throw doesNotFit(offsets, `offsets that end at ${length}`).below("offsets");
    this.slots = new ColumnSlots(node);
    this.rowCount = node.kind === "list" && offsets ? offsets.length - 1 : length;
    const counts = [this.rowCount];
    for (const list of this.slots.lists) {
      const given = list === this.slots.root ? offsets : lists[list.path];
      if (given)
        this.offsets.set(
          list,
          atField([list.path || "offsets"], () => checkedOffsets(given, counts[list.level])),
        );
      counts.push(given?.[given.length - 1] ?? 0);
    }
    for (const slot of this.slots.columns.filter(({ path }) => columns[path])) {
      const column = atField([slot.path], () =>
        checkedColumn(slot.type as CellType, columns[slot.path], counts[slot.level]),
      );
      this.columns.set(slot.path, column);
      this.cells.set(slot, rawCellsOf(column));
    }
  }

  valueAt(node: Node, slot: ColumnSlot, row: number, scope?: Scope, preset?: Value): Value {
    const inner = (name: string): ColumnSlot => slot.children.get(name) as ColumnSlot;
    switch (node.kind) {
      case "struct":
        return buildRecord(node, scope, (member, within) =>
          this.valueAt(member.node, inner(member.name), row, within, ownVersionIn(node, member)),
        );
      case "bits":
        return Object.fromEntries(
          node.parts.map((part) => [part.name, this.valueAt(part.node, inner(part.name), row)]),
        );
      case "block":
        return this.valueAt(node.inner, slot, row, scope);
      case "list": {
        const offsets = this.offsets.get(slot);
        if (!offsets) return defaultOf(node);
        return Array.from({ length: offsets[row + 1] - offsets[row] }, (_, at) =>
          this.valueAt(node.item, slot.item as ColumnSlot, offsets[row] + at, scope),
        );
      }
      default: {
        const cells = this.cells.get(slot);
        return (cells && fromCell(slot.type as CellType, cells[row])) ?? preset ?? defaultOf(node);
      }
    }
  }

  /** A column at a time, which is many times quicker than a record at a time. */
  scatter(fields: readonly FlatField[], recordSize: number): Uint8Array {
    const offsets = this.offsets.get(this.slots.root) ?? [0, this.rowCount];
    const countSize = this.slots.root.item ? 4 : 0;
    const view = viewOf(new Uint8Array(offsets[offsets.length - 1] * recordSize + (offsets.length - 1) * countSize));
    for (let buffer = 0; countSize > 0 && buffer < this.rowCount; buffer++) {
      view.setInt32(offsets[buffer] * recordSize + 4 * buffer, offsets[buffer + 1] - offsets[buffer], true);
    }
    let place = 0;
    for (const { slot, node, preset } of fields) {
      const cells = this.cells.get(slot);
      const machine =
        node.type === "f32" ? "Int32" : node.type === "f64" ? "BigUint64" : (SCALARS[node.type].machine as MachineType);
      const set = view[`set${machine}`].bind(view) as (offset: number, cell: unknown, littleEndian: boolean) => void;
      for (let buffer = 0; (cells || preset) && buffer < offsets.length - 1; buffer++) {
        const start = place + countSize * (buffer + 1);
        for (let row = offsets[buffer]; row < offsets[buffer + 1]; row++)
          set(start + row * recordSize, cells ? cells[row] : preset, true);
      }
      place += node.minSize;
    }
    return new Uint8Array(view.buffer);
  }
}

function checkedOffsets(offsets: ArrayLike<number>, rows: number): ArrayLike<number> {
  let rises = offsets.length === rows + 1 && offsets[0] === 0;
  for (let row = 0; rises && row < rows; row++)
    rises = Number.isInteger(offsets[row + 1]) && offsets[row + 1] >= offsets[row];
  if (!rises) throw doesNotFit(offsets, `${plural(rows + 1, "offset")} that rise from 0`);
  return offsets;
}

function checkedColumn(type: CellType, given: ArrayLike<unknown>, length: number): ValueColumn {
  if (given.length !== length) throw doesNotFit(given.length, `a column of ${plural(length, "value")}`);
  if (type === "any") return Array.from(given) as ValueColumn;
  const ArrayType = arrayTypeOf(type);
  if (given instanceof ArrayType && type !== "bool") return given;
  const isWide = type === "u64" || type === "i64";
  const column = new ArrayType(length) as unknown as RawCells;
  for (let row = 0; row < length; row++) {
    const value = given[row];
    const isNumber = typeof value === "number" || (type === "bool" && typeof value === "boolean");
    if (isWide ? typeof value === "bigint" || Number.isSafeInteger(value) : isNumber) {
      column[row] = isWide ? BigInt(value as bigint) : Number(value);
      const isExact = isWide ? column[row] === BigInt(value as bigint) : column[row] === Number(value);
      if (
        type[0] === "f"
          ? Number.isFinite(column[row]) === Number.isFinite(value)
          : isExact && (type !== "bool" || Number(value) <= 1)
      )
        continue;
    }
    throw doesNotFit(value, type).below(row);
  }
  return column as ValueColumn;
}
