import { sampleCurve } from "../../graph/curve.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import { changesOf } from "../../traffic/compare/changes.js";
import type { TrafficComparison } from "../../traffic/compare/comparison.js";
import { labelOfRoad } from "../../traffic/labels.js";
import type { SceneChanges } from "../scene.js";

const KINDS = ["road", "street"] as const;

/** For the scene of the later save. It is by owner, so that a filter can add up those that it shows. */
export function sceneChanges(comparison: TrafficComparison): Record<string, SceneChanges> {
  const { before: earlier, after: later } = comparison;
  const lineOf = (road: number) => {
    const curve = earlier.roads.curves.subarray(12 * road, 12 * road + 12);
    return Number.isNaN(curve[0]) ? [] : sampleCurve(curve, 0, 1);
  };
  const removed = KINDS.flatMap((kind) =>
    comparison
      .matches(kind)
      .filter(({ after }) => after < 0)
      .map(({ before: roads }) => ({
        kind,
        name: kind === "road" ? labelOfRoad(earlier, roads[0]) : earlier.streets.labels[earlier.roads.street[roads[0]]],
        lines: roads.map(lineOf),
      })),
  );
  // The first is always there, so that two empty cities still show their new roads.
  const owners = OWNER_KINDS.filter(
    (_, owner) => owner === 0 || [earlier, later].some(({ journeys }) => journeys.owner.includes(owner)),
  );
  const entries = owners.map((owner) => {
    const [roads, streets] = KINDS.map((kind) => {
      const { before, after } = changesOf(comparison, kind, { owners: [owner] });
      const { count } = later[`${kind}s`];
      return { kept: { before: before.slice(0, count), after: after.slice(0, count) }, gone: before.subarray(count) };
    });
    const removedTrips = Int32Array.from([...roads.gone, ...streets.gone]);
    return [owner, { roads: roads.kept, streets: streets.kept, removed, removedTrips }];
  });
  return Object.fromEntries(entries);
}
