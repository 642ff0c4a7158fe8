// Checks of untrusted JSON. Each throws with no place; `atField` around it adds that.

import { atField, PathpackError } from "../base/errors.js";
import { quote } from "../base/wording.js";

export type Json = Readonly<Record<string, unknown>>;

export function unexpected(value: unknown, expected: string): PathpackError {
  if (value === undefined) return new PathpackError("syntax", "this is missing", { expected });
  const isNested = typeof value === "object" && value !== null;
  const found =
    typeof value === "string"
      ? quote(value)
      : isNested
        ? `${Array.isArray(value) ? "a list" : "an object"}`
        : String(value);
  return new PathpackError("syntax", "this makes no sense here", { expected, found });
}

export function expectObject(value: unknown, expected = "an object"): Json {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw unexpected(value, expected);
  return value as Json;
}

export function expectList(value: unknown, checkItem: (item: unknown) => void): void {
  if (!Array.isArray(value)) throw unexpected(value, "a list");
  for (const [index, item] of value.entries()) atField([index], () => checkItem(item));
}

export type Check = (value: unknown) => void;

/** An unknown key is refused, since a misspelt one would silently change what the bytes mean. */
export function expectKeys(
  value: unknown,
  required: Record<string, Check>,
  optional: Record<string, Check> = {},
): Json {
  const object = expectObject(value);
  const checks = new Map(Object.entries({ ...required, ...optional }));
  for (const key of Object.keys(object)) {
    if (checks.has(key) || object[key] === undefined) continue;
    const expected = `one of ${[...checks.keys()].join(", ")}`;
    throw new PathpackError("syntax", "unknown key", { expected, found: quote(key) });
  }
  for (const [key, check] of checks) {
    if (key in required || object[key] !== undefined) atField([key], () => check(object[key]));
  }
  return object;
}

export function is(expected: string, test: (value: unknown) => boolean): Check {
  return (value) => {
    if (!test(value)) throw unexpected(value, expected);
  };
}

export const isText = is("text", (value) => typeof value === "string" && value !== "");
export const isOneOf = (...choices: string[]): Check =>
  is(`one of ${choices.join(", ")}`, (value) => choices.includes(value as string));
export const isWhole = (min: number, max: number): Check =>
  is(
    `a whole number from ${min} to ${max}`,
    (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  );
export const isListOf =
  (check: Check): Check =>
  (value) =>
    expectList(value, check);
