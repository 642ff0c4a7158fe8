// Fields of any components as one column over many archetypes, read through their layouts.

import { attempt, PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { plural } from "../../base/wording.js";
import { type ComponentLayout, namesOfType } from "../../layout/definition.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { type Block, type ComponentProblem, isDamage, placeOfBlock, unlessDamaged } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { checkEntities } from "../limits.js";
import type { Save } from "../save.js";
import { readSystem } from "../systems/system.js";
import type { ColumnSpec, Filler, Source } from "./column-specs.js";
import { EntityRows } from "./entity-rows.js";

type Specs = Readonly<Record<string, ColumnSpec<unknown>>>;
type RecordSpecs = Readonly<Record<string, ColumnSpec<Int32Array | Float32Array>>>;
type ColumnsOf<S extends Specs> = { -readonly [Name in keyof S]: S[Name] extends ColumnSpec<infer T> ? T : never };

/** A column that an archetype has data for. */
interface Use {
  readonly source: Source;
  readonly filler: Filler<unknown>;
}

export interface ColumnReaderOptions {
  /** Default: the catalogue alone. */
  layouts?: LayoutLibrary;
}

// So many entities may well have no data at all.
const SMALL_COUNT = 20_000;

export class ColumnReader {
  /** The first block of each component that did not fit. Its entities read as if they lacked the component. */
  readonly problems: ComponentProblem[] = [];

  private constructor(
    readonly save: Save,
    readonly layouts: LayoutLibrary,
  ) {}

  static async open(save: Save, { layouts }: ColumnReaderOptions = {}): Promise<ColumnReader> {
    return new ColumnReader(save, layouts ?? (await gameLayouts()));
  }

  /** Without the archetypes that claim far more entities than they have bytes for: columns take memory for each. */
  rowsOf(archetypes: readonly Archetype[]): EntityRows {
    const isCredible = ({ entityCount, index, components }: Archetype): boolean => {
      if (entityCount <= Math.max(SMALL_COUNT, this.save.archetypeBuffers[index].size)) return true;
      const details = { within: `archetype ${index}`, found: plural(entityCount, "entity", "entities") };
      this.report(
        components[0]?.name ?? "",
        new PathpackError("bad-count", "there are too few bytes for its entities", details),
      );
      return false;
    };
    return new EntityRows(archetypes.filter(isCredible));
  }

  /** Decompresses each archetype once, and only if it has one of the components. `what` is such as "lanes". */
  async read<S extends Specs>(what: string, rows: EntityRows, specs: S, progress?: Progress): Promise<ColumnsOf<S>> {
    checkEntities(this.save, rows.count, what, "maxColumnRows");
    const fillers = Object.values(specs).map((spec) => ({ spec, filler: spec.start(rows.count) }));
    const uses = rows.archetypes.map((archetype) =>
      fillers.flatMap(({ spec, filler }): Use[] => {
        const source = spec.sources.find(([component]) => hasData(archetype, component));
        return source ? [{ source, filler }] : [];
      }),
    );
    for (const [at, archetype] of rows.archetypes.entries()) {
      if (uses[at].length > 0) await this.readBlocks(this.save.readBlocks(archetype), rows.starts[at], uses[at]);
      progress?.(at + 1, rows.archetypes.length);
    }
    return Object.fromEntries(
      Object.keys(specs).map((name, at) => [name, fillers[at].filler.finish()]),
    ) as ColumnsOf<S>;
  }

  /** Records of these entities, a row for each, whatever their archetypes are. A number that is no entity lacks all. */
  async readEach<S extends RecordSpecs>(what: string, entities: Int32Array, specs: S): Promise<ColumnsOf<S>> {
    const named = new Set(Array.from(entities, (entity) => this.save.archetypeOf(entity)));
    const rows = this.rowsOf(this.save.archetypes.filter((archetype) => named.has(archetype)));
    const all: Record<string, Int32Array | Float32Array> = await this.read(what, rows, specs as RecordSpecs);
    const columns = Object.entries(specs).map(([name, spec]) => {
      const [column, width] = [spec.start(entities.length).finish(), spec.sources[0].length - 1];
      for (const [at, entity] of entities.entries()) {
        const row = rows.rowOf(entity);
        for (let part = 0; row >= 0 && part < width; part++) column[width * at + part] = all[name][width * row + part];
      }
      return [name, column];
    });
    return Object.fromEntries(columns);
  }

  /** A system's values, in the order of its fields. Undefined if the save has no such system, or it does not fit. */
  async readSystem(name: string): Promise<unknown[] | undefined> {
    const system = await unlessDamaged(readSystem(this.save, name, this.layouts), (error) => this.report(name, error));
    return system && Object.values(system.value);
  }

  /** Whether every block of this component that was read so far has fitted its layout. */
  fits(component: string): boolean {
    return this.problems.every((problem) => problem.component !== component);
  }

  /** The numbers of an enum's or a flag set's names. */
  namesOf(component: string, field: string): Readonly<Record<string, number>> {
    const type = this.save.components.find(({ name }) => name === component);
    return namesOf(type && this.layouts.layoutFor(type), field);
  }

  private async readBlocks(pending: Promise<Block[]>, firstRow: number, wanted: readonly Use[]): Promise<void> {
    const blocks = await unlessDamaged(pending, (error) => {
      for (const { source } of wanted) this.report(source[0], error);
    });
    for (const block of blocks ?? []) {
      const users = wanted.filter(({ source }) => source[0] === block.type.name);
      if (users.length === 0) continue;
      const failure = attempt(() => this.readBlock(block, firstRow, users));
      if (failure && !isDamage(failure)) throw failure;
      if (failure) this.report(block.type.name, failure.with(placeOfBlock(block)));
    }
  }

  private readBlock(block: Block, firstRow: number, users: readonly Use[]): undefined {
    const layout = this.layouts.layoutFor(block.type);
    if (!layout) throw new PathpackError("unsupported", "no layout is known for this component");
    const only = [...new Set(users.flatMap(({ source: [, ...fields] }) => fields))];
    const { rows, columns } = blockColumns(this.save, block, layout, { only });
    const { firstEntity, entityCount } = block.archetype;
    const sparse =
      rows.count < entityCount
        ? Int32Array.from({ length: rows.count }, (_, at) => rows.entityAt(at) - firstEntity)
        : undefined;
    for (const { source, filler } of users) {
      const fields = source.slice(1).map((field) => columns.column(field));
      filler.add({ firstRow, count: rows.count, sparse, fields, offsets: columns.offsets });
    }
  }

  private report(component: string, error: PathpackError): void {
    if (this.fits(component)) this.problems.push({ component, error });
  }
}

function hasData({ components }: Archetype, component: string): boolean {
  return components.some(({ name, kind }) => name === component && !(kind & ComponentKind.Empty));
}

/** The names of a field that is an enum or a set of flags, with their numbers; none for any other field. */
export function namesOf(layout: ComponentLayout | undefined, field: string): Readonly<Record<string, number>> {
  const fields = layout?.fields.filter(({ name }) => name === field) ?? [];
  return Object.assign({}, ...fields.map(({ type }) => namesOfType(type)));
}
