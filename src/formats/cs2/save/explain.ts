import { PathpackError, withDetails } from "../../../base/errors.js";
import { EXPLAIN_HEADING, explainNode } from "../../../layout/explain.js";
import { readRow } from "../../../layout/from-binary.js";
import {
  PathElementLayout,
  PathInformationLayout,
  PathInformationsLayout,
  PathOwnerLayout,
} from "../../../pathfind/components/layouts.js";
import { placeOfBlock } from "../../../save/ecs/blocks.js";
import { LayoutBlock } from "../../../save/ecs/layout-block.js";
import { realEntity } from "../../../save/ecs/tables.js";
import { requireEntity } from "../../../save/inspect/inspect.js";
import { checkHeldTogether } from "../../../save/limits.js";
import { ownerKindOf } from "../../../save/paths/names.js";
import type { Save } from "../../../save/save.js";
import { TracingReader } from "../../../serialization/tracing-reader.js";

const PATH_LAYOUTS = [PathElementLayout, PathOwnerLayout, PathInformationLayout, PathInformationsLayout];

/** The path components of each entity. */
export async function* explainEntities(save: Save, entities: Iterable<number> | undefined): AsyncGenerator<string> {
  if (!entities) {
    throw new PathpackError("usage", "a save is explained one entity at a time", { hint: "give --entity N" });
  }
  for (const entity of entities) {
    const archetype = requireEntity(save, entity);
    checkHeldTogether(save, [archetype], "these components");
    const blocks = await save.readBlocks(archetype);
    const known = PATH_LAYOUTS.flatMap((layout) =>
      blocks.filter(({ type }) => type.name === layout.name).map((block) => ({ block, layout })),
    );
    if (known.length === 0) throw new PathpackError("not-found", `entity ${entity} has no path components`);
    yield `entity ${entity} (${ownerKindOf(archetype)}), row ${entity - archetype.firstEntity} of archetype ${archetype.index}\n`;
    for (const { block, layout } of known) {
      yield "\n";
      yield* explainBlock(save, new LayoutBlock(save, block, layout), [entity], layout.name);
    }
  }
}

/** Rows have no sizes, so those before a chosen one are read too. */
export function* explainBlock(
  save: Save,
  { node, rows, data, block }: LayoutBlock,
  chosen: readonly number[] | undefined,
  title?: string,
): Generator<string> {
  const skipper = save.readerFor(data);
  for (const entity of chosen?.filter((one) => rows.positionOf(one) < 0) ?? [])
    yield `${title ?? `entity ${entity}`}: disabled, so it has no data\n`;
  const last = chosen ? Math.max(...chosen.map((entity) => rows.positionOf(entity))) : rows.count - 1;
  for (let position = 0; position <= last; position++) {
    const entity = rows.entityAt(position);
    try {
      if (chosen && !chosen.includes(entity)) readRow(node, skipper);
      else {
        const reader = new TracingReader(data, { ...skipper.context, lenient: skipper.lenient });
        reader.offset = skipper.offset;
        const place = block.type.isSystem ? block.type.name : `entity ${entity}, archetype ${block.archetype.index}`;
        yield `${title ?? place}, offsets within its block\n${EXPLAIN_HEADING}`;
        yield* explainNode(node, reader, "one");
        skipper.offset = reader.offset;
      }
      if (position === rows.count - 1 && !title) skipper.expectEnd();
    } catch (error) {
      throw withDetails(error, { ...placeOfBlock(block), entity: realEntity(entity) });
    }
  }
}
