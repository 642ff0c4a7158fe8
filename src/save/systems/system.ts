// One of the game's systems as a value, for the code that needs to know what it means.

import { checkLimit } from "../../base/byte-source.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { toBinary } from "../../layout/to-binary.js";
import type { RecordValue } from "../../layout/value.js";
import type { Block } from "../ecs/blocks.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { hasComponent } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { sizeLimit } from "../limits.js";
import type { SaveEdit } from "../rewrite.js";
import type { Save } from "../save.js";

export interface StoredSystem {
  readonly value: RecordValue;
  replace(value: RecordValue, edit: SaveEdit): void;
}

/** Undefined if the save has no such system. An error if its block does not fit. */
export async function readSystem(save: Save, name: string, layouts?: LayoutLibrary): Promise<StoredSystem | undefined> {
  const archetype = save.systemArchetypes.find((candidate) => hasComponent(candidate, name));
  if (!archetype) return undefined;
  const layout = (layouts ?? (await gameLayouts())).layoutFor(name) ?? (await gameLayouts()).find(name);
  const blocks = await save.readBlocks(archetype);
  const block = blocks.find(({ type }) => type.name === name) as Block;
  // Every few bytes of it become an object.
  checkLimit(name, block.content.length, sizeLimit(save, "maxTableSize"));
  const [{ values }] = new LayoutBlock(save, block, layout).storedRows();
  return {
    value: values[0],
    replace: (value, edit) => edit.replaceBlocks(blocks, new Map([[name, toBinary(layout, value, save.context)]])),
  };
}
