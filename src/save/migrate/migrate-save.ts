// Brings a mod's data in a save from one of its releases to another. Start at `migrateSave`.

import { checkArgument, checkMembers, checkOptions, listOf } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { listSome, plural } from "../../base/wording.js";
import type { Fill } from "../../layout/conversion.js";
import type { ComponentLayout, JsonValue } from "../../layout/definition.js";
import { describeLeaf } from "../../layout/json.js";
import { describeRowLoss, type RowLoss } from "../../layout/migrate.js";
import { checkLayout } from "../../layout/resolve.js";
import { leafValuesOf } from "../../layout/shape.js";
import { findType, isGameAssembly, parseTypeName, qualified } from "../../layout/type-name.js";
import type { Block } from "../ecs/blocks.js";
import { archetypesToRead, blocksOfTypes } from "../ecs/component.js";
import type { Archetype, ComponentType } from "../ecs/tables.js";
import { withTypes } from "../retype.js";
import { checkSaveArgument, type Save } from "../save.js";
import { Directions } from "./directions.js";
import { StoredType } from "./stored-type.js";
import {
  lossesOf,
  refuseLoss,
  refuseMerging,
  refuseRenumbering,
  refuseSecondConversion,
  rewritingFor,
  type Succession,
  successionsOf,
  type Task,
  taskFor,
} from "./tasks.js";

export interface SaveMigration {
  /** The layouts of the release that wrote the save, and of the one that is to read it. */
  from: Iterable<ComponentLayout>;
  to: Iterable<ComponentLayout>;
  /** New names by old ones: of types, assemblies, fields and enums' values. */
  rename?: Readonly<Record<string, string>>;
  /** Values for new fields, as in JSON rows or a sheet. A field's name may follow its type's. */
  set?: Readonly<Record<string, JsonValue>>;
  /** Only these components and systems, also where it cannot be told that they still need it. */
  components?: Iterable<string>;
  /** The old release's types whose `Serialize` writes something other than their layout. */
  miswritten?: Iterable<string>;
  allowLoss?: boolean;
  progress?: Progress;
}

export interface MigratedType {
  readonly name: string;
  /** With its assembly, if it is now stored under another name. */
  readonly newName?: string;
  /** A system has none. */
  readonly entities?: number;
  /** `absent` is the value that the new release gives the field in records without it. */
  readonly newFields: { field: string; value: string; source: Fill["source"] }[];
  readonly losses: RowLoss[];
}

export interface MigratedSave {
  /** The same Save, if nothing had to change. */
  readonly save: Save;
  readonly migrated: MigratedType[];
  /** Types that the new release lacks. Their bytes stay, and the game skips them. */
  readonly abandoned: string[];
  /** Types that were not among `components`, and that the new release cannot read. */
  readonly postponed: string[];
  /** Miswritten types that the new release reads to their end. It may well read them right, so they stay. */
  readonly unjudged: string[];
}

/**
 * Gives a new Save that another release of a mod can load. Only what that release would misread or not find is
 * rewritten. The header, entity numbers and all other data keep their bytes.
 *
 * @example
 * const result = await migrateSave(save, { from: [TollV1], to: [TollV2], set: { lanes: 2 } });
 * console.log(describeMigration(result).join("\n"));
 */
export async function migrateSave(save: Save, migration: SaveMigration): Promise<MigratedSave> {
  checkSaveArgument(save);
  checkArgument(migration, "object", "migration");
  checkOptions(
    migration,
    {
      from: "iterable",
      to: "iterable",
      rename: "object",
      set: "object",
      components: "iterable",
      miswritten: "iterable",
      allowLoss: "boolean",
      progress: "function",
    },
    "migration",
  );
  const [from, to] = (["from", "to"] as const).map((key) => listOf(migration[key], "object", ["migration", key]));
  [...from, ...to].forEach(checkLayout);
  listOf(Object.values(migration.rename ?? {}), "string", ["migration", "rename"]);
  // Mods ship copies of the game's DLLs, of any build. The game ignores those, and reads its own data by the header.
  const types = save.types.filter(
    (type) =>
      !(type.assembly && isGameAssembly(type.assembly)) &&
      archetypesOf(save, type).some(({ entityCount }) => entityCount > 0),
  );
  const assemblies = save.types.flatMap(({ assembly }) => assembly ?? []);
  const directions = new Directions({ from, to }, assemblies, migration.rename, migration.set);
  const successions = successionsOf(types, { from, to }, directions);
  if (!successions.some(({ old }) => old)) throw holdsNothing(from);
  const chosen =
    migration.components &&
    listOf(migration.components, "string", ["migration", "components"]).map((name) => namedAmong(name, successions));

  const blocks = await blocksOf(
    save,
    successions.map(({ type }) => type),
    migration.progress,
  );
  const miswritten = listOf(migration.miswritten ?? [], "string", ["migration", "miswritten"]);
  const [tasks, postponed, unjudged]: [Task[], string[], string[]] = [[], [], []];
  for (const succession of successions) {
    const { type, old, now, newName } = succession;
    const stored = new StoredType(save, type, blocks.get(type) ?? []);
    const isMiswritten = old !== undefined && miswritten.includes(old.name);
    if (chosen?.includes(type) ?? true) {
      const isLeft = isMiswritten && now && !stored.misfitOf(now);
      if (isLeft) unjudged.push(type.name);
      // The new layout then describes the data better than the old one, and at most the name has to change.
      tasks.push(...taskFor(isLeft ? { ...succession, old: now } : succession, stored, directions, isMiswritten));
    } else if (!now || newName || stored.misfitOf(now)) postponed.push(type.name);
  }
  refuseMerging(successions.filter(({ type, newName }) => !newName || (chosen?.includes(type) ?? true)));
  for (const task of tasks) task.rewriting = rewritingFor(task, directions);
  directions.refuseUnknownFields(successions.flatMap(({ old, now }) => (old && now ? [{ old, now }] : [])));

  const changed = tasks.filter(({ newName, rewriting }) => newName || rewriting);
  const abandoned = tasks.filter(({ now }) => !now);
  const migrated = changed.map((task) => summaryOf(save, task));
  for (const task of changed) if (task.rewriting) refuseRenumbering(task, directions);
  if (!chosen) refuseSecondConversion(changed, abandoned, { from, to });
  if (!migration.allowLoss) refuseLoss(changed, abandoned);
  const edited = changed.length > 0 ? await withTasksDone(save, changed) : save;
  return { save: edited, migrated, abandoned: abandoned.map(({ type }) => type.name), postponed, unjudged };
}

function archetypesOf(save: Save, type: ComponentType): Archetype[] {
  return (type.isSystem ? save.systemArchetypes : save.archetypes).filter(({ components }) =>
    components.includes(type),
  );
}

function holdsNothing(from: readonly ComponentLayout[]): PathpackError {
  return new PathpackError("not-found", "the save holds no mod's data of the old release", {
    expected: from.length > 0 ? `one of ${listSome(from.map(qualified), 3)}` : undefined,
    hint: "it may be migrated already, or the two releases may be given the wrong way round",
  });
}

/** By its saved name, or by the one that either release has for it. */
function namedAmong(name: string, successions: readonly Succession[]): ComponentType {
  const candidates = successions.flatMap(({ type, old, now }) => {
    const saved = parseTypeName(type.qualifiedName);
    return [saved, old, now].flatMap((known) =>
      known ? [{ type, name: { name: known.name, assembly: saved.assembly } }] : [],
    );
  });
  return findType(
    name,
    candidates,
    (candidate) => candidate.name,
    "the save has no data of these releases under the name",
  ).type;
}

/** Each archetype is read once, and only the blocks of these types stay in memory. */
async function blocksOf(
  save: Save,
  types: readonly ComponentType[],
  progress?: Progress,
): Promise<Map<ComponentType, Block[]>> {
  const found = new Map(types.map((type): [ComponentType, Block[]] => [type, []]));
  const archetypes = [...new Set(types.flatMap((type) => archetypesToRead(save, type)))];
  for (const [index, archetype] of archetypes.entries()) {
    const wanted = archetype.components.filter((type) => found.has(type));
    for (const block of await blocksOfTypes(save, archetype, wanted))
      found.get(block.type)?.push({ ...block, content: new Uint8Array(block.content) });
    progress?.(index + 1, archetypes.length);
  }
  return found;
}

function summaryOf(save: Save, task: Task): MigratedType {
  const { type, newName, rewriting } = task;
  const entities = archetypesOf(save, type).reduce((sum, { entityCount }) => sum + entityCount, 0);
  const newFields = [...(rewriting?.fills.values() ?? [])].map(({ key, node, value, source }) => {
    const parts = leafValuesOf(node, value).map((leaf) => describeLeaf(leaf.node, leaf.value));
    return { field: key, value: listSome(parts, 6) || "empty", source };
  });
  return {
    name: type.name,
    ...(newName && { newName: qualified(parseTypeName(newName)) }),
    ...(!type.isSystem && { entities }),
    newFields,
    losses: lossesOf(task),
  };
}

/** The result is read back with the new layouts. */
async function withTasksDone(save: Save, tasks: readonly Task[]): Promise<Save> {
  const nameOf = (stored: string): string => qualified(parseTypeName(stored));
  const newNames = tasks.flatMap(({ newName }) => (newName ? nameOf(newName) : []));
  // A save also lists types that nothing has, and one of those may bear a new name.
  const displaced = save.components.filter(({ qualifiedName }) => newNames.includes(nameOf(qualifiedName)));
  const retyped = new Map<ComponentType, ComponentType | undefined>(displaced.map((type) => [type, undefined]));
  const contents = new Map<Archetype, Map<ComponentType, Uint8Array>>();
  for (const { type, stored, rewriting, newName = type.qualifiedName } of tasks) {
    retyped.set(type, { ...type, qualifiedName: newName, kind: rewriting?.kind ?? type.kind });
    for (const [at, content] of rewriting?.contents.entries() ?? []) {
      const { archetype } = stored.blocks[at];
      contents.set(archetype, (contents.get(archetype) ?? new Map()).set(type, content));
    }
  }
  const edited = await withTypes(save, { retyped, contents });
  const storedAs = (name: string) => edited.types.find(({ qualifiedName }) => qualifiedName === name) as ComponentType;
  const written = tasks.map(({ type, newName = type.qualifiedName }) => storedAs(newName));
  const blocks = await blocksOf(edited, written);
  for (const [at, type] of written.entries()) {
    const misfit = new StoredType(edited, type, blocks.get(type) ?? []).misfitOf(tasks[at].now as ComponentLayout);
    if (misfit)
      throw new PathpackError("check-failed", "the new release would not read the result", { hint: misfit.message });
  }
  return edited;
}

const SOURCES = {
  set: "as given",
  absent: "the new release's value for old records",
  zero: "zero, for want of a value",
};

/** For people: a line for each type, and one below it for each new field and each loss. */
export function describeMigration(result: MigratedSave): string[] {
  const lists = { migrated: "array", abandoned: "array", postponed: "array", unjudged: "array" } as const;
  checkMembers(result, lists, "the result of migrateSave", "result");
  const { migrated, abandoned, postponed, unjudged } = result;
  const lines = [
    ...migrated.flatMap(({ name, newName, entities, newFields, losses }) => [
      `migrated ${name} (${entities === undefined ? "a system" : plural(entities, "entity", "entities")})${newName ? ` to ${newName}` : ""}`,
      ...newFields.map(({ field, value, source }) => `  new field ${field} = ${value} (${SOURCES[source]})`),
      ...losses.map((loss) => `  lost: ${describeRowLoss(loss)}`),
    ]),
    ...abandoned.map((name) => `lost: ${name}, which the new release lacks; its bytes stay, and the game skips them`),
    ...postponed.map((name) => `not chosen: ${name}, which the new release cannot read as it is`),
    ...unjudged.map(
      (name) => `not converted: ${name}, which the old release misreads itself and the new one reads to its end`,
    ),
  ];
  return lines.length > 0 ? lines : ["nothing to migrate: the new release reads this data as it is"];
}
