import type { Archetype } from "../ecs/tables.js";

/** Things of one kind, by ascending entity. */
export interface Things {
  readonly count: number;
  readonly entities: Int32Array;
  /** −1 if the entity is not one of these. */
  rowOf(entity: number): number;
}

const PAGES_PER_ARCHETYPE = 16;

/** The entities of some archetypes, numbered from 0 in ascending order. Columns about them go by these rows. */
export class EntityRows {
  readonly count: number;
  /** The row of each archetype's first entity, and then `count`. */
  readonly starts: Int32Array;
  private readonly firstEntities: Int32Array;
  /** Entities are taken in pages of `2 ** pageBits`. For each page: how many archetypes start before it. */
  private readonly pages: Int32Array;
  private readonly pageBits: number;

  constructor(readonly archetypes: readonly Archetype[]) {
    this.firstEntities = Int32Array.from(archetypes, ({ firstEntity }) => firstEntity);
    this.starts = new Int32Array(archetypes.length + 1);
    for (const [at, { entityCount }] of archetypes.entries()) this.starts[at + 1] = this.starts[at] + entityCount;
    this.count = this.starts[archetypes.length];
    const span = (this.firstEntities.at(-1) ?? 0) - (this.firstEntities[0] ?? 0);
    this.pageBits = 32 - Math.clz32(span / (PAGES_PER_ARCHETYPE * archetypes.length));
    this.pages = new Int32Array((span >>> this.pageBits) + 2);
    for (const first of this.firstEntities) this.pages[((first - this.firstEntities[0]) >>> this.pageBits) + 1]++;
    for (let page = 1; page < this.pages.length; page++) this.pages[page] += this.pages[page - 1];
  }

  /** −1 if the entity is not one of these. */
  rowOf(entity: number): number {
    const { firstEntities, starts, pages } = this;
    if (this.count === 0 || !(entity >= firstEntities[0])) return -1;
    // This runs for every step of every journey, so the search is written out and kept within one page.
    const page = Math.min((entity - firstEntities[0]) >>> this.pageBits, pages.length - 2);
    let low = pages[page];
    for (let high = pages[page + 1]; low < high; ) {
      const middle = (low + high) >>> 1;
      if (firstEntities[middle] <= entity) low = middle + 1;
      else high = middle;
    }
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

  /** A column of what follows from an entity's archetype alone. */
  byArchetype(numberFor: (archetype: Archetype) => number): Uint8Array {
    const column = new Uint8Array(this.count);
    for (const [at, archetype] of this.archetypes.entries()) {
      column.fill(numberFor(archetype), this.starts[at], this.starts[at + 1]);
    }
    return column;
  }
}

/** Some of the things, numbered anew. `rows` must ascend. */
export function someThings(all: Things, rows: Int32Array): Things {
  const newRows = new Int32Array(all.count).fill(-1);
  for (let at = 0; at < rows.length; at++) newRows[rows[at]] = at;
  return {
    count: rows.length,
    entities: pickRows(all.entities, rows),
    rowOf(entity) {
      const row = all.rowOf(entity);
      return row < 0 ? -1 : newRows[row];
    },
  };
}

/** These rows of a column that has `width` numbers a row. */
export function pickRows<T extends Int32Array | Float32Array | Uint8Array>(column: T, rows: Int32Array, width = 1): T {
  const picked = new (column.constructor as new (length: number) => T)(width * rows.length);
  for (let at = 0; at < rows.length; at++) {
    for (let part = 0; part < width; part++) picked[width * at + part] = column[width * rows[at] + part];
  }
  return picked;
}

/** The rows below `count` that pass a test. */
export function rowsWhere(count: number, test: (row: number) => unknown): Int32Array {
  const rows = new Int32Array(count);
  let end = 0;
  for (let row = 0; row < count; row++) if (test(row)) rows[end++] = row;
  return rows.slice(0, end);
}
