// Floats from text, and what a spreadsheet makes of them.

import type { PathpackError } from "../../base/errors.js";
import { bitsToFloat, floatToBits, formatFloatBits, ONE_BITS } from "../../base/float.js";
import { GROUPED } from "../sheet.js";
import { ambiguousMark, badField, cellDoesNotFit, type FieldPlace, missing } from "./cells.js";

const QUIET_NAN = 0x7fc00000;
const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const INFINITY = /^([+-]?)(inf|infinity|∞)$/i;
const NAN = /^nan(?:\(0x([0-9a-f]{8}|[0-9a-f]{16})\))?$/i;

/** Reads the floats of one text, and holds it to one decimal mark: `1,234` alone could be a fraction or a thousand. */
export class FloatReader {
  /** Set by the row reader as it goes, for the error that `finish` may throw. */
  line = 0;
  private readonly certain = new Set<string>();
  private readonly doubtful = new Map<string, PathpackError>();

  /** The bits of an f32. `NaN(0x…)` keeps its own. */
  bits(value: unknown, field: FieldPlace): number {
    if (value === "0") return 0;
    if (value === "1") return ONE_BITS;
    const number = this.number(value, field, "f32");
    if (Number.isNaN(number)) {
      const digits = NAN.exec(String(value))?.[1] ?? QUIET_NAN.toString(16);
      if (digits.length === 8 && Number.isNaN(bitsToFloat(Number(`0x${digits}`)))) return Number(`0x${digits}`);
      throw badField(field, value, "the bits of a NaN, as in NaN(0x7fc00000)");
    }
    if (Number.isFinite(number) && !Number.isFinite(Math.fround(number))) throw cellDoesNotFit(field, value, "f32");
    return floatToBits(number);
  }

  /** An f64. It is infinite or NaN only if the text says so in words. */
  number(value: unknown, field: FieldPlace, type = "f64"): number {
    if (value === undefined || value === null || value === "") throw missing(field);
    if (typeof value === "string" && !DECIMAL.test(value)) return special(value, field);
    const number = typeof value === "string" ? this.decimal(value, field) : value;
    if (typeof number !== "number") throw badField(field, value, "a number");
    if (Number.isFinite(number)) return number;
    throw cellDoesNotFit(field, value, type);
  }

  /** `usualMark` is the one to believe when the text gives no other clue. */
  finish(usualMark?: "." | ","): void {
    for (const [mark, error] of this.doubtful) {
      const believed = this.certain.size === 0 ? mark === usualMark : this.certain.size === 1 && this.certain.has(mark);
      if (!believed) throw error;
    }
  }

  private decimal(text: string, field: FieldPlace): number {
    const mark = text.includes(",") ? "," : text.includes(".") && ".";
    if (!mark) return Number(text);
    if (!GROUPED.test(text)) this.certain.add(mark);
    else if (!this.doubtful.has(mark)) this.doubtful.set(mark, ambiguousMark(field, text).with({ line: this.line }));
    return Number(mark === "," ? text.replace(",", ".") : text);
  }
}

function special(text: string, field: FieldPlace): number {
  const infinity = INFINITY.exec(text);
  if (infinity) return infinity[1] === "-" ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  if (NAN.test(text)) return Number.NaN;
  if (GROUPED.test(text)) throw ambiguousMark(field, text);
  throw badField(field, text, "a number, Infinity, -Infinity or NaN(0x7fc00000)");
}

const PLAIN_NAN = 0x7fc00000;

/** Whether a sheet's f32 is what a spreadsheet or a data-frame library makes of the stored one. Both are bits. */
export function isResavedFloat(stored: number, given: number): boolean {
  const value = bitsToFloat(stored);
  if (Number.isNaN(value)) return given === PLAIN_NAN;
  // Making the roundings is slow. There are none in the everyday range, and each keeps at least three digits.
  const size = Math.abs(value);
  if ((size >= 1 && size < 1e10) || Math.abs(bitsToFloat(given) - value) > size / 100) return false;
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
