// Any component, through an ISerializable that the caller supplies.

import { PathpackError, withDetails } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import type { IReader, ISerializable } from "../../serialization/interfaces.js";
import { checkEntities, checkHeldTogether } from "../limits.js";
import type { Save } from "../save.js";
import { knownStride } from "../stream/stride-filter.js";
import { type Block, placeOf, type Shape, shapeOf, unpackBlock } from "./blocks.js";
import { isEnabled } from "./enabled-rows.js";
import type { Archetype, ComponentType } from "./tables.js";

export interface ComponentRow<T> {
  readonly entity: number;
  readonly enabled: boolean;
  /** One for a record or a shared value, the elements for a buffer; none if disabled or saved without data. */
  values: T[];
}

export interface ComponentOptions {
  /** For a filtered component that is not one of the game's own. */
  stride?: number;
}

export function findComponent(save: Save, name: string): ComponentType {
  const type = save.components.find((component) => component.name === name);
  if (type) return type;
  const lastWord = `.${name.toLowerCase().split(".").at(-1)}`;
  const similar = save.components.find((component) => component.name.toLowerCase().endsWith(lastWord));
  throw new PathpackError("not-found", `the save has no component ${quote(name)}`, {
    hint: similar && `did you mean ${similar.name}?`,
  });
}

/** One row for each entity that has the component, whatever its kind. */
export async function readComponent<T extends Pick<ISerializable, "deserialize">>(
  save: Save,
  name: string,
  create: () => T,
  options: ComponentOptions = {},
): Promise<ComponentRow<T>[]> {
  findComponent(save, name);
  const rows: ComponentRow<T>[] = [];
  const archetypes = save.archetypesWith(name);
  checkHeldTogether(save, archetypes, name);
  // Every entity gets a row, even one without bytes against which its count could be checked.
  const rowCount = archetypes.reduce((sum, { entityCount }) => sum + entityCount, 0);
  checkEntities(rowCount, save.limits.maxEntities, name);
  for (const archetype of archetypes) {
    const block = await readBlock(save, archetype, name);
    try {
      readRows(save, block, create, options, rows);
    } catch (error) {
      throw withDetails(error, placeOf(block));
    }
  }
  return rows;
}

async function readBlock(save: Save, archetype: Archetype, name: string): Promise<Block> {
  const block = (await save.readBlocks(archetype)).find(({ type }) => type.name === name);
  return block ?? { type: findComponent(save, name), archetype, content: new Uint8Array(0) };
}

function readRows<T extends Pick<ISerializable, "deserialize">>(
  save: Save,
  block: Block,
  create: () => T,
  { stride = knownStride(block.type.name, save.version) }: ComponentOptions,
  rows: ComponentRow<T>[],
): void {
  const { firstEntity, entityCount } = block.archetype;
  const { mask, data } = unpackBlock(block, stride);
  const reader = save.readerFor(data);
  const readValues = valuesReader(shapeOf(block.type), reader, () => reader.read(create()), entityCount);
  let row = 0;
  try {
    for (; row < entityCount; row++) {
      const enabled = isEnabled(mask, row);
      rows.push({ entity: firstEntity + row, enabled, values: enabled ? readValues(row) : [] });
    }
    row = Math.max(0, entityCount - 1);
    reader.expectEnd();
  } catch (error) {
    const hint =
      "the layout does not match the saved data; rows have no sizes, so the mistake may be in an earlier one";
    throw withDetails(error, { row, entity: firstEntity + row, hint });
  }
}

function valuesReader<T>(shape: Shape, reader: IReader, readOne: () => T, total: number): (row: number) => T[] {
  if (shape === "empty") return () => [];
  if (shape === "record") return () => [readOne()];
  if (shape === "list") return () => reader.readList(readOne);
  let runEnd = 0;
  let value: T;
  return (row) => {
    while (row === runEnd) {
      value = readOne();
      const length = reader.readInt32("runLength");
      if (length < 0 || length > total - row) {
        const details = { offset: reader.offset - 4, expected: `at most ${total - row}`, found: `${length}` };
        throw reader.error("bad-count", "the run does not fit the archetype", details);
      }
      runEnd += length;
    }
    return [value];
  };
}
