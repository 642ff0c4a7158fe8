// One column: a typed array where all values have one machine type, otherwise a plain one.

import { NO_ENTITY } from "../../serialization/entity.js";
import type { ScalarType } from "../definition.js";
import { type MachineType, SCALARS } from "../shape/scalars.js";
import { bitsOfDouble, bitsOfFloat, doubleOfBits, floatOfBits } from "../values/floats.js";
import type { Float, Value } from "../values/value.js";

export type NumberColumn =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array | Float64Array;
export type Column = NumberColumn | BigUint64Array | BigInt64Array | (Value | undefined)[];

/** `any` is for text, bytes, and a field whose type depends on the record. */
export type ColumnType = Exclude<ScalarType, "char" | "string"> | "any";

export function cellSizeOf(type: ColumnType): number {
  return type === "any" ? 8 : SCALARS[type].size;
}

export function arrayTypeOf(type: Exclude<ColumnType, "any">): Int32ArrayConstructor {
  return globalThis[`${SCALARS[type].machine as MachineType}Array`] as Int32ArrayConstructor;
}

/** Every cell starts as the type's default, for the records in which the field is absent. */
export function newColumn(type: ColumnType, length: number, mayBeAbsent = true): Column {
  if (type === "any") return new Array(length).fill(undefined);
  const column = new (arrayTypeOf(type))(length);
  return type === "entity" && mayBeAbsent ? column.fill(NO_ENTITY) : column;
}

/** The column's memory as it is stored into: floats as their bits, which a NaN keeps only that way. */
export type Cells = (Value | undefined)[];

export function cellsOf(column: Column): Cells {
  if (column instanceof Float32Array)
    return new Int32Array(column.buffer, column.byteOffset, column.length) as unknown as Cells;
  if (column instanceof Float64Array)
    return new BigUint64Array(column.buffer, column.byteOffset, column.length) as unknown as Cells;
  return column as Cells;
}

export function toCell(type: ColumnType, value: Value): Value {
  if (type === "f32") return bitsOfFloat(value as Float) | 0;
  if (type === "f64") return bitsOfDouble(value as Float) as bigint;
  return type === "bool" ? Number(value) : value;
}

export function fromCell(type: ColumnType, cell: Value | undefined): Value | undefined {
  if (type === "f32") return floatOfBits(cell as number);
  if (type === "f64") return doubleOfBits(cell as bigint);
  return type === "bool" ? cell !== 0 : cell;
}
