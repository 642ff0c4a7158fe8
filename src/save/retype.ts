// Adds, renames and removes a save's components and systems. Each archetype stays, so no entity number changes.

import { equalBytes } from "../base/bytes.js";
import { written } from "../serialization/serialize.js";
import { hasBlock, joinBlocks } from "./ecs/blocks.js";
import {
  type Archetype,
  type ComponentType,
  holdsSystems,
  writeArchetypeTable,
  writeComponentTable,
  writeSystemTable,
} from "./ecs/tables.js";
import { SaveEdit } from "./rewrite.js";
import type { Save } from "./save.js";

export interface TypeChanges {
  /** What a type becomes in the tables. Undefined takes it out, with its blocks. */
  readonly retyped?: ReadonlyMap<ComponentType, ComponentType | undefined>;
  /** New blocks, by the types as they were. An archetype gains those that it lacks. */
  readonly contents?: ReadonlyMap<Archetype, ReadonlyMap<ComponentType, Uint8Array>>;
}

export async function withTypes(save: Save, { retyped, contents }: TypeChanges): Promise<Save> {
  const current = (types: readonly ComponentType[]): ComponentType[] =>
    types.flatMap((type) => (retyped?.has(type) ? (retyped.get(type) ?? []) : type));
  const typesOf = (archetype: Archetype): ComponentType[] => {
    const given = [...(contents?.get(archetype)?.keys() ?? [])];
    return [...archetype.components, ...given.filter((type) => !archetype.components.includes(type))];
  };
  const all = [...new Set([...save.archetypes, ...save.systemArchetypes, ...(contents?.keys() ?? [])])];
  const components = current([...new Set([...save.components, ...save.archetypes.flatMap(typesOf)])]);
  const systems = current(all.filter(holdsSystems).flatMap(typesOf)).map(({ qualifiedName }) => qualifiedName);
  const archetypes = save.archetypes.map((archetype) => ({ ...archetype, components: current(typesOf(archetype)) }));
  const tables = [
    written((writer) => writeComponentTable(writer, components)),
    written((writer) => writeSystemTable(writer, systems)),
    written((writer) => writeArchetypeTable(writer, archetypes, components)),
  ];
  const edit = new SaveEdit(save);
  for (const [index, location] of save.tableBuffers.slice(1).entries())
    if (!equalBytes(tables[index], await save.readTable(location))) edit.setBuffer(location, tables[index]);

  for (const archetype of all) {
    const [given, location] = [contents?.get(archetype), save.bufferOf(archetype)];
    const kept = typesOf(archetype).filter((type) => current([type]).some(hasBlock));
    if (kept.length === archetype.components.filter(hasBlock).length && !kept.some((type) => given?.has(type)))
      continue;
    if (kept.length === 0 && holdsSystems(archetype) && !save.header.systemsShareBuffer) {
      edit.leaveOut(location);
      continue;
    }
    const stored = location ? await save.readBlocks(archetype) : [];
    const takeStored = (type: ComponentType): Uint8Array =>
      stored.splice(
        stored.findIndex((block) => block.type === type),
        1,
      )[0].content;
    edit.setBuffer(location, joinBlocks(kept.map((type) => given?.get(type) ?? takeStored(type))));
  }
  return edit.finish();
}
