// One component of a save.

import { PathpackError, withDetails } from "../../../base/errors.js";
import { displayName } from "../../../base/file-names.js";
import { quote } from "../../../base/wording.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { EXPLAIN_HEADING, explainNode } from "../../../layout/explain.js";
import { readRow } from "../../../layout/from-binary.js";
import type { LayoutLibrary } from "../../../layout/library.js";
import type { Row, RowSet } from "../../../layout/rows/row-set.js";
import type { TextRow } from "../../../layout/rows/rows-from-text.js";
import { matchTypes, parseTypeName, qualified } from "../../../layout/type-name.js";
import { placeOf, shapeOf } from "../../../save/ecs/blocks.js";
import { archetypesToRead, findComponentOrSystem, readBlock, storedName } from "../../../save/ecs/component.js";
import { LayoutBlock, rowNodeOf } from "../../../save/ecs/layout-block.js";
import type { ComponentProblem } from "../../../save/ecs/problems.js";
import { putRows } from "../../../save/ecs/put-rows.js";
import { readRowSet } from "../../../save/ecs/records.js";
import { type Archetype, type ComponentType, hasComponent, realEntity } from "../../../save/ecs/tables.js";
import { OWNER_KINDS, ownerKindOf } from "../../../save/paths/owners.js";
import type { Save } from "../../../save/save.js";
import { misfitGaps, noLayoutGap } from "../../../save/unread.js";
import { NO_ENTITY } from "../../../serialization/entity.js";
import { TracingReader } from "../../../serialization/tracing-reader.js";
import { libraryFor } from "../../csharp/library.js";
import { spellFlag } from "../../flag-advice.js";
import type { Dataset, Destination, Edit, Request } from "../../format.js";
import { parseInteger } from "../../options.js";
import { open as openSave } from "../save/dataset.js";
import { editedFiles, refuseOtherEnding } from "../save/patch.js";
import { ComponentDataset, describeRowChanges, type Loaded } from "./dataset.js";

export async function open(request: Request): Promise<Dataset> {
  const whole = await openSave(request);
  if (!("save" in whole)) return whole;
  if (request.options.has("format-tags"))
    request.host.note("--format-tags is for raw files; a save's own tags are used");
  const save = whole.save as Save;
  const library = await libraryFor(request);
  const type = typeNamed(request.options.text("component") as string, save, library);
  const layout = library.layoutFor(type) ?? layoutOfUnknown(type);
  return new ComponentInSave(request, layout, { save, type, library, whole });
}

/** A name that only a layout has may stand for the former name under which the save holds the type. */
function typeNamed(name: string, save: Save, library: LayoutLibrary): ComponentType {
  const own = matchTypes(name, library.own, (layout) => layout);
  const types = save.types.filter((type) => own.includes(library.layoutFor(type) as ComponentLayout));
  const isInSave = matchTypes(name, save.types, storedName).length > 0;
  return !isInSave && types.length === 1 ? types[0] : findComponentOrSystem(save, name);
}

function layoutOfUnknown(type: ComponentType): ComponentLayout {
  if (shapeOf(type) === "empty") return { name: type.name, kind: "empty", fields: [] };
  throw new PathpackError("not-found", `there is no layout for ${qualified(parseTypeName(type.qualifiedName))}`, {
    hint: noLayoutGap(type, { asked: true, spell: spellFlag }).remedy,
  });
}

function rowOfSystem({ number, hasEntity, line }: TextRow): number {
  if (number === 0 && !hasEntity) return NO_ENTITY;
  throw new PathpackError("refused", "a system has one row, without an entity", { line });
}

class ComponentInSave extends ComponentDataset {
  readonly check: Dataset["check"];
  readonly rules: Dataset["rules"];
  readonly migrate: Dataset["migrate"];
  private readonly save: Save;
  private readonly type: ComponentType;

  constructor(
    request: Request,
    layout: ComponentLayout,
    private readonly found: { save: Save; type: ComponentType; library: LayoutLibrary; whole: Dataset },
  ) {
    super(request, layout, "cs2-save");
    const { whole } = found;
    this.check = whole.check?.bind(whole);
    this.rules = whole.rules;
    this.migrate = whole.migrate?.bind(whole);
    this.save = found.save;
    this.type = found.type;
  }

  protected async load(): Promise<Loaded> {
    const { inputs, options, host } = this.request;
    const owners = options.choices("owner", OWNER_KINDS);
    const problems: ComponentProblem[] = [];
    const rows = await readRowSet(this.save, this.type, this.layout, {
      entities: this.chosenEntities(),
      keepArchetype: (archetype) => owners?.includes(ownerKindOf(archetype)) ?? true,
      onProblem: ({ component, error }) =>
        problems.push({ component, error: error.with({ file: displayName(inputs[0].path) }) }),
    });
    for (const gap of misfitGaps(this.save, problems, { asked: true, layouts: this.found.library, spell: spellFlag }))
      host.coverage.add(gap);
    if (problems.length === 0) return { rows };
    const read = new Set(rows.labels?.entities);
    const holders = new Set(archetypesToRead(this.save, this.type));
    const holds = (entity: number): boolean => holders.has(this.save.archetypeOf(entity) as Archetype);
    return { rows, isUnread: (entity) => entity === undefined || (holds(entity) && !read.has(entity)) };
  }

  protected rawOf(rows: RowSet): Uint8Array {
    this.request.host.note(`these are the enabled rows, in the form of ${this.save.version.label}`);
    return rows.data;
  }

  async *explain(): AsyncGenerator<string> {
    const { save, type } = this;
    const chosen = this.chosenEntities();
    for (const archetype of archetypesToRead(save, type)) {
      const entities = chosen && [...chosen].filter((entity) => save.archetypeOf(entity) === archetype);
      if (entities?.length === 0) continue;
      yield* this.explainBlock(new LayoutBlock(save, await readBlock(save, archetype, type), this.layout), entities);
    }
  }

  async patch(destination: Destination): Promise<Edit> {
    const { save, type, layout } = this;
    refuseOtherEnding(save, destination);
    const stored = new Map<number | undefined, Row["values"]>();
    const all = await readRowSet(save, type, layout, { onProblem: () => {} });
    const storedValues = (entity: number): Row["values"] | undefined => {
      if (stored.size === 0) for (const row of all) stored.set(row.entity ?? 0, row.values);
      return stored.get(entity);
    };
    const rows = await this.editedRows(rowNodeOf(save, type, layout), {
      ...save.context,
      needsEntity: !type.isSystem,
      storedValues,
    });
    const foreign = rows.find((row) => row.save !== undefined && row.save !== save.hash);
    if (foreign) {
      throw new PathpackError("refused", "it is from another save", {
        within: `the row at line ${foreign.line}`,
        expected: save.hash,
        found: quote(foreign.save as string),
        hint: "entity numbers change whenever the game saves, so decode this save and edit those rows",
      });
    }
    const chosen = this.chosenEntities();
    const owners = this.request.options.choices("owner", OWNER_KINDS);
    const isChosen = (entity: number): boolean => {
      const archetype = save.archetypeOf(entity);
      return (
        (chosen?.has(entity) ?? true) &&
        (!owners || (archetype !== undefined && owners.includes(ownerKindOf(archetype))))
      );
    };
    const result = await putRows(
      save,
      type,
      layout,
      new Map(
        rows
          .filter(({ number }) => isChosen(number))
          .map((row) => [type.isSystem ? rowOfSystem(row) : row.number, row]),
      ),
    );
    return {
      report: describeRowChanges(
        result.changes.map(
          ({ entity, description }) => `${type.isSystem ? type.name : `entity ${entity}`}: ${description}`,
        ),
      ),
      files: await editedFiles(save, result.save, this.request, destination),
    };
  }

  private chosenEntities(): Set<number> | undefined {
    const entities = this.request.options.list("entity")?.map((text) => parseInteger("entity", text));
    for (const entity of entities ?? []) {
      const archetype = this.save.archetypeOf(entity);
      if (archetype && hasComponent(archetype, this.type.name)) continue;
      throw new PathpackError(
        "not-found",
        archetype ? `entity ${entity} has no ${this.type.name}` : `the save has no entity ${entity}`,
      );
    }
    return entities && new Set(entities);
  }

  /** Rows have no sizes, so those before a chosen one are read too. */
  private *explainBlock(
    { node, rows, data, block }: LayoutBlock,
    chosen: readonly number[] | undefined,
  ): Generator<string> {
    const skipper = this.save.readerFor(data);
    for (const entity of chosen?.filter((one) => rows.positionOf(one) < 0) ?? [])
      yield `entity ${entity}: disabled, so it has no data\n`;
    const last = chosen ? Math.max(...chosen.map((entity) => rows.positionOf(entity))) : rows.count - 1;
    for (let position = 0; position <= last; position++) {
      const entity = rows.entityAt(position);
      try {
        if (chosen && !chosen.includes(entity)) readRow(node, skipper);
        else {
          const reader = new TracingReader(data, { ...skipper.context, lenient: skipper.lenient });
          reader.offset = skipper.offset;
          const place = block.type.isSystem ? block.type.name : `entity ${entity}, archetype ${block.archetype.index}`;
          yield `${place}, offsets within its block\n${EXPLAIN_HEADING}`;
          yield* explainNode(node, reader, "one");
          skipper.offset = reader.offset;
        }
        if (position === rows.count - 1) skipper.expectEnd();
      } catch (error) {
        throw withDetails(error, { ...placeOf(block), entity: realEntity(entity) });
      }
    }
  }
}
