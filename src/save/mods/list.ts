// A mod's types are those of any assembly but the game's own.

import type { Progress } from "../../base/progress.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { archetypesToRead, blocksOfTypes, storedName } from "../ecs/component.js";
import type { ComponentType } from "../ecs/tables.js";
import { checkSaveArgument, type Save } from "../save.js";

export interface ComponentSize {
  entities: number;
  /** Once decompressed. */
  bytes: number;
}

export type ComponentSizes = ReadonlyMap<ComponentType, ComponentSize>;

export interface SaveMod {
  assembly: string;
  /** A save lists every type that the game knew, so some may have no entities. */
  components: ({ name: string } & ComponentSize)[];
  /** `bytes` is null in a pre-release save, whose systems share a buffer. */
  systems: { name: string; bytes: number | null }[];
}

/**
 * The mods that have components or systems in a save, by assembly name.
 *
 * @example
 * for (const { assembly, components } of await listMods(save)) console.log(assembly, components.length);
 */
export async function listMods(save: Save): Promise<SaveMod[]> {
  checkSaveArgument(save);
  const types = save.components.filter(({ assembly }) => !isGameAssembly(assembly));
  return modsOf(save, await measureComponents(save, types));
}

/** Decompresses only the archetypes in which one of the types has data. */
export async function measureComponents(
  save: Save,
  types: readonly ComponentType[],
  progress?: Progress,
): Promise<ComponentSizes> {
  const sizes = new Map(types.map((type) => [type, { entities: 0, bytes: 0 }]));
  for (const archetype of save.archetypes) {
    const wanted = archetype.components.filter((type) => sizes.has(type));
    for (const { type, content } of await blocksOfTypes(save, archetype, wanted)) {
      const size = sizes.get(type) as ComponentSize;
      size.entities += archetype.entityCount;
      size.bytes += content.length;
    }
    progress?.(archetype.index + 1, save.archetypes.length);
  }
  return sizes;
}

export function modsOf(save: Save, sizes: ComponentSizes): SaveMod[] {
  const mods = new Map<string, SaveMod>();
  for (const type of save.types) {
    const { name, assembly } = storedName(type);
    if (!assembly || isGameAssembly(assembly)) continue;
    const mod = mods.get(assembly) ?? { assembly, components: [], systems: [] };
    mods.set(assembly, mod);
    if (type.isSystem) mod.systems.push({ name, bytes: systemSize(save, type) });
    else mod.components.push({ name, ...(sizes.get(type) as ComponentSize) });
  }
  return [...mods.values()].sort((a, b) => (a.assembly < b.assembly ? -1 : 1));
}

export function systemSize(save: Save, type: ComponentType): number | null {
  return save.header.systemsShareBuffer ? null : save.bufferOf(archetypesToRead(save, type)[0]).size;
}
