// Components as functions of a row, so that millions of entities need no objects.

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

/** What has a name has one more component, and must come first. */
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
