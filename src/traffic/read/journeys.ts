// A journey is the lanes that a traveller itself will use. A stored path holds less than that, since a vehicle moves its
// next few lanes out of it, and also more, since one path serves a whole trip on foot, by car and by bus.

import { PathElementFlags } from "../../pathfind/components/flags.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import { checkEntities } from "../../save/limits.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import type { SavePaths } from "../../save/paths/paths.js";
import type { Steps } from "../model.js";
import { ON_FOOT, StepList } from "../steps.js";
import { type Movers, PEDESTRIAN } from "./movers.js";

const BICYCLE = OWNER_KINDS.indexOf("bicycle");
const { Leader, Secondary } = PathElementFlags;

/** What each mover's path still holds: the elements from `start` to before `end`. */
export interface PathsAhead {
  readonly paths: SavePaths;
  readonly start: Int32Array;
  readonly end: Int32Array;
  /** The mover whose path has the rest of its trip: itself, its group's leader, or the car that they are in. */
  readonly holders: Int32Array;
}

export function pathsAhead(movers: Movers, paths: SavePaths): PathsAhead {
  const [start, end] = [new Int32Array(movers.count), new Int32Array(movers.count)];
  const { offsets } = paths.buffers;
  for (let mover = 0; mover < movers.count; mover++) {
    const buffer = paths.bufferOf(movers.entities[mover]);
    if (buffer < 0) continue;
    end[mover] = offsets[buffer + 1];
    start[mover] = Math.min(offsets[buffer] + Math.max(0, movers.pathIndex[mover]), end[mover]);
  }
  const holders = movers.leader.map((followed, mover) => {
    const leader = followed < 0 ? mover : followed;
    const vehicle = movers.vehicle[leader];
    // Somebody who is getting out has the path back already.
    return vehicle >= 0 && movers.holdsPassengersPath(vehicle) && start[leader] === end[leader] ? vehicle : leader;
  });
  return { paths, start, end, holders };
}

/** One row of steps for each of `movers.travellers`. */
export function stepsOfTravellers(movers: Movers, { paths, start, end, holders }: PathsAhead, lanes: Lanes): Steps {
  const { travellers, owner, currentLane, currentRange, aheadLanes, aheadRanges } = movers;
  const { targets, x, y, flags } = paths.buffers;
  const borrowed = travellers.reduce((sum, mover) => {
    const holder = holders[mover];
    return holder === mover ? sum : sum + 1 + end[holder] - start[holder];
  }, 0);
  checkEntities(paths.save, borrowed, "a step in a leader's path", "maxColumnRows");
  const steps = new StepList(
    lanes,
    travellers.length + aheadLanes.values.length + paths.buffers.elementCount + borrowed,
  );
  const addCurrent = (mover: number): void =>
    steps.add(lanes.rowOf(currentLane[mover]), currentRange[2 * mover], currentRange[2 * mover + 1], 0);

  const addWalk = (mover: number, endsAtLeader: boolean): void => {
    for (let at = start[mover]; at < end[mover]; at++) {
      const lane = lanes.rowOf(targets[at]);
      // A bicycle on a footpath has the flag Secondary. So has the place where a leader waits for a taxi.
      const isRidden = (flags[at] & (Secondary | Leader)) === Secondary && lanes.networks[lane] === ON_FOOT;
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
    for (let at = start[vehicle]; at < end[vehicle]; at++) {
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
