import type { Table } from "../../text/write/table.js";
import { pathElementFlagSet } from "../components/flags.js";
import type { StoredRows } from "./rows.js";

/** The rows and columns of the CSV form, typed. */
export function tableOfPaths({ buffers, selected, detailsOf, labelOf = detailsOf, save }: StoredRows): Table {
  const { offsets, targets, x, y, flags } = buffers;
  const paths = Array.from(selected, (buffer) => {
    const { entity, owner } = labelOf?.(buffer) ?? {};
    return { buffer, entity, owner, rows: Math.max(1, offsets[buffer + 1] - offsets[buffer]), firstRow: 0 };
  });
  const length = paths.reduce((sum, { rows }) => sum + rows, 0);
  const pathOfRow = new Uint32Array(length);
  let firstRow = 0;
  for (const [index, path] of paths.entries()) {
    path.firstRow = firstRow;
    firstRow += path.rows;
    pathOfRow.fill(index, path.firstRow, firstRow);
  }
  const ofElement = (value: (position: number, element: number) => unknown) => (row: number) => {
    const { buffer, firstRow } = paths[pathOfRow[row]];
    const position = offsets[buffer] + row - firstRow;
    return position < offsets[buffer + 1] ? value(position, row - firstRow) : null;
  };
  const flagTexts = Array.from({ length: 256 }, (_, value) => pathElementFlagSet.names(value).join("|"));
  return {
    length,
    columns: [
      { name: "buffer", type: "i32", values: (row) => paths[pathOfRow[row]].buffer },
      { name: "entity", type: "entity", values: (row) => paths[pathOfRow[row]].entity },
      { name: "owner", type: "name", values: (row) => paths[pathOfRow[row]].owner },
      { name: "element", type: "i32", values: ofElement((_, element) => element) },
      { name: "target", type: "entity", values: ofElement((at) => targets[at]) },
      { name: "x", type: "f32", values: ofElement((at) => x[at]) },
      { name: "y", type: "f32", values: ofElement((at) => y[at]) },
      { name: "flags", type: "name", values: ofElement((at) => flagTexts[flags[at]]) },
      { name: "save", type: "name", values: () => save },
    ],
  };
}
