import { attempt, PathpackError, withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { isGameAssembly } from "../../layout/type-name.js";
import type { ISerializable, IWriter } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import { FollowedReferences } from "../check/followed-references.js";
import { gameLayouts } from "../game-layouts.js";
import { type BufferEdits, editBlocks, withBuffers } from "../rewrite.js";
import type { Save } from "../save.js";
import { knownStride } from "../stream/stride-filter.js";
import { type Block, hasBlock, packBlock, runsOf, storageOf, unpackBlock } from "./blocks.js";
import { type ComponentOptions, type ComponentRow, findComponent, readComponent } from "./component.js";
import { ComponentKind } from "./tables.js";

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
  const unused = new Map<number, ComponentRow<T>>();
  for (const row of rows) {
    if (unused.has(row.entity)) throw new PathpackError("refused", "two rows are given", { entity: row.entity });
    unused.set(row.entity, row);
  }

  const edits: BufferEdits = new Map();
  const references = new FollowedReferences(save);
  const layout = isGameAssembly(type.assembly) ? (await gameLayouts()).layoutFor(type) : undefined;
  for (const archetype of save.archetypesWith(name)) {
    const own: ComponentRow<T>[] = [];
    for (let entity = archetype.firstEntity; own.length < archetype.entityCount; entity++) {
      const row = unused.get(entity);
      if (!row) throw new PathpackError("refused", `every entity with ${name} needs a row`, { entity });
      own.push(row);
      unused.delete(entity);
    }
    const [block] = (await save.readBlocks(archetype)).filter((candidate) => candidate.type.name === name);
    const content = blockContent(save, block, own, stride);
    // The caller's class need not agree with the built-in layout, and references can be judged only where it does.
    const refusal = layout && attempt(() => references.refuseNew({ ...block, content }, block, layout));
    if (refusal && refusal.code === "refused") throw refusal;
    await editBlocks(save, archetype, new Map([[name, content]]), edits);
  }
  const [stray] = unused.keys();
  if (stray !== undefined) throw new PathpackError("refused", `this entity has no ${name}`, { entity: stray });

  const edited = await withBuffers(save, edits);
  await readComponent(edited, name, create, { stride }).catch((error: unknown) => {
    if (!(error instanceof PathpackError)) throw error;
    throw new PathpackError("refused", "deserialize does not read what serialize wrote", { hint: error.message });
  });
  return edited;
}

function blockContent(save: Save, block: Block, rows: ComponentRow<ISerializable>[], stride?: number): Uint8Array {
  const shape = storageOf(block.type);
  // From the old mask, so that its unused bits stay.
  const mask =
    block.type.kind & ComponentKind.Enableable ? unpackBlock(block, stride).mask?.map((bits) => bits) : undefined;
  const pieces: Uint8Array[] = [];
  rows.forEach(({ entity, enabled, values }, row) => {
    try {
      const expected = !enabled || shape === "empty" ? 0 : shape === "list" ? values.length : 1;
      if (!enabled && !mask) throw new PathpackError("refused", "this component cannot be disabled");
      if (values.length !== expected) {
        const details = { expected: plural(expected, "value"), found: `${values.length}` };
        throw new PathpackError("refused", "the row does not fit the component's kind", details);
      }
      if (mask) mask[row >> 3] = (mask[row >> 3] & ~(1 << (row & 7))) | (Number(enabled) << (row & 7));
      if (enabled) pieces.push(written((writer) => writeValues(writer, values, shape === "list"), save.context));
    } catch (error) {
      throw withDetails(error, { row, entity });
    }
  });
  return packBlock(block.type, shape === "shared" ? runsOf(pieces) : pieces, { mask, stride });
}

function writeValues(writer: IWriter, values: ISerializable[], counted: boolean): void {
  if (counted) writer.writeInt32(values.length);
  for (const value of values) writer.write(value);
}
