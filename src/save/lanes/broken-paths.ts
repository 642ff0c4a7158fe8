// The game does not notice on loading that a path's lanes do not join. A false alarm is worse here than a miss, so a
// break must show in the lanes' nodes and on the ground alike.

import type { Finding } from "../../base/finding.js";
import { pointOnCurve } from "../../graph/curve.js";
import { PathElementFlags, PathFlags } from "../../pathfind/components/flags.js";
import { refuseTooManyFindings } from "../../pathfind/edit/check.js";
import { pathFinding } from "../../pathfind/rules.js";
import type { SavePaths } from "../paths/paths.js";
import { ColumnReader } from "./column-reader.js";
import { CURVES } from "./column-specs.js";
import type { EntityRows } from "./entity-rows.js";
import { END, hasNodes, LANE_NODES, MIDDLE, onSameLane, START } from "./lane-nodes.js";
import { CAR_LANE, OWNERS } from "./lanes.js";

// In metres. A change of lanes across a wide carriageway is less.
const WIDEST_JOIN = 20;
// An action is no stretch to travel, and a new search may start anywhere.
const STANDS_APART = PathElementFlags.Action | PathElementFlags.PathStart;
const BEING_REPLACED = PathFlags.Obsolete | PathFlags.Pending | PathFlags.DivertObsolete;

/** An element whose lane shares no node with that of the element before it. */
interface Suspect {
  readonly buffer: number;
  readonly at: number;
}

/** A finding for each element on a car lane that does not join the car lane before it, in entity order. */
export async function brokenPaths(paths: SavePaths): Promise<Finding[]> {
  const { save, buffers } = paths;
  const archetypes = save.archetypesWith(CAR_LANE);
  if (archetypes.length === 0 || buffers.elementCount < 2) return [];
  // What does not fit is reported by the other rules, and here only leaves its lanes unjudged.
  const reader = await ColumnReader.open(save);
  const carLanes = reader.rowsOf(archetypes);
  const { nodes } = await reader.read("lanes", carLanes, { nodes: LANE_NODES });
  const suspects = findSuspects(paths, carLanes, nodes);
  if (suspects.length === 0) return [];

  const { owners, curves } = await reader.read("lanes", carLanes, {
    owners: OWNERS,
    curves: CURVES,
  });
  const { offsets, targets, x, y } = buffers;
  const findings: Finding[] = [];
  for (const { buffer, at } of suspects) {
    const [left, entered] = [carLanes.rowOf(targets[at - 1]), carLanes.rowOf(targets[at])];
    // Within one road or junction, a vehicle can change lanes or turn round anywhere.
    if (owners[left] >= 0 && owners[left] === owners[entered]) continue;
    const exit = pointOnCurve(curves.subarray(12 * left, 12 * left + 12), y[at - 1]);
    const entry = pointOnCurve(curves.subarray(12 * entered, 12 * entered + 12), x[at]);
    const gap = Math.hypot(exit[0] - entry[0], exit[1] - entry[1], exit[2] - entry[2]);
    if (!(gap > WIDEST_JOIN)) continue;
    const { entity, pathOwner } = paths.detailsOf(buffer);
    if ((pathOwner?.state ?? 0) & BEING_REPLACED) continue;
    const message = `lane ${targets[at]} does not join lane ${targets[at - 1]} before it: they are ${Math.round(gap)} m apart`;
    findings.push(pathFinding("broken-path", message, { entity, element: at - offsets[buffer] }));
    refuseTooManyFindings(findings);
  }
  return findings;
}

function findSuspects({ buffers }: SavePaths, carLanes: EntityRows, nodes: Int32Array): Suspect[] {
  const { offsets, targets, x, y, flags } = buffers;
  const suspects: Suspect[] = [];
  for (let buffer = 0; buffer < buffers.length; buffer++) {
    for (let at = offsets[buffer], before = -1; at < offsets[buffer + 1]; at++) {
      const isOnLane = x[at] >= 0 && x[at] <= 1 && y[at] >= 0 && y[at] <= 1;
      const lane = isOnLane ? carLanes.rowOf(targets[at]) : -1;
      const isJudged = lane >= 0 && before >= 0 && lane !== before && !(flags[at] & STANDS_APART);
      if (isJudged && !joins(nodes, before, y[at - 1], lane, x[at])) suspects.push({ buffer, at });
      before = flags[at] & PathElementFlags.Action ? -1 : lane;
    }
  }
  return suspects;
}

function joins(nodes: Int32Array, left: number, exit: number, entered: number, entry: number): boolean {
  if (onSameLane(nodes, left, nodeAt(exit), entered, nodeAt(entry))) return true;
  // A side lane can meet the middle node of another at any position, that lane's very ends included.
  if (onSameLane(nodes, left, MIDDLE, entered, nodeAt(entry))) return true;
  return onSameLane(nodes, left, nodeAt(exit), entered, MIDDLE) || !hasNodes(nodes, left) || !hasNodes(nodes, entered);
}

function nodeAt(position: number): number {
  return position === 0 ? START : position === 1 ? END : MIDDLE;
}
