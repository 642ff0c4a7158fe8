// The values that one entity has.

import { attempt, formatPath, PathpackError } from "../../base/errors.js";
import { formatCount, plural } from "../../base/wording.js";
import type { Columns } from "../../layout/columns/columns.js";
import type { ComponentLayout, JsonValue } from "../../layout/definition.js";
import { readRow } from "../../layout/from-binary.js";
import { describeLeaf, nodeToJson } from "../../layout/json.js";
import { leafValuesOf } from "../../layout/leaves.js";
import type { Value } from "../../layout/value.js";
import type { BlockReader } from "../check/block-reader.js";
import type { Block } from "../ecs/blocks.js";
import { isEnabled } from "../ecs/enabled-rows.js";
import { LayoutBlock } from "../ecs/layout-block.js";
import { type Archetype, ComponentKind, type ComponentType } from "../ecs/tables.js";
import { checkBlockRows } from "../limits.js";
import type { Save } from "../save.js";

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

export async function inspectComponents(
  save: Save,
  archetype: Archetype,
  entity: number,
  reader: BlockReader,
): Promise<InspectedComponent[]> {
  const blocks = new Map((await save.readBlocks(archetype)).map((block) => [block.type, block]));
  const inspect = (type: ComponentType): InspectedComponent => {
    const block = blocks.get(type);
    const isEnableable = block && type.kind & ComponentKind.Enableable;
    const state = isEnableable ? { enabled: isEnabled(block.content, entity - archetype.firstEntity) } : {};
    const blank = { name: type.name, ...state, fields: [] };
    if (!block || type.kind & ComponentKind.Empty || state.enabled === false) return blank;
    const layout = reader.planOf(type)?.layout;
    const values = layout ? attempt(() => valuesOf(save, block, layout, entity)) : noLayout(block);
    return values instanceof PathpackError ? { ...blank, problem: values } : { ...blank, ...values };
  };
  return archetype.components.map(inspect).sort((a, b) => (a.name < b.name ? -1 : 1));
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
