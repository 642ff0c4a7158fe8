// A row is what one entity has: a record, or for a buffer type an i32 count and that many records.

import type { Context } from "../../serialization/context.js";
import type { IReader } from "../../serialization/interfaces.js";
import type { ComponentLayout } from "../definition.js";
import type { ListNode, StructNode } from "../shape/shape.js";
import { shapeOf } from "../shape/shape-of.js";
import type { Value } from "../values/value.js";
import { advancing, type Observer, readItems, readNode } from "./read.js";

export type RowNode = StructNode | ListNode;

const buffers = new WeakMap<StructNode, ListNode>();

/** `isBuffer` is for a save, whose recorded kind counts for more than the layout's. */
export function rowShapeOf(layout: ComponentLayout, context: Context, isBuffer = layout?.kind === "buffer"): RowNode {
  const item = shapeOf(layout, context);
  if (!isBuffer) return item;
  const buffer = buffers.get(item) ?? { kind: "list", count: "i32", item, minSize: 4, isFixed: false };
  buffers.set(item, buffer);
  return buffer;
}

export function readRow(node: RowNode, reader: IReader, observe?: Observer): Value {
  if (node.kind === "list") return readItems(node, reader, "elements", undefined, observe);
  return readNode(node, reader, undefined, undefined, observe);
}

/** Reads `count` rows, or without it all that there are. Bytes that are left over are an error. */
export function* readRows(node: RowNode, reader: IReader, count?: number, observe?: Observer): Generator<Value> {
  const read = (): Value => readRow(node, reader, observe);
  const readOne = count === undefined ? () => advancing(reader, read) : read;
  for (let index = 0; count === undefined ? reader.remaining > 0 : index < count; index++) {
    yield reader.field(node.kind === "list" ? "buffers" : "records", () => reader.field(index, readOne));
  }
  reader.expectEnd();
}
