// Numbers as text, stored straight into bytes. Each function gives the offset after its text, and may spoil the three
// bytes that follow, since digits are stored four at a time.

import { formatFloatBits, POWERS_OF_TEN } from "../../base/float.js";

const [ZERO, POINT, MINUS, QUOTE] = [0x30, 0x2e, 0x2d, 0x22];
/** No text here is longer, with the bytes that it spoils. */
export const LONGEST_NUMBER = 32;

const FOUR_ZEROS = 0x30303030;
/** Each number below 10,000 as four digits. */
const FOUR_DIGITS = new Int32Array(10_000);
for (let number = 0; number < 10_000; number++) {
  FOUR_DIGITS[number] =
    number === 0 ? FOUR_ZEROS : (FOUR_DIGITS[(number / 10) | 0] >>> 8) | ((ZERO + (number % 10)) << 24);
}

/** By an f32's exponent: half the distance to the next float, and the decimals that give the largest six digits. */
const HALF_STEPS = Float64Array.from({ length: 256 }, (_, exponent) => 2 ** (exponent - 151));
const FEWEST_DECIMALS = Uint8Array.from({ length: 256 }, (_, exponent) =>
  Math.max(0, Math.ceil(5 - (exponent - 126) * Math.log10(2))),
);
const floatCell = new Float32Array(1);
const bitsCell = new Int32Array(floatCell.buffer);

/** An i32 or a u32. */
export function putInteger(view: DataView, start: number, value: number): number {
  if (value >= 0 && value < 1e4) return putShort(view, start, value | 0);
  if (!(value > 0 && value < 1e8)) return putLong(view, start, value);
  const high = ((value | 0) / 1e4) | 0;
  const at = putShort(view, start, high);
  view.setInt32(at, FOUR_DIGITS[((value | 0) - 1e4 * high) | 0], true);
  return at + 4;
}

/** What `formatFloatBits` gives. With `isJson`, what is not finite gets quotes. */
export function putFloat(view: DataView, start: number, bits: number, isJson: boolean): number {
  if (bits !== 0 && bits !== 0x3f800000) return putOtherFloat(view, start, bits, isJson);
  view.setUint8(start, bits === 0 ? ZERO : ZERO + 1);
  return start + 1;
}

/** Between tabs, `648.125` could be thousands, so such a number gets a zero at its end. */
export function settleMark(view: DataView, start: number, end: number): number {
  const first = view.getUint8(start) === MINUS ? start + 1 : start;
  if (end - first < 5 || end - first > 7 || view.getUint8(end - 4) !== POINT || view.getUint8(first) === ZERO)
    return end;
  view.setUint8(end, ZERO);
  return end + 1;
}

/** `value` rounded to at most 12 decimals, without trailing zeros. The digits on each side must fit an i32. */
export function putFixed(view: DataView, start: number, value: number, decimals: number): number {
  const scale = POWERS_OF_TEN[decimals];
  const scaled = Math.floor(value * scale + 0.5);
  view.setUint8(start, MINUS);
  const size = Math.abs(scaled);
  const whole = (size / scale) | 0;
  return putFraction(view, putInteger(view, scaled < 0 ? start + 1 : start, whole), size - whole * scale, decimals);
}

/** `putFixed` with five decimals. A map has tens of millions of coordinates, and nearly all allow whole-number arithmetic. */
export function putCoordinate(view: DataView, start: number, value: number): number {
  if (!(value > -19_999 && value < 19_999)) return putFixed(view, start, value, 5);
  let at = start;
  let size = Math.floor(value * 1e5 + 0.5) | 0;
  if (size < 0) {
    view.setUint8(at++, MINUS);
    size = -size | 0;
  }
  const tenths = (size / 10_000) | 0;
  const lastFour = (size - tenths * 10_000) | 0;
  const whole = (tenths / 10) | 0;
  const first = (tenths - whole * 10) | 0;
  at = whole < 10_000 ? putShort(view, at, whole) : putInteger(view, at, whole);
  view.setUint16(at, POINT | ((ZERO + first) << 8), true);
  const digits = FOUR_DIGITS[lastFour];
  view.setInt32(at + 2, digits, true);
  // The last digits are the highest bytes, so leading zero bits count the trailing zeros.
  return (first | lastFour) === 0 ? at : at + 6 - (Math.clz32(digits ^ FOUR_ZEROS) >> 3);
}

function putShort(view: DataView, at: number, value: number): number {
  const count = value < 100 ? (value < 10 ? 1 : 2) : value < 1000 ? 3 : 4;
  view.setInt32(at, FOUR_DIGITS[value] >>> (32 - 8 * count), true);
  return at + count;
}

function putLong(view: DataView, start: number, value: number): number {
  if (value < 0) {
    view.setUint8(start, MINUS);
    return putInteger(view, start + 1, -value);
  }
  const high = Math.floor(value / 1e4);
  const at = putInteger(view, start, high);
  view.setInt32(at, FOUR_DIGITS[value - 1e4 * high], true);
  return at + 4;
}

/** The decimal that is nearest to the float reads back as it if it misses by less than half a step. */
function putOtherFloat(view: DataView, start: number, bits: number, isJson: boolean): number {
  bitsCell[0] = bits & 0x7fffffff;
  const size = floatCell[0];
  if (!(size >= 1e-4 && size < 1e6)) return putRareFloat(view, start, bits, isJson);
  view.setUint8(start, MINUS);
  const whole = size | 0;
  const at = putInteger(view, start + (bits >>> 31), whole);
  if (whole === size) return at;
  const exponent = (bits >>> 23) & 0xff;
  // Floats lie twice as close below a power of two.
  const certain = (bits & 0x7fffff) === 0 ? 0.499 : 0.999_999;
  let decimals = FEWEST_DECIMALS[exponent];
  if (size * POWERS_OF_TEN[decimals] < 1e5) decimals++;
  for (; ; decimals++) {
    const scaled = (size - whole) * POWERS_OF_TEN[decimals];
    const digits = Math.floor(scaled + 0.5);
    const miss = Math.abs(digits - scaled);
    const reach = HALF_STEPS[exponent] * POWERS_OF_TEN[decimals];
    if (miss < certain * reach) return putFraction(view, at, digits, decimals);
    if (miss < 1.000_001 * reach) return putRareFloat(view, start, bits, isJson);
  }
}

function putRareFloat(view: DataView, start: number, bits: number, isJson: boolean): number {
  const isQuoted = isJson && (bits & 0x7f800000) === 0x7f800000;
  const text = formatFloatBits(bits);
  let at = start;
  if (isQuoted) view.setUint8(at++, QUOTE);
  for (let index = 0; index < text.length; index++) view.setUint8(at++, text.charCodeAt(index));
  if (isQuoted) view.setUint8(at++, QUOTE);
  return at;
}

function putFraction(view: DataView, start: number, digits: number, decimals: number): number {
  const fraction = digits | 0;
  if (fraction === 0) return start;
  view.setUint8(start, POINT);
  const high = (fraction / 1e4) | 0;
  let at = start + 1;
  if (decimals > 8) at = putPadded(view, at, (high / 1e4) | 0, decimals - 8);
  if (decimals > 4) at = putPadded(view, at, decimals > 8 ? high % 1e4 : high, Math.min(decimals - 4, 4));
  at = putPadded(view, at, (fraction - 1e4 * high) | 0, Math.min(decimals, 4));
  while (view.getUint8(at - 1) === ZERO) at--;
  return at;
}

/** The last `count` of the four digits of a number below 10,000. */
function putPadded(view: DataView, at: number, value: number, count: number): number {
  view.setInt32(at, FOUR_DIGITS[value] >>> (32 - 8 * count), true);
  return at + count;
}
