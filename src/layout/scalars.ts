// The types that a layout is built from: scalars, the game's vectors, and numbers with names.

import { PathpackError } from "../base/errors.js";
import { listSome, quote } from "../base/wording.js";
import { type EntityRef, NO_ENTITY } from "../serialization/entity.js";
import type { FieldName, IReader, IWriter } from "../serialization/interfaces.js";
import type {
  BitsType,
  EnumType,
  FieldType,
  FlagsType,
  IntegerType,
  ScalarType,
  StructType,
  VectorType,
} from "./definition.js";
import { bitsOfDouble, bitsOfFloat, doubleOfBits, type Float, floatOfBits, type Value } from "./value.js";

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

export function isInteger(type: unknown): type is IntegerType {
  return typeof type === "string" && /^[ui](8|16|32|64)$/.test(type);
}

export function bitWidthOf(type: IntegerType): number {
  return 8 * SCALARS[type].size;
}

export function rangeOf(type: IntegerType): [min: bigint, max: bigint] {
  const count = 1n << BigInt(bitWidthOf(type));
  return type[0] === "u" ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
}

/** The value of that type with the same low bits. */
export function wrapInteger(type: IntegerType, number: bigint): number | bigint {
  const wrapped = (type[0] === "u" ? BigInt.asUintN : BigInt.asIntN)(bitWidthOf(type), number);
  return bitWidthOf(type) === 64 ? wrapped : Number(wrapped);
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

const struct = (names: string, type: FieldType): StructType => ({ fields: [...names].map((name) => ({ name, type })) });
const bools = (names: string): BitsType => ({ bits: [...names].map((name) => ({ name, width: 1 })), as: "u8" });

/** The game's value types, in terms of the other types. */
export const VECTORS: Readonly<Record<VectorType, StructType | BitsType>> = {
  float2: struct("xy", "f32"),
  float3: struct("xyz", "f32"),
  float4: struct("xyzw", "f32"),
  int2: struct("xy", "i32"),
  int3: struct("xyz", "i32"),
  int4: struct("xyzw", "i32"),
  bool2: bools("xy"),
  bool3: bools("xyz"),
  bool4: bools("xyzw"),
  quaternion: struct("xyzw", "f32"),
  color: struct("rgba", "f32"),
  color32: struct("rgba", "u8"),
  hash128: struct("xyzw", "u32"),
  bezier: struct("abcd", "float3"),
};

export function isVector(type: string): type is VectorType {
  return Object.hasOwn(VECTORS, type);
}

const WHOLE_NUMBER = /^(-?\d{1,20}|0x[0-9a-f]{1,16})$/i;

/** Undefined for other text. */
export function parseWhole(text: string): bigint | undefined {
  return WHOLE_NUMBER.test(text) ? BigInt(text) : undefined;
}

/** The names of an enum's numbers or of a flag set's bits, both ways. A number with no name stays a number. */
export class Names {
  readonly isFlags: boolean;
  readonly numbers: ReadonlyMap<string, number | bigint>;
  private readonly type: IntegerType;
  private readonly byNumber = new Map<number | bigint, string>();
  private readonly byLowerCase = new Map<string, number | bigint>();

  constructor(type: EnumType | FlagsType, hidden: readonly string[] = []) {
    this.isFlags = "flags" in type;
    this.type = type.as;
    const entries = Object.entries("flags" in type ? type.flags : type.enum);
    this.numbers = new Map(entries.map(([name, number]) => [name, wrapInteger(type.as, BigInt(number))]));
    for (const [name, number] of [...this.numbers].reverse()) {
      if (!hidden.includes(name)) this.byNumber.set(number, name);
      this.byLowerCase.set(name.toLowerCase(), number);
    }
  }

  nameOf(number: number | bigint): string | undefined {
    return this.byNumber.get(number);
  }

  /** Lowest bit first. Bits that have no name come last, as one hex number. */
  flagsOf(number: number | bigint): string[] {
    const names: string[] = [];
    let unnamed = 0n;
    for (let rest = BigInt.asUintN(bitWidthOf(this.type), BigInt(number)); rest !== 0n; rest &= rest - 1n) {
      const bit = rest & -rest;
      const name = this.byNumber.get(wrapInteger(this.type, bit));
      if (name) names.push(name);
      else unnamed |= bit;
    }
    return unnamed === 0n ? names : [...names, `0x${unnamed.toString(16)}`];
  }

  /** A name in any case, or a number. For flags, any number of those, in a list or split by `|`, commas or spaces. */
  parse(text: string | readonly unknown[]): number | bigint {
    if (typeof text !== "string" && !Array.isArray(text)) throw doesNotFit(text, "a name or a number");
    if (!this.isFlags) return this.parseWord(typeof text === "string" ? text.trim() : text);
    const words = typeof text === "string" ? text.split(/[\s|,;+]+/).filter(Boolean) : text;
    const bits = words.reduce<bigint>((all, word) => all | BigInt(this.parseWord(word)), 0n);
    return wrapInteger(this.type, bits);
  }

  private parseWord(word: unknown): number | bigint {
    if (typeof word !== "string" && typeof word !== "number") throw doesNotFit(word, "a name or a number");
    const text = String(word);
    const named = this.numbers.get(text) ?? this.byLowerCase.get(text.toLowerCase());
    if (named !== undefined) return named;
    if (this.isFlags && text.toLowerCase() === "none") return 0;
    const number = parseWhole(text.replace(/\.0+$/, ""));
    if (number === undefined) {
      const expected = `a number, or one of ${listSome([...this.numbers.keys()], 40)}`;
      throw new PathpackError("syntax", `unknown ${this.isFlags ? "flag" : "name"}`, { expected, found: quote(text) });
    }
    // The top bit of signed flags is written as a positive hex number.
    const isBits = this.isFlags && number >> BigInt(bitWidthOf(this.type)) === 0n;
    const fitting = isBits ? wrapInteger(this.type, number) : fitInteger(this.type, number);
    if (fitting === undefined) throw doesNotFit(text, this.type);
    return fitting;
  }
}
