// A save cut down to a few entities of each archetype, so that an input takes little time. A reference to an entity
// that went leads to another of its archetype, so a lane's owner is still a road and a car's leader still a car.

import { loadCatalogue } from "../../dist/layout/catalogue/load.js";
import { LayoutLibrary, writeValue } from "../../dist/layout/index.js";
import { packBlock } from "../../dist/save/ecs/blocks.js";
import { LayoutBlock } from "../../dist/save/ecs/layout-block.js";
import { ROUTE_PATH_SYSTEM } from "../../dist/save/paths/names.js";
import { openSave } from "../../dist/save/save.js";
import { readNames } from "../../dist/save/systems/names.js";
import { BinaryWriter } from "../../dist/serialization/binary-writer.js";
import { written } from "../../dist/serialization/serialize.js";
import { i32 } from "./save-parts.js";

const KEPT_ENTITIES = 2;
const KEPT_ELEMENTS = 3;
export const NAME_SYSTEM = "Game.UI.NameSystem";
const PREFAB_SYSTEM = "Game.Prefabs.PrefabSystem";

/** `names` are pairs of an entity and its name. */
export const nameBlock = (names) =>
  written((writer) =>
    writer.writeList(names, ([entity, name]) => {
      writer.writeEntity(entity);
      writer.writeString(name);
    }),
  );

export async function smallParts(bytes) {
  const save = await openSave(bytes);
  const library = new LayoutLibrary([], (await loadCatalogue()).layouts);
  const counts = save.archetypes.map(({ entityCount }) => Math.min(entityCount, KEPT_ENTITIES));
  const renumbered = (entity) => {
    if (entity < 0) return entity;
    const { index, firstEntity } = save.archetypeOf(entity);
    return counts.slice(0, index).reduce((sum, count) => sum + count, (entity - firstEntity) % counts[index]);
  };
  class RenumberingWriter extends BinaryWriter {
    writeEntity(entity) {
      super.writeEntity(renumbered(entity));
    }
  }

  function smallBlock(block, count) {
    const layout = library.layoutFor(block.type);
    const opened = new LayoutBlock(save, block, layout);
    const kept = [...opened.storedRows()].slice(0, count).filter(({ enabled }) => enabled);
    const rows = kept.map(({ values }) => {
      const writer = new RenumberingWriter(save.context);
      const write = opened.shape === "list" ? writer.writeList : writer.writeArray;
      write.call(writer, values.slice(0, KEPT_ELEMENTS), (value) => writeValue(layout, writer, value));
      return writer.toBytes();
    });
    const mask = opened.mask && Uint8Array.of(opened.mask[0] & (2 ** count - 1));
    return packBlock(block.type, rows, { stride: opened.stride, mask });
  }

  // Without the assembly's version and key, which would be most of the bytes.
  const types = save.components.map((type) => ({ ...type, qualifiedName: type.qualifiedName.split(", Version=")[0] }));
  const archetypes = [];
  for (const archetype of save.archetypes) {
    const entityCount = counts[archetype.index];
    const blocks = (await save.readBlocks(archetype)).map((block) => smallBlock(block, entityCount));
    const components = archetype.components.map((type) => types[save.components.indexOf(type)]);
    archetypes.push({ entityCount, components, blocks });
  }
  const entries = [];
  for (const { name, data } of save.package.entries) entries.push([name, await data.read(0, data.size)]);
  const names = [...new Map([...(await readNames(save)).typed].map(([entity, name]) => [renumbered(entity), name]))];
  const prefabs = await save.readBlocks(save.systemArchetypes[save.systems.indexOf(PREFAB_SYSTEM)]);
  const systems = Object.entries({
    "Game.Simulation.TerrainSystem": i32(1, 2),
    [ROUTE_PATH_SYSTEM]: i32(1, 0),
    [NAME_SYSTEM]: nameBlock(names),
    [PREFAB_SYSTEM]: prefabs[0].content,
  }).map(([name, content]) => ({ name: `${name}, Game`, content }));
  return { header: save.header, types, systems, archetypes, entries, names };
}
