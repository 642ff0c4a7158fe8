// A path's origin and destination. Many entities that have no path keep these from a search as well.

import { concatBytes } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { lastAtMost } from "../../base/search.js";
import type { Columns } from "../../layout/columns/columns.js";
import { encodeColumns } from "../../layout/columns/encode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import { PathInformationLayout, PathInformationsLayout } from "../../pathfind/components/layouts.js";
import { isOutOfRange } from "../../pathfind/edit/check.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Block } from "../ecs/blocks.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind } from "../ecs/tables.js";
import { outOfRangeIn, type Reference, referencesIn } from "../inspect/references.js";
import { checkBlockRows } from "../limits.js";
import type { Save } from "../save.js";

const LAYOUTS = new Map<string, ComponentLayout>(
  [PathInformationLayout, PathInformationsLayout].map((layout) => [layout.name, layout]),
);

export function hasEnds({ components }: Archetype): boolean {
  return components.some(({ name }) => LAYOUTS.has(name));
}

/** The ends in this block that are no entity of the save. None if it is another component's, or does not fit. */
export function badEndsIn(save: Save, block: Block): Reference[] {
  const read = readEnds(save, block, "entities");
  return read ? [...referencesIn(read.opened.rows, read.columns, outOfRangeIn(save))] : [];
}

/** The block's content with the bad ends of these entities as none, which is how the game loads them. */
export function withoutBadEnds(save: Save, block: Block, entities: ReadonlySet<number>): Uint8Array {
  const read = readEnds(save, block);
  if (!read) return block.content;
  const { opened, columns } = read;
  const { offsets } = columns;
  for (const [, ends] of columns.entityColumns()) {
    for (let cell = 0; cell < ends.length; cell++) {
      if (!isOutOfRange(ends[cell], save.entityCount)) continue;
      const row = offsets ? lastAtMost(offsets.length, (index) => offsets[index], cell) : cell;
      if (entities.has(opened.rows.entityAt(row))) ends[cell] = NO_ENTITY;
    }
  }
  const data = encodeColumns(read.layout, columns, save.context);
  return opened.mask ? concatBytes([opened.mask, data]) : data;
}

function readEnds(
  save: Save,
  block: Block,
  only?: "entities",
): { layout: ComponentLayout; opened: LayoutBlock; columns: Columns } | undefined {
  const layout = LAYOUTS.get(block.type.name);
  const kind = layout?.kind === "buffer" ? ComponentKind.BufferElementData : ComponentKind.ComponentData;
  if (!layout || (block.type.kind & ~ComponentKind.Enableable) !== kind) return undefined;
  checkBlockRows(save, block);
  const read = attempt(() => {
    const opened = new LayoutBlock(save, block, layout);
    return { layout, opened, columns: opened.columns({ only }) };
  });
  return read instanceof PathpackError ? undefined : read;
}
