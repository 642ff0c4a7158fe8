// A raw file's framing, taken off and put on.

import { concatBytes } from "../../../base/bytes.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import type { ComponentLayout } from "../../../layout/definition.js";
import { rowShapeOf } from "../../../layout/resolve.js";
import { RowSet } from "../../../layout/rows/row-set.js";
import type { Framing } from "../../../pathfind/raw/framing.js";
import { BinaryReader } from "../../../serialization/binary-reader.js";
import { Context } from "../../../serialization/context.js";
import type { ReaderOptions } from "../../../serialization/interfaces.js";
import { written } from "../../../serialization/serialize.js";

const behind = (number: number, bytes: Uint8Array): Uint8Array =>
  concatBytes([written((writer) => writer.writeInt32(number)), bytes]);

export function unframed(layout: ComponentLayout, bytes: Uint8Array, framing: Framing, options: ReaderOptions): RowSet {
  const context = new Context(options);
  const node = rowShapeOf(layout, context);
  if (framing === "elements" && node.kind === "list") {
    return new RowSet(
      node,
      behind(new RowSet(rowShapeOf(layout, context, false), bytes, options).count, bytes),
      options,
    );
  }
  if (framing !== "block") return new RowSet(node, bytes, options);
  const reader = new BinaryReader(bytes);
  const content = reader.field("block", () => reader.readBytes(reader.readCount(1, "size")));
  reader.expectEnd();
  try {
    return new RowSet(node, content, options);
  } catch (error) {
    throw withDetails(error, { within: "the block" });
  }
}

export function framed({ kind }: ComponentLayout, rows: Uint8Array, count: number, framing: Framing): Uint8Array {
  if (framing === "block") return behind(rows.length, rows);
  if (framing !== "elements" || kind !== "buffer") return rows;
  if (count > 1)
    throw new PathpackError("refused", "with no counts, a file holds one buffer", { found: `${count} buffers` });
  return rows.subarray(4);
}
