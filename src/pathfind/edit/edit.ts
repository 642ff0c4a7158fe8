// What an edit of paths is in saves and raw files alike: which paths it selects, and what it does to their elements.

import { checkArgument, checkOptions, listOf, type Shape } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import { parseIntegerCell } from "../../text/read/cells.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet } from "../components/flags.js";
import { PATH_RULES, type PathRule } from "../rules.js";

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
    parseIntegerCell(target, "retarget");
  }
  if (typeof setFlags !== "number" || typeof clearFlags !== "number") {
    throw new PathpackError("usage", "flags are given as a number", { hint: "pathElementFlagSet.parse reads names" });
  }
  const both = pathElementFlagSet.parse(setFlags) & pathElementFlagSet.parse(clearFlags);
  if (both !== 0)
    throw new PathpackError("usage", `${pathElementFlagSet.names(both).join("|")} is both set and cleared`);
}

export interface BufferSelection {
  buffers?: Iterable<number>;
  /** Paths that use one of these. */
  targets?: Iterable<number>;
  /** Paths about which `check` has a finding of one of these rules. */
  findings?: Iterable<PathRule>;
}

/** A selection whose lists have been checked, and can be gone through more than once. */
export type Checked<Selection> = {
  [Key in keyof Selection]?: Selection[Key] extends Iterable<infer Item> | undefined ? ReadonlySet<Item> : never;
};

/** The kind of each criterion's values. */
export const BUFFER_CRITERIA: Shape<BufferSelection> = {
  buffers: "count",
  targets: "integer",
  findings: Object.keys(PATH_RULES),
};

/** An unknown criterion is refused: passing over it would select every path. */
export function checkSelection<Selection extends object>(
  selection: Selection | undefined,
  criteria: Shape<Selection>,
): Checked<Selection> {
  const lists = Object.fromEntries(Object.keys(criteria).map((key) => [key, "iterable"])) as Shape<Selection>;
  checkOptions(selection, lists, "select");
  const given = Object.entries<Iterable<unknown>>(selection ?? {}).filter(([, values]) => values !== undefined);
  const sets = given.map(([key, values]) => [
    key,
    new Set(listOf(values, criteria[key as keyof Selection], ["select", key])),
  ]);
  return Object.fromEntries(sets);
}

/** The numbers of the buffers that match every given criterion, ascending. */
export function selectBuffers(buffers: PathBuffers, selection: BufferSelection, check: () => Finding[]): number[] {
  const rules = setOf<string>(selection.findings);
  const found = rules && new Set(check().flatMap(({ rule, buffer }) => (rules.has(rule) ? [buffer] : [])));
  const [numbers, wanted] = [setOf(selection.buffers), setOf(selection.targets)];
  const { offsets, targets } = buffers;
  const usesWanted = (buffer: number): boolean => {
    for (let at = offsets[buffer]; at < offsets[buffer + 1]; at++) if (wanted?.has(targets[at])) return true;
    return false;
  };
  const selected: number[] = [];
  for (let buffer = 0; buffer < buffers.length; buffer++) {
    if (numbers?.has(buffer) === false || found?.has(buffer) === false) continue;
    if (!wanted || usesWanted(buffer)) selected.push(buffer);
  }
  return selected;
}

function setOf<T>(values: Iterable<T> | undefined): ReadonlySet<T> | undefined {
  return values instanceof Set ? values : values && new Set(values);
}

/** The selected buffers alone. A selection of all gives the same columns, not a copy. */
export function pickBuffers(buffers: PathBuffers, selected: readonly number[]): PathBuffers {
  if (selected.length === buffers.length) return buffers;
  const picked = new PathBuffers();
  for (const buffer of selected) picked.addBufferFrom(buffers, buffer);
  return picked;
}
