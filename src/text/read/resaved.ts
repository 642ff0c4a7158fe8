// A spreadsheet saves a number as it shows it, so a cell that nobody touched can come back rounded.

import { bitsToFloat, formatFloatBits } from "../../base/float.js";

const PLAIN_NAN = 0x7fc00000;

/** Whether a sheet's f32 is what a spreadsheet or a data-frame library makes of the stored one. Both are bits. */
export function isResavedFloat(stored: number, given: number): boolean {
  if (Number.isNaN(bitsToFloat(stored))) return given === PLAIN_NAN;
  const roundings = roundingsOf(Number(formatFloatBits(stored)));
  return roundings.some((rounded) => Object.is(Math.fround(rounded), bitsToFloat(given)));
}

/** The same for an f64 that is not a NaN. Spreadsheets keep fifteen digits, and show ten in a plain cell. */
export function isResavedDouble(stored: number, given: number): boolean {
  const roundings = [...roundingsOf(stored), Number(stored.toPrecision(15)), Number(stored.toPrecision(10))];
  return roundings.some((rounded) => Object.is(rounded, given));
}

function roundingsOf(written: number): number[] {
  const size = Math.abs(written);
  return [
    // What we write with an exponent is shown with three digits.
    String(written).includes("e") && written.toExponential(2),
    // Any other number gets eleven characters, and −0 loses its sign.
    (size < 1e-4 || size >= 1e11) && written.toExponential(5),
    size >= 1e-6 && size < 1 && written.toFixed(9),
  ].flatMap((text) => (text ? [Number(text)] : []));
}
