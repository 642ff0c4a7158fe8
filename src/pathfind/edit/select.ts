import type { Finding } from "../../base/finding.js";
import { PathBuffers } from "../columnar/path-buffers.js";
import type { PathRule } from "./check.js";

export interface BufferSelection {
  buffers?: Iterable<number>;
  /** Paths that use one of these. */
  targets?: Iterable<number>;
  /** Paths about which `check` has a finding of one of these rules. */
  findings?: Iterable<PathRule>;
}

/** The numbers of the buffers that match every given criterion, ascending. */
export function selectBuffers(buffers: PathBuffers, selection: BufferSelection, check: () => Finding[]): number[] {
  const rules = selection.findings && new Set<string>(selection.findings);
  const found = rules && new Set(check().flatMap(({ rule, buffer }) => (rules.has(rule) ? [buffer] : [])));
  const numbers = selection.buffers && new Set(selection.buffers);
  const wanted = selection.targets && new Set(selection.targets);
  const { offsets, targets } = buffers;
  const selected: number[] = [];
  for (let buffer = 0; buffer < buffers.length; buffer++) {
    if (numbers?.has(buffer) === false || found?.has(buffer) === false) continue;
    if (wanted && !targets.subarray(offsets[buffer], offsets[buffer + 1]).some((target) => wanted.has(target)))
      continue;
    selected.push(buffer);
  }
  return selected;
}

/** The selected buffers alone. A selection of all gives the same columns, not a copy. */
export function pickBuffers(buffers: PathBuffers, selected: readonly number[]): PathBuffers {
  if (selected.length === buffers.length) return buffers;
  const picked = new PathBuffers();
  for (const buffer of selected) picked.addBufferFrom(buffers, buffer);
  return picked;
}
