// Edited rows of one component, put back into a save.

import { listOf } from "../../base/arguments.js";
import { PathpackError, withDetails } from "../../base/errors.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { editRow, type RowEdit } from "../../layout/rows/edit-row.js";
import type { Row } from "../../layout/rows/row-set.js";
import { leafValuesOf, type RowNode } from "../../layout/shape.js";
import { writeNode } from "../../layout/to-binary.js";
import type { RecordValue } from "../../layout/value.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { written } from "../../serialization/serialize.js";
import { type BufferEdits, editBlocks, withBuffers } from "../rewrite.js";
import type { Save } from "../save.js";
import { packBlock, runsOf, storageOf } from "./blocks.js";
import { archetypesToRead, type ComponentRow, readBlock } from "./component.js";
import { LayoutBlock, rowNodeOf } from "./layout-block.js";
import { typeOfLayout } from "./records.js";
import { type ComponentType, hasComponent, realEntity } from "./tables.js";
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
  const edits = new Map<number, RowEdit>();
  for (const { entity, enabled = true, values } of listOf(rows, "object", "rows")) {
    try {
      const hasData = enabled && storageOf(type) !== "empty";
      if (edits.has(entity)) throw new PathpackError("refused", "two rows are given");
      if (!hasData || node.kind !== "list") checkCount(values, Number(hasData));
      const write = (): Uint8Array =>
        written((writer) => void writeNode(node, writer, node.kind === "list" ? values : values[0]), save.context);
      edits.set(entity, { enabled, bytes: hasData ? write() : undefined });
    } catch (error) {
      throw withDetails(error, { entity });
    }
  }
  return putRows(save, type, layout, edits);
}

function checkCount(values: readonly unknown[], count: number): void {
  if (values?.length === count) return;
  throw new PathpackError("refused", "the row does not fit the component's kind", {
    expected: count === 1 ? "one value" : "no values",
  });
}

export async function putRows(
  save: Save,
  type: ComponentType,
  layout: ComponentLayout,
  rows: ReadonlyMap<number, RowEdit>,
): Promise<RowsPut> {
  const touched = new Set<number>();
  const archetypes = archetypesToRead(save, type);
  for (const entity of rows.keys()) {
    let archetype = Number.isInteger(entity) && entity >= 0 ? save.archetypeOf(entity) : undefined;
    if (type.isSystem && entity === NO_ENTITY) [archetype] = archetypes;
    if (!archetype || !hasComponent(archetype, type.name))
      throw new PathpackError("refused", `this entity has no ${type.name}`, { entity });
    touched.add(archetype.index);
  }
  const edits: BufferEdits = new Map();
  const changes: RowsPut["changes"] = [];
  const guard = new WriteGuard(save, type, layout);
  for (const archetype of archetypes.filter(({ index }) => touched.has(index))) {
    const block = new LayoutBlock(save, await readBlock(save, archetype, type), layout);
    const content = editedContent(save, block, rows, changes);
    if (!content) continue;
    await guard.check({ type, archetype, content }, block.block);
    await editBlocks(save, archetype, new Map([[type.name, content]]), edits);
  }
  return { save: await withBuffers(save, edits), changes };
}

/** Undefined if nothing changes. */
function editedContent(
  save: Save,
  block: LayoutBlock,
  rows: ReadonlyMap<number, RowEdit>,
  changes: RowsPut["changes"],
): Uint8Array | undefined {
  const { node, shape, stride } = block;
  const { type, archetype } = block.block;
  // From the old mask, so that its unused bits stay.
  const mask = block.mask && Uint8Array.from(block.mask);
  const changesBefore = changes.length;
  const pieces: Uint8Array[] = [];
  for (const old of block.storedRows()) {
    const { entity } = old;
    const edit = rows.get(entity);
    let row: Row = old;
    try {
      const edited =
        edit && editRow(node, old, edit, { ...save.context, lenient: save.options.lenient }, shape !== "empty");
      if (edited) {
        row = edited.row;
        if (!row.enabled && !mask) throw new PathpackError("refused", "this component cannot be disabled");
        refuseNewBadEntities(node, old, row, save.entityCount);
        changes.push({ entity, description: edited.description });
      }
    } catch (error) {
      throw withDetails(error, { entity: realEntity(entity) });
    }
    const position = entity - archetype.firstEntity;
    if (mask && row.enabled !== old.enabled) mask[position >> 3] ^= 1 << (position & 7);
    if (row.enabled) pieces.push(row.bytes);
  }
  if (changes.length === changesBefore) return undefined;
  return packBlock(type, shape === "shared" ? runsOf(pieces) : pieces, { mask, stride });
}

/** The game would silently read such a number as none. One that was there before may stay. */
function refuseNewBadEntities(node: RowNode, old: Row, row: Row, entityCount: number): void {
  const record = node.kind === "list" ? node.item : node;
  const badIn = ({ values }: Row) =>
    values
      .flatMap((value) => leafValuesOf(record, value))
      .filter(
        ({ node: leaf, value }) =>
          leaf.kind === "scalar" &&
          leaf.type === "entity" &&
          (Number(value) < NO_ENTITY || Number(value) >= entityCount),
      );
  const known = new Set(badIn(old).map(({ value }) => value));
  const fresh = badIn(row).find(({ value }) => !known.has(value));
  if (!fresh) return;
  throw new PathpackError("refused", "the edit would refer to an entity that the save does not have", {
    steps: fresh.steps,
    expected: `0 to ${entityCount - 1}, or none`,
    found: `${fresh.value}`,
  });
}
