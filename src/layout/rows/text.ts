// Raw rows to and from text, as the command writes and reads it.

import { bytesOf, checkArgument } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import { Context } from "../../serialization/context.js";
import type { ReaderOptions, WriterOptions } from "../../serialization/interfaces.js";
import type { TextInput } from "../../text/text-stream.js";
import { TEXT_FORMS, type TextForm, tableToText } from "../../text/write/table-to-text.js";
import type { ComponentLayout } from "../definition.js";
import type { LossOptions } from "../wire/binary.js";
import { rowShapeOf } from "../wire/rows.js";
import { RowSet } from "./row-set.js";
import { readTextRows } from "./rows-from-text.js";
import { rowsToJson, rowsToTable } from "./rows-to-text.js";

/**
 * Records or buffers as text that keeps every bit, a line at a time.
 * @example [...rowsToText(Toll, bytes, "csv")].join("")
 */
export function rowsToText(
  layout: ComponentLayout,
  bytes: Uint8Array,
  form: TextForm,
  options: ReaderOptions = {},
): Generator<string> {
  checkArgument(form, TEXT_FORMS, "form");
  const context = new Context(options);
  const rows = new RowSet(rowShapeOf(layout, context), bytesOf(bytes), options);
  if (!form.endsWith("json")) return tableToText(rowsToTable(rows), form);
  return rowsToJson(
    rows,
    form === "json" ? { format: "cs2-raw", version: `${context.version}`, component: layout.name } : undefined,
  );
}

/** The reverse of `rowsToText`, from JSON, NDJSON, CSV or TSV. */
export async function rowsFromText(
  layout: ComponentLayout,
  text: TextInput,
  options: WriterOptions & LossOptions = {},
): Promise<Uint8Array> {
  const { rows } = await readTextRows(rowShapeOf(layout, new Context(options)), text, options);
  return concatBytes(rows.flatMap(({ bytes }) => bytes ?? []));
}
