// Writing through any IWriter. Conditions are tested on what a reader will see, not on what the caller gave.

import { checkSharedOptions, listOf, wrongArgument } from "../base/arguments.js";
import { ALLOW_LOSS, atField, type ErrorDetails, PathpackError } from "../base/errors.js";
import { plural } from "../base/wording.js";
import { BinaryWriter } from "../serialization/binary-writer.js";
import type { Context } from "../serialization/context.js";
import { EntityTable } from "../serialization/entity.js";
import type { IWriter, WriterOptions } from "../serialization/interfaces.js";
import { written } from "../serialization/serialize.js";
import type { LayoutOf } from "./inferred.js";
import { exactValueAt } from "./plain-nans.js";
import { rowShapeOf, shapeOf } from "./resolve.js";
import { doesNotFit, SCALARS } from "./scalars.js";
import {
  type BitsNode,
  buildRecord,
  type Count,
  defaultOf,
  listNameOf,
  type Node,
  numberOf,
  ownVersionIn,
  type ScalarNode,
  type Scope,
  type StructNode,
  unknownField,
  valueAt,
} from "./shape.js";
import { isRecord, type RecordValue, sameValue, type Value } from "./value.js";

/** Gives the value as it will be read. */
export function writeNode(node: Node, writer: IWriter, value: unknown, allowLoss = false, scope?: Scope): Value {
  switch (node.kind) {
    case "scalar":
      return writeScalar(node, writer, value);
    case "struct":
      return writeStruct(node, writer, value, allowLoss, scope);
    case "bits":
      SCALARS[node.type].write(writer, packBits(node, value) as never);
      return value as RecordValue;
    case "list":
      if (!Array.isArray(value)) throw doesNotFit(value, "a list");
      writeCount(node.count, writer, value.length, scope);
      return value.map((_, index) =>
        atField([index], () => writeItem(node.item, writer, exactValueAt(value, index), allowLoss, scope)),
      );
    case "bytes":
      if (!(value instanceof Uint8Array)) throw doesNotFit(value, "a Uint8Array");
      writeCount(node.count, writer, value.length, scope);
      writer.writeBytes(value);
      return value;
    case "block": {
      const block = writer.begin();
      const inner = writeNode(node.inner, writer, value, allowLoss, scope);
      writer.end(block);
      return inner;
    }
  }
}

function writeItem(node: Node, writer: IWriter, value: unknown, allowLoss: boolean, scope: Scope | undefined): Value {
  const start = writer.length;
  const written = writeNode(node, writer, value, allowLoss, scope);
  if (writer.length > start) return written;
  throw new PathpackError("bad-count", "the layout gives this no bytes, so it cannot be repeated");
}

function writeScalar({ type, names }: ScalarNode, writer: IWriter, given: unknown): Value {
  if (given === undefined) throw doesNotFit(given, type);
  let value = given as Value;
  if (names && (typeof given === "string" || Array.isArray(given))) value = names.parse(given);
  else if (type === "entity" && given === null) value = SCALARS.entity.zero;
  else if ((type === "u64" || type === "i64") && Number.isSafeInteger(given)) value = BigInt(given as number);
  SCALARS[type].write(writer, value as never);
  return type === "f32" && typeof value === "number" ? Math.fround(value) : value;
}

function writeStruct(node: StructNode, writer: IWriter, value: unknown, allowLoss: boolean, outer?: Scope): Value {
  if (!isRecord(value)) throw doesNotFit(value, "an object");
  const stored = new Set<string>();
  const seen = buildRecord(node, outer, (member, scope) => {
    const { name } = member;
    stored.add(name);
    const field = value[name] === undefined ? ownVersionIn(node, member) : exactValueAt(value, name);
    return atField([name], () => writeNode(member.node, writer, field, allowLoss, scope));
  });
  for (const name of Object.keys(value)) {
    if (stored.has(name) || value[name] === undefined) continue;
    const declared = node.declared.get(name);
    if (!declared) throw unknownField(name, node.declared.keys());
    if (allowLoss || sameValue(value[name], seen[name] ?? defaultOf(declared))) continue;
    throw noPlaceFor({ steps: [name] });
  }
  return seen;
}

export function noPlaceFor(value: ErrorDetails): PathpackError {
  const details = { ...value, advice: ALLOW_LOSS };
  return new PathpackError("loss", "this form of the record has no place for the value", details);
}

function packBits({ parts }: BitsNode, value: unknown): number {
  if (!isRecord(value)) throw doesNotFit(value, "an object");
  let packed = 0;
  for (const { name, shift, width, node } of parts) {
    const part = value[name];
    const isBool = node.type === "bool";
    const fits = isBool
      ? typeof part === "boolean"
      : Number.isInteger(part) && Number(part) >= 0 && Number(part) < 2 ** width;
    if (!fits) throw doesNotFit(part, isBool ? "true or false" : `0 to ${2 ** width - 1}`).below(name);
    packed += Number(part) * 2 ** shift;
  }
  return packed;
}

function writeCount(count: Count, writer: IWriter, length: number, scope: Scope | undefined): void {
  if (typeof count === "string") {
    atField(["count"], () => SCALARS[count].write(writer, length as never));
    return;
  }
  const expected = typeof count === "number" ? count : Number(numberOf(valueAt(count, scope)));
  if (length === expected) return;
  throw new PathpackError("bad-count", "the list has the wrong length", {
    expected: `${plural(expected, "item")}${typeof count === "number" ? "" : `, as ${count.path.join(".")} says`}`,
    found: String(length),
  });
}

/** A caller's value as a reader would give it back: checked, with names as numbers and absent fields filled in. */
export function asRead(node: Node, value: unknown, context: Context): Value {
  return writeNode(node, new BinaryWriter({ ...context, entities: new EntityTable() }), value);
}

export interface LossOptions {
  /** Drop a value that the record has no place for in this version, instead of refusing it. */
  allowLoss?: boolean;
}

/** One record, through any writer and in its context. An own version number that is left out is today's. */
export function writeValue<W = RecordValue>(
  layout: LayoutOf<unknown, W>,
  writer: IWriter,
  value: NoInfer<W>,
  options: LossOptions = {},
): void {
  checkWriter(writer);
  checkSharedOptions(options, { allowLoss: "boolean" });
  writeNode(shapeOf(layout, writer.context), writer, value, options.allowLoss);
}

/**
 * The bytes of one record.
 * @example toBinary(Toll, { road: 7, price: 1.5, exempt: 0 })
 */
export function toBinary<W = RecordValue>(
  layout: LayoutOf<unknown, W>,
  value: NoInfer<W>,
  options: WriterOptions & LossOptions = {},
): Uint8Array {
  return written((writer) => writeValue(layout, writer, value, options), options);
}

/** The reverse of `decodeRows`. */
export function encodeRows<W = RecordValue>(
  layout: LayoutOf<unknown, W>,
  rows: Iterable<readonly NoInfer<W>[]>,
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

export function checkWriter(writer: IWriter): void {
  if (typeof writer?.writeList !== "function") throw wrongArgument(writer, "an IWriter", "writer");
}
