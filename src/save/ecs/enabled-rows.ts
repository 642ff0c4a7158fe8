import { lastAtMost } from "../../base/search.js";
import type { Archetype } from "./tables.js";

export function isEnabled(mask: Uint8Array | undefined, row: number): boolean {
  return mask === undefined || ((mask[row >> 3] >> (row & 7)) & 1) === 1;
}

/** The entities that have data, found without listing them: an unchecked entity count can be huge. */
export class EnabledRows {
  readonly count: number;
  private readonly rows: number[] | undefined;

  constructor(
    private readonly archetype: Archetype,
    mask: Uint8Array | undefined,
  ) {
    if (mask) {
      this.rows = [];
      for (let row = 0; row < archetype.entityCount; row++) if (isEnabled(mask, row)) this.rows.push(row);
    }
    this.count = this.rows?.length ?? archetype.entityCount;
  }

  entityAt(position: number): number {
    return this.archetype.firstEntity + (this.rows ? this.rows[position] : position);
  }

  /** −1 if the entity has no data here. */
  positionOf(entity: number): number {
    const { rows } = this;
    const row = entity - this.archetype.firstEntity;
    if (!rows) return row >= 0 && row < this.count ? row : -1;
    const position = lastAtMost(rows.length, (index) => rows[index], row);
    return rows[position] === row ? position : -1;
  }
}
