// What a layout reads as, in memory.

import { equalBytes } from "../base/bytes.js";
import { bitsToFloat, floatToBits } from "../base/float.js";
import { type Entity, type EntityRef, NO_ENTITY } from "../serialization/entity.js";

/** Inside the engine a NaN is text such as `NaN(0x7fa00001)`, since a number would not keep its bits. See `plain-nans.ts`. */
export type Float = number | `NaN(0x${string})`;

/** Enums and flags are numbers, and 64-bit integers bigints. */
export type Value = number | bigint | boolean | string | Entity | Uint8Array | Value[] | RecordValue;

export interface RecordValue {
  [field: string]: Value | undefined;
}

export function isRecord(value: unknown): value is RecordValue {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);
}

/** Whatever the order of keys. Zero and −0 differ, as their bits do. A plain NaN in `a` matches any NaN in `b`. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a === "bigint" || typeof b === "bigint") return `${a}` === `${b}`;
  if (a instanceof Uint8Array) return b instanceof Uint8Array && equalBytes(a, b);
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => sameValue(item, b[at]));
  if (Number.isNaN(a)) return Number.isNaN(b) || /^NaN\(/.test(`${b}`);
  if (!isRecord(a) || !isRecord(b)) return Object.is(a, b);
  for (const key in a) if (!sameValue(a[key], b[key])) return false;
  for (const key in b) if (!(key in a) && b[key] !== undefined) return false;
  return true;
}

/** Each record gets its own copy of a constant, or editing one record would change the others. */
export function cloneValue(value: Value | undefined): Value | undefined {
  return typeof value === "object" ? structuredClone(value) : value;
}

/** The saved number, or a live entity's slot. */
export function entityNumberOf(entity: EntityRef): number {
  if (typeof entity === "number") return entity;
  return entity.index === 0 && entity.version === 0 ? NO_ENTITY : entity.index;
}

const doubleCell = new Float64Array(1);
const doubleBitsCell = new BigUint64Array(doubleCell.buffer);

/** How many NaNs have been read so far. It spares searching a million records that hold none. */
export let nansRead = 0;

function nanText(bits: number | bigint): Float {
  nansRead++;
  return `NaN(0x${bits.toString(16)})`;
}

export function floatOfBits(bits: number): Float {
  const value = bitsToFloat(bits);
  return Number.isNaN(value) ? nanText(bits >>> 0) : value;
}

export function bitsOfFloat(value: Float): number {
  const digits = nanDigitsOf(value, 8);
  const isNaNBits = digits !== undefined && Number.isNaN(bitsToFloat(Number(`0x${digits}`)));
  return isNaNBits ? Number(`0x${digits}`) : floatToBits(value as number);
}

export function doubleOfBits(bits: bigint): Float {
  doubleBitsCell[0] = bits;
  return Number.isNaN(doubleCell[0]) ? nanText(doubleBitsCell[0]) : doubleCell[0];
}

/** Undefined for what is neither a number nor the text of a NaN. */
export function bitsOfDouble(value: Float): bigint | undefined {
  if (typeof value === "number") doubleCell[0] = value;
  else doubleBitsCell[0] = BigInt(`0x${nanDigitsOf(value, 16) ?? 0}`);
  return typeof value === "number" || Number.isNaN(doubleCell[0]) ? doubleBitsCell[0] : undefined;
}

function nanDigitsOf(value: unknown, count: number): string | undefined {
  const digits = typeof value === "string" ? /^NaN\(0x([0-9a-f]+)\)$/i.exec(value)?.[1] : undefined;
  return digits?.length === count ? digits : undefined;
}
