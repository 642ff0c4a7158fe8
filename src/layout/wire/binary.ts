// Values to and from bytes.

import { checkSharedOptions, listOf, type Shape } from "../../base/arguments.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import type { IReader, IWriter, ReaderOptions, WriterOptions } from "../../serialization/interfaces.js";
import { READER_OPTIONS } from "../../serialization/options.js";
import { written } from "../../serialization/serialize.js";
import type { LayoutOf } from "../builder.js";
import { compiledRows } from "../compile/to-objects.js";
import type { ComponentLayout } from "../definition.js";
import { doesNotFit } from "../shape/scalars.js";
import { shapeOf } from "../shape/shape-of.js";
import { atField } from "../values/at-field.js";
import type { RecordValue, Value } from "../values/value.js";
import { checkReader, checkWriter } from "./check-io.js";
import { readNode } from "./read.js";
import { listNameOf, readRows, rowShapeOf } from "./rows.js";
import { writeNode } from "./write.js";

export interface LossOptions {
  /** Drop a value that the record has no place for in this version, instead of refusing it. */
  allowLoss?: boolean;
}

export interface RowsOptions extends ReaderOptions {
  /** How many records or buffers there are. Default: as many as the bytes hold. */
  count?: number;
  /** Pass false to read without generating code. Where that is forbidden, as on some pages, there is no need to. */
  compile?: boolean;
}

export const ROWS_OPTIONS: Shape<RowsOptions> = { ...READER_OPTIONS, count: "count", compile: "boolean" };

/** One record, through any reader and in its context. */
export function readValue<V = RecordValue>(layout: LayoutOf<V>, reader: IReader): V {
  checkReader(reader);
  return readNode(shapeOf(layout, reader.context), reader) as V;
}

/** One record, through any writer and in its context. An own version number that is left out is today's. */
export function writeValue<V = RecordValue>(
  layout: LayoutOf<V>,
  writer: IWriter,
  value: NoInfer<Partial<V>>,
  options: LossOptions = {},
): void {
  checkWriter(writer);
  checkSharedOptions(options, { allowLoss: "boolean" });
  writeNode(shapeOf(layout, writer.context), writer, value, options.allowLoss);
}

/**
 * One record, from exactly these bytes.
 * @example fromBinary(Toll, fromHex("01 07000000 0000c03f")).price // 1.5
 */
export function fromBinary<V = RecordValue>(layout: LayoutOf<V>, bytes: Uint8Array, options?: ReaderOptions): V {
  const reader = new BinaryReader(bytes, options);
  const value = readValue(layout, reader);
  reader.expectEnd();
  return value;
}

/**
 * The bytes of one record.
 * @example toBinary(Toll, { road: 7, price: 1.5, exempt: 0 })
 */
export function toBinary<V = RecordValue>(
  layout: LayoutOf<V>,
  value: NoInfer<Partial<V>>,
  options: WriterOptions & LossOptions = {},
): Uint8Array {
  return written((writer) => writeValue(layout, writer, value, options), options);
}

/**
 * Records back to back, with no counts.
 * @example decodeRecords(Toll, bytes).map(({ price }) => price)
 */
export function decodeRecords<V = RecordValue>(layout: LayoutOf<V>, bytes: Uint8Array, options: RowsOptions = {}): V[] {
  return decode(layout, bytes, options, false) as V[];
}

/** Records back to back or, for a buffer type, counted buffers. A row is a list either way: one record, or the elements. */
export function decodeRows<V = RecordValue>(layout: LayoutOf<V>, bytes: Uint8Array, options: RowsOptions = {}): V[][] {
  if (layout?.kind === "buffer") return decode(layout, bytes, options, true) as V[][];
  return decodeRecords(layout, bytes, options).map((record) => [record]);
}

function decode(layout: ComponentLayout, bytes: Uint8Array, options: RowsOptions, isBuffer: boolean): Value[] {
  checkSharedOptions(options, ROWS_OPTIONS);
  const reader = new BinaryReader(bytes, options);
  const node = rowShapeOf(layout, reader.context, isBuffer);
  return compiledRows(node, reader, options) ?? [...readRows(node, reader, options.count)];
}

/** The reverse of `decodeRows`. */
export function encodeRows<V = RecordValue>(
  layout: LayoutOf<V>,
  rows: Iterable<readonly NoInfer<Partial<V>>[]>,
  options: WriterOptions & LossOptions = {},
): Uint8Array {
  return written((writer) => {
    const node = rowShapeOf(layout, writer.context);
    const isBuffer = node.kind === "list";
    for (const [index, row] of listOf(rows, "array", "rows").entries()) {
      atField([listNameOf(node), index], () => {
        if (!isBuffer && row?.length !== 1) throw doesNotFit(row, "a list of one record");
        writeNode(node, writer, isBuffer ? row : row[0], options.allowLoss);
      });
    }
  }, options);
}
