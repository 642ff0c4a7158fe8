// Reading through any IReader. The compiled readers only say whether bytes fit, and leave the errors to this one.

import { plural } from "../../base/wording.js";
import type { FieldName, IReader } from "../../serialization/interfaces.js";
import { SCALARS } from "../shape/scalars.js";
import { buildRecord, holds, numberOf, type Scope, valueAt } from "../shape/scope.js";
import type { BitsNode, Count, ListNode, Member, Node } from "../shape/shape.js";
import type { RecordValue, Value } from "../values/value.js";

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

export function readItems(
  node: ListNode,
  reader: IReader,
  name?: FieldName,
  scope?: Scope,
  observe?: Observer,
): Value[] {
  const count = readCount(node.count, Math.max(1, node.item.minSize), reader, scope);
  return reader.readArray(
    count,
    () => advancing(reader, () => readNode(node.item, reader, undefined, scope, observe)),
    name,
  );
}

/** Items that take no bytes would let a few bytes stand for any amount of memory, or a file never end. */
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
