// Open externals that were probably meant to meet, and how one of them would have to move.

import Flatbush from "flatbush";
import { transformOf } from "../files/placement-line.js";
import type { PathSectionFile } from "../files/read-file.js";
import { FILE_UNITS } from "../group.js";
import type { GroupGraph, WorldExternal } from "./graph.js";

/** In world units, on the map. */
export const NEAR_MISS = 3;
/** Under the 1 at which the game joins, by more than rounding both sides to whole file units can add. */
const JOINED_GAP = 0.9;

export interface NearMiss {
  readonly other: WorldExternal;
  readonly distance: number;
}

/** For each open external that has one, the nearest other. */
export function nearMissesOf({ openExternals }: GroupGraph): Map<WorldExternal, NearMiss> {
  const misses = new Map<WorldExternal, NearMiss>();
  if (openExternals.length === 0) return misses;
  const index = new Flatbush(openExternals.length);
  for (const { position } of openExternals) index.add(position.x, position.y);
  index.finish();
  for (const external of openExternals) {
    const { x, y } = external.position;
    const [nearest] = index.neighbors(x, y, 1, NEAR_MISS, (at) => openExternals[at] !== external);
    const other = openExternals[nearest];
    if (other) misses.set(external, { other, distance: Math.hypot(other.position.x - x, other.position.y - y) });
  }
  return misses;
}

/**
 * Ways to close a gap, as the share of it that each side moves: all of it, then only what the game needs. A short move
 * leaves the joins of a model's other placements whole.
 */
export function sharesFor({ position: a }: WorldExternal, { position: b }: WorldExternal): [number, number][] {
  const least = 1 - JOINED_GAP / Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), JOINED_GAP);
  return [
    [1, 0],
    [0, 1],
    [least / 2, least / 2],
    [least, 0],
    [0, least],
  ];
}

/** The files, with the external's line moved a share of the way to `target`. Every placement of its model moves too. */
export function movedTowards(
  files: readonly PathSectionFile[],
  external: WorldExternal,
  target: WorldExternal,
  share: number,
): readonly PathSectionFile[] {
  if (share === 0) return files;
  const fileNamed = (name: string): PathSectionFile => files.find((file) => file.name === name) as PathSectionFile;
  const { placement, position } = external;
  const pose = placement && fileNamed(placement.file).placements.find(({ line }) => line === placement.line)?.pose;
  const shift = { x: share * (target.position.x - position.x), y: share * (target.position.y - position.y), z: 0 };
  const backwards = pose && { x: -pose.rotation.x, y: -pose.rotation.y, z: -pose.rotation.z, w: pose.rotation.w };
  const local = backwards ? transformOf({ position: { x: 0, y: 0, z: 0 }, rotation: backwards })(shift) : shift;
  // Attached groups hold whole numbers. Hundredths are finer than the game keeps of the others.
  const steps = pose ? 1 : 100;
  const moved = (value: number, by: number): number =>
    Math.abs(by) * FILE_UNITS * steps < 0.5 ? value : Math.round((value + by * FILE_UNITS) * steps) / steps;
  const file = fileNamed(external.file);
  const groups = file.groups.map((group) => ({
    ...group,
    nodes: group.nodes.map((node) =>
      node.line === external.line
        ? { ...node, x: moved(node.x, local.x), y: moved(node.y, local.y), z: moved(node.z, local.z) }
        : node,
    ),
  }));
  const edited = { ...file, groups };
  return files.map((other) => (other === file ? edited : other));
}
