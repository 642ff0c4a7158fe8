// The game's IWriter and IReader, their options, and the value types that they carry.

import type { Shape } from "../base/arguments.js";
import type { ErrorCode, ErrorDetails, FieldName, PathpackError } from "../base/errors.js";
import { CONTEXT_OPTIONS, type Context, type ContextOptions } from "./context.js";
import { type EntityRef, EntityTable } from "./entity.js";

/** As in the game: `serialize` writes the newest layout, and `deserialize` reads that of `reader.context`. */
export interface ISerializable {
  serialize(writer: IWriter): void;
  deserialize(reader: IReader): void;
}

export interface WriterOptions extends ContextOptions {
  entities?: EntityTable;
}

export interface ReaderOptions extends WriterOptions {
  /** Read delta codes 3 to 15 as the game does, instead of refusing them. */
  lenient?: boolean;
}

/** An open size-prefixed block. `start` is the offset just after the size. */
export interface WriterBlock {
  readonly start: number;
}
export interface ReaderBlock {
  readonly start: number;
  readonly size: number;
  /** Where the enclosing block or the input ends. */
  readonly outerEnd: number;
}

export type { FieldName };

/** C#'s overloads of `Write`, one name a type. A value outside its type's range is an error. */
export interface IWriter {
  readonly context: Context;
  /** Bytes written so far. */
  readonly length: number;

  writeBool(value: boolean): void;
  writeByte(value: number): void;
  writeSByte(value: number): void;
  writeInt16(value: number): void;
  writeUInt16(value: number): void;
  writeInt32(value: number): void;
  writeUInt32(value: number): void;
  writeInt64(value: bigint): void;
  writeUInt64(value: bigint): void;
  writeFloat(value: number): void;
  /** An f32 by its bits, which a JavaScript number does not keep for NaN. */
  writeFloatBits(bits: number): void;
  writeDouble(value: number): void;
  /** One UTF-16 unit. */
  writeChar(value: string): void;
  writeString(value: string): void;
  /** A saved number as it is; a live entity through the entity table. */
  writeEntity(value: EntityRef): void;
  /** The bytes alone, with no count. */
  writeBytes(bytes: Uint8Array): void;

  writeFloat2(value: Vector2): void;
  writeFloat3(value: Vector3): void;
  writeFloat4(value: Vector4): void;
  writeInt2(value: Vector2): void;
  writeInt3(value: Vector3): void;
  writeInt4(value: Vector4): void;
  writeBool2(value: Vector2<boolean>): void;
  writeBool3(value: Vector3<boolean>): void;
  writeBool4(value: Vector4<boolean>): void;
  writeQuaternion(value: Quaternion): void;
  writeColor(value: Color): void;
  writeColor32(value: Color): void;
  writeHash128(value: Hash128): void;
  writeBezier(value: Bezier4x3): void;

  write(value: Pick<ISerializable, "serialize">): void;
  /** The items alone, with no count. */
  writeArray<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void;
  /** An i32 count, then the items. */
  writeList<T>(items: ArrayLike<T>, writeItem: (item: T, writer: IWriter) => void): void;
  begin(): WriterBlock;
  /** Fills in the block's size. */
  end(block: WriterBlock): void;
}

/** C#'s overloads of `Read`, one name a type. The optional `name` appears in errors and in `explain`. */
export interface IReader {
  readonly context: Context;
  readonly lenient: boolean;
  readonly offset: number;
  /** Bytes left in the innermost open block, or in the input. */
  readonly remaining: number;

  readBool(name?: FieldName): boolean;
  readByte(name?: FieldName): number;
  readSByte(name?: FieldName): number;
  readInt16(name?: FieldName): number;
  readUInt16(name?: FieldName): number;
  readInt32(name?: FieldName): number;
  readUInt32(name?: FieldName): number;
  readInt64(name?: FieldName): bigint;
  readUInt64(name?: FieldName): bigint;
  readFloat(name?: FieldName): number;
  readFloatBits(name?: FieldName): number;
  readDouble(name?: FieldName): number;
  readChar(name?: FieldName): string;
  readString(name?: FieldName): string;
  /** The saved number, or the live entity if the reader has an entity table. */
  readEntity(name?: FieldName): EntityRef;
  /** A view of the input, not a copy. */
  readBytes(length: number, name?: FieldName): Uint8Array;

  readFloat2(name?: FieldName): Vector2;
  readFloat3(name?: FieldName): Vector3;
  readFloat4(name?: FieldName): Vector4;
  readInt2(name?: FieldName): Vector2;
  readInt3(name?: FieldName): Vector3;
  readInt4(name?: FieldName): Vector4;
  readBool2(name?: FieldName): Vector2<boolean>;
  readBool3(name?: FieldName): Vector3<boolean>;
  readBool4(name?: FieldName): Vector4<boolean>;
  readQuaternion(name?: FieldName): Quaternion;
  readColor(name?: FieldName): Color;
  readColor32(name?: FieldName): Color;
  readHash128(name?: FieldName): Hash128;
  readBezier(name?: FieldName): Bezier4x3;

  /** Fills `value` and returns it. */
  read<T extends Pick<ISerializable, "deserialize">>(value: T, name?: FieldName): T;
  /** Runs `body` with `name` added to the field path. */
  field<T>(name: FieldName | undefined, body: (reader: IReader) => T): T;
  /** An i32 count, refused unless that many items of `minItemSize` bytes can follow. */
  readCount(minItemSize: number, name?: FieldName): number;
  readArray<T>(count: number, readItem: (reader: IReader) => T, name?: FieldName): T[];
  readList<T>(readItem: (reader: IReader) => T, name?: FieldName, minItemSize?: number): T[];
  /** Opens a size-prefixed block. Reading cannot go past its end. */
  begin(name?: FieldName): ReaderBlock;
  /** An error unless the block was read exactly. `skip(reader.remaining)` passes over the rest. */
  end(block: ReaderBlock): void;
  skip(length: number): void;
  /** An error if any bytes are left. */
  expectEnd(): void;
  /** An error to throw, with the current offset and field path. `details.path` is a step below that path. */
  error(code: ErrorCode, reason: string, details?: ErrorDetails): PathpackError;
}

export interface Vector2<T = number> {
  x: T;
  y: T;
}
export interface Vector3<T = number> extends Vector2<T> {
  z: T;
}
export interface Vector4<T = number> extends Vector3<T> {
  w: T;
}

export type Quaternion = Vector4;
/** Four u32. */
export type Hash128 = Vector4;

/** Floats for `Color`, bytes for `Color32`. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** The control points of a cubic curve. */
export interface Bezier4x3 {
  a: Vector3;
  b: Vector3;
  c: Vector3;
  d: Vector3;
}

export const WRITER_OPTIONS: Shape<WriterOptions> = { ...CONTEXT_OPTIONS, entities: EntityTable };
export const READER_OPTIONS: Shape<ReaderOptions> = { ...WRITER_OPTIONS, lenient: "boolean" };
