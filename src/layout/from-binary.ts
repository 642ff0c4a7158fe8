// Values from bytes, through any IReader. The compiled readers only say whether bytes fit, and leave the errors to
// this one.

import { checkSharedOptions, type Shape, wrongArgument } from "../base/arguments.js";
import { plural } from "../base/wording.js";
import { BinaryReader } from "../serialization/binary-reader.js";
import { type FieldName, type IReader, READER_OPTIONS, type ReaderOptions } from "../serialization/interfaces.js";
import { compiledRows } from "./compile.js";
import type { ComponentLayout } from "./definition.js";
import type { LayoutOf } from "./inferred.js";
import { readWithPlainNaNs } from "./plain-nans.js";
import { rowShapeOf, shapeOf } from "./resolve.js";
import { SCALARS } from "./scalars.js";
import {
  type BitsNode,
  buildRecord,
  type Count,
  holds,
  type ListNode,
  listNameOf,
  type Member,
  type Node,
  numberOf,
  type RowNode,
  type Scope,
  valueAt,
} from "./shape.js";
import type { RecordValue, Value } from "./value.js";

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
  const node = shapeOf(layout, reader.context);
  return readWithPlainNaNs<V>(layout, node, () => [readNode(node, reader)])[0];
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
  return readWithPlainNaNs(
    layout,
    node,
    () => compiledRows(node, reader, options) ?? [...readAllRows(node, reader, options.count)],
  );
}

export function checkReader(reader: IReader): void {
  if (typeof reader?.readCount !== "function") throw wrongArgument(reader, "an IReader", "reader");
}

export function readRow(node: RowNode, reader: IReader): Value {
  if (node.kind === "list") return readItems(node, reader, "elements");
  return readNode(node, reader);
}

/** Reads `count` rows, or without it all that there are. Bytes that are left over are an error. */
export function* readAllRows(node: RowNode, reader: IReader, count?: number): Generator<Value> {
  const read = (): Value => readRow(node, reader);
  const readOne = count === undefined ? () => advancing(reader, read) : read;
  for (let index = 0; count === undefined ? reader.remaining > 0 : index < count; index++) {
    yield reader.field(listNameOf(node), () => reader.field(index, readOne));
  }
  reader.expectEnd();
}

/** Told of each single value, with the offset at which it began. */
export type Observer = (node: Node, start: number, value: Value) => void;

export function readNode(node: Node, reader: IReader, name?: FieldName, scope?: Scope, observe?: Observer): Value {
  const start = reader.offset;
  let value: Value;
  switch (node.kind) {
    case "struct":
      return reader.field(name, () =>
        buildRecord(node, scope, (member, inner) => readMember(member, reader, inner, observe)),
      );
    case "list":
      return reader.field(name, () => readItems(node, reader, undefined, scope, observe));
    case "block":
      return reader.field(name, () => {
        const block = reader.begin();
        const inner = readNode(node.inner, reader, undefined, scope, observe);
        reader.end(block);
        return inner;
      });
    case "bytes":
      return reader.field(name, () => Uint8Array.from(reader.readBytes(readCount(node.count, 1, reader, scope))));
    case "bits":
      value = unpackBits(node, SCALARS[node.type].read(reader, name) as number);
      break;
    case "scalar":
      value = SCALARS[node.type].read(reader, name);
  }
  observe?.(node, start, value);
  return value;
}

function readItems(node: ListNode, reader: IReader, name?: FieldName, scope?: Scope, observe?: Observer): Value[] {
  const count = readCount(node.count, Math.max(1, node.item.minSize), reader, scope);
  return reader.readArray(
    count,
    () => advancing(reader, () => readNode(node.item, reader, undefined, scope, observe)),
    name,
  );
}

/** Refuses an item that takes no bytes: a short file could then claim any amount of memory, or never end. */
export function advancing<T>(reader: IReader, read: () => T): T {
  const start = reader.offset;
  const value = read();
  if (reader.offset > start) return value;
  throw reader.error("bad-count", "the layout gives this no bytes, so it cannot be repeated");
}

export function unpackBits({ parts }: BitsNode, packed: number): RecordValue {
  const record: RecordValue = {};
  for (const { name, shift, width, node } of parts) {
    const number = (packed >>> shift) % 2 ** width;
    record[name] = node.type === "bool" ? number === 1 : number;
  }
  return record;
}

function readMember({ name, node, expect }: Member, reader: IReader, scope: Scope, observe?: Observer): Value {
  const offset = reader.offset;
  const value = readNode(node, reader, name, scope, observe);
  if (!expect || reader.lenient || holds(expect.test, { ...scope, record: { ...scope.record, [name]: value } }))
    return value;
  const { code = "out-of-range", reason = "this value is never written" } = expect;
  const found = typeof value === "object" ? undefined : String(value);
  throw reader.error(code, reason, { offset, path: name, found });
}

function readCount(count: Count, itemSize: number, reader: IReader, scope: Scope | undefined): number {
  if (count === "i32") return reader.readCount(itemSize);
  if (typeof count === "number") return count;
  const offset = reader.offset;
  const number = Number(
    numberOf(typeof count === "string" ? SCALARS[count].read(reader, "count") : valueAt(count, scope)),
  );
  const where = { offset, path: "count", found: String(number) };
  if (number < 0) throw reader.error("bad-count", "the count is negative", { ...where, expected: "0 or more" });
  if (number * itemSize <= reader.remaining) return number;
  throw reader.error("truncated", "the data is cut short, or the count is too large", {
    ...where,
    expected: `at most ${Math.floor(reader.remaining / itemSize)} with ${plural(reader.remaining, "byte")} left`,
  });
}
