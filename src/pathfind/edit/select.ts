import { checkOptions, listOf, type Shape } from "../../base/arguments.js";
import type { Finding } from "../../base/finding.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import { PATH_RULES, type PathRule } from "../rules.js";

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
