// Values in a text or a document, and the error that says where a bad one is.

import { type FieldName, PathpackError } from "../base/errors.js";
import { quote } from "../base/wording.js";

/** Where a value is in a document: a key, or the steps to it. */
export type ValuePlace = string | readonly FieldName[];

export function below(place: ValuePlace, ...more: FieldName[]): FieldName[] {
  return typeof place === "string" ? [place, ...more] : [...place, ...more];
}

export function wrongValue(value: unknown, place: ValuePlace, expected: string): PathpackError {
  const steps = below(place);
  if (value === undefined) return new PathpackError("syntax", "the value is missing", { steps, expected });
  const container = Array.isArray(value) ? "a list" : "an object";
  const found = typeof value === "string" ? quote(value) : value && typeof value === "object" ? container : `${value}`;
  return new PathpackError("syntax", "bad value", { steps, expected, found });
}

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

export function parseDecimal(text: string | undefined, path: string): number {
  const value = text !== undefined && DECIMAL.test(text) ? Number(text) : Number.NaN;
  if (Number.isFinite(value)) return value + 0;
  throw wrongValue(text, path, "a number, with a point for decimals");
}

export function parseWholeIn(text: string | undefined, path: string, min: number, max: number): number {
  const value = text !== undefined && DECIMAL.test(text) ? Number(text) : Number.NaN;
  if (Number.isInteger(value) && value >= min && value <= max) return value + 0;
  throw wrongValue(text, path, max - min === 1 ? `${min} or ${max}` : `a whole number from ${min} to ${max}`);
}
