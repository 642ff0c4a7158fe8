// Puts an edited row in the place of a stored one, and keeps what the edit did not mean to change.

import { equalBytes } from "../../base/bytes.js";
import { formatPath, PathpackError } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import type { ReaderOptions } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import { isResavedDouble, isResavedFloat } from "../../text/read/floats.js";
import { compareRow } from "../diff.js";
import { readRow } from "../from-binary.js";
import { type LeafValue, leafValuesOf, type Node, type RowNode } from "../shape.js";
import { writeNode } from "../to-binary.js";
import { bitsOfFloat, type Float, type RecordValue, type Value } from "../value.js";
import type { Row } from "./row-set.js";

/** A row as it should be. */
export interface RowEdit {
  /** Default: enabled if there are bytes, and otherwise as it is. */
  readonly enabled?: boolean;
  readonly bytes?: Uint8Array;
  /** True if it is from CSV or TSV, whose floats a spreadsheet may have rounded. */
  readonly isFromSheet?: boolean;
}

const MOST_LISTED = 5;

/**
 * The edited row and what changed, or undefined if no value does. The old bytes then stay, which matters where they
 * are a form that we read but do not write, such as a bool of 2.
 */
export function editRow(
  node: RowNode,
  old: Row,
  edit: RowEdit,
  options: ReaderOptions,
  hasData = true,
): { row: Row; description: string } | undefined {
  const enabled = edit.enabled ?? (old.enabled || edit.bytes !== undefined);
  const bytes = (enabled && edit.bytes) || old.bytes.subarray(0, 0);
  if (enabled === old.enabled && equalBytes(bytes, old.bytes)) return undefined;
  if (enabled && !edit.bytes && node.minSize > 0) throw new PathpackError("refused", "an enabled row needs its values");
  const values = enabled && hasData ? ([readRow(node, new BinaryReader(bytes, options))].flat() as RecordValue[]) : [];
  const row = { entity: old.entity, enabled, values, bytes };
  if (edit.isFromSheet && old.values.length > 0 && values.length > 0) {
    const [stored, given] = [old.values, values].map((list) => (node.kind === "list" ? list : list[0]) as Value);
    if (undoRounding(node, stored, given))
      row.bytes = written((writer) => void writeNode(node, writer, given), options);
  }
  const changes = [...compareRow(node, old, node, row)].map(({ message }) => message);
  if (changes.length === 0) return undefined;
  const more = changes.length > MOST_LISTED ? [`and ${changes.length - MOST_LISTED} more`] : [];
  return { row, description: [...changes.slice(0, MOST_LISTED), ...more].join("; ") };
}

const PLAIN_DOUBLE_NAN = "NaN(0x7ff8000000000000)";

/** Gives a sheet's record back the stored floats that only came back rounded, and says whether there were any. */
export function undoRounding(node: Node, stored: Value, given: Value): boolean {
  const before = new Map(leafValuesOf(node, stored).map((leaf) => [formatPath(leaf.steps), leaf]));
  let isChanged = false;
  for (const leaf of leafValuesOf(node, given)) {
    const old = before.get(formatPath(leaf.steps));
    if (!old || leaf.steps.length === 0 || !isResaved(old, leaf)) continue;
    const holder = leaf.steps.slice(0, -1).reduce((outer, step) => Reflect.get(outer, step), given as object);
    isChanged = Reflect.set(holder, leaf.steps[leaf.steps.length - 1], old.value);
  }
  return isChanged;
}

function isResaved(old: LeafValue, { node, value }: LeafValue): boolean {
  if (Object.is(old.value, value) || node.kind !== "scalar" || old.node.kind !== "scalar") return false;
  if (node.type !== old.node.type) return false;
  if (node.type === "f32") return isResavedFloat(bitsOfFloat(old.value as Float), bitsOfFloat(value as Float));
  if (node.type !== "f64") return false;
  return typeof old.value === "number" ? isResavedDouble(old.value, Number(value)) : value === PLAIN_DOUBLE_NAN;
}
