// Groups of entities as archetypes, with kinds and bytes from the catalogue. A component is a function of a row, so that
// millions of entities need no objects.

import { decodeColumns } from "../../layout/columns/decode.js";
import { encodeColumns } from "../../layout/columns/encode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { kindByteOf, strideOf } from "../../layout/resolve.js";
import { hasBlock, packBlock, setEnabled } from "../../save/ecs/blocks.js";
import type { ComponentType } from "../../save/ecs/tables.js";
import { namesOf } from "../../save/lanes/column-reader.js";
import type { Context } from "../../serialization/context.js";
import type { Bezier4x3, Vector3 } from "../../serialization/interfaces.js";

/** A number, or the name of an enum's value or of one flag. */
export type ComponentCell = number | string;

export interface ComponentColumn {
  /** Without `Game.` in front. */
  readonly name: string;
  /** Those left out have their defaults. */
  readonly fields?: readonly string[];
  /** In the order of `fields`; for a buffer, one element after another. */
  cells?(row: number): readonly ComponentCell[];
  /** Of an enableable component that has no data. */
  isEnabled?(row: number): boolean;
  /** For a component with an encoder of its own. */
  bytes?(start: number, end: number, context: Context): Uint8Array;
}

/** Entities with the same components. */
export interface EntityGroup {
  readonly count: number;
  readonly columns: readonly ComponentColumn[];
}

export function component(name: string, fields?: readonly string[], cells?: ComponentColumn["cells"]): ComponentColumn {
  return { name, fields, cells };
}

export const axesOf = (field: string, axes = "xyz"): string[] => [...axes].map((axis) => `${field}.${axis}`);

/** For a position and an upright rotation. */
export function placement(name: string, positionOf: (row: number) => Vector3): ComponentColumn {
  return component(name, [...axesOf("position"), "rotation.w"], (row) => {
    const { x, y, z } = positionOf(row);
    return [x, y, z, 1];
  });
}

export function curves(curveAt: (row: number) => Bezier4x3): ComponentColumn {
  return component(
    "Net.Curve",
    axesOf("bezier", "abcd").flatMap((point) => axesOf(point)),
    (row) => {
      const { a, b, c, d } = curveAt(row);
      return [a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, d.x, d.y, d.z];
    },
  );
}

export function reference(name: string, field: string, entityAt: (row: number) => number | undefined): ComponentColumn {
  return component(name, [field], (row) => [entityAt(row) ?? -1]);
}

export function qualify(name: string): string {
  return `${name}, ${name.split(".")[0]}, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null`;
}

/** Named things also have CustomName, so they are a group of their own. `things` must list them first. */
export function namedFirst<T extends { name?: string }>(
  things: readonly T[],
  columnsOf: (things: T[]) => ComponentColumn[],
): EntityGroup[] {
  const [named, others] = [things.filter(({ name }) => name), things.filter(({ name }) => !name)];
  return [
    { count: named.length, columns: [...columnsOf(named), component("UI.CustomName")] },
    { count: others.length, columns: columnsOf(others) },
  ];
}

interface Known {
  readonly type: ComponentType;
  readonly layout: ComponentLayout;
  /** Empty columns, which tell each field's type of array. */
  readonly stored: Readonly<Record<string, unknown>>;
}

export class ComponentWriter {
  private readonly known = new Map<string, Known>();

  constructor(
    private readonly layouts: LayoutLibrary,
    private readonly context: Context,
  ) {}

  typeOf(column: ComponentColumn): ComponentType {
    return this.lookUp(column).type;
  }

  /** For the rows from `start` to before `end`. Undefined for a component that has no block. */
  blockOf(column: ComponentColumn, start: number, end: number): Uint8Array | undefined {
    const { type, layout } = this.lookUp(column);
    if (!hasBlock(type)) return undefined;
    const mask = layout.enableable ? new Uint8Array(Math.ceil((end - start) / 8)) : undefined;
    for (let at = 0; mask && at < end - start; at++)
      if (column.isEnabled?.(start + at) ?? true) setEnabled(mask, at, true);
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
    const rows = Array.from({ length: end - start }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
    return packBlock(type, rows);
  }

  private encode(layout: ComponentLayout, column: ComponentColumn, start: number, end: number): Uint8Array {
    const { fields = [], cells = () => [] } = column;
    const lists =
      layout.kind === "buffer" ? Array.from({ length: end - start }, (_, at) => cells(start + at)) : undefined;
    const offsets = lists && new Int32Array(lists.length + 1);
    for (const [at, list] of lists?.entries() ?? [])
      if (offsets) offsets[at + 1] = offsets[at] + list.length / fields.length;
    const length = offsets?.at(-1) ?? end - start;
    // One field after another, so that each becomes its own type of array in one step.
    const numbers = new Float64Array(fields.length * length);
    const names = fields.map((field) => namesOf(layout, field));
    for (let row = start, record = 0; row < end && fields.length > 0; row++) {
      const given = lists?.[row - start] ?? cells(row);
      for (let first = 0; first < given.length; first += fields.length, record++) {
        for (let field = 0; field < fields.length; field++) {
          const cell = given[first + field];
          numbers[field * length + record] = typeof cell === "string" ? names[field][cell] : cell;
        }
      }
    }
    const { stored } = this.lookUp(column);
    const columns = fields.map((field, at) => {
      const Type = (
        ArrayBuffer.isView(stored[field]) ? stored[field].constructor : Float64Array
      ) as Float64ArrayConstructor;
      return [field, new Type(numbers.subarray(at * length, (at + 1) * length))];
    });
    // An old version has no place for some fields.
    return encodeColumns(
      layout,
      { length, offsets, columns: Object.fromEntries(columns) },
      { ...this.context, allowLoss: true },
    );
  }

  private lookUp({ name }: ComponentColumn): Known {
    let entry = this.known.get(name);
    if (!entry) {
      const layout = this.layouts.find(`Game.${name}`);
      const type = {
        name: layout.name,
        assembly: "Game",
        qualifiedName: qualify(layout.name),
        kind: kindByteOf(layout),
      };
      const stored = layout.kind === "empty" ? {} : decodeColumns(layout, new Uint8Array(0), this.context).columns;
      entry = { type, layout, stored };
      this.known.set(name, entry);
    }
    return entry;
  }
}

/** One archetype: some rows of a group. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly columns: readonly ComponentColumn[];
}

// Components that say nothing about paths or traffic. Sixteen give more combinations than there can be archetypes.
const VARIANTS = [
  ...["Animated", "Bone", "BoneHistory", "CullingInfo", "Emissive", "InterpolatedTransform", "LightState", "MeshBatch"],
  ...["MeshColor", "MeshGroup", "Momentum", "PlaybackLayer", "Skeleton", "Swaying"],
]
  .map((name) => `Rendering.${name}`)
  .concat("Effects.EnabledEffect", "Notifications.IconElement")
  .map((name) => component(name));
// An archetype's buffer is in memory several times while it is made.
const MOST_ENTITIES = 500_000;

/** A played city has thousands of archetypes, most of them small, which differ by a few components that have no data. */
export function splitIntoArchetypes(groups: readonly EntityGroup[], least: number): Piece[] {
  const counts = groups.map(({ count }) => Math.ceil(count / MOST_ENTITIES));
  const claimOf = (group: number): number =>
    counts[group] < groups[group].count ? Math.sqrt(groups[group].count) / counts[group] : 0;
  for (let total = counts.reduce((sum, count) => sum + count, 0); total < least; total++) {
    const neediest = counts.reduce((best, _, group) => (claimOf(group) > claimOf(best) ? group : best), 0);
    if (claimOf(neediest) === 0) break;
    counts[neediest]++;
  }
  // Two groups can have the same components, and their variants must differ too.
  const variantsTaken = new Map<string, number>();
  return groups.flatMap(({ count, columns }, group) => {
    const pieces = counts[group];
    const key = String(columns.map(({ name }) => name).sort());
    const taken = variantsTaken.get(key) ?? 0;
    variantsTaken.set(key, taken + pieces);
    const boundary = (piece: number): number => Math.floor((count * piece) / pieces);
    return Array.from({ length: pieces }, (_, piece) => ({
      start: boundary(piece),
      end: boundary(piece + 1),
      columns: [...columns, ...VARIANTS.filter((_, bit) => ((taken + piece) >> bit) & 1)],
    }));
  });
}
