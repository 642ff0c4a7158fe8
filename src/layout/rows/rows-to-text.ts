import type { Column, Table } from "../../text/write/table.js";
import { CLOSE_JSON, openJson } from "../../text/write/table-to-text.js";
import { ColumnSlots, fromCell, rawCellsOf } from "../columns/columns.js";
import { nodeToJson } from "../json.js";
import { listNameOf } from "../shape.js";
import { recordToCells, type SheetColumn, sheetColumnsOf } from "../sheet.js";
import type { Value } from "../value.js";
import { LABEL_TITLES, type RowSet } from "./row-set.js";

/** NDJSON or, with a heading, one JSON document. */
export function* rowsToJson(rows: RowSet, heading?: object): Generator<string> {
  const { node, labels } = rows;
  if (heading) yield openJson(heading, listNameOf(node));
  let separator = "";
  for (const { entity, enabled, values } of rows) {
    const members: string[] = [];
    if (labels) members.push(`"entity":${entity}`);
    if (labels?.enabled) members.push(`"enabled":${enabled}`);
    if (enabled && node.kind === "list") members.push(`"elements":${nodeToJson(node, values)}`);
    else if (values.length > 0) members.push(`"value":${nodeToJson(node, values[0])}`);
    if (labels) members.push(`"save":"${labels.save}"`);
    yield heading ? `${separator}\n{${members}}` : `{${members}}\n`;
    separator = ",";
  }
  if (heading) yield CLOSE_JSON;
}

/** A line for each record, and one for a row that has none. */
export function rowsToTable(rows: RowSet, { withSave = true } = {}): Table {
  const { node, labels } = rows;
  const fields = sheetColumnsOf(rows.record, LABEL_TITLES);
  const values = valuesOf(rows, fields);
  const lines = linesOf(rows);
  const byRow = (name: string, type: Column["type"], at: (row: number) => unknown): Column => ({
    name,
    type,
    values: (line) => at(lines.row[line]),
  });
  const columns = [
    labels
      ? byRow("entity", "i32", (row) => labels.entities[row])
      : byRow(node.kind === "list" ? "buffer" : "record", "i32", (row) => row),
  ];
  if (labels?.enabled) columns.push(byRow("enabled", "bool", (row) => labels.enabled?.[row] === 1));
  if (node.kind === "list")
    columns.push({
      name: "element",
      type: "i32",
      values: (line) => (lines.record[line] < 0 ? null : lines.element[line]),
    });
  for (const [index, { title, type, present }] of fields.entries()) {
    const valueAt = (line: number): unknown => {
      const value = lines.record[line] < 0 ? undefined : values[index](lines.record[line]);
      return value === undefined ? null : present(value);
    };
    columns.push({ name: title, type, values: valueAt });
  }
  if (labels && withSave) columns.push(byRow("save", "name", () => labels.save));
  return { length: lines.row.length, columns };
}

/** For each line, its row, its record among all (or −1), and its place in the row. */
function linesOf(rows: RowSet): Record<"row" | "record" | "element", Int32Array> {
  const { offsets, length } = rows.columns([]);
  const { enabled, hasData = true } = rows.labels ?? {};
  const [row, record, element] = [0, 1, 2].map(() => new Int32Array(length + rows.length));
  let line = 0;
  for (let index = 0, stored = 0; index < rows.length; index++) {
    const isStored = hasData && enabled?.[index] !== 0;
    const start = offsets?.[stored] ?? stored;
    const count = isStored ? (offsets?.[++stored] ?? ++stored) - start : 0;
    for (let at = 0; at < Math.max(1, count); at++, line++) {
      row[line] = index;
      record[line] = count > 0 ? start + at : -1;
      element[line] = at;
    }
  }
  return { row: row.subarray(0, line), record, element };
}

/** By field, then by record. Columns cannot tell an absent field from zero, so the others are gathered row by row. */
function valuesOf(rows: RowSet, fields: readonly SheetColumn[]): ((record: number) => Value | undefined)[] {
  const slots = new ColumnSlots(rows.node).columns;
  const certain = new Set(slots.filter(({ mayBeAbsent }) => !mayBeAbsent).map(({ path }) => path));
  const isDirect = ({ node, path }: SheetColumn): boolean => node !== undefined && certain.has(path);
  const columns = rows.columns(fields.filter(isDirect).map(({ path }) => path));
  const gathered = new Map(
    fields.filter((field) => !isDirect(field)).map((field) => [field, [] as (Value | undefined)[]]),
  );
  for (const row of gathered.size > 0 ? rows : []) {
    for (const value of row.values) {
      const cells = recordToCells(rows.record, value);
      for (const [{ path, node }, list] of gathered) list.push(node ? cells.get(path)?.value : cells.get(path)?.text());
    }
  }
  return fields.map((field) => {
    const list = gathered.get(field);
    if (list) return (record) => list[record];
    const [type, cells] = [columns.types[field.path], rawCellsOf(columns.column(field.path))];
    return (record) => fromCell(type, cells[record]);
  });
}
