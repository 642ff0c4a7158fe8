import type { FieldName } from "../base/errors.js";

/** Where a value is in a document: a key, or the steps to it. */
export type Place = string | readonly FieldName[];

export function below(place: Place, ...more: FieldName[]): FieldName[] {
  return typeof place === "string" ? [place, ...more] : [...place, ...more];
}
