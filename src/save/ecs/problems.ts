import { PathpackError } from "../../base/errors.js";

/** A component that could not be read. The rest of the save still can. */
export interface ComponentProblem {
  readonly component: string;
  readonly error: PathpackError;
}

/** Whether the error is about the data, unlike a failing disk or a limit, which must stop the work. */
export function isDamage(error: unknown): error is PathpackError {
  return error instanceof PathpackError && error.code !== "io" && error.code !== "limit";
}
