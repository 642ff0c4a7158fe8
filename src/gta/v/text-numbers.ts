import { wrongValue } from "./model/wrong-value.js";

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

export function parseDecimal(text: string | undefined, path: string): number {
  const value = text !== undefined && DECIMAL.test(text) ? Number(text) : Number.NaN;
  if (Number.isFinite(value)) return value + 0;
  throw wrongValue(text, path, "a number, with a point for decimals");
}

export function parseWhole(text: string | undefined, path: string, min: number, max: number): number {
  const value = text !== undefined && DECIMAL.test(text) ? Number(text) : Number.NaN;
  if (Number.isInteger(value) && value >= min && value <= max) return value + 0;
  throw wrongValue(text, path, max - min === 1 ? `${min} or ${max}` : `a whole number from ${min} to ${max}`);
}
