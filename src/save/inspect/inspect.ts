// One entity of a save: each of its components as values, and what refers to it.

import { checkArgument, checkOptions } from "../../base/arguments.js";
import { attempt, formatPath, PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { formatCount, plural } from "../../base/wording.js";
import type { Columns } from "../../layout/columns/columns.js";
import type { ComponentLayout, JsonValue } from "../../layout/definition.js";
import { readRow } from "../../layout/from-binary.js";
import { describeLeaf, nodeToJson } from "../../layout/json.js";
import { LayoutLibrary } from "../../layout/library.js";
import { leafValuesOf } from "../../layout/shape.js";
import type { Value } from "../../layout/value.js";
import { BlockReader } from "../check/block-reader.js";
import { type Block, type ComponentProblem, isEnabled, unlessDamaged } from "../ecs/blocks.js";
import { blocksOfTypes } from "../ecs/component.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind, type ComponentType } from "../ecs/tables.js";
import { gameLayouts } from "../game-layouts.js";
import { checkBlockRows } from "../limits.js";
import { checkSaveArgument, type Save } from "../save.js";
import { type PrefabId, readNames } from "../systems/names.js";

export interface InspectOptions {
  /** Default: the game's. */
  layouts?: LayoutLibrary;
  /** False spares the pass over the whole save that finds what refers to the entity. */
  referrers?: boolean;
  progress?: Progress;
}

export interface InspectedEntity extends Referrers {
  entity: number;
  archetype: number;
  /** What the player called it. */
  name: string | null;
  /** What it was built from, or for a prefab its own id. */
  prefab: PrefabId | null;
  /** By name. */
  components: InspectedComponent[];
  /** For each entity that is mentioned and has one: the player's name for it, or a prefab's own. */
  names: Record<number, string>;
  /** The systems that hold names and do not fit, so that names are missing. */
  problems: readonly ComponentProblem[];
}

/**
 * Every component of one entity, and what refers to it. A component that cannot be read has a `problem`.
 *
 * @example
 * const { components, referredBy } = await inspectEntity(save, 1151);
 * components.find(({ name }) => name === "Game.Net.Edge")?.value; // { start: 803, end: 812 }
 */
export async function inspectEntity(
  save: Save,
  entity: number,
  options: InspectOptions = {},
): Promise<InspectedEntity> {
  checkSaveArgument(save);
  checkArgument(entity, "integer", "entity");
  checkOptions(options, { layouts: LayoutLibrary, referrers: "boolean", progress: "function" });
  const archetype = requireEntity(save, entity);
  const reader = new BlockReader(save, options.layouts ?? (await gameLayouts()));
  const components = await inspectComponents(save, archetype, entity, reader);
  const referrers =
    options.referrers === false
      ? { referredBy: [], referenceCount: 0, unsearched: [] }
      : await findReferrers(save, entity, reader, options.progress);
  const { typed, prefabs, problems } = await readNames(save, options.layouts);

  const names: Record<number, string> = {};
  const fields = components.flatMap((component) => component.fields);
  for (const { entity: other = -1 } of [...fields, ...referrers.referredBy]) {
    const name = typed.get(other) ?? prefabs.get(other)?.name;
    if (name !== undefined) names[other] = name;
  }
  const builtFrom = components.find(({ name }) => name === "Game.Prefabs.PrefabRef")?.fields[0]?.entity;
  const prefab = prefabs.get(builtFrom ?? entity) ?? null;
  return {
    entity,
    archetype: archetype.index,
    name: typed.get(entity) ?? null,
    prefab,
    components,
    names,
    problems,
    ...referrers,
  };
}

export function requireEntity(save: Save, entity: number): Archetype {
  const archetype = save.archetypeOf(entity);
  if (archetype) return archetype;
  const details = { expected: `0 to ${save.entityCount - 1}`, found: `${entity}` };
  throw new PathpackError("not-found", "the save has no such entity", details);
}

// Each item of a list becomes several objects.
const MAX_LIST_LENGTH = 100_000;

export interface InspectedField {
  /** Such as `bezier.a.x`, or `elements[2].target` in a buffer. */
  path: string;
  /** With names for enums and flags. */
  text: string;
  /** Set where the field holds an entity. */
  entity?: number;
}

export interface InspectedComponent {
  name: string;
  /** Only for a kind that can be disabled. A disabled component has no values. */
  enabled?: boolean;
  /** A record, as in JSON rows. */
  value?: JsonValue;
  /** A buffer's records. */
  elements?: JsonValue[];
  /** The same values one by one, for people to read. */
  fields: InspectedField[];
  /** Why it has data but no values here. */
  problem?: PathpackError;
}

async function inspectComponents(
  save: Save,
  archetype: Archetype,
  entity: number,
  reader: BlockReader,
): Promise<InspectedComponent[]> {
  const inspect = (block: Block): InspectedComponent => {
    const { type } = block;
    const isEnableable = type.kind & ComponentKind.Enableable;
    const state = isEnableable ? { enabled: isEnabled(block.content, entity - archetype.firstEntity) } : {};
    const blank = { name: type.name, ...state, fields: [] };
    if (type.kind & ComponentKind.Empty || state.enabled === false) return blank;
    const layout = reader.planOf(type)?.layout;
    const values = layout ? attempt(() => valuesOf(save, block, layout, entity)) : noLayout(block);
    return values instanceof PathpackError ? { ...blank, problem: values } : { ...blank, ...values };
  };
  const blocks = await blocksOfTypes(save, archetype, archetype.components);
  return blocks.map(inspect).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function noLayout({ content, archetype }: Block): PathpackError {
  const size = `${plural(content.length, "byte")} for ${plural(archetype.entityCount, "entity", "entities")}`;
  return new PathpackError("not-found", `no layout is known for its block of ${size}`, {
    advice: (spell) => `${spell({ option: "layouts" })} adds one`,
  });
}

function valuesOf(
  save: Save,
  block: Block,
  layout: ComponentLayout,
  entity: number,
): Pick<InspectedComponent, "value" | "elements" | "fields"> {
  checkBlockRows(save, block);
  const opened = new LayoutBlock(save, block, layout);
  const { node } = opened;
  const row = rowOf(save, opened, entity);
  const fields = leafValuesOf(node, row, node.kind === "list" ? ["elements"] : []).map(
    ({ steps, node: leaf, value }) => {
      const field = { path: formatPath(steps), text: describeLeaf(leaf, value) };
      return leaf.kind === "scalar" && leaf.type === "entity" && Number(value) >= 0
        ? { ...field, entity: Number(value) }
        : field;
    },
  );
  return { [node.kind === "list" ? "elements" : "value"]: JSON.parse(nodeToJson(node, row)), fields };
}

/** Rows have no sizes, so the whole block must fit before any one can be trusted. */
function rowOf(save: Save, opened: LayoutBlock, entity: number): Value {
  const { node, rows, data } = opened;
  const columns = opened.columns({ only: [] });
  refuseLongLists(columns);
  const position = rows.positionOf(entity);
  const reader = save.readerFor(data);
  if (node.isFixed) reader.skip(position * node.minSize);
  else if (node.kind === "list" && node.item.isFixed && columns.offsets)
    reader.skip(4 * position + columns.offsets[position] * node.item.minSize);
  else for (let row = 0; row < position; row++) readRow(node, reader);
  return readRow(node, reader);
}

function refuseLongLists({ offsets, lists }: Columns): void {
  for (const starts of [...(offsets ? [offsets] : []), ...Object.values(lists)]) {
    if (!starts.some((end, index) => end - starts[index - 1] > MAX_LIST_LENGTH)) continue;
    throw new PathpackError(
      "limit",
      `its block has a list of more than ${formatCount(MAX_LIST_LENGTH)} items, too many to show`,
    );
  }
}

// A prefab can have millions.
const MOST_LISTED = 100_000;

/** A field of another entity that holds the inspected one. */
export interface Referrer {
  entity: number;
  component: string;
  field: string;
}

export interface Referrers {
  /** By entity; the first 100,000. */
  referredBy: Referrer[];
  referenceCount: number;
  /** Components that may refer to it too, but have no layout or do not fit theirs. */
  unsearched: string[];
}

/** Decompresses only the archetypes that have a component with an entity in it. */
async function findReferrers(save: Save, target: number, reader: BlockReader, progress?: Progress): Promise<Referrers> {
  const referredBy: Referrer[] = [];
  const unsearched = new Set<ComponentType>();
  let referenceCount = 0;
  for (const archetype of save.archetypes) {
    progress?.(archetype.index + 1, save.archetypes.length);
    for (const type of archetype.components) if (!reader.planOf(type)) unsearched.add(type);
    const referring = archetype.components.filter((type) => reader.planOf(type)?.hasEntities);
    if (referring.length === 0) continue;
    const blocks = await unlessDamaged(save.readBlocks(archetype));
    for (const type of blocks ? [] : referring) unsearched.add(type);
    for (const block of blocks ?? []) {
      const plan = reader.planOf(block.type);
      const found = plan?.hasEntities ? reader.read(block, plan, { low: target, high: target }) : [];
      if (found instanceof PathpackError) unsearched.add(block.type);
      else {
        for (const { entity, field } of found)
          if (referenceCount++ < MOST_LISTED) referredBy.push({ entity, component: block.type.name, field });
      }
    }
  }
  referredBy.sort((a, b) => a.entity - b.entity);
  return { referredBy, referenceCount, unsearched: [...unsearched].map(({ name }) => name).sort() };
}
