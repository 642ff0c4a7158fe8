import { type BytesLike, bytesOf, checkSharedOptions, notOfType, wrongArgument } from "../base/arguments.js";
import { viewOf } from "../base/bytes.js";
import { PathpackError, withDetails } from "../base/errors.js";
import { floatToBits } from "../base/float.js";
import { Context } from "./context.js";
import type { Entity, EntityRef, EntityTable } from "./entity.js";
import {
  type Bezier4x3,
  type Color,
  type Hash128,
  type ISerializable,
  type IWriter,
  type Quaternion,
  type Vector2,
  type Vector3,
  type Vector4,
  WRITER_OPTIONS,
  type WriterBlock,
  type WriterOptions,
} from "./interfaces.js";

const doubleCell = new DataView(new ArrayBuffer(8));

/**
 * The native IWriter.
 * @example
 * const writer = new BinaryWriter();
 * writer.writeList(["Elm Street"], (name) => writer.writeString(name));
 * const bytes = writer.toBytes();
 */
export class BinaryWriter implements IWriter {
  readonly context: Context;
  length = 0;
  private bytes = new Uint8Array(64);
  private view = viewOf(this.bytes);
  private readonly entities: EntityTable | undefined;
  /** Where each open block starts. */
  private readonly openBlocks: number[] = [];

  constructor(options: WriterOptions = {}) {
    checkSharedOptions(options, WRITER_OPTIONS);
    this.context = new Context(options);
    this.entities = options.entities;
  }

  /** A copy of everything written so far. Every block must be ended first, since that fills in its size. */
  toBytes(): Uint8Array {
    if (this.openBlocks.length === 0) return this.copyBytes();
    const details = { offset: this.openBlocks[0] - 4, hint: "call end() with the result of begin()" };
    throw new PathpackError("usage", "a block is still open", details);
  }

  writeBytes(bytes: BytesLike): void {
    this.putBytes(bytesOf(bytes));
  }
  writeBool(value: boolean): void {
    this.putByte(this.bit(value));
  }
  writeByte(value: number): void {
    if (!isNumber(value) || (value & 0xff) !== value) throw this.outOfRange(value, "u8 (0 to 255)");
    this.putByte(value);
  }
  writeSByte(value: number): void {
    if (!isNumber(value) || (value << 24) >> 24 !== value) throw this.outOfRange(value, "i8 (-128 to 127)");
    this.putByte(value & 0xff);
  }
  writeInt16(value: number): void {
    if (!isNumber(value) || (value << 16) >> 16 !== value) throw this.outOfRange(value, "i16 (-32768 to 32767)");
    this.putUInt16(value & 0xffff);
  }
  writeUInt16(value: number): void {
    if (!isNumber(value) || (value & 0xffff) !== value) throw this.outOfRange(value, "u16 (0 to 65535)");
    this.putUInt16(value);
  }
  writeInt32(value: number): void {
    if (!isNumber(value) || (value | 0) !== value) throw this.outOfRange(value, "i32 (-2147483648 to 2147483647)");
    this.put32(value);
  }
  writeUInt32(value: number): void {
    if (!isNumber(value) || value >>> 0 !== value) throw this.outOfRange(value, "u32 (0 to 4294967295)");
    this.put32(value);
  }
  writeInt64(value: bigint): void {
    if (typeof value !== "bigint" || BigInt.asIntN(64, value) !== value)
      throw this.outOfRange(value, "i64, as a bigint");
    this.writeUInt64(BigInt.asUintN(64, value));
  }
  writeUInt64(value: bigint): void {
    if (typeof value !== "bigint" || BigInt.asUintN(64, value) !== value)
      throw this.outOfRange(value, "u64, as a bigint");
    doubleCell.setBigUint64(0, value, true);
    this.putCell();
  }
  writeFloat(value: number): void {
    try {
      this.put32(floatToBits(value));
    } catch (error) {
      throw withDetails(error, { offset: this.length });
    }
  }
  writeFloatBits(bits: number): void {
    this.writeUInt32(bits);
  }
  writeDouble(value: number): void {
    if (!isNumber(value)) throw this.outOfRange(value, "f64");
    doubleCell.setFloat64(0, value, true);
    this.putCell();
  }

  writeChar(value: string): void {
    if (typeof value !== "string" || value.length !== 1) throw this.outOfRange(value, "one UTF-16 unit");
    const unit = value.charCodeAt(0);
    if (unit < 0x80) {
      this.putByte(unit);
      return;
    }
    if (unit < 0x800) {
      this.putByte(0xc0 | (unit >> 6));
    } else {
      this.putByte(0xe0 | (unit >> 12));
      this.putByte(0x80 | ((unit >> 6) & 0x3f));
    }
    this.putByte(0x80 | (unit & 0x3f));
  }

  writeString(value: string): void {
    if (typeof value !== "string") throw this.outOfRange(value, "a string");
    this.writeList(value, (unit) => this.writeChar(unit));
  }

  writeEntity(value: EntityRef): void {
    this.writeInt32(typeof value === "number" ? value : this.savedNumber(value));
  }

  writeFloat2(value: Vector2): void {
    this.each(value, ["x", "y"], this.writeFloat);
  }
  writeFloat3(value: Vector3): void {
    this.each(value, ["x", "y", "z"], this.writeFloat);
  }
  writeFloat4(value: Vector4): void {
    this.each(value, ["x", "y", "z", "w"], this.writeFloat);
  }
  writeInt2(value: Vector2): void {
    this.each(value, ["x", "y"], this.writeInt32);
  }
  writeInt3(value: Vector3): void {
    this.each(value, ["x", "y", "z"], this.writeInt32);
  }
  writeInt4(value: Vector4): void {
    this.each(value, ["x", "y", "z", "w"], this.writeInt32);
  }
  writeBool2(value: Vector2<boolean>): void {
    this.putBits(value, ["x", "y"]);
  }
  writeBool3(value: Vector3<boolean>): void {
    this.putBits(value, ["x", "y", "z"]);
  }
  writeBool4(value: Vector4<boolean>): void {
    this.putBits(value, ["x", "y", "z", "w"]);
  }
  writeQuaternion(value: Quaternion): void {
    this.writeFloat4(value);
  }
  writeColor(value: Color): void {
    this.each(value, ["r", "g", "b", "a"], this.writeFloat);
  }
  writeColor32(value: Color): void {
    this.each(value, ["r", "g", "b", "a"], this.writeByte);
  }
  writeHash128(value: Hash128): void {
    this.each(value, ["x", "y", "z", "w"], this.writeUInt32);
  }
  writeBezier(value: Bezier4x3): void {
    this.each(value, ["a", "b", "c", "d"], this.writeFloat3);
  }

  write(value: Pick<ISerializable, "serialize">): void {
    if (typeof value?.serialize !== "function") throw wrongArgument(value, "an object with serialize()", "value");
    value.serialize(this);
  }

  writeArray<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void {
    checkItems(items, writeItem);
    for (let index = 0; index < items.length; index++) writeItem(items[index], this);
  }

  writeList<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void {
    checkItems(items, writeItem);
    this.writeInt32(items.length);
    this.writeArray(items, writeItem);
  }

  begin(): WriterBlock {
    this.put32(0);
    this.openBlocks.push(this.length);
    return { start: this.length };
  }

  end(block: WriterBlock): void {
    const open = this.openBlocks.lastIndexOf(block?.start);
    if (open < 0) throw wrongArgument(block, "an open block of this writer", "block");
    const [start] = this.openBlocks.splice(open, 1);
    this.patchInt32(start - 4, this.length - start);
  }

  // Another back end replaces these stores, and keeps every type and range check.
  protected copyBytes(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }

  protected putBytes(bytes: Uint8Array): void {
    const offset = this.reserve(bytes.length);
    this.bytes.set(bytes, offset);
  }

  protected putByte(value: number): void {
    const offset = this.reserve(1);
    this.view.setUint8(offset, value);
  }
  protected putUInt16(value: number): void {
    const offset = this.reserve(2);
    this.view.setUint16(offset, value, true);
  }
  /** Takes the signed or the unsigned reading of the 32 bits. */
  protected put32(value: number): void {
    const offset = this.reserve(4);
    this.view.setInt32(offset, value, true);
  }
  protected patchInt32(offset: number, value: number): void {
    this.view.setInt32(offset, value, true);
  }

  /** May replace `bytes` and `view`, so call it before reading either. */
  private reserve(size: number): number {
    const offset = this.length;
    this.length = offset + size;
    if (this.length > this.bytes.length) this.grow();
    return offset;
  }

  private grow(): void {
    const grown = new Uint8Array(Math.max(this.length, this.bytes.length * 2));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = viewOf(grown);
  }

  private each<Key extends string, T>(value: Record<Key, T>, keys: Key[], writeOne: (value: T) => void): void {
    if (typeof value !== "object" || value === null) throw this.outOfRange(value, `{ ${keys.join(", ")} }`);
    for (const key of keys) writeOne.call(this, value[key]);
  }

  private putBits<Key extends string>(value: Record<Key, boolean>, keys: Key[]): void {
    this.putByte(keys.reduce((bits, key, index) => bits | (this.bit(value?.[key]) << index), 0));
  }

  private putCell(): void {
    this.put32(doubleCell.getInt32(0, true));
    this.put32(doubleCell.getInt32(4, true));
  }

  private bit(value: boolean): number {
    if (typeof value !== "boolean") throw this.outOfRange(value, "true or false");
    return value ? 1 : 0;
  }

  private savedNumber(entity: Entity): number {
    if (typeof entity?.index !== "number") throw this.outOfRange(entity, "an entity number, or { index, version }");
    if (this.entities) return this.entities.numberOf(entity);
    throw new PathpackError("usage", "a live entity has no saved number without an entity table", {
      offset: this.length,
      hint: "give the writer the `entities` option, or write a number",
    });
  }

  private outOfRange(value: unknown, expected: string): PathpackError {
    return notOfType(value, expected, { offset: this.length });
  }
}

function checkItems(items: ArrayLike<unknown>, writeItem: unknown): void {
  if (typeof items === "function" || !Number.isInteger(items?.length)) throw wrongArgument(items, "an array", "items");
  if (typeof writeItem !== "function") throw wrongArgument(writeItem, "a function", "writeItem");
}

// JavaScript callers can pass anything, and a bigint would make the bit operators throw a TypeError.
function isNumber(value: unknown): boolean {
  return typeof value === "number";
}
