import { equalBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import type { ReaderOptions } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import type { RecordValue, Value } from "../values/value.js";
import { type RowNode, readRow } from "../wire/rows.js";
import { writeNode } from "../wire/write.js";
import { compareRow } from "./compare-rows.js";
import type { Row } from "./row-set.js";
import { undoRounding } from "./undo-rounding.js";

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
