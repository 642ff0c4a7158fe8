import { sampleCurve } from "../../graph/curve.js";
import { changesOf } from "../../traffic/compare/changes.js";
import type { TrafficComparison } from "../../traffic/compare/comparison.js";
import { labelOfRoad } from "../../traffic/labels.js";
import type { SceneChanges } from "../scene.js";

/** For the scene of the later save. */
export function sceneChanges(comparison: TrafficComparison): SceneChanges {
  const { matches, before, after } = changesOf(comparison, "road");
  const { count } = comparison.after.roads;
  const removed = matches.slice(count).map(({ before: [road] }, index) => {
    const curve = comparison.before.roads.curves.subarray(12 * road, 12 * road + 12);
    const points = Number.isNaN(curve[0]) ? [] : sampleCurve(curve, 0, 1);
    return { name: labelOfRoad(comparison.before, road), trips: before[count + index], points };
  });
  return {
    before: before.slice(0, count),
    after: after.slice(0, count),
    removed: removed.sort((a, b) => b.trips - a.trips),
  };
}
