// A played city has thousands of archetypes, most of them small, which differ by a few components that have no data.

import { type ComponentColumn, component, type EntityGroup } from "./components.js";

/** One archetype: some rows of a group. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly columns: readonly ComponentColumn[];
}

// They say nothing about paths or traffic. Sixteen give more combinations than there can be archetypes.
const VARIANTS = [
  ...["Animated", "Bone", "BoneHistory", "CullingInfo", "Emissive", "InterpolatedTransform", "LightState", "MeshBatch"],
  ...["MeshColor", "MeshGroup", "Momentum", "PlaybackLayer", "Skeleton", "Swaying"],
]
  .map((name) => `Rendering.${name}`)
  .concat("Effects.EnabledEffect", "Notifications.IconElement")
  .map((name) => component(name));
// An archetype's buffer is in memory several times while it is made.
const MOST_ENTITIES = 500_000;

export function splitIntoArchetypes(groups: readonly EntityGroup[], least: number): Piece[] {
  const counts = groups.map(({ count }) => Math.ceil(count / MOST_ENTITIES));
  const claimOf = (group: number): number =>
    counts[group] < groups[group].count ? Math.sqrt(groups[group].count) / counts[group] : 0;
  for (let total = counts.reduce((sum, count) => sum + count, 0); total < least; total++) {
    const neediest = counts.reduce((best, _, group) => (claimOf(group) > claimOf(best) ? group : best), 0);
    if (claimOf(neediest) === 0) break;
    counts[neediest]++;
  }
  // Two groups can have the same components, and their variants must differ too.
  const variantsTaken = new Map<string, number>();
  return groups.flatMap(({ count, columns }, group) => {
    const pieces = counts[group];
    const key = String(columns.map(({ name }) => name).sort());
    const taken = variantsTaken.get(key) ?? 0;
    variantsTaken.set(key, taken + pieces);
    const boundary = (piece: number): number => Math.floor((count * piece) / pieces);
    return Array.from({ length: pieces }, (_, piece) => ({
      start: boundary(piece),
      end: boundary(piece + 1),
      columns: [...columns, ...VARIANTS.filter((_, bit) => ((taken + piece) >> bit) & 1)],
    }));
  });
}
