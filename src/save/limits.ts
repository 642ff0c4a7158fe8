// Compressed, 32 KB can stand for a gigabyte. So what a save would cost is judged by its stated sizes, before any of it
// is decompressed.

import { checkLimit, type SizeLimit } from "../base/byte-source.js";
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

const NAMES: Record<keyof SaveLimits, keyof typeof SAVE_LIMITS> = {
  maxBufferSize: "buffer-size",
  maxTableSize: "table-size",
  maxTotalSize: "total-size",
  maxEntities: "entities",
  maxColumnRows: "column-rows",
};

export function saveLimitsOf(named: typeof SAVE_LIMITS, given: Partial<SaveLimits> = {}): SaveLimits {
  const options = Object.keys(NAMES) as (keyof SaveLimits)[];
  return Object.fromEntries(options.map((option) => [option, given[option] ?? named[NAMES[option]]])) as never;
}

export function sizeLimit({ limits }: StatedSizes, option: keyof SaveLimits & `${string}Size`): SizeLimit {
  return { name: NAMES[option], option, bytes: limits[option] };
}

export function checkDataSize(save: StatedSizes): void {
  checkLimit("the data of all entities", sizeOf(save, save.archetypes), sizeLimit(save, "maxTotalSize"));
}

/** For archetypes that are in memory together. `what` is such as "paths". */
export function checkHeldTogether(save: StatedSizes, archetypes: readonly Archetype[], what: string): void {
  checkHeldSize(save, archetypes, what);
  checkEntities(save, entitiesIn(save, archetypes), what);
}

/** The same, where nothing is made for each entity. */
export function checkHeldSize(save: StatedSizes, archetypes: readonly Archetype[], what: string): void {
  checkLimit(`the data with ${what}`, sizeOf(save, archetypes), sizeLimit(save, "maxBufferSize"));
}

/** For one block that is read into columns. Behind a mask, its entities are listed as well. */
export function checkBlockRows(save: StatedSizes, { type, archetype }: Pick<Block, "type" | "archetype">): void {
  if (type.isSystem) return;
  // A shared value is stored once for any number of entities, so there no count is too large to be true.
  const count = type.kind & ComponentKind.SharedComponentData ? archetype.entityCount : entitiesIn(save, [archetype]);
  if (type.kind & ComponentKind.Enableable) checkEntities(save, count, type.name);
  checkEntities(save, count, type.name, "maxColumnRows");
}

export function checkEntities(
  { limits }: StatedSizes,
  count: number,
  what: string,
  option: "maxEntities" | "maxColumnRows" = "maxEntities",
): void {
  if (count <= limits[option]) return;
  throw new PathpackError("limit", `too many entities have ${what}`, {
    expected: `at most ${formatCount(limits[option])}`,
    found: formatCount(count),
    advice: raiseLimit({ option, limit: NAMES[option], value: count }),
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
