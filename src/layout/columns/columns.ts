// Records as columns: a typed array for each field, and the slots that say which field goes to which array.

import { PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { ScalarType } from "../definition.js";
import { type MachineType, SCALARS } from "../scalars.js";
import { childrenOf, type FieldReference, type Node, pathBelow, type RowNode } from "../shape.js";
import { bitsOfDouble, bitsOfFloat, doubleOfBits, type Float, floatOfBits, type Value } from "../value.js";

/** Records as one array a field. A path is such as `bezier.a.x`, or `stops[].entity` for the items of a list. */
export interface ColumnData {
  /** Records; of a buffer type, the elements of all buffers. */
  readonly length: number;
  /** Of a buffer type: buffer `n` has the elements from `offsets[n]` to before `offsets[n + 1]`. */
  readonly offsets?: ArrayLike<number>;
  readonly columns: Readonly<Record<string, ArrayLike<unknown>>>;
  /** The same as `offsets`, for each list inside a record. */
  readonly lists?: Readonly<Record<string, ArrayLike<number>>>;
}

/** What `decodeColumns` gives. Where a record lacks a field, its cell is what the field reads as, or else the default. */
export class Columns implements ColumnData {
  length = 0;
  offsets?: Uint32Array;
  readonly columns: Record<string, ValueColumn> = {};
  readonly lists: Record<string, Uint32Array> = {};
  readonly types: Record<string, CellType> = {};

  has(path: string): boolean {
    return Object.hasOwn(this.columns, path);
  }

  /** An error if there is no such column. */
  column<T extends ValueColumn = NumberArray>(path: string): T {
    if (this.has(path)) return this.columns[path] as T;
    const expected = `one of ${listSome(Object.keys(this.columns), 40)}`;
    throw new PathpackError("not-found", `there is no column ${quote(String(path))}`, { expected });
  }

  /** The columns that hold entity numbers, by path. */
  entityColumns(): [path: string, entities: Int32Array][] {
    return Object.keys(this.columns).flatMap((path) =>
      this.types[path] === "entity" ? [[path, this.column<Int32Array>(path)]] : [],
    );
  }
}

export type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;
export type ValueColumn = NumberArray | BigUint64Array | BigInt64Array | (Value | undefined)[];

/** `any` is for text, bytes, and a field whose type depends on the record. */
export type CellType = Exclude<ScalarType, "char" | "string"> | "any";

export function cellSizeOf(type: CellType): number {
  return type === "any" ? 8 : SCALARS[type].size;
}

export function arrayTypeOf(type: Exclude<CellType, "any">): Int32ArrayConstructor {
  return globalThis[`${SCALARS[type].machine as MachineType}Array`] as Int32ArrayConstructor;
}

/** Every cell starts as the type's default, for the records in which the field is absent. */
export function newColumn(type: CellType, length: number, mayBeAbsent = true): ValueColumn {
  if (type === "any") return new Array(length).fill(undefined);
  const column = new (arrayTypeOf(type))(length);
  return type === "entity" && mayBeAbsent ? column.fill(NO_ENTITY) : column;
}

/** The column's memory as it is stored into: floats as their bits, which a NaN keeps only that way. */
export type RawCells = (Value | undefined)[];

export function rawCellsOf(column: ValueColumn): RawCells {
  if (column instanceof Float32Array)
    return new Int32Array(column.buffer, column.byteOffset, column.length) as unknown as RawCells;
  if (column instanceof Float64Array)
    return new BigUint64Array(column.buffer, column.byteOffset, column.length) as unknown as RawCells;
  return column as RawCells;
}

export function toCell(type: CellType, value: Value): Value {
  if (type === "f32") return bitsOfFloat(value as Float) | 0;
  if (type === "f64") return bitsOfDouble(value as Float) as bigint;
  return type === "bool" ? Number(value) : value;
}

export function fromCell(type: CellType, cell: Value | undefined): Value | undefined {
  if (type === "f32") return floatOfBits(cell as number);
  if (type === "f64") return doubleOfBits(cell as bigint);
  return type === "bool" ? cell !== 0 : cell;
}

/** One field path. Alternatives of one name share a slot. */
export class ColumnSlot {
  readonly children = new Map<string, ColumnSlot>();
  /** Set where the path is a list. */
  item?: ColumnSlot;
  /** Set where the path is a single value. */
  type?: CellType;
  /** The slots that it may read as a copy of. */
  readonly sources = new Set<ColumnSlot>();
  /** What it can be: one node for each alternative that is written as text in its own way. */
  readonly forms: Node[] = [];
  isWanted = false;
  mayBeAbsent = false;

  constructor(
    /** Such as `bezier.a.x` or `stops[].entity`. */
    readonly path: string,
    /** 0 for the rows. The items of each list are numbered on their own. */
    readonly level: number,
    readonly id: number,
  ) {}

  /** Whether only the record can say which form it has, if any. */
  get varies(): boolean {
    return this.mayBeAbsent || this.forms.length > 1;
  }

  /** The node's place in `forms`, from 1. It is 0 if the node is none of them. */
  formOf(node: Node): number {
    return node.kind === "block" ? this.formOf(node.inner) : 1 + this.forms.findIndex((form) => isAlike(form, node));
  }
}

function isAlike(a: Node, b: Node): boolean {
  if (a.kind === "scalar" && b.kind === "scalar") return a.type === b.type && a.names === b.names;
  const [first, second] = [a, b].map(({ kind }) => (kind === "bits" ? "struct" : kind));
  return first === second;
}

export class ColumnSlots {
  readonly all: ColumnSlot[] = [];
  readonly root: ColumnSlot;
  /** The list whose items make each level after 0. */
  readonly lists: ColumnSlot[] = [];

  /** `only` names the columns to keep, or the fields that hold them. */
  constructor(node: RowNode, only?: readonly string[] | "entities") {
    this.root = this.add("", 0);
    this.visit(node, this.root, [], false);
    const leaves = this.all.filter(({ type }) => type);
    const isBelow = ({ path }: ColumnSlot, name: string): boolean =>
      path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[`);
    for (const name of typeof only === "object" ? only : []) {
      if (isDeclared(node, name)) continue;
      throw new PathpackError("not-found", `there is no field ${quote(name)}`, {
        expected: `one of ${listSome(
          leaves.map(({ path }) => path),
          40,
        )}`,
      });
    }
    const wanted = new Set(
      leaves.filter((slot) =>
        only === "entities" ? slot.type === "entity" : (only?.some((name) => isBelow(slot, name)) ?? true),
      ),
    );
    for (const slot of wanted) {
      slot.isWanted = true;
      for (const source of slot.sources) wanted.add(source);
    }
  }

  get columns(): ColumnSlot[] {
    return this.all.filter(({ isWanted }) => isWanted);
  }

  private add(path: string, level: number): ColumnSlot {
    const slot = new ColumnSlot(path, level, this.all.length);
    this.all.push(slot);
    return slot;
  }

  private childOf(slot: ColumnSlot, name: string): ColumnSlot {
    const child = slot.children.get(name) ?? this.add(pathBelow(slot.path, name), slot.level);
    slot.children.set(name, child);
    return child;
  }

  private visit(node: Node, slot: ColumnSlot, open: readonly ColumnSlot[], mayBeAbsent: boolean): void {
    slot.mayBeAbsent ||= mayBeAbsent;
    if (node.kind !== "block" && slot.formOf(node) === 0) slot.forms.push(node);
    switch (node.kind) {
      case "block":
        this.visit(node.inner, slot, open, mayBeAbsent);
        break;
      case "list":
        slot.item ??= this.add(slot === this.root ? "" : `${slot.path}[]`, this.lists.push(slot));
        // The items of another alternative may have other fields.
        this.visit(node.item, slot.item, open, mayBeAbsent);
        break;
      case "bits":
        for (const part of node.parts) this.visit(part.node, this.childOf(slot, part.name), open, mayBeAbsent);
        break;
      case "struct":
        for (const { name, test, substitutes, node: inner } of node.members) {
          if (test === false && substitutes.every(({ readsAs }) => readsAs === "computed")) continue;
          const child = this.childOf(slot, name);
          this.visit(inner, child, [...open, slot], mayBeAbsent || test !== true);
          for (const { readsAs } of substitutes) {
            if (typeof readsAs === "object" && "copy" in readsAs)
              linkSources(child, slotAt(readsAs.copy, [...open, slot]));
          }
        }
        break;
      default: {
        const type = node.kind === "bytes" || node.type === "char" || node.type === "string" ? "any" : node.type;
        slot.type = slot.type === undefined || slot.type === type ? type : "any";
      }
    }
  }
}

/** Undefined if the field is never there in this context. `open` is the enclosing structs, innermost last. */
export function slotAt({ up, path }: FieldReference, open: readonly ColumnSlot[]): ColumnSlot | undefined {
  return path.reduce<ColumnSlot | undefined>((slot, name) => slot?.children.get(name), open.at(-1 - up));
}

function linkSources(slot: ColumnSlot, source: ColumnSlot | undefined): void {
  if (!source) return;
  if (source.type) slot.sources.add(source);
  for (const [name, child] of slot.children) linkSources(child, source.children.get(name));
}

/** Whether the layout has this field in any context. */
export function isDeclared(node: Node, path: string): boolean {
  const inside = (outer: Node, name: string): Node[] =>
    outer.kind === "list"
      ? inside(outer.item, name)
      : outer.kind === "block"
        ? inside(outer.inner, name)
        : childrenOf(outer, name);
  const steps = String(path).replaceAll("[]", "").split(".");
  return steps.reduce((nodes, name) => [...new Set(nodes.flatMap((outer) => inside(outer, name)))], [node]).length > 0;
}
