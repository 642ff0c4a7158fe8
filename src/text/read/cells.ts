// Single values, from a JSON value or a sheet's cell. floats.ts has those with fractions.

import { type ErrorDetails, type FieldName, PathpackError, withDetails } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import type { FlagSet } from "../flag-set.js";
import { GROUPED } from "../sheet.js";

/** The field that an error names: a key, or the steps to it. */
export type FieldPlace = string | readonly FieldName[];

const NO_ENTITY = -1;

export function missing(field: FieldPlace): PathpackError {
  return new PathpackError("syntax", "the field is missing", at(field));
}

export function badField(field: FieldPlace, value: unknown, expected: string): PathpackError {
  const found = typeof value === "object" && value !== null ? "a list or an object" : quote(String(value));
  return new PathpackError("syntax", "the field has a bad value", { ...at(field), expected, found });
}

export function cellDoesNotFit(field: FieldPlace, value: unknown, expected: string): PathpackError {
  const details = { ...at(field), expected, found: String(value) };
  return new PathpackError("out-of-range", "the value does not fit its type", details);
}

export function ambiguousMark(field: FieldPlace, text: string): PathpackError {
  return new PathpackError("ambiguous", `${quote(text)} is ambiguous: its mark may be decimal or may group thousands`, {
    ...at(field),
    hint: "save numbers without thousands separators, and with one decimal mark throughout",
  });
}

/** A whole number from `min` to `max`, by default an i32. */
export function parseIntegerCell(value: unknown, field: FieldPlace, min = -(2 ** 31), max = 2 ** 31 - 1): number {
  let number = typeof value === "string" ? plainDigits(value) : value;
  if (number === undefined) number = Number(wholeDigits(value, field));
  if (typeof number !== "number" || !Number.isInteger(number)) throw badField(field, value, "a whole number");
  if (number >= min && number <= max) return number + 0;
  throw cellDoesNotFit(field, value, `${min} to ${max}`);
}

/** A whole number of any size, by default an i64. As a JSON number it must be below 2^53, or digits are lost. */
export function parseBigInt(value: unknown, field: FieldPlace, min = -(2n ** 63n), max = 2n ** 63n - 1n): bigint {
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) throw rounded(field, String(value), "as strings");
  const isExact = typeof value === "bigint" || Number.isInteger(value);
  const number = BigInt(isExact ? String(value) : wholeDigits(value, field));
  if (number >= min && number <= max) return number;
  throw cellDoesNotFit(field, value, `${min} to ${max}`);
}

/** An entity's number; -1 for `null`, `none` or an empty cell. */
export function parseEntity(value: unknown, field: FieldPlace): number {
  const plain = typeof value === "string" ? plainDigits(value) : undefined;
  if (plain !== undefined) return plain;
  const isNone = value === null || value === "" || (typeof value === "string" && /^n(ull|one)$/i.test(value));
  return isNone ? NO_ENTITY : parseIntegerCell(value, field);
}

export function parseBoolean(value: unknown, field: FieldPlace): boolean {
  if (value === undefined || value === null || value === "") throw missing(field);
  const word = typeof value === "object" ? "" : String(value);
  if (/^(true|yes|1([.,]0)?)$/i.test(word)) return true;
  if (/^(false|no|0([.,]0)?)$/i.test(word)) return false;
  throw badField(field, value, "true or false");
}

export function parseFlags(flagSet: FlagSet<string>, value: unknown, field: FieldPlace): number {
  if (value === undefined) throw missing(field);
  if (value === "" || value === null) return 0;
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (!items.every((item) => typeof item === "string" || typeof item === "number")) {
    throw badField(field, value, "flag names or a number");
  }
  try {
    // "2,0" is the number 2 with a decimal comma, but "2,5" must not be read as two flags.
    if (typeof value === "string" && /^\d+,\d+$/.test(value)) return flagSet.parse(Number(value.replace(",", ".")));
    return flagSet.parse(items);
  } catch (error) {
    throw withDetails(error, at(field));
  }
}

function at(field: FieldPlace): ErrorDetails {
  return { steps: typeof field === "string" ? [field] : field };
}

/** The usual cell, without a regular expression. */
function plainDigits(text: string): number | undefined {
  if (text.length === 0 || text.length > 9) return undefined;
  let number = 0;
  for (let index = 0; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 0x30;
    if (digit < 0 || digit > 9) return undefined;
    number = number * 10 + digit;
  }
  return number;
}

/** The sign and digits of a whole number, however a sheet spells it. */
function wholeDigits(value: unknown, field: FieldPlace): string {
  if (value === undefined || value === "") throw missing(field);
  if (typeof value !== "string") throw badField(field, value, "a whole number");
  // A table library writes 343.0 for a column that has gaps. The apostrophe is the guard of a long number.
  const plain = /^'?([+-]?\d{1,400})([.,](00?|0{4,}))?$/.exec(value);
  if (plain) return plain[1];
  if (GROUPED.test(value)) throw ambiguousMark(field, value);
  const [, first, fraction = "", exponent] = /^([+-]?\d)(?:[.,](\d{1,400}))?e\+?(\d+)$/i.exec(value) ?? [];
  if (first === undefined || /[^0]/.test(fraction.slice(Number(exponent)))) {
    throw badField(field, value, "a whole number");
  }
  if (fraction.length < Number(exponent)) throw rounded(field, value, "in full");
  return first + fraction.slice(0, Number(exponent));
}

function rounded(field: FieldPlace, text: string, how: string): PathpackError {
  return new PathpackError("ambiguous", `${quote(text)} is ambiguous: its last digits may have been rounded away`, {
    ...at(field),
    hint: `save whole numbers ${how}`,
  });
}
