import { PathpackError } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import { below, type Place } from "../../field-path.js";

export function wrongValue(value: unknown, place: Place, expected: string): PathpackError {
  const steps = below(place);
  if (value === undefined) return new PathpackError("syntax", "the value is missing", { steps, expected });
  const container = Array.isArray(value) ? "a list" : "an object";
  const found = typeof value === "string" ? quote(value) : value && typeof value === "object" ? container : `${value}`;
  return new PathpackError("syntax", "bad value", { steps, expected, found });
}
