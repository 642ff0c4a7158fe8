// Things whose asset was already gone when the city was saved. What is missing now, a save cannot say.

import { plural, quote } from "../../base/wording.js";
import type { Point } from "../../graph/graph.js";
import { pathFinding } from "../../pathfind/rules.js";
import type { ColumnReader } from "../lanes/column-reader.js";
import { entities, pointFields } from "../lanes/column-specs.js";
import { NODE } from "../lanes/lanes.js";
import { describePoint, POINTS, places, pointAt } from "../lanes/shapes.js";
import type { SaveFinding } from "../paths/check-paths.js";
import { CURVE } from "../paths/names.js";
import type { PrefabId, SaveNames } from "../systems/names.js";
import { PREFAB_REF } from "../transit/components.js";

export interface MissingAsset extends PrefabId {
  /** The prefab's own entity. */
  readonly prefab: number;
  /** The things that use it, ascending, and where each is, if it has a place. */
  readonly entities: readonly number[];
  readonly positions: readonly (Point | undefined)[];
}

const PLACES_NAMED = 3;
const SPOTS = places(...POINTS.sources, [NODE, ...pointFields("position")], [CURVE, ...pointFields("bezier.a")]);

/** Those that something uses, the most used first. */
export async function findMissingAssets(
  reader: ColumnReader,
  { prefabs, missingPrefabs }: SaveNames,
): Promise<MissingAsset[]> {
  const users = new Map(Array.from(missingPrefabs, (prefab): [number, number[]] => [prefab, []]));
  // An archetype at a time, since most of a city's millions of entities have a prefab.
  for (const archetype of users.size > 0 ? reader.save.archetypesWith(PREFAB_REF) : []) {
    const { prefab } = await reader.read("a prefab", reader.rowsOf([archetype]), {
      prefab: entities([PREFAB_REF, "prefab"]),
    });
    for (let row = 0; row < prefab.length; row++) users.get(prefab[row])?.push(archetype.firstEntity + row);
  }
  const { spots } = await reader.readEach("a missing asset", Int32Array.from([...users.values()].flat()), {
    spots: SPOTS,
  });
  let row = 0;
  return [...users]
    .flatMap(([prefab, placed]) => {
      const [id, positions] = [prefabs.get(prefab), placed.map(() => pointAt(spots, row++))];
      return id && placed.length > 0 ? { ...id, prefab, entities: placed, positions } : [];
    })
    .sort((a, b) => b.entities.length - a.entities.length);
}

export function missingAssetFinding({ type, name, prefab, entities: placed, positions }: MissingAsset): SaveFinding {
  const known = positions.filter((position) => position !== undefined);
  const named = known.slice(0, PLACES_NAMED).map(describePoint).join("; ");
  const where = known.length === 0 ? "" : `, near ${named}${known.length > PLACES_NAMED ? " and elsewhere" : ""}`;
  const message = `the ${type} ${quote(name)} was missing when the city was saved, and is used by ${plural(placed.length, "thing")}${where}; subscribe to the asset again, or bulldoze what uses it`;
  return { ...pathFinding("missing-asset", message, { entity: prefab, position: known[0] }), name, entities: placed };
}
