// Edited rows of one component, put back into a save.

import { PathpackError, withDetails } from "../../base/errors.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { type EditedRows, editRows } from "../../layout/rows/edit-rows.js";
import { type GivenRows, GivenRowsBuilder, WHOLE_ROW } from "../../layout/rows/given-rows.js";
import type { RowSet } from "../../layout/rows/row-set.js";
import { writeNode } from "../../layout/to-binary.js";
import type { RecordValue } from "../../layout/value.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { written } from "../../serialization/serialize.js";
import { SaveEdit } from "../rewrite.js";
import type { Save } from "../save.js";
import { hasBlock, packBlock, setEnabled } from "./blocks.js";
import { archetypesToRead, blockAmong, type ComponentRow, checkValueCount, rowsByEntity } from "./component.js";
import { LayoutBlock, rowNodeOf } from "./layout-block.js";
import { RowSetBuilder, typeOfLayout } from "./records.js";
import { type Archetype, ComponentKind, type ComponentType, hasComponent, realEntity } from "./tables.js";
import { WriteGuard } from "./write-guard.js";

export interface RowsPut {
  save: Save;
  changes: { entity: number; description: string }[];
}

/**
 * Gives a new Save in which these entities have these rows. All other rows, and all that is unchanged, keep their bytes.
 * @example (await writeRecords(save, Toll, [{ entity: 7, enabled: true, values: [toll] }])).save
 */
export async function writeRecords<W = RecordValue>(
  save: Save,
  layout: LayoutOf<unknown, W>,
  rows: Iterable<ComponentRow<NoInfer<W>>>,
): Promise<RowsPut> {
  const type = typeOfLayout(save, layout);
  const node = rowNodeOf(save, type, layout);
  const given = new GivenRowsBuilder();
  for (const { entity, enabled = true, values } of rowsByEntity(rows).values()) {
    try {
      const hasData = checkValueCount(type, { enabled, values });
      if (type.isSystem ? entity !== NO_ENTITY : (entity | 0) !== entity) throw lacking(type, entity);
      const write = (): Uint8Array =>
        written((writer) => void writeNode(node, writer, node.kind === "list" ? values : values[0]), save.context);
      const label = { hasEntity: true, isNumbered: true, enabled, isFromSheet: false, hasData };
      given.addBytes(type.isSystem ? 0 : entity, WHOLE_ROW, 0, label, hasData ? write() : undefined);
    } catch (error) {
      throw withDetails(error, { entity });
    }
  }
  const put = await putRows(save, type, layout, given.finish());
  return { save: put.save, changes: [...put.changes] };
}

/** The rows go by their entities; a system has one, with the number 0. `changes` can be gone through once. */
export async function putRows(
  save: Save,
  type: ComponentType,
  layout: ComponentLayout,
  given: GivenRows,
  isChosen?: (entity: number) => boolean,
): Promise<{ save: Save; changes: Iterable<RowsPut["changes"][number]> }> {
  const archetypes = archetypesToRead(save, type);
  const matched = type.isSystem
    ? new Map(archetypes.slice(0, Math.min(1, given.length)).map((archetype) => [archetype, Int32Array.of(0)]))
    : matchesByArchetype(save, type, given, isChosen);
  const edit = new SaveEdit(save);
  const changed: [Archetype, EditedRows["changes"]][] = [];
  const guard = new WriteGuard(save, type, layout);
  for (const [archetype, matches] of matched) {
    const blocks = hasBlock(type) ? await save.readBlocks(archetype) : [];
    const block = new LayoutBlock(save, blockAmong(blocks, archetype, type), layout);
    block.columns({ only: [] });
    const stored = new RowSetBuilder(save, type, layout);
    stored.addBlock(block);
    const placeOf = (row: number) => ({ entity: realEntity(archetype.firstEntity + row) });
    const edited = editRows(stored.take(), given, { matches, entityCount: save.entityCount, placeOf });
    if (!edited) continue;
    const content = contentOf(block, edited.rows);
    await guard.check({ type, archetype, content }, block.block);
    edit.replaceBlocks(blocks, new Map([[type.name, content]]));
    changed.push([archetype, edited.changes]);
  }
  function* changes(): Generator<RowsPut["changes"][number]> {
    for (const [{ firstEntity }, own] of changed)
      for (const { row, description } of own()) yield { entity: firstEntity + row, description };
  }
  return { save: await edit.finish(), changes: changes() };
}

/** For each entity of the archetypes that get a row, that row or −1. */
function matchesByArchetype(
  save: Save,
  type: ComponentType,
  { numbers }: GivenRows,
  isChosen?: (entity: number) => boolean,
): Map<Archetype, Int32Array> {
  const matched = new Map<Archetype, Int32Array>();
  let [first, matches] = [0, new Int32Array(0)];
  for (let row = 0; row < numbers.length; row++) {
    const entity = numbers[row];
    if (isChosen?.(entity) === false) continue;
    if (entity < first || entity >= first + matches.length) {
      const archetype = entity >= 0 ? save.archetypeOf(entity) : undefined;
      if (!archetype || !hasComponent(archetype, type.name)) throw lacking(type, entity);
      [first, matches] = [archetype.firstEntity, new Int32Array(archetype.entityCount).fill(-1)];
      matched.set(archetype, matches);
    }
    matches[entity - first] = row;
  }
  return matched;
}

export function lacking({ name }: ComponentType, entity: number): PathpackError {
  return new PathpackError("refused", `this entity has no ${name}`, { entity });
}

function contentOf({ block: { type }, shape, stride, mask: oldMask }: LayoutBlock, rows: RowSet): Uint8Array {
  // From the old mask, so that its unused bits stay.
  const mask = oldMask && Uint8Array.from(oldMask);
  if (mask) rows.labels?.enabled?.forEach((bit, row) => void setEnabled(mask, row, bit === 1));
  const isByRow = shape === "shared" || (shape === "list" && (type.kind & ComponentKind.Filtered) !== 0);
  const pieces = isByRow ? Array.from({ length: rows.count }, (_, position) => rows.bytesAt(position)) : [rows.data];
  return packBlock(type, pieces, { mask, stride });
}
