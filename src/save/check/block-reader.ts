// Reads a block for a check. Most of a city is records of one size in which any bytes are valid, and such a block is
// judged where it lies.

import { viewOf } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { ColumnSlots } from "../../layout/columns/columns.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { shapeOf, strideOf } from "../../layout/resolve.js";
import type { Node } from "../../layout/shape.js";
import { type Block, isDamage } from "../ecs/blocks.js";
import { blockColumns } from "../ecs/layout-block.js";
import { ComponentKind, type ComponentType } from "../ecs/tables.js";
import { type Reference, referencesIn, type TargetRange } from "../inspect/references.js";
import { checkBlockRows } from "../limits.js";
import type { Save } from "../save.js";
import { undoStrideFilter } from "../stream/stride-filter.js";
import { isValidTarget, type ValidTargets } from "./followed-references.js";

/** What is worked out once for each type, since a city has tens of thousands of blocks. */
export interface TypePlan {
  readonly layout: ComponentLayout;
  readonly hasEntities: boolean;
  /** Set where any bytes of the right size fit, so that a block needs no decoding. */
  readonly plain: PlainRecord | undefined;
}

/** Reads the blocks of any types through their layouts, no further than the question needs. */
export class BlockReader {
  private readonly plans = new Map<ComponentType, TypePlan | undefined>();

  constructor(
    private readonly save: Save,
    private readonly layouts: LayoutLibrary,
  ) {}

  /** Undefined for a type with data and no layout. */
  planOf(type: ComponentType): TypePlan | undefined {
    if (!this.plans.has(type)) this.plans.set(type, this.newPlan(type));
    return this.plans.get(type);
  }

  /** The error if the block does not fit; otherwise its references in `range`, if one is given. */
  read(block: Block, plan: TypePlan, range?: TargetRange): Iterable<Reference> | PathpackError {
    const wanted = plan.hasEntities ? range : undefined;
    if (plan.plain && hasNothingToReport(block, plan.plain, wanted)) return [];
    checkBlockRows(this.save, block);
    const read = attempt(() => blockColumns(this.save, block, plan.layout, { only: wanted ? "entities" : [] }));
    if (!(read instanceof PathpackError)) return wanted ? referencesIn(read.rows, read.columns, wanted) : [];
    if (isDamage(read)) return read;
    throw read;
  }

  /** Whether a plain block fits and all its entities are among `valid`. That answers every question about it in one pass. */
  holdsOnly(block: Block, { plain }: TypePlan, valid: ValidTargets): boolean {
    if (!plain || !hasSizeOf(block, plain)) return false;
    const records = recordsOf(block, plain);
    return plain.entityOffsets.every((offset) => areAllValid(records, offset, plain.size, valid));
  }

  private newPlan(type: ComponentType): TypePlan | undefined {
    if (type.kind & ComponentKind.Empty)
      return { layout: { name: "Empty", fields: [] }, hasEntities: false, plain: undefined };
    const layout = this.layouts.layoutFor(type);
    // The game skips what a type once saved and no longer does, so the catalogue cannot say what that was.
    if (!layout || layout.kind === "empty") return undefined;
    const { context } = this.save;
    const node = shapeOf(layout, context);
    const hasEntities = new ColumnSlots(node, "entities").columns.length > 0;
    return { layout, hasEntities, plain: plainRecordOf(type, node, strideOf(layout, context)) };
  }
}

export interface PlainRecord {
  readonly size: number;
  /** Where each field that holds an entity starts. */
  readonly entityOffsets: readonly number[];
  /** For a filtered type. */
  readonly stride: number | undefined;
}

// A layout can claim a fixed list of any length, and each of its entities would be listed.
const MAX_SIZE = 2 ** 12;

function plainRecordOf({ kind }: ComponentType, node: Node, stride?: number): PlainRecord | undefined {
  const isFiltered = (kind & ComponentKind.Filtered) !== 0;
  if ((kind & ~ComponentKind.Filtered) !== ComponentKind.ComponentData || node.minSize > MAX_SIZE) return undefined;
  if (isFiltered && node.minSize % (stride ?? 0) !== 0) return undefined;
  const entityOffsets = entityOffsetsIn(node);
  return entityOffsets && { size: node.minSize, entityOffsets, stride: isFiltered ? stride : undefined };
}

/** Whether the block has the right size, and no entity in `range`. */
function hasNothingToReport(block: Block, plain: PlainRecord, range: TargetRange | undefined): boolean {
  if (!hasSizeOf(block, plain)) return false;
  if (!range || plain.entityOffsets.length === 0) return true;
  const records = recordsOf(block, plain);
  return !plain.entityOffsets.some((offset) => hasTarget(records, offset, plain.size, range));
}

function hasSizeOf({ content, archetype }: Block, { size }: PlainRecord): boolean {
  return content.length === size * archetype.entityCount;
}

function recordsOf({ content }: Block, { stride }: PlainRecord): DataView {
  return viewOf(stride ? undoStrideFilter(content, stride) : content);
}

function areAllValid(records: DataView, first: number, size: number, valid: ValidTargets): boolean {
  for (let at = first, end = records.byteLength; at < end; at += size)
    if (!isValidTarget(records.getInt32(at, true), valid)) return false;
  return true;
}

function hasTarget(records: DataView, first: number, size: number, range: TargetRange): boolean {
  const { low, high, outside = false } = range;
  for (let at = first, end = records.byteLength; at < end; at += size) {
    const target = records.getInt32(at, true);
    if ((target >= low && target <= high) !== outside) return true;
  }
  return false;
}

/** Undefined unless any bytes of the node's size are a value of it, and all its entities are among them. */
function entityOffsetsIn(node: Node): number[] | undefined {
  if (!node.isFixed || node.kind === "block") return undefined;
  if (node.kind === "scalar") return node.type === "entity" ? [0] : [];
  if (node.kind === "list") {
    const { minSize } = node.item;
    const inItem = entityOffsetsIn(node.item);
    const starts = Array.from({ length: minSize && node.minSize / minSize }, (_, item) => item * minSize);
    return inItem && starts.flatMap((start) => inItem.map((offset) => start + offset));
  }
  if (node.kind !== "struct") return [];
  const offsets: number[] = [];
  let start = 0;
  for (const { node: inner, test, expect } of node.members) {
    if (test === false) {
      // It may read as a constant or as a copy of another field.
      if (entityOffsetsIn(inner)?.length !== 0) return undefined;
      continue;
    }
    const own = test === true && !expect ? entityOffsetsIn(inner) : undefined;
    if (!own) return undefined;
    offsets.push(...own.map((offset) => start + offset));
    start += inner.minSize;
  }
  return offsets;
}
