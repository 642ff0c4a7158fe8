// Detached groups have no names, so two versions of a list are lined up by content.

import { lastAtMost } from "../../base/search.js";
import { groupKey, type PathGroup } from "./group.js";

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
