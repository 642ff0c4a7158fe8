// Numbers in the games' text files.

import type { PathpackError } from "../base/errors.js";
import { badJsonValue } from "../text/json.js";

export function wrongValue(value: unknown, name: string, expected: string): PathpackError {
  return badJsonValue(value, expected).below(name);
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
