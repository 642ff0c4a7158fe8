// Who uses a place: travellers on their own journeys, and people on their rides.

import { checkArgument, type Shape } from "../base/arguments.js";
import { pointOnCurve } from "../graph/curve.js";
import { rowsWhere } from "../save/lanes/entity-rows.js";
import { OWNER_KINDS, type OwnerKind, ownerKindOf } from "../save/paths/names.js";
import { isPlaceKind, legRunsOf, placeOfLane } from "./load.js";
import { checkTraffic, type Steps, type Traffic } from "./model.js";
import { findPlace, type Place, refusePlace, type Through } from "./places.js";

/** Whom to count. Each that is given narrows it. */
export interface TravellerFilter {
  /** Only those who use this place. */
  through?: Through;
  /** Only these kinds of traveller. A ride goes by who has it in its path: a pedestrian, or a car. */
  owners?: Iterable<OwnerKind>;
}

export const FILTER_OPTIONS: Shape<TravellerFilter> = { through: "any", owners: "iterable" };

/** Those whom a filter leaves, as ascending rows. Undefined stands for all. */
export interface Counted {
  readonly journeys: Int32Array | undefined;
  readonly rides: Int32Array | undefined;
  /** Whether all who wait for this leg count, as they do for the legs of the line or the stop that was asked about. */
  isWholeLeg(leg: number): boolean;
}

/**
 * The rows of the journeys that use a place, ascending. Letter case, accents and spacing do not matter in a name,
 * unless they tell two places apart.
 *
 * @example
 * const rows = journeysThrough(traffic, "Harbour Road");
 * const vehicles = rows.map((row) => traffic.journeys.entities[row]);
 */
export function journeysThrough(traffic: Traffic, through: Through): Int32Array {
  checkTraffic(traffic);
  return journeysUsing(traffic, findPlace(traffic, through) ?? refusePlace(traffic, through));
}

export function journeysUsing(traffic: Traffic, place: Place): Int32Array {
  return usersOf(traffic, place).journeys;
}

export function countedBy(traffic: Traffic, { through, owners }: TravellerFilter): Counted {
  const place = through === undefined ? undefined : (findPlace(traffic, through) ?? refusePlace(traffic, through));
  return countedAt(traffic, place, owners && [...owners]);
}

export function countedAt(traffic: Traffic, place?: Place, owners?: readonly OwnerKind[]): Counted {
  const users = place && usersOf(traffic, place);
  if (!owners) return users ?? { journeys: undefined, rides: undefined, isWholeLeg: () => true };
  for (const owner of owners) checkArgument(owner, OWNER_KINDS, ["options", "owners"]);
  const { journeys, rides, save } = traffic;
  const narrowed = (rows: Int32Array | undefined, entities: Int32Array): Int32Array =>
    (rows ?? entities.map((_, row) => row)).filter((row) => {
      const archetype = save.archetypeOf(entities[row]);
      return archetype && wanted.has(archetype);
    });
  const wanted = new Set(save.archetypes.filter((archetype) => owners.includes(ownerKindOf(archetype))));
  return {
    journeys: narrowed(users?.journeys, journeys.entities),
    rides: narrowed(users?.rides, rides.entities),
    isWholeLeg: (leg) => owners.includes("pedestrian") && (users?.isWholeLeg(leg) ?? true),
  };
}

function usersOf(traffic: Traffic, { kind, rows }: Place): Counted & { journeys: Int32Array; rides: Int32Array } {
  const { journeys, rides, legs, stops } = traffic;
  const wanted = new Set(rows);
  // For each kind of place, the columns that name one: of stops, of rides, and of journeys.
  const columns: Partial<Record<Place["kind"], Int32Array[][]>> = {
    line: [[], [rides.line], [journeys.line]],
    stop: [[stops.entities.map((_, stop) => stop)], [], []],
    district: [[stops.district], [rides.toDistrict], [journeys.fromDistrict, journeys.toDistrict]],
    building: [[stops.building], [rides.toBuilding], [journeys.fromBuilding, journeys.toBuilding]],
  };
  const [ofStops, ofRides, ofJourneys] = columns[kind] ?? [[], [], []];
  const names = (own: Int32Array[], row: number): boolean => own.some((column) => wanted.has(column[row]));
  const passes = passingTest(traffic, { kind, rows });

  const ridesThere = (ride: number): boolean =>
    names(ofRides, ride) || names(ofStops, rides.from[ride]) || names(ofStops, rides.to[ride]);
  const parties = new Set(rowsWhere(rides.count, ridesThere).map((ride) => rides.entities[ride]));
  const goesThere = (journey: number): boolean =>
    names(ofJourneys, journey) || names(ofStops, journeys.stop[journey]) || passes(journeys, journey);
  // How many of the legs before each pass the place, so that a ride of any length is one subtraction.
  const passed = new Int32Array(legs.count + 1);
  for (let leg = 0; leg < legs.count; leg++) passed[leg + 1] = passed[leg] + Number(passes(legs, leg));
  const isCounted = (ride: number): boolean => {
    const journey = journeys.rowOf(rides.entities[ride]);
    const isCarriedPast = legRunsOf(traffic, ride).some(([start, end]) => passed[end] > passed[start]);
    return ridesThere(ride) || isCarriedPast || (journey >= 0 && goesThere(journey));
  };
  return {
    journeys: rowsWhere(journeys.count, (journey) => goesThere(journey) || parties.has(journeys.party[journey])),
    rides: rowsWhere(rides.count, isCounted),
    isWholeLeg: (leg) => (kind === "line" ? wanted.has(legs.line[leg]) : names(ofStops, legs.from[leg])),
  };
}

/** Whether a journey or a leg has a lane of the place. A lane is in the district that its middle is in. */
function passingTest(traffic: Traffic, { kind, rows }: Place): (steps: Steps, row: number) => boolean {
  if (kind === "line" || kind === "stop") return () => false;
  const { lanes, districts, buildings } = traffic;
  const wanted = new Set(rows);
  const places = isPlaceKind(kind) ? placeOfLane(traffic, kind) : undefined;
  const placeOf = (lane: number): number => {
    if (places) return places[lane];
    if (kind === "building") return buildings.rowOf(lanes.owners[lane]);
    const [east, north] = pointOnCurve(lanes.curves.subarray(12 * lane, 12 * lane + 12), 0.5);
    return districts.at(east, north);
  };
  const [UNKNOWN, OUTSIDE, INSIDE] = [0, 1, 2];
  const verdicts = new Uint8Array(lanes.count).fill(UNKNOWN);
  return ({ offsets, lane }, row) => {
    for (let step = offsets[row]; step < offsets[row + 1]; step++) {
      verdicts[lane[step]] ||= wanted.has(placeOf(lane[step])) ? INSIDE : OUTSIDE;
      if (verdicts[lane[step]] === INSIDE) return true;
    }
    return false;
  };
}
