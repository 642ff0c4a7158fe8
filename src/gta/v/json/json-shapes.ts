// Small readers for parsed JSON, which name the place of whatever they refuse.

import { fromHex } from "../../../base/bytes.js";
import { attempt, type FieldName, PathpackError, withDetails } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import type { FlagSet } from "../../../text/flag-set.js";
import { wrongValue } from "../model/wrong-value.js";

export type Shape<T> = (value: unknown, path: readonly FieldName[]) => T;

export const number: Shape<number> = (value, path) => {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw wrongValue(value, path, "a number");
};

export function whole(min = 0, max = 0xffffffff): Shape<number> {
  return (value, path) => {
    if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
    throw wrongValue(value, path, `a whole number from ${min} to ${max}`);
  };
}

export const text: Shape<string> = (value, path) => {
  if (typeof value === "string") return value;
  throw wrongValue(value, path, "text");
};

export const hex: Shape<Uint8Array> = (value, path) => {
  const bytes = attempt(() => fromHex(text(value, path)));
  if (bytes instanceof Uint8Array) return bytes;
  throw wrongValue(value, path, "pairs of hex digits");
};

/** Also one name without a list, which is what PowerShell makes of a list of one. */
export function flags(set: FlagSet<string>): Shape<number> {
  return (value, path) => {
    const names = typeof value === "string" ? [value] : list(text)(value, path);
    try {
      return set.parse(names);
    } catch (error) {
      throw withDetails(error, { steps: path });
    }
  };
}

export function optional<T>(shape: Shape<T>): Shape<T | undefined> {
  return (value, path) => (value === undefined || value === null ? undefined : shape(value, path));
}

export function list<T>(shape: Shape<T>): Shape<T[]> {
  return (value, path) => {
    if (!Array.isArray(value)) throw wrongValue(value, path, "a list");
    return value.map((item, index) => shape(item, [...path, index]));
  };
}

/** An unknown key is refused, since it is most likely an edit that would otherwise do nothing. */
export function record<T extends object>(shapes: { [Key in keyof T]: Shape<T[Key]> }): Shape<T> {
  const keys = Object.keys(shapes) as (keyof T & string)[];
  return (value, path) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrongValue(value, path, "an object");
    const unknown = Object.keys(value).find((key) => !Object.hasOwn(shapes, key));
    if (unknown !== undefined) {
      throw new PathpackError("syntax", "unknown key", {
        steps: path,
        expected: `one of ${keys.join(", ")}`,
        found: quote(unknown),
      });
    }
    const result = {} as T;
    for (const key of keys) {
      const read = shapes[key]((value as Record<string, unknown>)[key], [...path, key]);
      if (read !== undefined) result[key] = read;
    }
    return result;
  };
}
