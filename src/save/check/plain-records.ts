// Most of a city is records of one size in which any bytes are valid. Such a block is judged where it lies.

import { viewOf } from "../../base/bytes.js";
import type { Node } from "../../layout/shape.js";
import type { Block } from "../ecs/blocks.js";
import { ComponentKind, type ComponentType } from "../ecs/tables.js";
import type { TargetRange } from "../inspect/references.js";
import { undoStrideFilter } from "../stream/stride-filter.js";

export interface PlainRecord {
  readonly size: number;
  /** Where each field that holds an entity starts. */
  readonly entityOffsets: readonly number[];
  /** For a filtered type. */
  readonly stride: number | undefined;
}

// A layout can claim a fixed list of any length, and each of its entities would be listed.
const MAX_SIZE = 2 ** 12;

export function plainRecordOf({ kind }: ComponentType, node: Node, stride?: number): PlainRecord | undefined {
  const isFiltered = (kind & ComponentKind.Filtered) !== 0;
  if ((kind & ~ComponentKind.Filtered) !== ComponentKind.ComponentData || node.minSize > MAX_SIZE) return undefined;
  if (isFiltered && node.minSize % (stride ?? 0) !== 0) return undefined;
  const entityOffsets = entityOffsetsIn(node);
  return entityOffsets && { size: node.minSize, entityOffsets, stride: isFiltered ? stride : undefined };
}

/** Whether the block has the right size, and no entity in `range`. */
export function hasNothingToReport(
  { content, archetype }: Block,
  { size, entityOffsets, stride }: PlainRecord,
  range: TargetRange | undefined,
): boolean {
  if (content.length !== size * archetype.entityCount) return false;
  if (!range || entityOffsets.length === 0) return true;
  const records = viewOf(stride ? undoStrideFilter(content, stride) : content);
  return !entityOffsets.some((offset) => hasTarget(records, offset, size, range));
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
