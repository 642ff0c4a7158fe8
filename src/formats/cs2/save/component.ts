// One component or system of a save, for the commands that were given `--component`.

import { PathpackError } from "../../../base/errors.js";
import { displayName } from "../../../base/file-names.js";
import type { InputFile } from "../../../base/host.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import type { LayoutLibrary } from "../../../layout/library.js";
import type { GivenRows } from "../../../layout/rows/given-rows.js";
import { matchTypes, parseTypeName, qualified } from "../../../layout/type-name.js";
import { type ComponentProblem, storageOf } from "../../../save/ecs/blocks.js";
import { archetypesToRead, blocksOfTypes, findComponentOrSystem, storedName } from "../../../save/ecs/component.js";
import { LayoutBlock, rowNodeOf } from "../../../save/ecs/layout-block.js";
import { putRows } from "../../../save/ecs/put-rows.js";
import { readRowSet } from "../../../save/ecs/records.js";
import { type Archetype, type ComponentType, hasComponent } from "../../../save/ecs/tables.js";
import { ownerKindOf, PATH_ELEMENT } from "../../../save/paths/names.js";
import { refuseRow } from "../../../save/paths/patch.js";
import { readPaths } from "../../../save/paths/paths.js";
import type { Save } from "../../../save/save.js";
import { noLayoutGap } from "../../../save/unread.js";
import { libraryFor } from "../../csharp/library.js";
import { spellFlag } from "../../flag-advice.js";
import type { Report, Request } from "../../format.js";
import { figureLines } from "../../report.js";
import { selectedPaths } from "../edits.js";
import { CS2_FLAGS, flagsOf } from "../flags.js";
import {
  type ComponentRows,
  coverMisfits,
  describeRowChanges,
  type EditedSave,
  rowsFileOf,
  textRowsOf,
} from "../rows.js";
import { explainBlock } from "./explain.js";
import { layoutsOfSave } from "./layouts.js";

/** The component that `--component` names. */
export async function namedComponent(save: Save, request: Request, name: string): Promise<SaveComponent> {
  if (flagsOf(request).formatTags !== undefined)
    request.host.note("--format-tags is for raw files; a save's own tags are used");
  const given = await libraryFor(request, save);
  const type = typeNamed(name, save, given);
  const { library } = await layoutsOfSave(save, request, [type], given);
  return new SaveComponent(request, save, type, library);
}

/** A name that only a layout has may stand for the former name under which the save holds the type. */
function typeNamed(name: string, save: Save, library: LayoutLibrary): ComponentType {
  const own = matchTypes(name, library.own, (layout) => layout);
  const types = save.types.filter((type) => own.includes(library.layoutFor(type) as ComponentLayout));
  const isInSave = matchTypes(name, save.types, storedName).length > 0;
  return !isInSave && types.length === 1 ? types[0] : findComponentOrSystem(save, name);
}

function layoutOfUnknown(type: ComponentType): ComponentLayout {
  if (storageOf(type) === "empty") return { name: type.name, kind: "empty", fields: [] };
  throw new PathpackError("not-found", `there is no layout for ${qualified(parseTypeName(type.qualifiedName))}`, {
    hint: noLayoutGap(type, { asked: true, spell: spellFlag }).remedy,
  });
}

export class SaveComponent {
  /** Whether it is the game's PathElement, which gets the flags, the edits and the guards of paths. */
  readonly isPaths: boolean;
  private readonly layout: ComponentLayout;

  constructor(
    private readonly request: Request,
    private readonly save: Save,
    private readonly type: ComponentType,
    private readonly library: LayoutLibrary,
  ) {
    this.layout = library.layoutFor(type) ?? layoutOfUnknown(type);
    this.isPaths = this.layout.name === PATH_ELEMENT && !library.own.includes(this.layout);
  }

  async info(): Promise<Report> {
    const { rows, heading } = await this.load();
    const elements = rows.node.kind === "list" ? { elements: rows.columns([]).length } : {};
    const figures = { rows: rows.length, ...elements, bytes: rows.data.length };
    return { json: { ...heading, ...figures }, lines: [this.layout.name, ...figureLines(figures)] };
  }

  async load(): Promise<ComponentRows> {
    const { inputs, options, host } = this.request;
    const owners = options.of(CS2_FLAGS).owner;
    const problems: ComponentProblem[] = [];
    const rows = await readRowSet(this.save, this.type, this.layout, {
      entities: (await this.entitiesByPath()) ?? this.chosenEntities(),
      keepArchetype: (archetype) => owners?.includes(ownerKindOf(archetype)) ?? true,
      onProblem: (problem) => problems.push(problem),
    });
    coverMisfits(host, { save: this.save, layouts: this.library }, problems, { file: displayName(inputs[0].path) });
    const heading = { format: "cs2-save", version: `${this.save.version}`, component: this.layout.name };
    if (problems.length === 0) return { rows, heading };
    const read = new Set(rows.labels?.entities);
    const holders = new Set(archetypesToRead(this.save, this.type));
    const holds = (entity: number): boolean => holders.has(this.save.archetypeOf(entity) as Archetype);
    return { rows, heading, isUnread: (entity) => entity === undefined || (holds(entity) && !read.has(entity)) };
  }

  async raw(): Promise<Uint8Array> {
    this.request.host.note(`these are the enabled rows, in the form of ${this.save.version.label}`);
    return (await this.load()).rows.data;
  }

  async *explain(): AsyncGenerator<string> {
    const { save, type } = this;
    const chosen = this.chosenEntities();
    for (const archetype of archetypesToRead(save, type)) {
      const entities = chosen && [...chosen].filter((entity) => save.archetypeOf(entity) === archetype);
      if (entities?.length === 0) continue;
      const [block] = await blocksOfTypes(save, archetype, [type]);
      yield* explainBlock(save, new LayoutBlock(save, block, this.layout), entities);
    }
  }

  /** An edited file of rows. */
  async textRows(file: InputFile): Promise<GivenRows> {
    const { save, type, layout } = this;
    return textRowsOf(file, rowNodeOf(save, type, layout), this.request, {
      ...save.context,
      needsEntity: !type.isSystem,
      stored: () => readRowSet(save, type, layout, { onProblem: () => {} }),
    });
  }

  async putRows(): Promise<EditedSave> {
    const { save, type, layout } = this;
    const rows = await this.textRows(await rowsFileOf(this.request));
    const foreign = rows.find((label) => label.save !== undefined && label.save !== save.hash);
    if (foreign) throw refuseRow(foreign, "it is from another save", save.hash, foreign.save);
    const chosen = this.chosenEntities();
    const owners = flagsOf(this.request).owner;
    const isChosen = (entity: number): boolean => {
      const archetype = save.archetypeOf(entity);
      return (
        (chosen?.has(entity) ?? true) &&
        (!owners || (archetype !== undefined && owners.includes(ownerKindOf(archetype))))
      );
    };
    const stray = type.isSystem
      ? (rows.find(({ hasEntity }) => hasEntity) ?? (rows.length > 0 ? rows.at(rows.length - 1) : undefined))
      : undefined;
    if (stray && (stray.hasEntity || stray.number !== 0))
      throw new PathpackError("refused", "a system has one row, without an entity", { line: stray.line });
    const result = await putRows(save, type, layout, rows, chosen || owners ? isChosen : undefined);
    const report = describeRowChanges(result.changes, ({ entity }) => (type.isSystem ? type.name : `entity ${entity}`));
    return { report, save: result.save };
  }

  private chosenEntities(): Set<number> | undefined {
    const entities = flagsOf(this.request).entity;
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

  private async entitiesByPath(): Promise<Set<number> | undefined> {
    const { options } = this.request;
    const { target, finding } = flagsOf(this.request);
    if (!target && !finding) return undefined;
    const paths = await readPaths(this.save, { keepGoing: true });
    return new Set((await selectedPaths(paths, options)).map((buffer) => paths.entityOf(buffer)));
  }
}
