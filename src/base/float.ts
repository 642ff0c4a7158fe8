import { PathpackError } from "./errors.js";
import { hexDigits } from "./wording.js";

export const ONE_BITS = 0x3f800000;
const SMALLEST_NORMAL = 2 ** -126;

const floatCell = new Float32Array(1);
const bitsCell = new Uint32Array(floatCell.buffer);

export function bitsToFloat(bits: number): number {
  bitsCell[0] = bits;
  return floatCell[0];
}

/** The bits of the nearest f32. A finite number beyond the f32 range is an error, not an infinity. */
export function floatToBits(value: number): number {
  if (typeof value !== "number" || (Number.isFinite(value) && !Number.isFinite(Math.fround(value)))) {
    throw new PathpackError("out-of-range", "the value does not fit its type", { expected: "f32", found: `${value}` });
  }
  floatCell[0] = value;
  return bitsCell[0];
}

/** The shortest decimal that gives the same f32, or `Infinity`, `-Infinity`, `NaN(0x…)`. */
export function formatFloatBits(bits: number): string {
  if (bits === 0) return "0";
  if (bits === ONE_BITS) return "1";
  const value = bitsToFloat(bits);
  if (Number.isNaN(value)) return `NaN(0x${hexDigits(bits >>> 0, 8)})`;
  if (value === 0) return "-0";
  // Six digits always survive a trip through a normal f32, so a shorter form shows up as trailing zeros.
  for (let digits = Math.abs(value) < SMALLEST_NORMAL ? 1 : 6; digits < 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value && !roundsTwice(candidate, value)) return String(candidate);
  }
  return String(Number(value.toPrecision(9)));
}

/** As JSON text: a number where JSON has one, otherwise a string. */
export function floatBitsToJson(bits: number): string {
  return isFiniteBits(bits) ? formatFloatBits(bits) : `"${formatFloatBits(bits)}"`;
}

export function isFiniteBits(bits: number): boolean {
  return (bits & 0x7f800000) !== 0x7f800000;
}

// A decimal whose f64 lands halfway between two f32s can read differently in a language that parses f32 directly.
function roundsTwice(candidate: number, value: number): boolean {
  const mirrored = 2 * candidate - value;
  return candidate !== value && Math.fround(mirrored) === mirrored && !Number.isSafeInteger(candidate);
}
