// Rows that hold only numbers and names, taken from a text straight into bytes. A line that is unusual in any way is
// left to rows-from-text.ts.

import { parseBoolean } from "../../text/read/cells.js";
import type { FloatReader } from "../../text/read/floats.js";
import { JsonRecords } from "../../text/read/number-lines.js";
import { columnKey, type JsonObject, type NumberColumn, type NumberRows } from "../../text/read/sink.js";
import { unguardText } from "../../text/sheet.js";
import { TableColumns } from "../columns/to-table.js";
import { scalarFromJson } from "../json.js";
import type { RowNode, ScalarNode, StructNode } from "../shape.js";
import type { SheetColumn } from "../sheet.js";
import type { Value } from "../value.js";
import { type GivenRowsBuilder, NO_ELEMENT, WHOLE_ROW } from "./given-rows.js";
import { cellNumberOf, compileNumberRecords } from "./number-records.js";
import type { RowSet } from "./row-set.js";

/** What is being read, and where it goes. */
export interface RowReading {
  readonly node: RowNode;
  readonly record: StructNode;
  readonly fields: readonly SheetColumn[];
  readonly floats: FloatReader;
  readonly rows: GivenRowsBuilder;
}

const MOST_NUMBER = 2 ** 31 - 1;

/** Undefined where no line could be taken. `stored` is for the columns that the sheet lacks. */
export function sheetShortCut(reading: RowReading, titles: readonly string[], stored?: RowSet): NumberRows | undefined {
  const { node, record, fields, floats, rows } = reading;
  const keys = new Set(titles.map(columnKey));
  const isBuffer = node.kind === "list";
  // The labels follow the fields.
  const [NUMBER, ELEMENT, ENABLED, SAVE] = [0, 1, 2, 3].map((label) => fields.length + label);
  const numbers = new Float64Array(SAVE + 1).fill(Number.NaN);
  const records = compileNumberRecords(record, fields, numbers);
  const absent = [...fields.keys()].filter((index) => !keys.has(columnKey(fields[index].title)));
  if (!records || (absent.length > 0 && !stored)) return undefined;

  const hasEntity = keys.has("entity");
  const numberTitle = hasEntity ? "entity" : isBuffer ? "buffer" : "record";
  const [isNumbered, saysEnabled] = [keys.has(numberTitle), keys.has("enabled")];
  const saves: string[] = [];
  const columns = new Map<string, NumberColumn>([
    ...fields.map(({ title, node: scalar }, index): [string, NumberColumn] => [
      title,
      fieldColumn(scalar as ScalarNode, index, floats, (cell) => unguardText(cell as string)),
    ]),
    [numberTitle, { index: NUMBER, digits: "whole", parse: () => undefined }],
    ["element", { index: ELEMENT, digits: "whole", parse: () => undefined }],
    ["enabled", { index: ENABLED, digits: "none", parse: (cell) => Number(parseBoolean(cell, "enabled")) }],
    ["save", { index: SAVE, digits: "none", parse: (cell) => saves.push(cell as string) - 1 }],
  ]);
  const fillAbsent = stored && absent.length > 0 ? storedCells(stored, fields, absent, numbers) : undefined;
  const present = [...fields.keys()].filter((index) => keys.has(columnKey(fields[index].title)));

  let [lastKey, lastLabel] = [Number.NaN, 0];
  const labelFor = (isEnabled: boolean): number => {
    const key = 2 * (Number.isNaN(numbers[SAVE]) ? -1 : numbers[SAVE]) + (isEnabled ? 1 : 0);
    if (key !== lastKey) {
      const [enabled, save] = [saysEnabled ? isEnabled : undefined, saves[numbers[SAVE]]];
      lastLabel = rows.indexOf({ hasEntity, isNumbered, enabled, save, isFromSheet: true, hasData: isEnabled });
      lastKey = key;
    }
    return lastLabel;
  };

  const take = (line: number): boolean => {
    const number = isNumbered || isBuffer ? numbers[NUMBER] : rows.length;
    const element = isBuffer ? numbers[ELEMENT] : WHOLE_ROW;
    if (!(number >= 0 && number <= MOST_NUMBER) || (saysEnabled && Number.isNaN(numbers[ENABLED]))) return false;
    const isEnabled = numbers[ENABLED] !== 0;
    if (!isEnabled || Number.isNaN(element)) {
      if (!present.every((index) => Number.isNaN(numbers[index]))) return false;
      rows.add(number | 0, isBuffer ? NO_ELEMENT : WHOLE_ROW, line, labelFor(isEnabled), rows.size);
      return true;
    }
    if (isBuffer && !(element >= 0 && element <= MOST_NUMBER)) return false;
    if (fillAbsent && !fillAbsent(number | 0, isBuffer ? element | 0 : 0)) return false;
    rows.reserve(records.maxSize);
    const end = records.write(rows.view, rows.size);
    if (end >= 0) rows.add(number | 0, element | 0, line, labelFor(true), end);
    return end >= 0;
  };
  return { columns, numbers, take };
}

/** Writes the row's bytes after those of `rows`, and gives where they end and the row's other keys. */
export type JsonShortCut = (text: string) => { end: number; rest: JsonObject } | undefined;

export function jsonShortCut({ node, record, fields, floats, rows }: RowReading): JsonShortCut | undefined {
  const numbers = new Float64Array(fields.length);
  const records = compileNumberRecords(record, fields, numbers);
  if (!records) return undefined;
  const isBuffer = node.kind === "list";
  const columns = fields.map(({ node: scalar }, index) => fieldColumn(scalar as ScalarNode, index, floats));
  const pattern = patternOf(fields.map(({ steps }) => steps));
  const reader = new JsonRecords(isBuffer ? "elements" : "value", pattern, columns, numbers);
  let [end, count] = [0, 0];
  const take = (): boolean => {
    rows.reserve(end - rows.size + records.maxSize);
    end = records.write(rows.view, end);
    count++;
    return end >= 0;
  };
  return (text) => {
    rows.reserve(4);
    end = rows.size + (isBuffer ? 4 : 0);
    count = 0;
    const rest = reader.read(text, take);
    if (isBuffer) rows.view.setInt32(rows.size, count, true);
    return rest && { end, rest };
  };
}

/** The JSON of a record that has these fields, with `?` for each value. */
function patternOf(paths: readonly (readonly string[])[]): string {
  if (paths[0].length === 0) return "?";
  const byName = new Map<string, string[][]>();
  for (const [name, ...rest] of paths) byName.set(name, [...(byName.get(name) ?? []), rest]);
  return `{${Array.from(byName, ([name, inner]) => `"${name}":${patternOf(inner)}`)}}`;
}

function fieldColumn(
  node: ScalarNode,
  index: number,
  floats: FloatReader,
  plain = (given: unknown) => given,
): NumberColumn {
  const { type, names } = node;
  return {
    index,
    digits: type === "f32" || type === "f64" ? "decimal" : type === "bool" || names ? "none" : "whole",
    naIsName: names?.numbers.has("NA"),
    parse: (given) => cellNumberOf(scalarFromJson(node, plain(given), floats)),
  };
}

/** Fills the cells of the absent columns from a stored record, if there is one that numbers can hold. */
function storedCells(
  stored: RowSet,
  fields: readonly SheetColumn[],
  absent: readonly number[],
  numbers: Float64Array,
): (number: number, element: number) => boolean {
  const decoded = new TableColumns(stored.node, stored.data, { ...stored.options, count: stored.count });
  const { offsets } = decoded;
  const columns = absent.map((index) => decoded.field(fields[index].steps, ""));
  return (number, element) => {
    const position = stored.positionOf(number);
    if (position < 0 || (offsets && element >= offsets[position + 1] - offsets[position])) return false;
    const record = offsets ? offsets[position] + element : position;
    for (let column = 0; column < absent.length; column++) {
      const { values, positions } = columns[column];
      const value = cellNumberOf((values as ArrayLike<Value>)[record]);
      if (value === undefined || (positions && positions[record] < 0)) return false;
      numbers[absent[column]] = value;
    }
    return true;
  };
}
