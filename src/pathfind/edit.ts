// Edits to the elements of one path, for saves and raw files alike.

import { BinaryWriter } from "../serialization/binary-writer.js";
import { equalBytes } from "../serialization/bytes.js";
import { PathpackError } from "../serialization/errors.js";
import { plural } from "../serialization/text.js";
import type { Version } from "../serialization/version.js";
import { diffPath, sameElement } from "./diff.js";
import { pathElementFlagSet } from "./flags.js";
import { hasElementFlags, PathElement } from "./path-element.js";
import { writePathBuffer } from "./plain-buffers.js";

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
  elements: PathElement[];
  /** Count included. Undefined if the stored bytes stay. */
  bytes?: Uint8Array;
  /** Empty if nothing changed. */
  summary: string[];
  lostFlags: boolean;
}

export function checkEdits({ setFlags = 0, clearFlags = 0 }: ElementEdits): void {
  const both = pathElementFlagSet.parse(setFlags) & pathElementFlagSet.parse(clearFlags);
  if (both !== 0)
    throw new PathpackError("usage", `${pathElementFlagSet.names(both).join("|")} is both set and cleared`);
}

/** `wanted` is the path before the flag and target edits; `stored` is the old row's elements as bytes. */
export function editRow(
  old: readonly PathElement[],
  wanted: readonly PathElement[],
  stored: Uint8Array,
  version: Version,
  { setFlags = 0, clearFlags = 0, retarget, canonicalize, allowLoss }: ElementEdits,
): EditedRow {
  const elements = wanted.map(({ target, xBits, yBits, flags }) =>
    PathElement.fromBits(retarget?.get(target as number) ?? target, xBits, yBits, (flags | setFlags) & ~clearFlags),
  );
  const lostFlags = allowLoss === true && !hasElementFlags(version) && elements.some(({ flags }) => flags !== 0);
  if (lostFlags) for (const element of elements) element.flags = 0;
  const same = samePath(old, elements);
  if (same && !canonicalize) return { elements, summary: [], lostFlags };

  const writer = new BinaryWriter({ version });
  writePathBuffer(writer, elements);
  const bytes = writer.toBytes();
  if (!same) return { elements, bytes, summary: summarize(old, elements), lostFlags };
  if (equalBytes(bytes.subarray(4), stored)) return { elements, summary: [], lostFlags };
  return { elements, bytes, summary: ["rewritten in the game's form"], lostFlags };
}

export function samePath(a: readonly PathElement[], b: readonly PathElement[]): boolean {
  return a.length === b.length && a.every((element, index) => sameElement(element, b[index]));
}

function summarize(old: readonly PathElement[], elements: readonly PathElement[]): string[] {
  if (elements.length === 0) return [`emptied (was ${plural(old.length, "element")})`];
  const length = old.length === elements.length ? [] : [`${old.length} -> ${plural(elements.length, "element")}`];
  const [first] = diffPath(old, elements);
  const changed = length.length > 0 ? 0 : old.filter((element, index) => !sameElement(element, elements[index])).length;
  const more = changed > 1 ? ` (and ${plural(changed - 1, "more element")})` : "";
  return [...length, `element ${first.element}: ${first.message}${more}`];
}
