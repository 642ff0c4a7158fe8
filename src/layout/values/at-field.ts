import { type FieldName, PathpackError } from "../../base/errors.js";

/** Runs `action`, and puts these steps in front of the field path of an error that it throws. */
export function atField<T>(steps: readonly FieldName[], action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof PathpackError ? error.below(...steps) : error;
  }
}
