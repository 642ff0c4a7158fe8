// Counts over a save's paths. Each is one pass over the columns, so that a filter can change them at once.

import type { ScenePaths, SceneRoads } from "../scene.js";

/** The paths whose owners are not hidden. */
export function countedPaths({ owners, ownerNames }: ScenePaths, hiddenOwners: readonly string[]): number[] {
  const isShown = ownerNames.map((name) => !hiddenOwners.includes(name));
  const counted: number[] = [];
  for (let path = 0; path < owners.length; path++) if (isShown[owners[path]]) counted.push(path);
  return counted;
}

/** How many of the paths use each link; or, with `groupOfLink`, each group of links. A path counts once. */
export function usageOf(
  { offsets, places }: ScenePaths,
  counted: readonly number[],
  size: number,
  groupOfLink?: Int32Array,
): Int32Array {
  const usage = new Int32Array(size);
  const lastPath = new Int32Array(size).fill(-1);
  const linkCount = groupOfLink?.length ?? size;
  for (const path of counted) {
    for (let at = offsets[path], end = offsets[path + 1]; at < end; at++) {
      if (places[at] >= linkCount) continue;
      const group = groupOfLink ? groupOfLink[places[at]] : places[at];
      if (group < 0 || lastPath[group] === path) continue;
      lastPath[group] = path;
      usage[group]++;
    }
  }
  return usage;
}

const linkUsages = new WeakMap<readonly number[], Int32Array>();

/** `usageOf` each link, counted once for the colours and the lists. */
export function linkUsage(paths: ScenePaths, counted: readonly number[], linkCount: number): Int32Array {
  const usage = linkUsages.get(counted) ?? usageOf(paths, counted, linkCount);
  linkUsages.set(counted, usage);
  return usage;
}

const roadUsages = new WeakMap<readonly number[], Int32Array>();

/** `usageOf` each road and junction, counted once for the lists and the cards. */
export function roadUsage(paths: ScenePaths, counted: readonly number[], roads: SceneRoads): Int32Array {
  const usage = roadUsages.get(counted) ?? usageOf(paths, counted, roads.entities.length, roads.ofLink);
  roadUsages.set(counted, usage);
  return usage;
}

/** The paths that pass some places, and for each the element at which it first does. */
export interface Passing {
  readonly paths: number[];
  readonly elements: number[];
}

export function passing(
  { offsets, places }: ScenePaths,
  counted: readonly number[],
  wanted: readonly number[],
): Passing {
  const isWanted = new Uint8Array(wanted.reduce((most, place) => Math.max(most, place), 0) + 1);
  for (const place of wanted) isWanted[place] = 1;
  const found: Passing = { paths: [], elements: [] };
  for (const path of counted) {
    for (let at = offsets[path], end = offsets[path + 1]; at < end; at++) {
      if (places[at] >= isWanted.length || !isWanted[places[at]]) continue;
      found.paths.push(path);
      found.elements.push(at);
      break;
    }
  }
  return found;
}

/** For each link, how often the passing paths use it before they reach the place, and from there on. */
export function flowsOf(
  { offsets, places }: ScenePaths,
  { paths, elements }: Passing,
  linkCount: number,
): { coming: Int32Array; going: Int32Array } {
  const [coming, going] = [new Int32Array(linkCount), new Int32Array(linkCount)];
  for (const [index, path] of paths.entries()) {
    for (let at = offsets[path]; at < offsets[path + 1]; at++) {
      if (places[at] < linkCount) (at < elements[index] ? coming : going)[places[at]]++;
    }
  }
  return { coming, going };
}
