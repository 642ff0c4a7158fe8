import { lastAtMost } from "../../base/search.js";
import type { Archetype } from "../ecs/tables.js";

/** Things of one kind, by ascending entity. */
export interface Things {
  readonly count: number;
  readonly entities: Int32Array;
  /** −1 if the entity is not one of these. */
  rowOf(entity: number): number;
}

/** The entities of some archetypes, numbered from 0 in ascending order. Columns about them go by these rows. */
export class EntityRows {
  readonly count: number;
  /** The row of each archetype's first entity, and then `count`. */
  readonly starts: Int32Array;
  private readonly firstEntities: Int32Array;

  constructor(readonly archetypes: readonly Archetype[]) {
    this.firstEntities = Int32Array.from(archetypes, ({ firstEntity }) => firstEntity);
    this.starts = new Int32Array(archetypes.length + 1);
    for (const [at, { entityCount }] of archetypes.entries()) this.starts[at + 1] = this.starts[at] + entityCount;
    this.count = this.starts[archetypes.length];
  }

  /** −1 if the entity is not one of these. */
  rowOf(entity: number): number {
    const { firstEntities, starts } = this;
    // Written out, because it runs for every step of every journey.
    let low = 0;
    for (let high = firstEntities.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (firstEntities[middle] <= entity) low = middle + 1;
      else high = middle;
    }
    if (low === 0) return -1;
    const row = starts[low - 1] + entity - firstEntities[low - 1];
    return row < starts[low] ? row : -1;
  }

  things(): Things {
    const entities = new Int32Array(this.count);
    for (const [at, { firstEntity, entityCount }] of this.archetypes.entries()) {
      for (let row = 0; row < entityCount; row++) entities[this.starts[at] + row] = firstEntity + row;
    }
    return { count: this.count, entities, rowOf: (entity) => this.rowOf(entity) };
  }

  archetypeAt(row: number): Archetype {
    return this.archetypes[lastAtMost(this.archetypes.length, (at) => this.starts[at], row)];
  }

  /** A column of what follows from an entity's archetype alone. */
  byArchetype(numberFor: (archetype: Archetype) => number): Uint8Array {
    const column = new Uint8Array(this.count);
    for (const [at, archetype] of this.archetypes.entries()) {
      column.fill(numberFor(archetype), this.starts[at], this.starts[at + 1]);
    }
    return column;
  }
}
