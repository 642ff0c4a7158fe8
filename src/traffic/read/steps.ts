// A vehicle moves its next few lanes out of its path, so a journey is put together from three components.

import { NETWORKS } from "../../graph/graph.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { SavePaths } from "../../save/paths/paths.js";
import type { Journeys } from "../model.js";
import { JOB_NAMES, type Travellers } from "./travellers.js";

type Steps = Pick<Journeys, "offsets" | "targets" | "x" | "y" | "flags" | "lane" | "current">;

const PRIVATE = JOB_NAMES.indexOf("PersonalCar");
const BICYCLE = OWNER_KINDS.indexOf("bicycle");
const ON_FOOT = NETWORKS.indexOf("pedestrian");

export function stepsOf(travellers: Travellers, paths: SavePaths, lanes: Lanes): Steps {
  const { things, currentLane, currentRange, aheadLanes, aheadRanges, pathIndex } = travellers;
  const room = things.count + aheadLanes.values.length + paths.buffers.elementCount;
  const offsets = new Int32Array(things.count + 1);
  const [targets, lane] = [new Int32Array(room), new Int32Array(room)];
  const [x, y] = [new Float32Array(room), new Float32Array(room)];
  const flags = new Uint8Array(room);
  let end = 0;
  const add = (target: number, from: number, to: number, flag: number): void => {
    targets[end] = target;
    lane[end] = lanes.rowOf(target);
    x[end] = from;
    y[end] = to;
    flags[end++] = flag;
  };

  const { offsets: pathOffsets, targets: pathTargets, x: pathX, y: pathY, flags: pathFlags } = paths.buffers;
  for (let row = 0; row < things.count; row++) {
    if (currentLane[row] >= 0) add(currentLane[row], currentRange[2 * row], currentRange[2 * row + 1], 0);
    for (let at = aheadLanes.offsets[row]; at < aheadLanes.offsets[row + 1]; at++) {
      add(aheadLanes.values[at], aheadRanges.values[2 * at], aheadRanges.values[2 * at + 1], 0);
    }
    const buffer = paths.bufferOf(things.entities[row]);
    if (buffer >= 0) {
      for (let at = pathOffsets[buffer] + Math.max(0, pathIndex[row]); at < pathOffsets[buffer + 1]; at++) {
        add(pathTargets[at], pathX[at], pathY[at], pathFlags[at]);
      }
    }
    if (travellers.job[row] === PRIVATE)
      end = endOfDrive(lane, offsets[row], end, lanes, travellers.owner[row] === BICYCLE);
    offsets[row + 1] = end;
  }
  return {
    offsets,
    targets: targets.subarray(0, end),
    lane: lane.subarray(0, end),
    x: x.subarray(0, end),
    y: y.subarray(0, end),
    flags: flags.subarray(0, end),
    current: currentLane.map((entity) => lanes.rowOf(entity)),
  };
}

/** A private car's path goes on with its driver's walk. The parking place that it is leaving does not end the drive. */
function endOfDrive(lane: Int32Array, start: number, end: number, lanes: Lanes, mayUsePavements: boolean): number {
  let hasLeft = false;
  for (let at = start; at < end; at++) {
    if (lane[at] < 0) continue;
    const isOnFoot = lanes.networks[lane[at]] === ON_FOOT;
    if (isOnFoot && at > start && !mayUsePavements) return at;
    if (!(lanes.flags[lane[at]] & LaneFlags.Parking)) hasLeft = true;
    else if (hasLeft) return at + 1;
  }
  return end;
}
