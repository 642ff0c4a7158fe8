// A mod's types are those of any assembly but the game's own.

import type { Progress } from "../../base/progress.js";
import { isGameAssembly, parseTypeName } from "../../layout/type-name.js";
import { hasBlock } from "../ecs/blocks.js";
import type { Archetype, ComponentType } from "../ecs/tables.js";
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
  const hasData = ({ components }: Archetype): boolean => components.some((type) => sizes.has(type) && hasBlock(type));
  for (const archetype of save.archetypes) {
    const wanted = archetype.components.filter((type) => sizes.has(type));
    const blocks = hasData(archetype) ? await save.readBlocks(archetype) : [];
    for (const type of wanted) (sizes.get(type) as ComponentSize).entities += archetype.entityCount;
    for (const { type, content } of blocks) {
      const size = sizes.get(type);
      if (size) size.bytes += content.length;
    }
    progress?.(archetype.index + 1, save.archetypes.length);
  }
  return sizes;
}

export function modsOf(save: Save, sizes: ComponentSizes): SaveMod[] {
  const mods = new Map<string, SaveMod>();
  const modOf = (assembly: string): SaveMod => {
    const mod = mods.get(assembly) ?? { assembly, components: [], systems: [] };
    mods.set(assembly, mod);
    return mod;
  };
  for (const [{ qualifiedName }, size] of sizes) {
    const { name, assembly } = parseTypeName(qualifiedName);
    if (assembly && !isGameAssembly(assembly)) modOf(assembly).components.push({ name, ...size });
  }
  for (const [index, qualifiedName] of save.qualifiedSystems.entries()) {
    const { name, assembly } = parseTypeName(qualifiedName);
    if (assembly && !isGameAssembly(assembly)) modOf(assembly).systems.push({ name, bytes: systemSize(save, index) });
  }
  return [...mods.values()].sort((a, b) => (a.assembly < b.assembly ? -1 : 1));
}

export function systemSize({ header, systemBuffers }: Save, index: number): number | null {
  return header.systemsShareBuffer ? null : systemBuffers[index].size;
}
