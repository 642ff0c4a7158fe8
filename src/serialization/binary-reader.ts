import {
  type BytesLike,
  bytesOf,
  checkArgument,
  checkMembers,
  checkSharedOptions,
  describeValue,
  wrongArgument,
} from "../base/arguments.js";
import { viewOf } from "../base/bytes.js";
import { type ErrorCode, type ErrorDetails, formatPath, PathpackError } from "../base/errors.js";
import { bitsToFloat } from "../base/float.js";
import { hexDigits, plural } from "../base/wording.js";
import { Context, Purpose } from "./context.js";
import type { EntityRef, EntityTable } from "./entity.js";
import {
  type Bezier4x3,
  type Color,
  type FieldName,
  type Hash128,
  type IReader,
  type ISerializable,
  type Quaternion,
  READER_OPTIONS,
  type ReaderBlock,
  type ReaderOptions,
  type Vector2,
  type Vector3,
  type Vector4,
} from "./interfaces.js";

export type WireType =
  "bool" | "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64" | "f32" | "f64" | "char" | "entity" | "bytes";

const doubleCell = new DataView(new ArrayBuffer(8));

/**
 * The native IReader. It reads the caller's memory, not a copy.
 * @example
 * const reader = new BinaryReader(bytes, { version: "1.4.2f1" });
 * const names = reader.readList((item) => item.readString(), "names");
 */
export class BinaryReader implements IReader {
  readonly context: Context;
  readonly lenient: boolean;
  offset = 0;
  private readonly entities: EntityTable | undefined;
  private readonly steps: (FieldName | undefined)[] = [];
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private limit: number;
  private depth = 0;

  constructor(input: BytesLike, options: ReaderOptions = {}) {
    this.bytes = bytesOf(input);
    this.view = viewOf(this.bytes);
    this.limit = this.bytes.length;
    checkSharedOptions(options, READER_OPTIONS);
    const { version, purpose = Purpose.LoadGame, formatTags, lenient = false, entities } = options;
    this.context = new Context({ version, purpose, formatTags });
    this.lenient = lenient;
    this.entities = entities;
  }

  // Another back end replaces these four loads, and keeps every type, bounds check and field path.
  protected byteAt(offset: number): number {
    return this.view.getUint8(offset);
  }
  protected uint16At(offset: number): number {
    return this.view.getUint16(offset, true);
  }
  protected int32At(offset: number): number {
    return this.view.getInt32(offset, true);
  }
  protected bytesAt(offset: number, length: number): Uint8Array {
    return this.bytes.subarray(offset, offset + length);
  }

  get remaining(): number {
    return this.limit - this.offset;
  }

  /** Every read passes here: it checks the bounds, advances, and gives the offset of the value. */
  protected claim(size: number, type: WireType, name: FieldName | undefined): number {
    const offset = this.offset;
    if (size > this.limit - offset) throw this.cutShort(size, type, name);
    this.offset = offset + size;
    return offset;
  }

  readBool(name?: FieldName): boolean {
    return this.byteAt(this.claim(1, "bool", name)) !== 0;
  }
  readByte(name?: FieldName): number {
    return this.byteAt(this.claim(1, "u8", name));
  }
  readSByte(name?: FieldName): number {
    return (this.byteAt(this.claim(1, "i8", name)) << 24) >> 24;
  }
  readInt16(name?: FieldName): number {
    return (this.uint16At(this.claim(2, "i16", name)) << 16) >> 16;
  }
  readUInt16(name?: FieldName): number {
    return this.uint16At(this.claim(2, "u16", name));
  }
  readInt32(name?: FieldName): number {
    return this.int32At(this.claim(4, "i32", name));
  }
  readUInt32(name?: FieldName): number {
    return this.int32At(this.claim(4, "u32", name)) >>> 0;
  }
  readInt64(name?: FieldName): bigint {
    return this.load64("i64", name).getBigInt64(0, true);
  }
  readUInt64(name?: FieldName): bigint {
    return this.load64("u64", name).getBigUint64(0, true);
  }
  readFloat(name?: FieldName): number {
    return bitsToFloat(this.readFloatBits(name));
  }
  readFloatBits(name?: FieldName): number {
    return this.int32At(this.claim(4, "f32", name)) >>> 0;
  }
  readDouble(name?: FieldName): number {
    return this.load64("f64", name).getFloat64(0, true);
  }

  readChar(name?: FieldName): string {
    const lead = this.remaining > 0 ? this.byteAt(this.offset) : 0;
    const leadingOnes = Math.clz32(~lead << 24);
    if (lead < 0x80) return String.fromCharCode(this.byteAt(this.claim(1, "char", name)));
    if (leadingOnes < 2 || leadingOnes > 4) throw this.badCharacter(this.offset, name);
    const start = this.claim(leadingOnes, "char", name);
    let unit = lead & (0x7f >> leadingOnes);
    for (let offset = start + 1; offset < this.offset; offset++) {
      if ((this.byteAt(offset) & 0xc0) !== 0x80) throw this.badCharacter(offset, name);
      unit = (unit << 6) | (this.byteAt(offset) & 0x3f);
    }
    // As in the game, a four-byte sequence is one unit, and keeps its low 16 bits.
    return String.fromCharCode(unit & 0xffff);
  }

  readString(name?: FieldName): string {
    return this.readList((reader) => reader.readChar(), name).join("");
  }

  readEntity(name?: FieldName): EntityRef {
    const number = this.int32At(this.claim(4, "entity", name));
    return this.entities === undefined ? number : this.entities.entityOf(number);
  }

  readBytes(length: number, name?: FieldName): Uint8Array {
    this.checkLength(length);
    return this.bytesAt(this.claim(length, "bytes", name), length);
  }

  readFloat2(name?: FieldName): Vector2 {
    return this.record(["x", "y"], this.readFloat, name);
  }
  readFloat3(name?: FieldName): Vector3 {
    return this.record(["x", "y", "z"], this.readFloat, name);
  }
  readFloat4(name?: FieldName): Vector4 {
    return this.record(["x", "y", "z", "w"], this.readFloat, name);
  }
  readInt2(name?: FieldName): Vector2 {
    return this.record(["x", "y"], this.readInt32, name);
  }
  readInt3(name?: FieldName): Vector3 {
    return this.record(["x", "y", "z"], this.readInt32, name);
  }
  readInt4(name?: FieldName): Vector4 {
    return this.record(["x", "y", "z", "w"], this.readInt32, name);
  }
  readBool2(name?: FieldName): Vector2<boolean> {
    const { x, y } = this.readBool4(name);
    return { x, y };
  }
  readBool3(name?: FieldName): Vector3<boolean> {
    const { x, y, z } = this.readBool4(name);
    return { x, y, z };
  }
  readBool4(name?: FieldName): Vector4<boolean> {
    const bits = this.readByte(name);
    return { x: (bits & 1) !== 0, y: (bits & 2) !== 0, z: (bits & 4) !== 0, w: (bits & 8) !== 0 };
  }
  readQuaternion(name?: FieldName): Quaternion {
    return this.readFloat4(name);
  }
  readColor(name?: FieldName): Color {
    return this.record(["r", "g", "b", "a"], this.readFloat, name);
  }
  readColor32(name?: FieldName): Color {
    return this.record(["r", "g", "b", "a"], this.readByte, name);
  }
  readHash128(name?: FieldName): Hash128 {
    return this.record(["x", "y", "z", "w"], this.readUInt32, name);
  }
  readBezier(name?: FieldName): Bezier4x3 {
    return this.record(["a", "b", "c", "d"], this.readFloat3, name);
  }

  read<T extends Pick<ISerializable, "deserialize">>(value: T, name?: FieldName): T {
    if (typeof value?.deserialize !== "function") throw wrongArgument(value, "an object with deserialize()", "value");
    this.steps[this.depth++] = name;
    try {
      value.deserialize(this);
      return value;
    } finally {
      this.depth--;
    }
  }

  field<T>(name: FieldName | undefined, body: (reader: IReader) => T): T {
    if (typeof body !== "function") throw wrongArgument(body, "a function", "body");
    this.steps[this.depth++] = name;
    try {
      return body(this);
    } finally {
      this.depth--;
    }
  }

  readCount(minItemSize: number, name: FieldName = "count"): number {
    if (typeof minItemSize !== "number" || !(minItemSize >= 0))
      throw wrongArgument(minItemSize, "a size in bytes", "minItemSize");
    const count = this.readInt32(name);
    if (count >= 0 && count * minItemSize <= this.remaining) return count;
    const where = { offset: this.offset - 4, path: String(name), found: String(count) };
    if (count < 0) throw this.error("bad-count", `the ${name} is negative`, { ...where, expected: "0 or more" });
    throw this.error("truncated", `the data is cut short, or the ${name} is too large`, {
      ...where,
      expected: `at most ${Math.floor(this.remaining / minItemSize)} with ${plural(this.remaining, "byte")} left`,
    });
  }

  readArray<T>(count: number, readItem: (reader: IReader) => T, name?: FieldName): T[] {
    this.checkLength(count);
    if (typeof readItem !== "function") throw wrongArgument(readItem, "a function", "readItem");
    const items: T[] = [];
    this.steps[this.depth++] = name;
    const slot = this.depth++;
    try {
      for (let index = 0; index < count; index++) {
        this.steps[slot] = index;
        items.push(readItem(this));
      }
      return items;
    } finally {
      this.depth -= 2;
    }
  }

  readList<T>(readItem: (reader: IReader) => T, name?: FieldName, minItemSize = 1): T[] {
    return this.field(name, () => this.readArray(this.readCount(minItemSize), readItem));
  }

  begin(name?: FieldName): ReaderBlock {
    const size = this.field(name, () => this.readCount(1, "size"));
    const block = { start: this.offset, size, outerEnd: this.limit };
    this.limit = Math.min(this.limit, this.offset + size);
    return block;
  }

  end(block: ReaderBlock): void {
    checkMembers(block, { start: "count", size: "count", outerEnd: "count" }, "a block from begin()", "block");
    const { start, size, outerEnd } = block;
    if (this.offset !== start + size) {
      throw this.error("size-mismatch", "the block was not read to its end", {
        expected: `${plural(size, "byte")} read`,
        found: String(this.offset - start),
      });
    }
    this.limit = outerEnd;
  }

  skip(length: number): void {
    this.readBytes(length);
  }

  expectEnd(): void {
    if (this.remaining === 0) return;
    throw this.error("left-over", "bytes are left over", {
      expected: "the end of the data",
      found: `${plural(this.remaining, "more byte")}`,
    });
  }

  error(code: ErrorCode, reason: string, details: ErrorDetails = {}): PathpackError {
    checkArgument(reason, "string", "reason");
    checkArgument(details, "object", "details");
    return new PathpackError(code, reason, { offset: this.offset, ...details, steps: this.stepsTo(details.path) });
  }

  protected pathTo(name: FieldName | undefined): string {
    return formatPath(this.stepsTo(name));
  }

  private stepsTo(name: FieldName | undefined): FieldName[] {
    return [...this.steps.slice(0, this.depth), name].filter((step): step is FieldName => step === 0 || Boolean(step));
  }

  private record<Key extends string, T>(keys: Key[], readOne: (name: Key) => T, name?: FieldName): Record<Key, T> {
    const record = {} as Record<Key, T>;
    this.field(name, () => {
      for (const key of keys) record[key] = readOne.call(this, key);
    });
    return record;
  }

  private load64(type: WireType, name: FieldName | undefined): DataView {
    const offset = this.claim(8, type, name);
    doubleCell.setInt32(0, this.int32At(offset), true);
    doubleCell.setInt32(4, this.int32At(offset + 4), true);
    return doubleCell;
  }

  private checkLength(length: number): void {
    if (Number.isInteger(length) && length >= 0) return;
    throw this.error("bad-count", "this is not a length", {
      expected: "a whole number from 0",
      found: describeValue(length),
    });
  }

  private cutShort(size: number, type: WireType, name: FieldName | undefined): PathpackError {
    return new PathpackError("truncated", "the data is cut short", {
      offset: this.offset,
      steps: this.stepsTo(name),
      expected: type === "bytes" ? plural(size, "byte") : `${plural(size, "byte")} of ${type}`,
      found: String(this.remaining),
    });
  }

  private badCharacter(offset: number, name: FieldName | undefined): PathpackError {
    return new PathpackError("bad-string", "this is not a UTF-8 sequence", {
      offset,
      steps: this.stepsTo(name),
      found: `0x${hexDigits(this.byteAt(offset), 2)}`,
    });
  }
}
