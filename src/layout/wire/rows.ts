// A row is what one entity has: a record, or for a buffer type an i32 count and that many records.

import type { Context } from "../../serialization/context.js";
import type { IReader } from "../../serialization/interfaces.js";
import type { ComponentLayout } from "../definition.js";
import type { ListNode, StructNode } from "../shape/shape.js";
import { shapeOf } from "../shape/shape-of.js";
import type { Value } from "../values/value.js";
import { advancing, readItems, readNode } from "./read.js";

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

/** The key of the rows in a JSON document, and the start of a row's path in an error. */
export function listNameOf(node: RowNode): "buffers" | "records" {
  return node.kind === "list" ? "buffers" : "records";
}

export function readRow(node: RowNode, reader: IReader): Value {
  if (node.kind === "list") return readItems(node, reader, "elements");
  return readNode(node, reader);
}

/** Reads `count` rows, or without it all that there are. Bytes that are left over are an error. */
export function* readRows(node: RowNode, reader: IReader, count?: number): Generator<Value> {
  const read = (): Value => readRow(node, reader);
  const readOne = count === undefined ? () => advancing(reader, read) : read;
  for (let index = 0; count === undefined ? reader.remaining > 0 : index < count; index++) {
    yield reader.field(listNameOf(node), () => reader.field(index, readOne));
  }
  reader.expectEnd();
}
