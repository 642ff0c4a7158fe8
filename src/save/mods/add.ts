import { checkArgument, checkMembers, checkOptions, listOf, wrongArgument } from "../../base/arguments.js";
import { located, PathpackError } from "../../base/errors.js";
import { formatCount } from "../../base/wording.js";
import { encodeColumns } from "../../layout/columns/encode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { checkLayout, kindByteOf, strideOf } from "../../layout/resolve.js";
import { encodeRows, toBinary } from "../../layout/to-binary.js";
import { parseTypeName } from "../../layout/type-name.js";
import type { RecordValue } from "../../layout/value.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { type Block, hasBlock, packRows, storageOf } from "../ecs/blocks.js";
import { blockAmong, checkValueCount, rowsByEntity } from "../ecs/component.js";
import { blockColumns } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind, type ComponentType } from "../ecs/tables.js";
import { WriteGuard } from "../ecs/write-guard.js";
import { outOfRangeIn, referencesIn } from "../inspect/references.js";
import { checkEntities, checkHeldSize } from "../limits.js";
import { withTypes } from "../retype.js";
import { checkSaveArgument, type Save } from "../save.js";

export interface NewRow<V> {
  entity: number;
  /** Default: true. */
  enabled?: boolean;
  /** One record, or a buffer's elements. */
  values?: readonly V[];
}

export interface Addition<V = RecordValue> {
  /** Every entity of these gets the component. One entity alone cannot, since moving it would renumber the others. */
  archetypes: Iterable<Archetype>;
  /** An entity without a row gets the default record, or an empty buffer. */
  rows?: Iterable<NewRow<V>>;
}

/**
 * Gives a new Save in which these archetypes also have a component. Entity numbers and every other block keep their
 * bytes. The layout needs an `assembly`, unless the save lists its type already.
 *
 * @example
 * await addComponent(save, Toll, { archetypes: save.archetypesWith("Game.Net.Road"), rows: [{ entity: 7, values: [{ price: 2 }] }] });
 */
export async function addComponent<V = RecordValue>(
  save: Save,
  layout: LayoutOf<unknown, V>,
  addition: Addition<NoInfer<V>>,
): Promise<Save> {
  checkSaveArgument(save);
  checkLayout(layout);
  checkArgument(addition, "object", "addition");
  checkOptions(addition, { archetypes: "iterable", rows: "iterable" }, "addition");
  if (layout.kind === "system")
    throw new PathpackError("usage", `${layout.name} is a system, which no entity can have`);
  const type = typeFor(save, layout);
  const archetypes = new Set(
    listOf(addition.archetypes, "object", ["addition", "archetypes"]).map((given) => ownArchetype(save, given, type)),
  );
  checkHeldSize(save, [...archetypes], type.name);
  const entityCount = [...archetypes].reduce((sum, archetype) => sum + archetype.entityCount, 0);
  checkEntities(save, entityCount, type.name);
  const rows = rowsByEntity((addition.rows ?? []) as Iterable<NewRow<RecordValue>>);
  for (const [entity, row] of rows) {
    checkMembers(row, { entity: "integer" }, "a row", ["addition", "rows"]);
    checkOptions(row, { entity: "integer", enabled: "boolean", values: "array" }, ["addition", "rows"]);
    if (!archetypes.has(save.archetypeOf(entity) as Archetype))
      throw new PathpackError("refused", "it is in none of the chosen archetypes", { entity });
  }

  const guard = new WriteGuard(save, type, layout);
  const contents = new Map<Archetype, Map<ComponentType, Uint8Array>>();
  for (const archetype of archetypes) {
    const content = newContent(save, layout, blockAmong([], archetype, type), rows);
    if (hasBlock(type)) await guard.check({ type, archetype, content });
    contents.set(archetype, new Map([[type, content]]));
  }
  return contents.size === 0 ? save : withTypes(save, { contents });
}

/** A new Save that also has this system's block. */
export async function addSystem(save: Save, layout: ComponentLayout, value: RecordValue): Promise<Save> {
  if (save.systems.includes(layout.name)) throw new PathpackError("refused", `the save has ${layout.name} already`);
  const type = { name: layout.name, qualifiedName: savedNameOf(layout), kind: ComponentKind.ComponentData };
  const own = { index: save.systemBuffers.length, firstEntity: NO_ENTITY, entityCount: 1, components: [] };
  const archetype = save.header.systemsShareBuffer ? save.systemArchetypes[0] : own;
  return withTypes(save, {
    contents: new Map([[archetype, new Map([[type, toBinary(layout, value, save.context)]])]]),
  });
}

function savedNameOf({ name, assembly }: ComponentLayout): string {
  if (!assembly)
    throw new PathpackError("usage", `the layout of ${name} needs an assembly, by which the game finds the type`);
  return `${name}, ${assembly}, Version=0.0.0.0, Culture=neutral, PublicKeyToken=null`;
}

function typeFor(save: Save, layout: ComponentLayout): ComponentType {
  const { name, assembly } = layout;
  const listed = save.components.filter(
    (type) => parseTypeName(type.qualifiedName).name === name && (!assembly || type.assembly === assembly),
  );
  if (listed.length === 1) return listed[0];
  return { name, assembly, qualifiedName: savedNameOf(layout), kind: kindByteOf(layout) };
}

function ownArchetype(save: Save, given: Archetype, type: ComponentType): Archetype {
  // An earlier edit gives a new Save with the same archetypes, so those of the old one will do.
  const own = save.archetypes[given.index];
  if (!own || own.firstEntity !== given.firstEntity || own.entityCount !== given.entityCount) {
    throw wrongArgument(given, "an archetype of this save", ["addition", "archetypes"]);
  }
  if (own.components.includes(type))
    throw new PathpackError("refused", `archetype ${own.index} has ${type.name} already`);
  return own;
}

type Rows = ReadonlyMap<number, NewRow<RecordValue>>;

function newContent(save: Save, layout: ComponentLayout, block: Block, rows: Rows): Uint8Array {
  const { context, entityCount } = save;
  const { type, archetype } = block;
  const shape = storageOf(type);
  const stored: ComponentLayout = { ...layout, kind: shape === "list" ? "buffer" : "component" };
  const oneRow = shape === "list" ? { length: 0, offsets: [0, 0] } : { length: Number(shape !== "empty") };
  const blank = encodeColumns(stored, { ...oneRow, columns: {} }, context);
  const pieces = Array.from({ length: archetype.entityCount }, (_, row) => {
    const entity = archetype.firstEntity + row;
    const { enabled = true, values } = rows.get(entity) ?? {};
    const encode = (given: readonly RecordValue[]): Uint8Array =>
      checkValueCount(type, { enabled, values: [...given] }) ? encodeRows(stored, [given], context) : blank;
    const bytes = values ? located({ entity }, () => encode(values)) : blank;
    return enabled ? bytes : undefined;
  });
  const content = packRows(block, pieces, strideOf(layout, context));
  const read = blockColumns(save, { type, archetype, content }, layout, { only: "entities" });
  for (const { entity, field, target } of referencesIn(read.rows, read.columns, outOfRangeIn(save))) {
    const expected = `0 to ${formatCount(entityCount - 1)}, or none`;
    const details = { entity, path: field, expected, found: `${target}` };
    throw new PathpackError("refused", "the row names an entity that the save lacks", details);
  }
  return content;
}
