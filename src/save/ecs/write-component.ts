import { attempt, located, PathpackError } from "../../base/errors.js";
import { isGameAssembly } from "../../layout/type-name.js";
import type { ISerializable } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import { FollowedReferences } from "../check/followed-references.js";
import { gameLayouts } from "../game-layouts.js";
import { SaveEdit } from "../rewrite.js";
import type { Save } from "../save.js";
import { knownStride } from "../stream/stride-filter.js";
import { hasBlock, packRows, storageOf } from "./blocks.js";
import {
  blockAmong,
  type ComponentOptions,
  type ComponentRow,
  checkValueCount,
  findComponent,
  readComponent,
  rowsByEntity,
} from "./component.js";
import { lacking } from "./put-rows.js";
import type { ComponentType } from "./tables.js";

/**
 * Gives a new Save in which the component holds these rows, one for each entity that has it. The result is read back
 * with `create`, under the save's own version, so that a layout which the game would misread is refused.
 */
export async function writeComponent<T extends ISerializable>(
  save: Save,
  component: string,
  rows: Iterable<ComponentRow<T>>,
  create: () => T,
  options: ComponentOptions = {},
): Promise<Save> {
  const type = findComponent(save, component);
  const { name } = type;
  const { stride = knownStride(name, save.version) } = options;
  if (!hasBlock(type)) throw new PathpackError("refused", `${name} is saved without data, so there is none to write`);
  const unused = rowsByEntity(rows);
  const edit = new SaveEdit(save);
  const references = new FollowedReferences(save);
  const layout = isGameAssembly(type.assembly) ? (await gameLayouts()).layoutFor(type) : undefined;
  for (const archetype of save.archetypesWith(name)) {
    const own: (Uint8Array | undefined)[] = [];
    for (let entity = archetype.firstEntity; own.length < archetype.entityCount; entity++) {
      const row = unused.get(entity);
      if (!row) throw new PathpackError("refused", `every entity with ${name} needs a row`, { entity });
      own.push(located({ row: own.length, entity }, () => bytesOfRow(save, type, row)));
      unused.delete(entity);
    }
    const blocks = await save.readBlocks(archetype);
    const block = blockAmong(blocks, archetype, type);
    const content = packRows(block, own, stride);
    // The caller's class need not agree with the built-in layout, and references can be judged only where it does.
    const refusal = layout && attempt(() => references.refuseNew({ ...block, content }, block, layout));
    if (refusal && refusal.code === "refused") throw refusal;
    edit.replaceBlocks(blocks, new Map([[name, content]]));
  }
  const [stray] = unused.keys();
  if (stray !== undefined) throw lacking(type, stray);

  const edited = await edit.finish();
  await readComponent(edited, name, create, { stride }).catch((error: unknown) => {
    if (!(error instanceof PathpackError)) throw error;
    throw new PathpackError("refused", "deserialize does not read what serialize wrote", { hint: error.message });
  });
  return edited;
}

/** Undefined for a disabled one. */
function bytesOfRow(save: Save, type: ComponentType, row: ComponentRow<ISerializable>): Uint8Array | undefined {
  checkValueCount(type, row);
  if (row.enabled === false) return undefined;
  return written((writer) => {
    if (storageOf(type) === "list") writer.writeInt32(row.values.length);
    for (const value of row.values) writer.write(value);
  }, save.context);
}
