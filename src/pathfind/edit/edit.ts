// The edits that saves and raw files have in common.

import { checkArgument, type Shape } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { parseInteger } from "../../text/read/cells.js";
import { pathElementFlagSet } from "../components/flags.js";

export interface ElementEdits {
  /** PathElementFlags, set on or cleared from every element of the selected paths. */
  setFlags?: number;
  clearFlags?: number;
  /** Old target to new. All pairs apply at once, so two targets can be swapped. */
  retarget?: ReadonlyMap<number, number>;
  /** Rewrite forms that the game reads but never writes. */
  canonicalize?: boolean;
  /** Drop what an old layout has no place for, instead of refusing. */
  allowLoss?: boolean;
}

export const ELEMENT_EDITS: Shape<ElementEdits> = {
  setFlags: "any",
  clearFlags: "any",
  retarget: Map,
  canonicalize: "boolean",
  allowLoss: "boolean",
};

export interface PathChange {
  entity?: number;
  buffer?: number;
  description: string;
}

export function checkEdits({ setFlags = 0, clearFlags = 0, retarget }: ElementEdits): void {
  for (const target of [...(retarget ?? [])].flat()) {
    checkArgument(target, "number", "retarget");
    parseInteger(target, "retarget");
  }
  if (typeof setFlags !== "number" || typeof clearFlags !== "number") {
    throw new PathpackError("usage", "flags are given as a number", { hint: "pathElementFlagSet.parse reads names" });
  }
  const both = pathElementFlagSet.parse(setFlags) & pathElementFlagSet.parse(clearFlags);
  if (both !== 0)
    throw new PathpackError("usage", `${pathElementFlagSet.names(both).join("|")} is both set and cleared`);
}
