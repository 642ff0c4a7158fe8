// A ride is two waypoints in a path: where to board and where to alight. Whatever lies between them is ignored, since
// the game leaves a line's segments there for a while.

import type { LineVehicles, StoredLines } from "../../save/transit/lines.js";
import { RIDE_STATES, type Rides } from "../model.js";
import type { PathsAhead } from "./journeys.js";
import { type Movers, PEDESTRIAN } from "./movers.js";
import type { LegsOfLines } from "./transit.js";

const [ABOARD, WAITING, PLANNED] = RIDE_STATES.keys();
const COLUMNS = [
  "entities",
  "people",
  "line",
  "from",
  "to",
  "state",
  "firstLeg",
  "legCount",
  "vehicle",
  "destination",
] as const;
type Ride = Record<(typeof COLUMNS)[number], number>;

export interface RideSources extends LegsOfLines, PathsAhead {
  readonly movers: Movers;
  readonly stored: StoredLines;
  readonly fleet: LineVehicles;
}

export function findRides(sources: RideSources): Omit<Rides, "toBuilding" | "toDistrict"> {
  const { movers, holders, stored, fleet, legs, firstLeg, leaving, arriving } = sources;
  const people = new Int32Array(movers.count);
  const destinations = new Int32Array(movers.count).fill(-1);
  for (let mover = 0; mover < movers.count; mover++) {
    const holder = holders[mover];
    if (movers.owner[mover] !== PEDESTRIAN || movers.isThroughTraffic(holder)) continue;
    people[holder]++;
    if (movers.leader[mover] < 0) destinations[holder] = movers.destination[mover];
  }
  const legsTo = new Map<string, number[]>();
  for (const [leg, line] of legs.line.entries()) {
    const key = `${line} ${legs.to[leg]}`;
    if (!legsTo.get(key)?.push(leg)) legsTo.set(key, [leg]);
  }
  /** Round the loop, with both ends. */
  const legsBetween = (first: number, last: number): number =>
    1 + last - first + (last < first ? firstLeg[legs.line[first] + 1] - firstLeg[legs.line[first]] : 0);

  /** People board any line that serves both stops, and get off at its first call there. */
  const aboard = (vehicle: number, to: number): Partial<Ride> => {
    const [line, waypoint] = [fleet.line[vehicle], fleet.waypoint[vehicle]];
    const stands = fleet.isBoarding(vehicle);
    const leg = stored.waypoints.line[waypoint] === line ? (stands ? leaving : arriving)[waypoint] : -1;
    const ends = legsTo.get(`${line} ${to}`) ?? [];
    const last = ends.find((end) => end >= leg) ?? ends[0] ?? leg;
    const legCount = leg < 0 || (stands && legs.from[leg] === to) ? 0 : legsBetween(leg, last);
    return { state: ABOARD, line, vehicle: fleet.entities[vehicle], firstLeg: leg, legCount };
  };

  const rides: Ride[] = [];
  for (let holder = 0; legs.count > 0 && holder < movers.count; holder++) {
    const pairs = people[holder] > 0 ? waypointPairs(sources, holder) : [];
    if (pairs.length === 0) continue;
    const vehicle = fleet.rowOf(movers.entities[movers.vehicle[holder]] ?? -1);
    for (const [at, [boarding, alighting]] of pairs.entries()) {
      const [first, last] = [leaving[boarding], arriving[alighting]];
      const mayWait = at === 0 && movers.owner[holder] === PEDESTRIAN && !movers.isRider[holder];
      const ride = {
        entities: movers.entities[holder],
        people: people[holder],
        line: legs.line[first],
        from: legs.from[first],
        to: legs.to[last],
        state: mayWait && movers.waitsFor(holder, stored.waypoints.entities[boarding]) ? WAITING : PLANNED,
        firstLeg: first,
        legCount: legsBetween(first, last),
        vehicle: -1,
        destination: destinations[holder],
      };
      if (at === 0 && vehicle >= 0 && fleet.line[vehicle] >= 0) Object.assign(ride, aboard(vehicle, ride.to));
      rides.push(ride);
    }
  }
  const columns = COLUMNS.map((key) => [key, new Int32Array(rides.map((ride) => ride[key]))]);
  return { count: rides.length, ...(Object.fromEntries(columns) as Record<keyof Ride, Int32Array>) };
}

/** As rows. A waypoint whose partner is on another line, as after the player has changed a line, is passed over. */
function waypointPairs({ paths, start, end, stored: { waypoints }, leaving }: RideSources, holder: number): number[][] {
  const pairs: number[][] = [];
  let boarding = -1;
  const { targets } = paths.buffers;
  const [lowest, highest] = [waypoints.entities[0], waypoints.entities[waypoints.count - 1]];
  for (let at = start[holder]; at < end[holder]; at++) {
    // This runs for millions of elements, nearly all of them lanes.
    if (targets[at] < lowest || targets[at] > highest) continue;
    const waypoint = waypoints.rowOf(targets[at]);
    if (waypoint < 0 || leaving[waypoint] < 0 || waypoints.stop[waypoint] < 0) continue;
    const completes = boarding >= 0 && waypoints.line[boarding] === waypoints.line[waypoint];
    if (completes) pairs.push([boarding, waypoint]);
    boarding = completes ? -1 : waypoint;
  }
  return pairs;
}
