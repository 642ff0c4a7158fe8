import { checkArgument, checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { LayoutLibrary } from "../../layout/library.js";
import { BlockReader } from "../check/block-reader.js";
import type { ComponentProblem } from "../ecs/problems.js";
import type { Archetype } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { checkSaveArgument, type Save } from "../save.js";
import { type PrefabId, readNames } from "../systems/names.js";
import { type InspectedComponent, inspectComponents } from "./components.js";
import { findReferrers, type Referrers } from "./referrers.js";

export interface InspectOptions {
  /** Default: the game's. */
  layouts?: LayoutLibrary;
  /** False spares the pass over the whole save that finds what refers to the entity. */
  referrers?: boolean;
  progress?: Progress;
}

export interface InspectedEntity extends Referrers {
  entity: number;
  archetype: number;
  /** What the player called it. */
  name: string | null;
  /** What it was built from, or for a prefab its own id. */
  prefab: PrefabId | null;
  /** By name. */
  components: InspectedComponent[];
  /** For each entity that is mentioned and has one: the player's name for it, or a prefab's own. */
  names: Record<number, string>;
  /** The systems that hold names and do not fit, so that names are missing. */
  problems: readonly ComponentProblem[];
}

/**
 * Every component of one entity, and what refers to it. A component that cannot be read has a `problem`.
 *
 * @example
 * const { components, referredBy } = await inspectEntity(save, 1151);
 * components.find(({ name }) => name === "Game.Net.Edge")?.value; // { start: 803, end: 812 }
 */
export async function inspectEntity(
  save: Save,
  entity: number,
  options: InspectOptions = {},
): Promise<InspectedEntity> {
  checkSaveArgument(save);
  checkArgument(entity, "integer", "entity");
  checkOptions(options, { layouts: LayoutLibrary, referrers: "boolean", progress: "function" });
  const archetype = requireEntity(save, entity);
  const reader = new BlockReader(save, options.layouts ?? (await gameLayouts()));
  const components = await inspectComponents(save, archetype, entity, reader);
  const referrers =
    options.referrers === false
      ? { referredBy: [], referenceCount: 0, unsearched: [] }
      : await findReferrers(save, entity, reader, options.progress);
  const { typed, prefabs, problems } = await readNames(save, options.layouts);

  const names: Record<number, string> = {};
  const fields = components.flatMap((component) => component.fields);
  for (const { entity: other = -1 } of [...fields, ...referrers.referredBy]) {
    const name = typed.get(other) ?? prefabs.get(other)?.name;
    if (name !== undefined) names[other] = name;
  }
  const builtFrom = components.find(({ name }) => name === "Game.Prefabs.PrefabRef")?.fields[0]?.entity;
  const prefab = prefabs.get(builtFrom ?? entity) ?? null;
  return {
    entity,
    archetype: archetype.index,
    name: typed.get(entity) ?? null,
    prefab,
    components,
    names,
    problems,
    ...referrers,
  };
}

export function requireEntity(save: Save, entity: number): Archetype {
  const archetype = save.archetypeOf(entity);
  if (archetype) return archetype;
  const details = { expected: `0 to ${save.entityCount - 1}`, found: `${entity}` };
  throw new PathpackError("not-found", "the save has no such entity", details);
}
