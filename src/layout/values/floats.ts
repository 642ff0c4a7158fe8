// Floats to and from their bits, NaN included.

import { bitsToFloat, floatToBits } from "../../base/float.js";
import type { Float } from "./value.js";

const doubleCell = new Float64Array(1);
const doubleBitsCell = new BigUint64Array(doubleCell.buffer);

export function floatOfBits(bits: number): Float {
  const value = bitsToFloat(bits);
  return Number.isNaN(value) ? `NaN(0x${(bits >>> 0).toString(16)})` : value;
}

export function bitsOfFloat(value: Float): number {
  const digits = nanDigitsOf(value, 8);
  const isNaNBits = digits !== undefined && Number.isNaN(bitsToFloat(Number(`0x${digits}`)));
  return isNaNBits ? Number(`0x${digits}`) : floatToBits(value as number);
}

export function doubleOfBits(bits: bigint): Float {
  doubleBitsCell[0] = bits;
  return Number.isNaN(doubleCell[0]) ? `NaN(0x${doubleBitsCell[0].toString(16)})` : doubleCell[0];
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
