import { PathpackError, withDetails } from "../../../base/errors.js";
import { PathInformation, PathInformations } from "../../../pathfind/components/path-information.js";
import { PathOwner } from "../../../pathfind/components/path-owner.js";
import { readElementCount, readPathElement } from "../../../pathfind/raw/plain-buffers.js";
import { EXPLAIN_HEADING, explainFields } from "../../../pathfind/text/explain.js";
import { type Block, placeOf, unpackBlock } from "../../../save/ecs/blocks.js";
import { EnabledRows } from "../../../save/ecs/enabled-rows.js";
import { requireEntity } from "../../../save/inspect/inspect.js";
import { checkHeldTogether } from "../../../save/limits.js";
import { PATH_ELEMENT, PATH_INFORMATION, PATH_INFORMATIONS, PATH_OWNER } from "../../../save/paths/names.js";
import { ownerKindOf } from "../../../save/paths/owners.js";
import type { Save } from "../../../save/save.js";
import type { IReader, ISerializable } from "../../../serialization/interfaces.js";
import { TracingReader } from "../../../serialization/tracing-reader.js";

/** Reads one entity's data, with a pause after each item, so that a list of any length fits the heap. */
type RowReader = (reader: IReader) => Generator<unknown>;

const ROW_READERS = new Map<string, RowReader>([
  [PATH_ELEMENT, listOf("elements", readElementCount, readPathElement)],
  [PATH_OWNER, recordOf(PathOwner)],
  [PATH_INFORMATION, recordOf(PathInformation)],
  [
    PATH_INFORMATIONS,
    listOf(
      "records",
      (reader) => reader.field("records", () => reader.readCount(1)),
      (reader) => reader.read(new PathInformations()),
    ),
  ],
]);

function recordOf(Type: new () => ISerializable): RowReader {
  return function* (reader) {
    yield reader.read(new Type());
  };
}

function listOf(name: string, readCount: (reader: IReader) => number, read: (reader: IReader) => unknown): RowReader {
  return function* (reader) {
    const count = readCount(reader);
    for (let index = 0; index < count; index++) yield reader.field(name, () => reader.field(index, read));
  };
}

export async function* explainEntities(save: Save, entities: Iterable<number> | undefined): AsyncGenerator<string> {
  if (!entities) {
    throw new PathpackError("usage", "a save is explained one entity at a time", { hint: "give --entity N" });
  }
  for (const entity of entities) {
    const archetype = requireEntity(save, entity);
    checkHeldTogether(save, [archetype], "these components");
    const blocks = await save.readBlocks(archetype);
    const known = [...ROW_READERS].flatMap(([name, read]) =>
      blocks.filter(({ type }) => type.name === name).map((block) => ({ block, read })),
    );
    if (known.length === 0) throw new PathpackError("not-found", `entity ${entity} has no path components`);
    yield `entity ${entity} (${ownerKindOf(archetype)}), row ${entity - archetype.firstEntity} of archetype ${archetype.index}\n`;
    for (const { block, read } of known) yield* explainRow(save, block, entity, read);
  }
}

function* explainRow(save: Save, block: Block, entity: number, read: RowReader): Generator<string> {
  let current = entity;
  try {
    const { mask, data } = unpackBlock(block);
    const rows = new EnabledRows(block.archetype, mask);
    const position = data.length > 0 ? rows.positionOf(entity) : -1;
    yield `\n${block.type.name}${position < 0 ? ": disabled, or saved without data" : ", offsets within its block"}\n`;
    if (position < 0) return;
    const skipper = save.readerFor(data);
    for (let row = 0; row < position; row++) {
      current = rows.entityAt(row);
      for (const steps = read(skipper); !steps.next().done; );
    }
    current = entity;
    const reader = new TracingReader(data, { ...save.context, lenient: save.options.lenient });
    reader.offset = skipper.offset;
    yield EXPLAIN_HEADING;
    yield* explainFields(reader, read(reader));
  } catch (error) {
    throw withDetails(error, { ...placeOf(block), entity: current });
  }
}
