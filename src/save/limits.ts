// Compressed, 32 KB can stand for a gigabyte. So what a save would cost is judged by its stated sizes, before any of it
// is decompressed.

import { checkLimit } from "../base/byte-source.js";
import { PathpackError, raiseLimit } from "../base/errors.js";
import { formatCount } from "../base/wording.js";
import type { Block } from "./ecs/blocks.js";
import { type Archetype, ComponentKind } from "./ecs/tables.js";
import type { BufferLocation } from "./stream/stream.js";

/** What a save may cost. Past a limit, the error has the code `limit`. */
export interface SaveLimits {
  /** The most bytes, once decompressed, of one buffer, or of those that are held together. Default: 1 GiB. */
  maxBufferSize: number;
  /** The same for each of the tables, whose entries become objects. Default: 16 MiB. */
  maxTableSize: number;
  /** The same for all archetypes, which `info` and `check` go through. Default: 4 GiB. */
  maxTotalSize: number;
  /** The most entities whose paths, lanes or rows of one component are read. Default: 5,000,000. */
  maxEntities: number;
  /** The most entities that are read into columns, at a few bytes each, such as a city's lanes. Default: 25,000,000. */
  maxColumnRows: number;
}

/** What is known of a save before any entity's data is read. */
interface StatedSizes {
  readonly limits: SaveLimits;
  readonly archetypes: readonly Archetype[];
  readonly archetypeBuffers: readonly BufferLocation[];
}

/** The defaults, by the names that errors and the manual use. */
export const SAVE_LIMITS = {
  "buffer-size": 2 ** 30,
  "table-size": 2 ** 24,
  "total-size": 2 ** 32,
  entities: 5_000_000,
  "column-rows": 25_000_000,
};

export function saveLimitsOf(named: typeof SAVE_LIMITS, given: Partial<SaveLimits> = {}): SaveLimits {
  return {
    maxBufferSize: given.maxBufferSize ?? named["buffer-size"],
    maxTableSize: given.maxTableSize ?? named["table-size"],
    maxTotalSize: given.maxTotalSize ?? named["total-size"],
    maxEntities: given.maxEntities ?? named.entities,
    maxColumnRows: given.maxColumnRows ?? named["column-rows"],
  };
}

export function checkTotalSize(save: StatedSizes): void {
  const limit = { name: "total-size", option: "maxTotalSize", bytes: save.limits.maxTotalSize };
  checkLimit("the data of all entities", sizeOf(save, save.archetypes), limit);
}

/** For archetypes that are in memory together. `what` is such as "paths". */
export function checkHeldTogether(save: StatedSizes, archetypes: readonly Archetype[], what: string): void {
  checkHeldSize(save, archetypes, what);
  checkEntities(entitiesIn(save, archetypes), save.limits.maxEntities, what);
}

/** The same, where nothing is made for each entity. */
export function checkHeldSize(save: StatedSizes, archetypes: readonly Archetype[], what: string): void {
  const limit = { name: "buffer-size", option: "maxBufferSize", bytes: save.limits.maxBufferSize };
  checkLimit(`the data with ${what}`, sizeOf(save, archetypes), limit);
}

/** For one block that is read into columns. Behind a mask, its entities are listed as well. */
export function checkBlockRows(save: StatedSizes, { type, archetype }: Pick<Block, "type" | "archetype">): void {
  if (type.isSystem) return;
  // A shared value is stored once for any number of entities, so there no count is too large to be true.
  const count = type.kind & ComponentKind.SharedComponentData ? archetype.entityCount : entitiesIn(save, [archetype]);
  if (type.kind & ComponentKind.Enableable) checkEntities(count, save.limits.maxEntities, type.name);
  checkEntities(count, save.limits.maxColumnRows, type.name, { option: "maxColumnRows", limit: "column-rows" });
}

export function checkEntities(
  count: number,
  most: number,
  what: string,
  limit = { option: "maxEntities", limit: "entities" },
): void {
  if (count <= most) return;
  throw new PathpackError("limit", `too many entities have ${what}`, {
    expected: `at most ${formatCount(most)}`,
    found: formatCount(count),
    advice: raiseLimit({ ...limit, value: count }),
  });
}

/** An entity takes at least a bit. A count beyond that is damage, which reading reports more exactly. */
function entitiesIn({ archetypeBuffers }: StatedSizes, archetypes: readonly Archetype[]): number {
  return archetypes.reduce(
    (sum, { entityCount, index }) => sum + (entityCount <= 8 * archetypeBuffers[index].size ? entityCount : 0),
    0,
  );
}

function sizeOf({ archetypeBuffers }: StatedSizes, archetypes: readonly Archetype[]): number {
  return archetypes.reduce((sum, { index }) => sum + archetypeBuffers[index].size, 0);
}
