import { parsePathRows } from "pathpack";

/** Rows for a patch, from objects in the JSON form. */
export const rowsOf = (...rows) => parsePathRows(rows.map((row) => JSON.stringify(row)).join("\n"));
