// Edits to the elements of one path, for saves and raw files alike.

import { equalBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { plural } from "../../base/wording.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { Version } from "../../serialization/version.js";
import { type PathView, sameElement, samePath } from "../columnar/path-view.js";
import { pathElementFlagSet } from "../components/flags.js";
import { flagsWouldBeLost, hasElementFlags, PathElement } from "../components/path-element.js";
import { parseInt32 } from "../text/values.js";
import { diffPath } from "./diff.js";

export interface ElementEdits {
  /** PathElementFlags, set on or cleared from every element of the selected paths. */
  setFlags?: number;
  clearFlags?: number;
  /** Old target to new. All pairs apply at once, so two targets can be swapped. */
  retarget?: ReadonlyMap<number, number>;
  /** Rewrite forms that the game reads but never writes. */
  canonicalize?: boolean;
  /** Drop flags that an old layout has no place for, instead of refusing. */
  allowLoss?: boolean;
}

export interface PathChange {
  entity?: number;
  buffer?: number;
  description: string;
}

export interface EditedRow {
  elements: PathView;
  /** Count included. Undefined if the stored bytes stay. */
  bytes?: Uint8Array;
  /** Empty if nothing changed. */
  summary: string[];
  lostFlags: boolean;
}

export function checkEdits({ setFlags = 0, clearFlags = 0, retarget }: ElementEdits): void {
  for (const target of retarget?.values() ?? []) parseInt32(target, "retarget");
  if (typeof setFlags !== "number" || typeof clearFlags !== "number") {
    throw new PathpackError("usage", "flags are given as a number", { hint: "pathElementFlagSet.parse reads names" });
  }
  const both = pathElementFlagSet.parse(setFlags) & pathElementFlagSet.parse(clearFlags);
  if (both !== 0)
    throw new PathpackError("usage", `${pathElementFlagSet.names(both).join("|")} is both set and cleared`);
}

/** `wanted` is the path before the flag and target edits; `stored` is the old row's elements as bytes. */
export function editRow(
  old: PathView,
  wanted: PathView,
  stored: Uint8Array,
  version: Version,
  { setFlags = 0, clearFlags = 0, retarget, canonicalize, allowLoss }: ElementEdits,
): EditedRow {
  const targets = retarget?.size ? wanted.targets.map((target) => retarget.get(target) ?? target) : wanted.targets;
  const flags = wanted.flags.map((value) => (value | setFlags) & ~clearFlags);
  const lost = hasElementFlags(version) ? -1 : flags.findIndex((value) => value !== 0);
  const lostFlags = lost >= 0;
  if (lostFlags && !allowLoss) throw flagsWouldBeLost(flags[lost], { path: `elements[${lost}]` });
  const elements = { ...wanted, targets, flags: lostFlags ? flags.fill(0) : flags };
  const same = samePath(old, elements);
  if (same && !canonicalize) return { elements, summary: [], lostFlags };

  const bytes = rowBytes(elements, version);
  if (!same) return { elements, bytes, summary: summarize(old, elements), lostFlags };
  if (equalBytes(bytes.subarray(4), stored)) return { elements, summary: [], lostFlags };
  return { elements, bytes, summary: ["rewritten in the game's form"], lostFlags };
}

function rowBytes({ length, targets, xBits, yBits, flags }: PathView, version: Version): Uint8Array {
  const writer = new BinaryWriter({ version });
  writer.writeInt32(length);
  for (let at = 0; at < length; at++) {
    PathElement.fromBits(targets[at], xBits[at] >>> 0, yBits[at] >>> 0, flags[at]).serializeVersioned(writer);
  }
  return writer.toBytes();
}

function summarize(old: PathView, elements: PathView): string[] {
  if (elements.length === 0) return [`emptied (was ${plural(old.length, "element")})`];
  const length = old.length === elements.length ? [] : [`${old.length} -> ${plural(elements.length, "element")}`];
  const [first] = diffPath(old, elements);
  let changed = 0;
  for (let at = 0; length.length === 0 && at < old.length; at++) if (!sameElement(old, at, elements, at)) changed++;
  const more = changed > 1 ? ` (and ${plural(changed - 1, "more element")})` : "";
  return [...length, `element ${first.element}: ${first.message}${more}`];
}
