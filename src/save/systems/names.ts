// The names that a save holds. Those that the game chose, such as most street names, are in its language files instead.

import { checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { LayoutLibrary } from "../../layout/library.js";
import type { Value } from "../../layout/value.js";
import { type ComponentProblem, unlessDamaged } from "../ecs/blocks.js";
import { readColumns } from "../ecs/records.js";
import { ComponentKind } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { checkSaveArgument, type Save } from "../save.js";
import { readSystem } from "./system.js";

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
export async function readNames(save: Save, layouts?: LayoutLibrary): Promise<SaveNames> {
  checkSaveArgument(save);
  checkOptions({ layouts }, { layouts: LayoutLibrary });
  const library = layouts ?? (await gameLayouts());
  const problems: ComponentProblem[] = [];
  const orNone = async <T>(component: string, list: Promise<T[]>): Promise<T[]> =>
    (await unlessDamaged(list, (error) => problems.push({ component, error }))) ?? [];
  const typed = new Map(await orNone(NAME_SYSTEM, typedNames(save, library)));
  const listed = await orNone(PREFAB_SYSTEM, listedPrefabs(save, library));
  const prefabs = new Map(listed.map(({ entity, id }) => [entity, id]));
  const missingPrefabs = new Set(listed.filter(({ isMissing }) => isMissing).map(({ entity }) => entity));
  return { typed, prefabs, missingPrefabs, problems };
}

async function typedNames(save: Save, layouts: LayoutLibrary): Promise<[number, string][]> {
  const [names = []] = await pairsIn<number>(save, NAME_SYSTEM, layouts, "number");
  return names.filter(([entity]) => entity >= 0 && save.archetypeOf(entity));
}

async function listedPrefabs(
  save: Save,
  layouts: LayoutLibrary,
): Promise<{ entity: number; id: PrefabId; isMissing: boolean }[]> {
  const lists = await pairsIn<string>(save, PREFAB_SYSTEM, layouts, "string");
  const type = save.components.find(({ name }) => name === PREFAB_DATA);
  const layout = type && layouts.layoutFor(type);
  if (lists.length === 0 || !layout || type.kind & ComponentKind.Empty) return [];
  const [loaded, obsolete = []] = lists.map((list) => list.map(([type, name]) => ({ type, name })));
  const { entities, columns } = await readColumns(save, layout);
  return [...columns.column("index")].flatMap((index, row) => {
    const id = index < 0 ? obsolete[-1 - index] : loaded[index];
    return id ? [{ entity: entities[row], id, isMissing: index < 0 }] : [];
  });
}

/** The system's lists, each item as its first two values. By position, since their names differ between source and DLL. */
async function pairsIn<Key>(
  save: Save,
  name: string,
  layouts: LayoutLibrary,
  key: "number" | "string",
): Promise<[Key, string][][]> {
  const system = await readSystem(save, name, layouts);
  const pairOf = (item: Value): [Key, string] => {
    const [first, second] = Object.values(item);
    if (typeof first === key && typeof second === "string") return [first as Key, second];
    throw new PathpackError("unsupported", "this game stores its names in a way that pathpack does not know", {
      within: name,
    });
  };
  return Object.values(system?.value ?? {}).flatMap((list) => (Array.isArray(list) ? [list.map(pairOf)] : []));
}
