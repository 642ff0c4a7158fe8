// The component types of a generated save, and blocks made from plain values.

import { packBlock } from "../save/ecs/blocks.js";
import { ComponentKind, type ComponentType } from "../save/ecs/tables.js";
import { knownStride } from "../save/stream/stride-filter.js";
import type { IWriter } from "../serialization/interfaces.js";
import { written } from "../serialization/serialize.js";
import type { Version } from "../serialization/version.js";

export interface Column {
  readonly name: string;
  readonly kind: number;
  /** The block's content. Absent for a marker, which has no block. */
  content?(version: Version): Uint8Array;
}

/** An archetype to be written. */
export interface EntityGroup {
  readonly count: number;
  readonly columns: readonly Column[];
}

export function qualify(name: string): string {
  return `${name}, ${name.split(".")[0]}, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null`;
}

export function typeOf({ name, kind }: Column): ComponentType {
  return { name, qualifiedName: qualify(name), kind };
}

/** A component saved by presence alone. The game has data in many of these, in layouts that paths do not need. */
export function marker(name: string): Column {
  return { name, kind: ComponentKind.Empty };
}

/** One record for each item. */
export function records<T>(
  name: string,
  items: ArrayLike<T>,
  write: (item: T, writer: IWriter) => void,
  filtered = false,
): Column {
  const column: Column = {
    name,
    kind: ComponentKind.ComponentData | (filtered ? ComponentKind.Filtered : 0),
    content: (version) =>
      packBlock(typeOf(column), [written((writer) => writer.writeArray(items, write))], {
        stride: knownStride(name, version),
      }),
  };
  return column;
}

/** An enableable reference to an entity, disabled where there is none. */
export function optionalEntities(name: string, entities: readonly (number | undefined)[]): Column {
  const content = (): Uint8Array =>
    written((writer) => {
      const mask = new Uint8Array(Math.ceil(entities.length / 8));
      for (const [row, entity] of entities.entries()) if (entity !== undefined) mask[row >> 3] |= 1 << (row & 7);
      writer.writeBytes(mask);
      for (const entity of entities) if (entity !== undefined) writer.writeEntity(entity);
    });
  return { name, kind: ComponentKind.ComponentData | ComponentKind.Enableable, content };
}

const UPDATE_FRAMES = 16;

/** The shared component by which the game spreads entities over simulation frames. */
export function updateFrames(count: number): Column {
  const run = Math.ceil(count / UPDATE_FRAMES);
  const content = (): Uint8Array =>
    written((writer) => {
      for (let frame = 0; frame * run < count; frame++) {
        writer.writeUInt32(frame);
        writer.writeInt32(Math.min(run, count - frame * run));
      }
    });
  return { name: "Game.Simulation.UpdateFrame", kind: ComponentKind.SharedComponentData, content };
}
