// What a user's `fc.configureGlobal` may and may not change.

import fc from "fast-check";
import { projectSeed } from "#project-seed";

/** A run that a time limit or a replay path cuts short would pass a class without having checked it. */
export const UNLIMITED = {
  interruptAfterTimeLimit: undefined,
  skipAllAfterTimeLimit: undefined,
  path: undefined,
  examples: undefined,
  asyncReporter: undefined,
};

export function configuredSeed(): number | undefined {
  return fc.readConfigureGlobal().seed ?? projectSeed();
}
