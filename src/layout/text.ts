// The library's functions for text: one record as JSON, and raw rows as the command writes and reads them.

import { bytesOf, checkArgument } from "../base/arguments.js";
import { Context, type ContextOptions } from "../serialization/context.js";
import type { ReaderOptions, WriterOptions } from "../serialization/interfaces.js";
import type { TextInput } from "../text/decode-text.js";
import { parseJson } from "../text/json.js";
import { TEXT_FORMS, type TextForm } from "../text/write/table.js";
import { tablesToBytes } from "../text/write/table-to-text.js";
import { decodedLinesOf } from "../text/write/text-bytes.js";
import type { ComponentLayout } from "./definition.js";
import type { LayoutOf } from "./inferred.js";
import { nodeFromJson, nodeToJson } from "./json.js";
import { withPlainNaNs } from "./plain-nans.js";
import { rowShapeOf, shapeOf } from "./resolve.js";
import { RowSet } from "./rows/row-set.js";
import { readTextRows } from "./rows/rows-from-text.js";
import { tablesOfRows } from "./rows/rows-to-text.js";
import { listNameOf } from "./shape.js";
import { asRead, type LossOptions } from "./to-binary.js";
import type { RecordValue } from "./value.js";

/**
 * One record as JSON text that keeps every bit, with names for enums and flags.
 * @example valueToJson(Toll, toll) // {"version":2,"road":7,"price":1.5,"exempt":["Bus"]}
 */
export function valueToJson<W = RecordValue>(
  layout: LayoutOf<unknown, W>,
  value: NoInfer<W>,
  options?: ContextOptions,
): string {
  const context = new Context(options);
  const node = shapeOf(layout, context);
  return nodeToJson(node, asRead(node, value, context));
}

/** The reverse of `valueToJson`, from its text or from what `JSON.parse` makes of that. */
export function valueFromJson<V = RecordValue>(
  layout: LayoutOf<V>,
  json: string | object,
  options?: ContextOptions,
): V {
  const node = shapeOf(layout, new Context(options));
  if (typeof json !== "string") checkArgument(json, "object", "json");
  return withPlainNaNs(node, nodeFromJson(node, typeof json === "string" ? parseJson(json) : json));
}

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
  const heading = { format: "cs2-raw", version: `${context.version}`, component: layout.name };
  return decodedLinesOf(tablesToBytes(tablesOfRows(rows, form), form, { heading, listName: listNameOf(rows.node) }));
}

/** The reverse of `rowsToText`, from JSON, NDJSON, CSV or TSV. */
export async function rowsFromText(
  layout: ComponentLayout,
  text: TextInput,
  options: WriterOptions & LossOptions = {},
): Promise<Uint8Array> {
  const { rows } = await readTextRows(rowShapeOf(layout, new Context(options)), text, options);
  return rows.data.slice();
}
