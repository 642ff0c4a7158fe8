import { checkArgument, checkMembers, checkOptions, listOf, wrongArgument } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import { located, PathpackError } from "../../base/errors.js";
import { formatCount, plural } from "../../base/wording.js";
import { encodeColumns } from "../../layout/columns/encode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { checkLayout, kindByteOf, strideOf } from "../../layout/resolve.js";
import { encodeRows, toBinary } from "../../layout/to-binary.js";
import { parseTypeName } from "../../layout/type-name.js";
import type { RecordValue } from "../../layout/value.js";
import { hasBlock, joinBlocks, packBlock, runsOf, storageOf } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind, type ComponentType } from "../ecs/tables.js";
import { WriteGuard } from "../ecs/write-guard.js";
import { outOfRangeIn, referencesIn } from "../inspect/references.js";
import { checkEntities, checkHeldSize } from "../limits.js";
import { type BufferEdits, Framer, withBuffers } from "../rewrite.js";
import { checkSaveArgument, type Save } from "../save.js";
import { editTables } from "./table-edits.js";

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
  const rows = rowsByEntity(save, archetypes, (addition.rows ?? []) as Iterable<NewRow<RecordValue>>);
  if (archetypes.size === 0) return save;

  const edits: BufferEdits = new Map();
  const components = save.components.includes(type) ? save.components : [...save.components, type];
  const componentsOf = (archetype: Archetype): readonly ComponentType[] =>
    archetypes.has(archetype) ? [...archetype.components, type] : archetype.components;
  await editTables(save, { components, qualifiedSystems: save.qualifiedSystems, componentsOf }, edits);
  const guard = new WriteGuard(save, type, layout);
  for (const archetype of archetypes) {
    const content = newBlock(save, layout, type, archetype, rows);
    if (!hasBlock(type)) continue;
    await guard.check({ type, archetype, content });
    const others = (await save.readBlocks(archetype)).map((block) => block.content);
    edits.set(save.archetypeBuffers[archetype.index], joinBlocks([...others, content]));
  }
  return withBuffers(save, edits);
}

/** A new Save that also has this system's block. */
export async function addSystem(save: Save, layout: ComponentLayout, value: RecordValue): Promise<Save> {
  if (save.systems.includes(layout.name)) throw new PathpackError("refused", `the save has ${layout.name} already`);
  const [edits, framer]: [BufferEdits, Framer] = [new Map(), new Framer(save.codecs)];
  const qualifiedSystems = [...save.qualifiedSystems, savedNameOf(layout)];
  await editTables(
    save,
    { components: save.components, qualifiedSystems, componentsOf: (own) => own.components },
    edits,
  );
  const block = joinBlocks([toBinary(layout, value, save.context)]);
  const [shared] = save.header.systemsShareBuffer ? save.systemBuffers : [];
  if (shared) edits.set(shared, concatBytes([await save.readBuffer(shared), block]));
  else framer.append(block, save.tableBuffers[1].compressed);
  return withBuffers(save, edits, framer);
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

function rowsByEntity(
  save: Save,
  archetypes: ReadonlySet<Archetype | undefined>,
  given: Iterable<NewRow<RecordValue>>,
): Rows {
  const rows = new Map<number, NewRow<RecordValue>>();
  for (const row of given) {
    checkMembers(row, { entity: "integer" }, "a row", ["addition", "rows"]);
    checkOptions(row, { entity: "integer", enabled: "boolean", values: "array" }, ["addition", "rows"]);
    const { entity } = row;
    if (rows.has(entity)) throw new PathpackError("refused", "two rows are given", { entity });
    if (!archetypes.has(save.archetypeOf(entity)))
      throw new PathpackError("refused", "it is in none of the chosen archetypes", { entity });
    rows.set(entity, row);
  }
  return rows;
}

function newBlock(
  save: Save,
  layout: ComponentLayout,
  type: ComponentType,
  archetype: Archetype,
  rows: Rows,
): Uint8Array {
  const { context, entityCount } = save;
  const shape = storageOf(type);
  const stored: ComponentLayout = { ...layout, kind: shape === "list" ? "buffer" : "component" };
  const blank =
    shape === "list" ? encodeRows(stored, [[]], context) : encodeColumns(stored, { length: 1, columns: {} }, context);
  const mask = type.kind & ComponentKind.Enableable ? new Uint8Array(Math.ceil(archetype.entityCount / 8)) : undefined;
  const pieces: Uint8Array[] = [];
  for (let row = 0, entity = archetype.firstEntity; row < archetype.entityCount; row++, entity++) {
    const { enabled = true, values } = rows.get(entity) ?? {};
    const hasData = enabled && shape !== "empty";
    if (!enabled && !mask) throw new PathpackError("refused", "this component cannot be disabled", { entity });
    if (!hasData && values?.length) {
      throw new PathpackError("refused", `the save has no place for this row's ${plural(values.length, "value")}`, {
        entity,
      });
    }
    if (mask && enabled) mask[row >> 3] |= 1 << (row & 7);
    if (hasData) pieces.push(values ? located({ entity }, () => encodeRows(stored, [values], context)) : blank);
  }
  const content = packBlock(type, shape === "shared" ? runsOf(pieces) : pieces, {
    mask,
    stride: strideOf(layout, context),
  });
  const read = blockColumns(save, { type, archetype, content }, layout, { only: "entities" });
  for (const { entity, field, target } of referencesIn(read.rows, read.columns, outOfRangeIn(save))) {
    const details = {
      entity,
      path: field,
      expected: `0 to ${formatCount(entityCount - 1)}, or none`,
      found: `${target}`,
    };
    throw new PathpackError("refused", "the row names an entity that the save lacks", details);
  }
  return content;
}
