// A journey is the lanes that a traveller itself will use. A stored path holds less than that, since a vehicle moves its
// next few lanes out of it, and also more, since one path serves a whole trip on foot, by car and by bus.

import { NETWORKS } from "../../graph/graph.js";
import { PathElementFlags } from "../../pathfind/components/flags.js";
import { checkColumnRows } from "../../save/lanes/column-reader.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import type { SavePaths } from "../../save/paths/paths.js";
import type { Steps } from "../model.js";
import { StepList } from "../steps.js";
import { type Movers, PEDESTRIAN } from "./movers.js";

const BICYCLE = OWNER_KINDS.indexOf("bicycle");
const ON_FOOT = NETWORKS.indexOf("pedestrian");
const { Leader, Secondary } = PathElementFlags;

/** The elements of a mover's path that are still ahead: from the first to before the second. */
export function pathAhead({ entities, pathIndex }: Movers, paths: SavePaths, mover: number): [number, number] {
  const buffer = paths.bufferOf(entities[mover]);
  if (buffer < 0) return [0, 0];
  const { offsets } = paths.buffers;
  return [Math.min(offsets[buffer] + Math.max(0, pathIndex[mover]), offsets[buffer + 1]), offsets[buffer + 1]];
}

/** For each mover, the one whose path has the rest of its trip: itself, its group's leader, or the car that they are in. */
export function pathHolders(movers: Movers, paths: SavePaths): Int32Array {
  return movers.leader.map((followed, mover) => {
    const leader = followed < 0 ? mover : followed;
    const vehicle = movers.vehicle[leader];
    if (vehicle < 0 || !movers.holdsPassengersPath(vehicle)) return leader;
    // Somebody who is getting out has the path back already.
    const [start, end] = pathAhead(movers, paths, leader);
    return start < end ? leader : vehicle;
  });
}

/** One row of steps for each of `movers.travellers`. */
export function stepsOfTravellers(movers: Movers, holders: Int32Array, paths: SavePaths, lanes: Lanes): Steps {
  const { travellers, owner, currentLane, currentRange, aheadLanes, aheadRanges } = movers;
  const { targets, x, y, flags } = paths.buffers;
  const borrowed = travellers.reduce((sum, mover) => {
    const [start, end] = holders[mover] === mover ? [0, -1] : pathAhead(movers, paths, holders[mover]);
    return sum + 1 + end - start;
  }, 0);
  checkColumnRows(paths.save, borrowed, "a step in a leader's path");
  const steps = new StepList(
    lanes,
    travellers.length + aheadLanes.values.length + paths.buffers.elementCount + borrowed,
  );
  const addCurrent = (mover: number): void =>
    steps.add(lanes.rowOf(currentLane[mover]), currentRange[2 * mover], currentRange[2 * mover + 1], 0);

  const addWalk = (mover: number, endsAtLeader: boolean): void => {
    for (let [at, end] = pathAhead(movers, paths, mover); at < end; at++) {
      const lane = lanes.rowOf(targets[at]);
      // A bicycle on a footpath has the flag Secondary. So has the place where a leader waits for a taxi.
      const isRidden = lanes.networks[lane] === ON_FOOT && (flags[at] & (Secondary | Leader)) === Secondary;
      if (lane >= 0 && lanes.flags[lane] & LaneFlags.Walkable && !isRidden) steps.add(lane, x[at], y[at], flags[at]);
      if (endsAtLeader && flags[at] & Leader) return;
    }
  };
  const addPerson = (person: number): void => {
    const leader = movers.leader[person];
    if (leader < 0 || !movers.isOnLeadersLane(person)) addWalk(person, leader >= 0);
    if (leader < 0 || holders[person] === person || movers.hasArrived(leader)) return;
    if (!movers.isRider[leader]) addCurrent(leader);
    addWalk(holders[person], false);
  };
  const addVehicle = (vehicle: number): void => {
    const parks = movers.holdsPassengersPath(vehicle);
    if (parks && movers.isInParkingSpace(vehicle)) return;
    for (let at = aheadLanes.offsets[vehicle]; at < aheadLanes.offsets[vehicle + 1]; at++) {
      steps.add(lanes.rowOf(aheadLanes.values[at]), aheadRanges.values[2 * at], aheadRanges.values[2 * at + 1], 0);
    }
    for (let [at, end] = pathAhead(movers, paths, vehicle); at < end; at++) {
      steps.add(lanes.rowOf(targets[at]), x[at], y[at], flags[at]);
    }
    if (parks) steps.endAtParking(owner[vehicle] === BICYCLE);
  };

  for (const mover of travellers) {
    addCurrent(mover);
    if (owner[mover] === PEDESTRIAN) addPerson(mover);
    else addVehicle(mover);
    steps.endRow();
  }
  return steps.finish();
}
