import { equalBytes } from "../../base/bytes.js";
import type { IWriter } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import {
  type Archetype,
  type ComponentType,
  writeArchetypeTable,
  writeComponentTable,
  writeSystemTable,
} from "../ecs/tables.js";
import type { BufferEdits } from "../rewrite.js";
import type { Save } from "../save.js";

export interface SaveTables {
  components: readonly ComponentType[];
  qualifiedSystems: readonly string[];
  /** Each archetype stays, with its entities, so that no entity number changes. */
  componentsOf(archetype: Archetype): readonly ComponentType[];
}

/** Adds the tables that differ from the save's. */
export async function editTables(
  save: Save,
  { components, qualifiedSystems, componentsOf }: SaveTables,
  edits: BufferEdits,
): Promise<void> {
  const archetypes = save.archetypes.map((archetype) => ({ ...archetype, components: componentsOf(archetype) }));
  const writers: ((writer: IWriter) => void)[] = [
    (writer) => writeComponentTable(writer, components),
    (writer) => writeSystemTable(writer, qualifiedSystems),
    (writer) => writeArchetypeTable(writer, archetypes, components),
  ];
  const [, ...locations] = save.tableBuffers;
  for (const [index, location] of locations.entries()) {
    const bytes = written(writers[index]);
    if (!equalBytes(bytes, await save.readTable(location))) edits.set(location, bytes);
  }
}
