// Single values, from a JSON value or a CSV cell.

import { PathpackError, withDetails } from "../../base/errors.js";
import { bitsToFloat, floatToBits } from "../../base/float.js";
import { quote } from "../../base/wording.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import type { FlagSet } from "../../text/flag-set.js";

const QUIET_NAN = 0x7fc00000;
const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'\s]\d{3})+([.,]\d+)?$/;

export function missing(path: string): PathpackError {
  return new PathpackError("syntax", "the field is missing", { path });
}

export function badField(path: string, value: unknown, expected: string): PathpackError {
  const found = typeof value === "object" && value !== null ? "a list or an object" : quote(String(value));
  return new PathpackError("syntax", "the field has a bad value", { path, expected, found });
}

export function parseInt32(value: unknown, path: string, min = -(2 ** 31)): number {
  if (value === undefined || value === "") throw missing(path);
  const number = typeof value === "string" ? (wholeNumber(value, path) ?? value) : value;
  if (typeof number === "string" && GROUPED.test(number)) throw grouped(path, number);
  if (typeof number !== "number" || !Number.isInteger(number)) throw badField(path, value, "a whole number");
  if (number >= min && number < 2 ** 31) return number;
  const details = { path, expected: `${min} to ${2 ** 31 - 1}`, found: String(value) };
  throw new PathpackError("out-of-range", "the value does not fit its type", details);
}

export function parseEntity(value: unknown, path: string): number {
  if (value === null || (typeof value === "string" && /^(null|none|)$/i.test(value))) return NO_ENTITY;
  return parseInt32(value, path);
}

export function parseFlags(flagSet: FlagSet<string>, value: unknown, path: string): number {
  if (value === undefined) throw missing(path);
  const items: unknown[] = Array.isArray(value) ? value : [value ?? ""];
  if (!items.every((item) => typeof item === "string" || typeof item === "number")) {
    throw badField(path, value, "flag names or a number");
  }
  try {
    // "2,0" is the number 2 with a decimal comma, but "2,5" must not be read as two flags.
    if (typeof value === "string" && /^\d+,\d+$/.test(value)) return flagSet.parse(Number(value.replace(",", ".")));
    return value === "" ? 0 : flagSet.parse(items);
  } catch (error) {
    throw withDetails(error, { path });
  }
}

/** Reads floats, and holds a file to one decimal mark: `1,234` alone could be a fraction or a thousand. */
export class FloatReader {
  /** Set by the caller as it goes, for the error that `finish` may throw. */
  line = 0;
  private readonly certain = new Set<string>();
  private readonly doubtful = new Map<string, PathpackError>();

  bits(value: unknown, path: string): number {
    if (value === undefined || value === null || value === "") throw missing(path);
    const special = typeof value === "string" && !DECIMAL.test(value);
    if (special) return specialBits(value, path);
    const number = typeof value === "string" ? this.decimal(value, path) : value;
    if (typeof number !== "number") throw badField(path, value, "a number");
    if (Number.isFinite(Math.fround(number))) return floatToBits(number);
    throw new PathpackError("out-of-range", "the value does not fit its type", {
      path,
      expected: "f32",
      found: `${value}`,
    });
  }

  /** `usualMark` is the one to believe when the file gives no other clue. */
  finish(usualMark: "." | ","): void {
    for (const [mark, error] of this.doubtful) {
      const believed = this.certain.size === 0 ? mark === usualMark : this.certain.size === 1 && this.certain.has(mark);
      if (!believed) throw error;
    }
  }

  private decimal(text: string, path: string): number {
    const mark = text.includes(",") ? "," : text.includes(".") && ".";
    if (!mark) return Number(text);
    if (!GROUPED.test(text)) this.certain.add(mark);
    else if (!this.doubtful.has(mark)) this.doubtful.set(mark, grouped(path, text).with({ line: this.line }));
    return Number(text.replace(",", "."));
  }
}

function specialBits(text: string, path: string): number {
  const infinity = /^([+-]?)(inf|infinity|∞)$/i.exec(text);
  if (infinity) return floatToBits(infinity[1] === "-" ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY);
  const nan = /^nan(?:\(0x([0-9a-f]{8})\))?$/i.exec(text);
  const bits = nan?.[1] ? Number.parseInt(nan[1], 16) : QUIET_NAN;
  if (nan && Number.isNaN(bitsToFloat(bits))) return bits;
  throw GROUPED.test(text)
    ? grouped(path, text)
    : badField(path, text, "a number, Infinity, -Infinity or NaN(0x7fc00000)");
}

function grouped(path: string, text: string): PathpackError {
  return new PathpackError("ambiguous", `${quote(text)} is ambiguous: its mark may be decimal or may group thousands`, {
    path,
    hint: "save numbers without thousands separators, and with one decimal mark throughout",
  });
}

function wholeNumber(text: string, path: string): number | undefined {
  // A table library writes 343.0 for a column that has gaps.
  if (/^[+-]?\d+([.,]00?)?$/.test(text)) return Number.parseInt(text, 10);
  const scientific = /^[+-]?\d(?:[.,](\d+))?e\+?(\d+)$/i.exec(text);
  if (!scientific) return undefined;
  const [, fraction = "", exponent] = scientific;
  if (fraction.length >= Number(exponent)) return Number(text.replace(",", "."));
  throw new PathpackError("ambiguous", `${quote(text)} is ambiguous: its last digits may have been rounded away`, {
    path,
    hint: "save whole numbers in full",
  });
}
