// Components as functions of a row, and their blocks. Kinds and bytes come from the catalogue.

import { encodeColumns } from "../../layout/columns/encode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { kindByteOf, strideOf } from "../../layout/shape/shape-of.js";
import { hasBlock, packBlock, runsOf } from "../../save/ecs/blocks.js";
import type { ComponentType } from "../../save/ecs/tables.js";
import { namesOf } from "../../save/lanes/named-numbers.js";
import type { Context } from "../../serialization/context.js";
import type { Bezier4x3, Vector3 } from "../../serialization/values.js";

/** A number, or the name of an enum's value or of one flag. */
export type Cell = number | string;

export interface Column {
  /** Without `Game.` in front. */
  readonly name: string;
  /** Those left out have their defaults. */
  readonly fields?: readonly string[];
  /** In the order of `fields`; for a buffer, one element after another. */
  cells?(row: number): readonly Cell[];
  /** Of an enableable component that has no data. */
  isEnabled?(row: number): boolean;
  /** For a component with an encoder of its own. */
  bytes?(start: number, end: number, context: Context): Uint8Array;
}

/** Entities with the same components. */
export interface EntityGroup {
  readonly count: number;
  readonly columns: readonly Column[];
}

export function component(name: string, fields?: readonly string[], cells?: Column["cells"]): Column {
  return { name, fields, cells };
}

export const axesOf = (field: string, axes = "xyz"): string[] => [...axes].map((axis) => `${field}.${axis}`);

/** For a position and an upright rotation. */
export function placement(name: string, positionOf: (row: number) => Vector3): Column {
  return component(name, [...axesOf("position"), "rotation.w"], (row) => {
    const { x, y, z } = positionOf(row);
    return [x, y, z, 1];
  });
}

export function curves(curveAt: (row: number) => Bezier4x3): Column {
  return component(
    "Net.Curve",
    axesOf("bezier", "abcd").flatMap((point) => axesOf(point)),
    (row) => {
      const { a, b, c, d } = curveAt(row);
      return [a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, d.x, d.y, d.z];
    },
  );
}

export function reference(name: string, field: string, entityAt: (row: number) => number | undefined): Column {
  return component(name, [field], (row) => [entityAt(row) ?? -1]);
}

export function qualify(name: string): string {
  return `${name}, ${name.split(".")[0]}, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null`;
}

export class ComponentWriter {
  private readonly known = new Map<string, { type: ComponentType; layout: ComponentLayout }>();

  constructor(
    private readonly layouts: LayoutLibrary,
    private readonly context: Context,
  ) {}

  typeOf(column: Column): ComponentType {
    return this.lookUp(column).type;
  }

  /** For the rows from `start` to before `end`. Undefined for a component that has no block. */
  blockOf(column: Column, start: number, end: number): Uint8Array | undefined {
    const { type, layout } = this.lookUp(column);
    if (!hasBlock(type)) return undefined;
    const mask = layout.enableable ? new Uint8Array(Math.ceil((end - start) / 8)) : undefined;
    for (let at = 0; mask && at < end - start; at++)
      if (column.isEnabled?.(start + at) ?? true) mask[at >> 3] |= 1 << (at & 7);
    const stride = strideOf(layout, this.context);
    const encode = (from: number, to: number): Uint8Array =>
      column.bytes?.(from, to, this.context) ?? this.encode(layout, column, from, to);
    const eachRow = (): Uint8Array[] =>
      Array.from({ length: end - start }, (_, at) => encode(start + at, start + at + 1));
    if (layout.kind === "empty") return packBlock(type, [], { mask });
    if (layout.kind === "buffer" && stride) return packBlock(type, eachRow(), { mask, stride });
    const bytes = encode(start, end);
    if (layout.kind !== "shared") return packBlock(type, [bytes], { mask, stride });
    const size = bytes.length / (end - start);
    return packBlock(
      type,
      runsOf(Array.from({ length: end - start }, (_, at) => bytes.subarray(at * size, (at + 1) * size))),
    );
  }

  private encode(layout: ComponentLayout, { fields = [], cells }: Column, start: number, end: number): Uint8Array {
    const values = fields.map((): number[] => []);
    const names = fields.map((field) => namesOf(layout, field));
    const offsets = new Int32Array(end - start + 1);
    for (let row = start; cells && row < end; row++) {
      const given = cells(row);
      for (let at = 0, field = 0; at < given.length; at++, field = at % fields.length) {
        const cell = given[at];
        values[field].push(typeof cell === "string" ? names[field][cell] : cell);
      }
      offsets[row - start + 1] = values[0].length;
    }
    const size = layout.kind === "buffer" ? { length: offsets[end - start], offsets } : { length: end - start };
    const columns = Object.fromEntries(fields.map((field, at) => [field, values[at]]));
    return encodeColumns(layout, { ...size, columns }, { ...this.context, allowLoss: true });
  }

  private lookUp({ name }: Column): { type: ComponentType; layout: ComponentLayout } {
    let entry = this.known.get(name);
    if (!entry) {
      const layout = this.layouts.find(`Game.${name}`);
      const type = {
        name: layout.name,
        assembly: "Game",
        qualifiedName: qualify(layout.name),
        kind: kindByteOf(layout),
      };
      entry = { type, layout };
      this.known.set(name, entry);
    }
    return entry;
  }
}
