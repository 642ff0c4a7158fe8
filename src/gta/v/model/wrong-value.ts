import { PathpackError } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";

export function wrongValue(value: unknown, path: string, expected: string): PathpackError {
  if (value === undefined) return new PathpackError("syntax", "the value is missing", { path, expected });
  const container = Array.isArray(value) ? "a list" : "an object";
  const found = typeof value === "string" ? quote(value) : value && typeof value === "object" ? container : `${value}`;
  return new PathpackError("syntax", "bad value", { path, expected, found });
}
