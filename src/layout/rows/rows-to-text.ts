// A component's rows as tables, a batch at a time and with no object for a row.

import { TABLE_FORMS, type TableForm } from "../../text/write/forms.js";
import {
  type Column,
  constantColumn,
  countingFrom,
  itemLinesOf,
  pickedColumn,
  type Table,
} from "../../text/write/table.js";
import { TableColumns } from "../columns/to-table.js";
import { sheetColumnsOf } from "../sheet.js";
import { LABEL_TITLES, type RowSet } from "./row-set.js";

const BATCH_ROWS = 1 << 17;
const BATCH_SIZE = 1 << 22;
/** Fields that are absent take memory but no bytes, so wide records come in shorter batches. */
const BATCH_CELLS = 1 << 22;

export interface RowTableOptions {
  /** For some rows of a raw file: their numbers in it, without which they could not be put back. */
  readonly numbers?: Int32Array;
  /** In JSON, a record's fields stand at the top of its row, and not under `value`. */
  readonly isFlat?: boolean;
}

/** In JSON a line is a row. In the other forms it is a record, and a row that has none has one line too. */
export function* tablesOfRows(
  rows: RowSet,
  form: TableForm,
  { numbers, isFlat }: RowTableOptions = {},
): Generator<Table> {
  const fields = sheetColumnsOf(rows.record, LABEL_TITLES);
  const most = Math.max(1, Math.min(BATCH_ROWS, Math.floor(BATCH_CELLS / fields.length)));
  let first = 0;
  // Columns can only be lined up if they are seen whole.
  for (const batch of form === "table" ? [rows] : rows.split(most, BATCH_SIZE)) {
    const { node, data, options, count, labels, length } = batch;
    const decoded = new TableColumns(node, data, { ...options, count });
    const stored = storedPositionsOf(batch);
    const name = node.kind === "list" ? "buffer" : "record";
    const values = numbers?.subarray(first, first + length) ?? countingFrom(first, length);
    const { isNested } = TABLE_FORMS[form];
    const labelled: Column[] =
      labels || (isNested && !numbers) ? labelColumnsOf(batch) : [{ name, type: "i32", values }];
    first += length;
    const save = (lines: number): Column[] =>
      rows.save && form !== "table" ? [constantColumn("save", "name", rows.save, lines)] : [];
    if (isNested) {
      const value = pickedColumn(decoded.whole(node.kind === "list" ? "elements" : "value"), stored);
      yield { length, columns: [...labelled, ...((isFlat && value.parts) || [value]), ...save(length)] };
      continue;
    }
    const lines = decoded.offsets && itemLinesOf(decoded.offsets, stored ?? countingFrom(0, length));
    // An entity's −1 is a gap, as that of a place must be.
    const element: Column[] = lines ? [{ name: "element", type: "entity", values: lines.places }] : [];
    const columns = [
      ...labelled.map((column) => pickedColumn(column, lines?.rows)),
      ...element,
      ...fields.map(({ steps, title }) => pickedColumn(decoded.field(steps, title), lines?.items ?? stored)),
      ...save(lines?.rows.length ?? length),
    ];
    yield { length: lines?.rows.length ?? length, columns };
  }
}

function labelColumnsOf({ labels }: RowSet): Column[] {
  if (!labels) return [];
  const entity: Column = { name: "entity", type: "i32", values: labels.entities };
  return labels.enabled ? [entity, { name: "enabled", type: "bool", values: labels.enabled }] : [entity];
}

/** For each row, its place among those that have data, or −1. Undefined if all have. */
function storedPositionsOf({ labels, length }: RowSet): Int32Array | undefined {
  if (labels?.hasData === false) return new Int32Array(length).fill(-1);
  let stored = 0;
  return labels?.enabled && Int32Array.from(labels.enabled, (isEnabled) => (isEnabled ? stored++ : -1));
}
