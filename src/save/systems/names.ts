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
  /** Why either is empty, where its data did not fit. A newer game may store prefab ids in another way. */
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
  const prefabs = new Map(await prefabIds(save).catch(noneIfDamaged(PREFAB_SYSTEM)));
  return { typed, prefabs, problems };
}

async function typedNames(save: Save): Promise<[number, string][]> {
  const block = await readSystemBlock(save, NAME_SYSTEM, (reader) =>
    reader.readList((): [number, string] => [reader.readInt32("entity"), reader.readString("name")], "names", 8),
  );
  return block?.value.filter(([entity]) => save.archetypeOf(entity)) ?? [];
}

async function prefabIds(save: Save): Promise<[number, PrefabId][]> {
  const block = await readSystemBlock(save, PREFAB_SYSTEM, readIdLists);
  const type = save.components.find(({ name }) => name === PREFAB_DATA);
  const layout = type && (await gameLayouts()).layoutFor(type);
  if (!block || !layout || type.kind & ComponentKind.Empty) return [];
  const [loaded, obsolete] = block.value;
  const { entities, columns } = await readColumns(save, layout);
  return [...columns.column("index")].flatMap((index, row) => {
    const id = index < 0 ? obsolete[-1 - index] : loaded[index];
    return id ? [[entities[row], id]] : [];
  });
}

function readIdLists(reader: IReader): PrefabId[][] {
  const counts = [reader.readCount(8, "prefabCount"), reader.readCount(8, "obsoleteCount")];
  const readId = (): PrefabId => ({ type: reader.readString("type"), name: reader.readString("name") });
  return counts.map((count) => reader.readArray(count, readId, "prefabs"));
}
