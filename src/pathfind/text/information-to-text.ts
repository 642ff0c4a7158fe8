// PathInformation as text, with its fields at the top of a row.

import { leafToText, nodeToJson } from "../../layout/json.js";
import { leafValuesOf } from "../../layout/leaves.js";
import { sheetColumnsOf } from "../../layout/sheet.js";
import { Version } from "../../serialization/version.js";
import type { Table } from "../../text/write/table.js";
import { informationShapeIn, informationValueOf, type PathInformation } from "../components/path-information.js";

export const INFORMATION = informationShapeIn(Version.current);
export const INFORMATION_FIELDS = [...INFORMATION.declared.keys()];

export function informationToJson(record: PathInformation): string {
  return nodeToJson(INFORMATION, informationValueOf(record));
}

export function informationTable(records: readonly PathInformation[], isNumbered: boolean): Table {
  const values = records.map(informationValueOf);
  const fields = sheetColumnsOf(INFORMATION, []).map(({ title, type, present, steps }) => ({
    name: title,
    type,
    values: (row: number) => present(values[row][steps[0] as "state"]),
  }));
  const numbers = isNumbered ? [{ name: "record", type: "i32" as const, values: (row: number) => row }] : [];
  return { length: records.length, columns: [...numbers, ...fields] };
}

export function cellsOf(record: PathInformation, index: number): string[] {
  return [
    `${index}`,
    ...leafValuesOf(INFORMATION, informationValueOf(record)).map(({ node, value }) => leafToText(node, value)),
  ];
}
