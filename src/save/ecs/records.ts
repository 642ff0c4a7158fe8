// One component of a save, read through its layout.

import { checkMembers, checkOptions } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import type { Columns } from "../../layout/columns/columns.js";
import type { ColumnOptions } from "../../layout/columns/decode.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutOf } from "../../layout/inferred.js";
import { LayoutLibrary } from "../../layout/library.js";
import { withPlainNaNs } from "../../layout/plain-nans.js";
import { RowSet } from "../../layout/rows/row-set.js";
import { qualified } from "../../layout/type-name.js";
import type { RecordValue } from "../../layout/value.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { Save } from "../save.js";
import { type ComponentProblem, isDamage, isEnabled, storageOf } from "./blocks.js";
import { archetypesToRead, blocksOfTypes, type ComponentRow, findComponentOrSystem } from "./component.js";
import { LayoutBlock, rowNodeOf } from "./layout-block.js";
import { type Archetype, ComponentKind, type ComponentType } from "./tables.js";

export interface RowSelection {
  /** Default: every entity that has the component. */
  entities?: ReadonlySet<number>;
  keepArchetype?(archetype: Archetype): boolean;
  /** Without it, a block that does not fit is an error. With it, that block is left out. */
  onProblem?(problem: ComponentProblem): void;
}

/** The save's type for a layout, under its name or a former one. */
export function typeOfLayout(save: Save, layout: ComponentLayout): ComponentType {
  checkMembers(save, { components: "array" }, "a save", "save");
  const library = new LayoutLibrary([layout]);
  const types = save.types.filter((type) => library.layoutFor(type));
  return types.length === 1 ? types[0] : findComponentOrSystem(save, qualified(layout));
}

export async function readRowSet(
  save: Save,
  type: ComponentType,
  layout: ComponentLayout,
  selection: RowSelection = {},
): Promise<RowSet> {
  const { entities: wanted, keepArchetype = () => true, onProblem } = selection;
  const holding = wanted && new Set([...wanted].map((entity) => save.archetypeOf(entity)));
  const archetypes = archetypesToRead(save, type).filter(
    (archetype) => keepArchetype(archetype) && (holding?.has(archetype) ?? true),
  );
  const rows = new RowSetBuilder(save, type, layout);
  for (const archetype of archetypes) {
    try {
      const [stored] = await blocksOfTypes(save, archetype, [type]);
      const block = new LayoutBlock(save, stored, layout);
      block.columns({ only: [] });
      if (wanted) rows.addEntities(block, wanted);
      else rows.addBlock(block);
    } catch (error) {
      if (!onProblem || !isDamage(error)) throw error;
      onProblem({ component: type.name, error });
    }
  }
  return rows.take();
}

/** Gathers the rows of blocks that are known to fit. */
export class RowSetBuilder {
  /** The rows so far, and their bytes. */
  length = 0;
  size = 0;
  private runs: { first: number; count: number; mask?: Uint8Array; data: Uint8Array }[] = [];

  constructor(
    private readonly save: Save,
    private readonly type: ComponentType,
    private readonly layout: ComponentLayout,
  ) {}

  addBlock({ block: { archetype }, mask, data }: LayoutBlock): void {
    this.add(archetype.firstEntity, archetype.entityCount, mask, data);
  }

  addEntities(block: LayoutBlock, wanted: ReadonlySet<number>): void {
    for (const { entity, enabled, bytes } of block.storedRows())
      if (wanted.has(entity)) this.add(entity, 1, Uint8Array.of(Number(enabled)), bytes);
  }

  /** Gives the rows so far, and starts again. */
  take(): RowSet {
    const { save, type, runs, length } = this;
    [this.runs, this.length, this.size] = [[], 0, 0];
    const entities = new Int32Array(length);
    const enabled = type.kind & ComponentKind.Enableable ? new Uint8Array(length) : undefined;
    let at = 0;
    for (const { first, count, mask } of runs) {
      for (let row = 0; row < count; row++, at++) {
        entities[at] = first + row;
        if (enabled && isEnabled(mask, row)) enabled[at] = 1;
      }
    }
    const options = { ...save.context, purpose: "LoadGame", lenient: save.options.lenient } as const;
    const labels = type.isSystem
      ? undefined
      : { entities, enabled, hasData: storageOf(type) !== "empty", save: save.hash };
    return new RowSet(
      rowNodeOf(save, type, this.layout),
      concatBytes(runs.map(({ data }) => data)),
      options,
      labels,
      save.hash,
    );
  }

  private add(first: number, count: number, mask: Uint8Array | undefined, data: Uint8Array): void {
    // Copies, so that the archetype's whole buffer need not stay in memory.
    const own = (bytes: Uint8Array): Uint8Array =>
      bytes.length < bytes.buffer.byteLength ? new Uint8Array(bytes) : bytes;
    this.runs.push({ first, count, mask: mask && own(mask), data: own(data) });
    this.length += count;
    this.size += data.length;
  }
}

/**
 * A row for each entity that has the component, whatever its kind. A system has one row, whose entity is `NO_ENTITY`.
 * @example for (const { entity, values } of await readRecords(save, PathOwnerLayout)) console.log(entity, values[0].state);
 */
export async function readRecords<V = RecordValue>(save: Save, layout: LayoutOf<V>): Promise<ComponentRow<V>[]> {
  const rows = await readRowSet(save, typeOfLayout(save, layout), layout);
  return Array.from(rows, ({ entity = NO_ENTITY, enabled, values }) => ({
    entity,
    enabled,
    values: values.map((value) => withPlainNaNs<V>(rows.record, value)),
  }));
}

/**
 * The same as typed arrays. Record or buffer `n` is that of `entities[n]`; disabled entities are left out.
 * @example (await readColumns(save, library.find("Curve"), { only: ["bezier.a"] })).columns.column("bezier.a.x")
 */
export async function readColumns(
  save: Save,
  layout: ComponentLayout,
  options: Pick<ColumnOptions, "only"> = {},
): Promise<{ entities: Int32Array; columns: Columns }> {
  checkOptions(options, { only: "any" });
  const rows = await readRowSet(save, typeOfLayout(save, layout), layout);
  const { entities = Int32Array.of(NO_ENTITY), enabled } = rows.labels ?? {};
  return {
    entities: enabled ? entities.filter((_, row) => enabled[row]) : entities,
    columns: rows.columns(options.only),
  };
}
