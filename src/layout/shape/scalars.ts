// All that depends on a scalar's type, in one table.

import { PathpackError } from "../../base/errors.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import type { FieldName, IReader, IWriter } from "../../serialization/interfaces.js";
import type { IntegerType, ScalarType } from "../definition.js";
import { bitsOfDouble, bitsOfFloat, doubleOfBits, floatOfBits } from "../values/floats.js";
import type { Float, Value } from "../values/value.js";

/** As in DataView's `getUint8`, and in `Uint8Array`. */
export type MachineType = `${"Uint" | "Int"}${8 | 16 | 32}` | `Float${32 | 64}` | `Big${"Uint" | "Int"}64`;

interface Scalar {
  /** In bytes; for text, the least. */
  readonly size: number;
  /** Absent for text, whose size varies. */
  readonly machine?: MachineType;
  readonly zero: Value;
  read(reader: IReader, name?: FieldName): Value;
  /** The writer checks the value. */
  write(writer: IWriter, value: never): void;
}

function scalar<T extends Value>(
  size: number,
  machine: MachineType | undefined,
  zero: T,
  read: (reader: IReader, name?: FieldName) => T,
  write: (writer: IWriter, value: T) => void,
): Scalar {
  return { size, machine, zero, read, write };
}

// biome-ignore format: one row a type
export const SCALARS: Readonly<Record<ScalarType, Scalar>> = {
  bool: scalar<boolean>(1, "Uint8", false, (reader, name) => reader.readBool(name), (writer, value) => writer.writeBool(value)),
  u8: scalar<number>(1, "Uint8", 0, (reader, name) => reader.readByte(name), (writer, value) => writer.writeByte(value)),
  i8: scalar<number>(1, "Int8", 0, (reader, name) => reader.readSByte(name), (writer, value) => writer.writeSByte(value)),
  u16: scalar<number>(2, "Uint16", 0, (reader, name) => reader.readUInt16(name), (writer, value) => writer.writeUInt16(value)),
  i16: scalar<number>(2, "Int16", 0, (reader, name) => reader.readInt16(name), (writer, value) => writer.writeInt16(value)),
  u32: scalar<number>(4, "Uint32", 0, (reader, name) => reader.readUInt32(name), (writer, value) => writer.writeUInt32(value)),
  i32: scalar<number>(4, "Int32", 0, (reader, name) => reader.readInt32(name), (writer, value) => writer.writeInt32(value)),
  u64: scalar<bigint>(8, "BigUint64", 0n, (reader, name) => reader.readUInt64(name), (writer, value) => writer.writeUInt64(value)),
  i64: scalar<bigint>(8, "BigInt64", 0n, (reader, name) => reader.readInt64(name), (writer, value) => writer.writeInt64(value)),
  f32: scalar<Float>(4, "Float32", 0, (reader, name) => floatOfBits(reader.readFloatBits(name)), (writer, value) => writer.writeFloatBits(bitsOfFloat(value))),
  f64: scalar<Float>(8, "Float64", 0, (reader, name) => doubleOfBits(reader.readUInt64(name)), writeDouble),
  char: scalar<string>(1, undefined, "\0", (reader, name) => reader.readChar(name), (writer, value) => writer.writeChar(value)),
  string: scalar<string>(4, undefined, "", (reader, name) => reader.readString(name), (writer, value) => writer.writeString(value)),
  entity: scalar<EntityRef>(4, "Int32", NO_ENTITY, (reader, name) => reader.readEntity(name), (writer, value) => writer.writeEntity(value)),
};

function writeDouble(writer: IWriter, value: Float): void {
  const bits = bitsOfDouble(value);
  if (bits === undefined) throw doesNotFit(value, "f64");
  writer.writeUInt64(bits);
}

export function isInteger(type: string): type is IntegerType {
  return /^[ui](8|16|32|64)$/.test(type);
}

export function widthOf(type: IntegerType): number {
  return 8 * SCALARS[type].size;
}

export function rangeOf(type: IntegerType): [min: bigint, max: bigint] {
  const count = 1n << BigInt(widthOf(type));
  return type[0] === "u" ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
}

/** The value of that type with the same low bits. */
export function wrapInteger(type: IntegerType, number: bigint): number | bigint {
  const wrapped = (type[0] === "u" ? BigInt.asUintN : BigInt.asIntN)(widthOf(type), number);
  return widthOf(type) === 64 ? wrapped : Number(wrapped);
}

/** Undefined if the type cannot hold it. */
export function fitInteger(type: IntegerType, number: bigint): number | bigint | undefined {
  const wrapped = wrapInteger(type, number);
  return BigInt(wrapped) === number ? wrapped : undefined;
}

export function doesNotFit(value: unknown, expected: string): PathpackError {
  if (value === undefined) return new PathpackError("syntax", "a value is missing", { expected });
  const isNested = typeof value === "object" && value !== null;
  const found = isNested ? (Array.isArray(value) ? "a list" : "an object") : String(value).slice(0, 60);
  return new PathpackError("out-of-range", "the value does not fit its type", { expected, found });
}
