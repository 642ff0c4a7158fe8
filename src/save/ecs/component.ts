// Any component, through an ISerializable that the caller supplies.

import { checkArgument, checkMembers, checkOptions, listOf } from "../../base/arguments.js";
import { located, PathpackError, withDetails } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { findType, matchTypes, parseTypeName, type TypeName } from "../../layout/type-name.js";
import type { IReader, ISerializable } from "../../serialization/interfaces.js";
import { checkEntities, checkHeldTogether } from "../limits.js";
import type { Save } from "../save.js";
import { knownStride } from "../stream/stride-filter.js";
import { type Block, type BlockStorage, hasBlock, isEnabled, placeOfBlock, storageOf, unpackBlock } from "./blocks.js";
import { type Archetype, type ComponentType, hasComponent } from "./tables.js";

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

/** By its name with or without the namespace, and as `Name, Assembly` where two mods share one. */
export function findComponent(save: Save, name: string): ComponentType {
  checkMembers(save, { components: "array" }, "a save", "save");
  checkArgument(name, "string", "name");
  return findType(name, save.components, storedName, "the save has no component");
}

/** The same, among the systems too. */
export function findComponentOrSystem(save: Save, name: string): ComponentType {
  const isComponent = matchTypes(name, save.components, storedName).length > 0;
  return findType(name, isComponent ? save.components : save.types, storedName, "the save has no component or system");
}

export function storedName({ qualifiedName }: ComponentType): TypeName {
  return parseTypeName(qualifiedName);
}

/** The blocks of some of the archetype's types. Those that are saved without data have no bytes, and cost no reading. */
export async function blocksOfTypes(
  save: Save,
  archetype: Archetype,
  types: readonly ComponentType[],
): Promise<Block[]> {
  const blocks = types.some(hasBlock) ? await save.readBlocks(archetype) : [];
  return types.map((type) => blockAmong(blocks, archetype, type));
}

export function blockAmong(blocks: readonly Block[], archetype: Archetype, type: ComponentType): Block {
  return blocks.find((block) => block.type.name === type.name) ?? { type, archetype, content: new Uint8Array(0) };
}

/** The rows that a caller gave to be written. */
export function rowsByEntity<Row extends { entity: number }>(given: Iterable<Row>): Map<number, Row> {
  const rows = new Map<number, Row>();
  for (const row of listOf(given, "object", "rows")) {
    if (rows.has(row.entity)) throw new PathpackError("refused", "two rows are given", { entity: row.entity });
    rows.set(row.entity, row);
  }
  return rows;
}

/** Whether the row has data to write. An error unless it has as many values as its kind stores. */
export function checkValueCount(
  type: ComponentType,
  { enabled = true, values }: Partial<ComponentRow<unknown>>,
): boolean {
  const hasData = enabled && storageOf(type) !== "empty";
  if ((hasData && storageOf(type) === "list") || values?.length === Number(hasData)) return hasData;
  const details = { expected: plural(Number(hasData), "value"), found: `${values?.length}` };
  throw new PathpackError("refused", "the row does not fit the component's kind", details);
}

/** The archetypes that have the type, unless they hold more than the limits allow. */
export function archetypesToRead(save: Save, { name, isSystem }: ComponentType): Archetype[] {
  if (isSystem) return save.systemArchetypes.filter((archetype) => hasComponent(archetype, name));
  const archetypes = save.archetypesWith(name);
  checkHeldTogether(save, archetypes, name);
  // Every entity gets a row, even one without bytes against which its count could be checked.
  const rowCount = archetypes.reduce((sum, { entityCount }) => sum + entityCount, 0);
  checkEntities(save, rowCount, name);
  return archetypes;
}

/** One row for each entity that has the component, whatever its kind. */
export async function readComponent<T extends Pick<ISerializable, "deserialize">>(
  save: Save,
  name: string,
  create: () => T,
  options: ComponentOptions = {},
): Promise<ComponentRow<T>[]> {
  const type = findComponent(save, name);
  checkArgument(create, "function", "create");
  checkOptions(options, { stride: "count" });
  const rows: ComponentRow<T>[] = [];
  for (const archetype of archetypesToRead(save, type)) {
    const [block] = await blocksOfTypes(save, archetype, [type]);
    located(placeOfBlock(block), () => readRows(save, block, create, options, rows));
  }
  return rows;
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
  const readValues = valuesReader(storageOf(block.type), reader, () => reader.read(create()), entityCount);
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

function valuesReader<T>(shape: BlockStorage, reader: IReader, readOne: () => T, total: number): (row: number) => T[] {
  if (shape === "empty") return () => [];
  if (shape === "record") return () => [readOne()];
  if (shape === "list") return () => reader.readList(readOne);
  let runEnd = 0;
  let value: T;
  return (row) => {
    while (row === runEnd) {
      value = readOne();
      runEnd += readRunLength(reader, total - row);
    }
    return [value];
  };
}

export function readRunLength(reader: IReader, most: number): number {
  const length = reader.readInt32("runLength");
  if (length >= 0 && length <= most) return length;
  const details = { offset: reader.offset - 4, expected: `at most ${most}`, found: `${length}` };
  throw reader.error("bad-count", "the run does not fit the archetype", details);
}
