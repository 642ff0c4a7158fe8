import { notOfType, wrongArgument } from "./arguments.js";
import { hexDigits } from "./wording.js";

export const ONE_BITS = 0x3f800000;
export const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const SMALLEST_NORMAL = 2 ** -126;

const floatCell = new Float32Array(1);
const bitsCell = new Uint32Array(floatCell.buffer);

/** The f32 with these 32 bits, given signed or unsigned. */
export function bitsToFloat(bits: number): number {
  if (typeof bits !== "number" || (bits >>> 0 !== bits && (bits | 0) !== bits)) {
    throw wrongArgument(bits, "a whole number of 32 bits", "bits");
  }
  bitsCell[0] = bits;
  return floatCell[0];
}

/** The bits of the nearest f32. A finite number beyond the f32 range is an error, not an infinity. */
export function floatToBits(value: number): number {
  if (typeof value !== "number" || (Number.isFinite(value) && !Number.isFinite(Math.fround(value)))) {
    throw notOfType(value, "f32");
  }
  floatCell[0] = value;
  return bitsCell[0];
}

/**
 * The shortest decimal that gives the same f32, or `Infinity`, `-Infinity`, `NaN(0x…)`.
 * @example formatFloatBits(floatToBits(0.1)) // "0.1", though the f32 is 0.10000000149…
 */
export function formatFloatBits(bits: number): string {
  if (bits === 0) return "0";
  if (bits === ONE_BITS) return "1";
  const value = bitsToFloat(bits);
  if (Number.isNaN(value)) return `NaN(0x${hexDigits(bits >>> 0, 8)})`;
  if (value === 0) return "-0";
  const size = Math.abs(value);
  const decimals = decimalsFor(size);
  const shortest =
    decimals < 0 ? shortestOf(size) : Math.round(size * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals];
  return String(value < 0 ? -shortest : shortest);
}

/**
 * How many decimals a positive f32 needs to read back as itself; the last of them may be zeros. It is -1 outside the
 * everyday range, in which an f64 holds the products exactly and no text need be made.
 */
function decimalsFor(size: number): number {
  if (!(size >= 1e-4 && size < 1e6)) return -1;
  // Six digits always survive a trip through an f32, so a shorter form shows up there as trailing zeros.
  let decimals = 0;
  while (size * POWERS_OF_TEN[decimals] < 1e5) decimals++;
  while (!readsAs(Math.round(size * POWERS_OF_TEN[decimals]) / POWERS_OF_TEN[decimals], size)) decimals++;
  return decimals;
}

export function isFiniteBits(bits: number): boolean {
  return (bits & 0x7f800000) !== 0x7f800000;
}

function shortestOf(size: number): number {
  if (size === Number.POSITIVE_INFINITY) return size;
  for (let digits = size < SMALLEST_NORMAL ? 1 : 6; ; digits++) {
    const [mantissa, exponent] = size.toExponential(digits - 1).split("e");
    const nearest = Number(mantissa.replace(".", ""));
    // Floats lie twice as far apart above a power of two, so there the next decimal up may fit when the nearest fails.
    for (const whole of [nearest, nearest + 1]) {
      const candidate = Number(`${whole}e${Number(exponent) - digits + 1}`);
      if (readsAs(candidate, size)) return candidate;
    }
  }
}

function readsAs(candidate: number, value: number): boolean {
  if (Math.fround(candidate) !== value) return false;
  // A decimal whose f64 lands halfway between two f32s can read differently in a language that parses f32 directly.
  const mirrored = 2 * candidate - value;
  return candidate === value || Math.fround(mirrored) !== mirrored || Number.isSafeInteger(candidate);
}
