// A whole city as tables: one for each component that has rows, one of the entities and one of the archetypes.

import type { Progress } from "../base/progress.js";
import type { ComponentLayout } from "../layout/definition.js";
import type { LayoutLibrary } from "../layout/library.js";
import { tablesOfRows } from "../layout/rows/rows-to-text.js";
import type { TableForm } from "../text/write/forms.js";
import { type Column, constantColumn, countingFrom, type Table, tableOfRows } from "../text/write/table.js";
import { type Block, type ComponentProblem, hasBlock, isDamage, unlessDamaged } from "./ecs/blocks.js";
import { blockAmong, blocksOfTypes } from "./ecs/component.js";
import { LayoutBlock } from "./ecs/layout-block.js";
import { RowSetBuilder } from "./ecs/records.js";
import { type Archetype, ComponentKind, type ComponentType } from "./ecs/tables.js";
import { checkBlockRows, checkEntities } from "./limits.js";
import type { Save } from "./save.js";
import { readNames, type SaveNames } from "./systems/names.js";
import { PREFAB_REF } from "./transit/components.js";

export interface CityTable {
  readonly name: string;
  /** Undefined for `entities` and `archetypes`. */
  readonly component?: ComponentType;
  batches(form: TableForm): AsyncIterable<Table> | Iterable<Table>;
}

export interface CityTables {
  /** Reading them in this order takes the fewest passes over the save. */
  readonly tables: CityTable[];
  /** The blocks that do not fit, whose rows are left out. */
  readonly problems: ComponentProblem[];
  /** The components that have data and no table, with their bytes. */
  readonly withoutLayout: Map<ComponentType, number>;
}

/** A component, and the archetypes in which it can be read. */
interface Source {
  readonly type: ComponentType;
  readonly layout: ComponentLayout;
  readonly archetypes: Set<Archetype>;
  bytes: number;
}

/** The blocks of several components are kept at once, up to this size, since each pass decompresses them all. */
const HELD_SIZE = 96 * 2 ** 20;
const BATCH_SIZE = 2 ** 22;
const BATCH_ROWS = 2 ** 17;

/** Reads the save once, so that all that must be left out is known before any table is written. */
export async function cityTablesOf(
  save: Save,
  layouts: LayoutLibrary,
  { progress, heldSize = HELD_SIZE }: { progress?: Progress; heldSize?: number } = {},
): Promise<CityTables> {
  checkEntities(save, save.entityCount, "a row in the table of entities", "maxColumnRows");
  const { sources, problems, withoutLayout } = await survey(save, layouts, progress);
  const names = await readNames(save);
  const prefabs = sources.find(({ type }) => type.name === PREFAB_REF);
  const reader = new ComponentBlocks(save, sources, heldSize);
  const tables = sources.map(
    (source): CityTable => ({
      name: source.type.name,
      component: source.type,
      batches: (form) => componentBatches(save, source, reader, form),
    }),
  );
  tables.splice(prefabs ? sources.indexOf(prefabs) : 0, 0, {
    name: "entities",
    batches: () => entityBatches(save, names, prefabs ? reader.blocksOf(prefabs) : []),
  });
  tables.push({ name: "archetypes", batches: () => [archetypeTable(save)] });
  const known = new Set(problems.map(({ component }) => component));
  problems.push(...names.problems.filter(({ component }) => !known.has(component)));
  return { tables, problems, withoutLayout };
}

async function survey(
  save: Save,
  layouts: LayoutLibrary,
  progress: Progress | undefined,
): Promise<Omit<CityTables, "tables"> & { sources: Source[] }> {
  const sources = new Map<ComponentType, Source>();
  for (const type of save.components) {
    const isEmpty = (type.kind & ComponentKind.Empty) !== 0;
    const layout = layouts.layoutFor(type) ?? (isEmpty ? { name: type.name, fields: [] } : undefined);
    if (layout) sources.set(type, { type, layout, archetypes: new Set(), bytes: 0 });
  }
  const problems: ComponentProblem[] = [];
  const withoutLayout = new Map<ComponentType, number>();
  const report = (error: unknown, types: readonly ComponentType[]): void => {
    if (!isDamage(error)) throw error;
    problems.push(...types.map(({ name }) => ({ component: name, error })));
  };
  for (const archetype of save.archetypes.filter(({ entityCount }) => entityCount > 0)) {
    const withData = archetype.components.filter(hasBlock);
    const stored = (await unlessDamaged(save.readBlocks(archetype), (error) => report(error, withData))) ?? [];
    const tags = archetype.components.filter((type) => !hasBlock(type)).map((type) => blockAmong([], archetype, type));
    for (const block of [...stored, ...tags]) {
      const { type, content } = block;
      const source = sources.get(type);
      try {
        if (!source) withoutLayout.set(type, (withoutLayout.get(type) ?? 0) + content.length);
        else {
          checkBlockRows(save, block);
          new LayoutBlock(save, block, source.layout).columns({ only: [] });
          source.archetypes.add(archetype);
          source.bytes += content.length;
        }
      } catch (error) {
        report(error, [type]);
      }
    }
    progress?.(archetype.index + 1, save.archetypes.length);
  }
  return { sources: [...sources.values()].filter(({ archetypes }) => archetypes.size > 0), problems, withoutLayout };
}

/** A save is stored by archetype, and a table is wanted by component. */
class ComponentBlocks {
  private held = new Map<ComponentType, Block[]>();

  constructor(
    private readonly save: Save,
    private readonly sources: readonly Source[],
    private readonly heldSize: number,
  ) {}

  async *blocksOf(source: Source): AsyncGenerator<LayoutBlock> {
    const { type, layout, bytes } = source;
    if (hasBlock(type) && bytes <= this.heldSize && !this.held.has(type)) await this.holdFrom(source);
    const blocks = this.held.get(type) ?? this.read([source]);
    for await (const block of blocks) yield new LayoutBlock(this.save, block, layout);
  }

  /** The source and as many of those after it as fit. */
  private async holdFrom(first: Source): Promise<void> {
    let size = 0;
    const group = this.sources.slice(this.sources.indexOf(first)).filter(({ type, bytes }) => {
      if (bytes > this.heldSize || !hasBlock(type)) return false;
      size += bytes;
      return size <= this.heldSize;
    });
    this.held = new Map(group.map(({ type }) => [type, []]));
    // A copy, so that the archetype's whole buffer need not stay in memory.
    for await (const block of this.read(group))
      this.held.get(block.type)?.push({ ...block, content: new Uint8Array(block.content) });
  }

  private async *read(group: readonly Source[]): AsyncGenerator<Block> {
    const byType = new Map(group.map((source) => [source.type, source]));
    for (const archetype of this.save.archetypes) {
      const isWanted = (type: ComponentType): boolean => byType.get(type)?.archetypes.has(archetype) === true;
      yield* await blocksOfTypes(this.save, archetype, archetype.components.filter(isWanted));
    }
  }
}

async function* componentBatches(
  save: Save,
  source: Source,
  reader: ComponentBlocks,
  form: TableForm,
): AsyncGenerator<Table> {
  const rows = new RowSetBuilder(save, source.type, source.layout);
  for await (const block of reader.blocksOf(source)) {
    if (rows.size >= BATCH_SIZE || rows.length >= BATCH_ROWS) yield* tablesOfRows(rows.take(), form);
    rows.addBlock(block);
  }
  yield* tablesOfRows(rows.take(), form);
}

async function* entityBatches(
  save: Save,
  { typed, prefabs }: SaveNames,
  prefabRefs: AsyncIterable<LayoutBlock> | Iterable<LayoutBlock>,
): AsyncGenerator<Table> {
  const { entityCount, archetypes, hash } = save;
  const prefabOf = new Int32Array(entityCount).fill(-1);
  for await (const block of prefabRefs) {
    const [[, targets] = ["", []]] = block.columns({ only: "entities" }).entityColumns();
    for (let row = 0; row < targets.length; row++) prefabOf[block.rows.entityAt(row)] = targets[row];
  }
  const prefabName = (entity: number): string | undefined => prefabs.get(entity)?.name;

  for (let first = 0; first === 0 || first < entityCount; first += BATCH_ROWS) {
    const length = Math.min(BATCH_ROWS, entityCount - first);
    const among = (named: ReadonlyMap<number, unknown>): Int32Array => {
      const codes = new Int32Array(length).fill(-1);
      for (const entity of named.keys()) if (entity >= first && entity < first + length) codes[entity - first] = entity;
      return codes;
    };
    const archetypeOf = new Int32Array(length);
    for (const { index, firstEntity, entityCount: count } of archetypes)
      archetypeOf.fill(index, Math.max(0, firstEntity - first), Math.max(0, firstEntity + count - first));
    const columns: Column[] = [
      { name: "entity", type: "i32", values: countingFrom(first, length) },
      { name: "archetype", type: "i32", values: archetypeOf },
      { name: "name", type: "text", values: among(typed), meaningOf: (entity: number) => typed.get(entity) },
      { name: "prefab", type: "text", values: prefabOf.subarray(first), meaningOf: prefabName },
      { name: "definesPrefab", type: "text", values: among(prefabs), meaningOf: prefabName },
      constantColumn("save", "name", hash, length),
    ];
    yield { length, columns };
  }
}

function archetypeTable({ archetypes, hash }: Save): Table {
  const rows = archetypes.flatMap(({ index, components }) =>
    components.map(({ name }) => ({ archetype: index, component: name, save: hash })),
  );
  return tableOfRows(rows, { archetype: "i32", component: "text", save: "name" });
}
