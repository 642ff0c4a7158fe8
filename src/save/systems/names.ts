// The names that a save holds. Those that the game chose, such as most street names, are in its language files instead.

import type { IReader } from "../../serialization/interfaces.js";
import { type ComponentProblem, isDamage } from "../ecs/problems.js";
import { readColumns } from "../ecs/records.js";
import { ComponentKind } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { checkSaveArgument, type Save } from "../save.js";
import { readSystemBlock } from "./system-block.js";

const NAME_SYSTEM = "Game.UI.NameSystem";
const PREFAB_SYSTEM = "Game.Prefabs.PrefabSystem";
const PREFAB_DATA = "Game.Prefabs.PrefabData";
/** It tells apart two assets of one name, and is of no use without the assets. */
export const PREFAB_HASH_SIZE = 16;

/** What an entity was built from, such as the type `RoadPrefab` and the name `Small Road`. */
export interface PrefabId {
  readonly type: string;
  readonly name: string;
}

export interface SaveNames {
  /** What the player typed, by entity. */
  readonly typed: ReadonlyMap<number, string>;
  /** By the prefab's own entity, which is what a `Game.Prefabs.PrefabRef` holds. */
  readonly prefabs: ReadonlyMap<number, PrefabId>;
  /** The entities of the prefabs whose assets were already missing when the city was saved. */
  readonly missingPrefabs: ReadonlySet<number>;
  /** Why any of these is empty, where its data did not fit. */
  readonly problems: readonly ComponentProblem[];
}

/**
 * The names that the player gave to streets, districts, buildings and lines, and the ids of the prefabs.
 *
 * @example
 * const { typed } = await readNames(save);
 * typed.get(3688); // "Harbour Road"
 */
export async function readNames(save: Save): Promise<SaveNames> {
  checkSaveArgument(save);
  const problems: ComponentProblem[] = [];
  const noneIfDamaged = (component: string) => (error: unknown) => {
    if (!isDamage(error)) throw error;
    problems.push({ component, error });
    return [];
  };
  const typed = new Map(await typedNames(save).catch(noneIfDamaged(NAME_SYSTEM)));
  const listed = await listedPrefabs(save).catch(noneIfDamaged(PREFAB_SYSTEM));
  const prefabs = new Map(listed.map(({ entity, id }) => [entity, id]));
  const missingPrefabs = new Set(listed.filter(({ isMissing }) => isMissing).map(({ entity }) => entity));
  return { typed, prefabs, missingPrefabs, problems };
}

async function typedNames(save: Save): Promise<[number, string][]> {
  const block = await readSystemBlock(save, NAME_SYSTEM, (reader) =>
    reader.readList((): [number, string] => [reader.readInt32("entity"), reader.readString("name")], "names", 8),
  );
  return block?.value.filter(([entity]) => save.archetypeOf(entity)) ?? [];
}

async function listedPrefabs(save: Save): Promise<{ entity: number; id: PrefabId; isMissing: boolean }[]> {
  const block = await readSystemBlock(save, PREFAB_SYSTEM, readIdLists);
  const type = save.components.find(({ name }) => name === PREFAB_DATA);
  const layout = type && (await gameLayouts()).layoutFor(type);
  if (!block || !layout || type.kind & ComponentKind.Empty) return [];
  const [loaded, obsolete] = block.value;
  const { entities, columns } = await readColumns(save, layout);
  return [...columns.column("index")].flatMap((index, row) => {
    const id = index < 0 ? obsolete[-1 - index] : loaded[index];
    return id ? [{ entity: entities[row], id, isMissing: index < 0 }] : [];
  });
}

function readIdLists(reader: IReader): PrefabId[][] {
  const counts = [reader.readCount(8, "prefabCount"), reader.readCount(8, "obsoleteCount")];
  const readId = (): PrefabId => {
    const id = { type: reader.readString("type"), name: reader.readString("name") };
    if (reader.context.hasTag("PrefabIDHash")) reader.readBytes(PREFAB_HASH_SIZE, "hash");
    return id;
  };
  return counts.map((count) => reader.readArray(count, readId, "prefabs"));
}
