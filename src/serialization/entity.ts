import { checkArgument, checkMembers, listOf } from "../base/arguments.js";

/** A live entity, as in Unity's ECS: a slot, and the generation of that slot. */
export interface Entity {
  readonly index: number;
  readonly version: number;
}

/** A saved entity number, or a live entity where an EntityTable is in use. */
export type EntityRef = number | Entity;

/** The saved number for "none". */
export const NO_ENTITY = -1;
/** The live entity for "none". */
export const NULL_ENTITY: Entity = Object.freeze({ index: 0, version: 0 });

const ENTITY_MEMBERS = { index: "integer", version: "integer" } as const;

/** Maps live entities to saved numbers and back. Numbers are given out from 0, in the order of adding. */
export class EntityTable {
  readonly #entities: Entity[] = [];
  readonly #numberByIndex = new Map<number, number>();

  constructor(entities: Iterable<Entity> = []) {
    for (const entity of listOf(entities, "any", "entities")) this.add(entity);
  }

  get size(): number {
    return this.#entities.length;
  }

  /** The saved number of the entity, which is a new one unless the table has it already. */
  add(entity: Entity): number {
    const known = this.numberOf(entity);
    if (known !== NO_ENTITY) return known;
    this.#numberByIndex.set(entity.index, this.size);
    return this.#entities.push({ index: entity.index, version: entity.version }) - 1;
  }

  /** −1 for an unknown entity, and for a stale one, whose slot now holds another generation. */
  numberOf(entity: Entity): number {
    checkMembers(entity, ENTITY_MEMBERS, "a live entity: { index, version }", "entity");
    const { index, version } = entity;
    const number = this.#numberByIndex.get(index);
    return number !== undefined && this.#entities[number].version === version ? number : NO_ENTITY;
  }

  /** As in the game, any number outside the table is "none". */
  entityOf(number: number): Entity {
    checkArgument(number, "integer", "number");
    return this.#entities[number] ?? NULL_ENTITY;
  }
}
