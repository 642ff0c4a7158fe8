// Compares two sets of files. Groups have no ids, so they are first paired by their models or their content.

import { checkMembers, listOf } from "../../base/arguments.js";
import { lastAtMost } from "../../base/search.js";
import { matchBy } from "../match.js";
import type { PathSectionFile } from "./files/read-file.js";
import type { SourceLine } from "./findings.js";
import { GROUP_SIZE, graphOf, groupKey, NODE_FIELDS, type PathGroup } from "./group.js";

export type GroupDifference = {
  readonly change: "added" | "removed" | "moved" | "changed";
  readonly message: string;
  /** In the second version, or in the first for what it alone has. */
  readonly file: string;
  readonly line?: number;
  /** Counted from 0 over that version's groups. Absent for a placement. */
  readonly group?: number;
  /** The slot. Absent for a header or a whole group. */
  readonly node?: number;
  readonly fields?: Record<string, [before: unknown, after: unknown]>;
};

type Files = readonly Pick<PathSectionFile, "name" | "groups" | "placements">[];
type Entry = PathGroup & SourceLine & { readonly index: number };

/** Attached groups are matched by model, and detached ones by content. Layout and the leftovers in padding do not count. */
export function diffPathSections(before: Files, after: Files): GroupDifference[] {
  for (const file of [...listOf(before, "object", "before"), ...listOf(after, "object", "after")]) {
    checkMembers(file, { groups: "array", placements: "array" }, "the result of readPathSections", "files");
  }
  const [a, b] = [entriesOf([...before]), entriesOf([...after])];
  const partners = new Map<Entry, Entry>();
  const attached = (entries: Entry[]): Entry[] => entries.filter(({ modelId }) => modelId !== -1);
  matchBy(attached(a), attached(b), ({ kind, modelId }) => `${graphOf(kind)} ${modelId}`, partners);
  const [detachedA, detachedB] = [a, b].map((entries) => entries.filter(({ modelId }) => modelId === -1));
  for (const [i, j] of alignGroups(detachedA, detachedB)) {
    if (i !== undefined && j !== undefined) partners.set(detachedB[j], detachedA[i]);
  }
  const inOrder = new Set([...partners].flat());
  matchBy(a, b, groupKey, partners);
  const kept = new Set(partners.values());
  const models = new Set(attached([...a, ...b]).map(({ modelId }) => modelId));
  return [
    ...a.filter((entry) => !kept.has(entry)).map((entry) => wholeGroup("removed", entry)),
    ...b.flatMap((entry) => {
      const old = partners.get(entry);
      if (!old) return wholeGroup("added", entry);
      // The order of detached groups decides joins.
      return inOrder.has(entry) ? changes(old, entry) : wholeGroup("moved", entry, ` from group ${old.index}`);
    }),
    ...placementChanges(before, after, models),
  ];
}

function entriesOf(files: Files): Entry[] {
  const groups = files.flatMap(({ name, groups }) => groups.map((group) => ({ ...group, file: name })));
  return groups.map((group, index) => ({ ...group, index }));
}

function wholeGroup(change: GroupDifference["change"], entry: Entry, detail = ""): GroupDifference {
  const { file, line, index } = entry;
  return { change, file, line, group: index, message: `${titleOf(entry, line)}: ${change}${detail}` };
}

function changes(old: Entry, entry: Entry): GroupDifference[] {
  const differences: GroupDifference[] = [];
  const compare = <T extends { line?: number }>(
    a: T,
    b: T,
    keys: readonly (keyof T & string)[],
    node?: number,
  ): void => {
    const changed = keys.filter((key) => a[key] !== b[key]);
    if (changed.length === 0) return;
    const list = changed.map((key) => `${key} ${a[key] ?? "none"} -> ${b[key] ?? "none"}`).join(", ");
    const message = `${titleOf(entry, b.line)}${node === undefined ? "" : `, node ${node}`}: ${list}`;
    const fields = Object.fromEntries(changed.map((key) => [key, [a[key], b[key]] as [unknown, unknown]]));
    differences.push({ change: "changed", file: entry.file, line: b.line, group: entry.index, node, fields, message });
  };
  compare(old, entry, ["kind", "modelId", "modelName"]);
  for (let slot = 0; slot < GROUP_SIZE; slot++) {
    const [a, b] = [old.nodes[slot], entry.nodes[slot]];
    if (a.type !== "null" || b.type !== "null") compare(a, b, NODE_FIELDS, slot);
  }
  return differences;
}

function titleOf({ file, index, kind, modelId }: Entry, line: number | undefined): string {
  return `${file}${line ? `:${line}` : ""}: group ${index} (${kind}${modelId === -1 ? "" : `, model ${modelId}`})`;
}

function placementChanges(before: Files, after: Files, models: ReadonlySet<number>): GroupDifference[] {
  const [a, b] = [before, after].map((files) =>
    files.flatMap(({ name, placements }) =>
      placements.filter(({ modelId }) => models.has(modelId)).map((placement) => ({ ...placement, file: name })),
    ),
  );
  const partners = new Map<(typeof a)[number], (typeof a)[number]>();
  matchBy(a, b, ({ modelId, pose }) => JSON.stringify([modelId, pose]), partners);
  const matched = new Set([...partners].flat());
  const alone = (placements: typeof a, change: "added" | "removed"): GroupDifference[] =>
    placements
      .filter((placement) => !matched.has(placement))
      .map(({ file, line, modelId }) => ({
        change,
        file,
        line,
        message: `${file}:${line}: placement of model ${modelId}: ${change}`,
      }));
  return [...alone(a, "removed"), ...alone(b, "added")];
}

// Detached groups have no names, so two versions of a list are lined up by content.

/** Indices into the two lists. One is absent for a group that was added or removed. */
export type Pairing = readonly [before: number | undefined, after: number | undefined];
type Pair = readonly [before: number, after: number];

const MAX_TABLE_SIZE = 1 << 18;

/** Every group of both lists once, in the order of both. */
export function alignGroups(before: readonly PathGroup[], after: readonly PathGroup[]): Pairing[] {
  const pairs: Pair[] = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...equalPairs(before, after), [before.length, after.length]]) {
    for (const [a, b] of similarPairs(before.slice(i, nextI), after.slice(j, nextJ))) pairs.push([i + a, j + b]);
    pairs.push([nextI, nextJ]);
    [i, j] = [nextI + 1, nextJ + 1];
  }
  const pairings: Pairing[] = [];
  [i, j] = [0, 0];
  for (const [nextI, nextJ] of pairs) {
    while (i < nextI) pairings.push([i++, undefined]);
    while (j < nextJ) pairings.push([undefined, j++]);
    if (i < before.length) pairings.push([i++, j++]);
  }
  return pairings;
}

/** The longest run in order among the groups that each list has exactly once. */
function equalPairs(before: readonly PathGroup[], after: readonly PathGroup[]): Pair[] {
  const [inBefore, inAfter] = [before, after].map((groups) => {
    const indices = new Map<string, number>();
    for (const [index, key] of groups.map(groupKey).entries()) indices.set(key, indices.has(key) ? -1 : index);
    return indices;
  });
  type Run = { pair: Pair; previous?: Run };
  const runs: Run[] = [];
  for (const [key, j] of inAfter) {
    const i = inBefore.get(key) ?? -1;
    if (i < 0 || j < 0) continue;
    const last = lastAtMost(runs.length, (index) => runs[index].pair[0], i - 1);
    runs[last + 1] = { pair: [i, j], previous: runs[last] };
  }
  const pairs: Pair[] = [];
  for (let run = runs.at(-1); run; run = run.previous) pairs.push(run.pair);
  return pairs.reverse();
}

/** The pairs in order with the most in common; by position where there are too many to compare. */
function similarPairs(before: readonly PathGroup[], after: readonly PathGroup[]): Pair[] {
  if (before.length * after.length > MAX_TABLE_SIZE) {
    return before.slice(0, after.length).map((_, index) => [index, index]);
  }
  const width = after.length + 1;
  const best = new Uint32Array((before.length + 1) * width);
  const paired = (i: number, j: number): number => likeness(before[i], after[j]) + best[(i + 1) * width + j + 1];
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      best[i * width + j] = Math.max(paired(i, j), best[(i + 1) * width + j], best[i * width + j + 1]);
    }
  }
  const pairs: Pair[] = [];
  for (let [i, j] = [0, 0]; i < before.length && j < after.length; ) {
    if (best[i * width + j] === paired(i, j) && likeness(before[i], after[j]) > 0) pairs.push([i++, j++]);
    else if (best[i * width + j] === best[(i + 1) * width + j]) i++;
    else j++;
  }
  return pairs;
}

function likeness(a: PathGroup, b: PathGroup): number {
  let places = 0;
  let shape = 0;
  a.nodes.forEach(({ type, next, x, y }, slot) => {
    const other = b.nodes[slot];
    if (type !== "null" && other.type !== "null" && x === other.x && y === other.y) places++;
    if (type === other.type && next === other.next) shape++;
  });
  const sameHeader = a.kind === b.kind && a.modelId === b.modelId;
  return places === 0 && !sameHeader ? 0 : 64 * places + shape + (sameHeader ? 16 : 0);
}
