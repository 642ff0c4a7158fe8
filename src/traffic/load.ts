import { checkArgument } from "../base/arguments.js";
import type { Things } from "../save/lanes/entity-rows.js";
import { checkTraffic, type Traffic } from "./model.js";

export const PLACE_KINDS = ["street", "road", "lane", "junction"] as const;
/** What trips can be counted on. */
export type PlaceKind = (typeof PLACE_KINDS)[number];

/** By the row of the place. */
export interface Load {
  /** The travellers whose journey uses the place, each counted once. */
  readonly trips: Int32Array;
  /** Those that are on it. */
  readonly now: Int32Array;
}

/** Rows of journeys. Undefined stands for all. */
export type JourneyRows = Iterable<number> | undefined;

export function placesOf(traffic: Traffic, kind: PlaceKind): Things {
  return traffic[`${kind}s`];
}

/** For each lane, the row of the place of this kind that it belongs to. */
export function placeOfLane(traffic: Traffic, kind: PlaceKind): Int32Array {
  if (kind === "lane") return traffic.lanes.entities.map((_, lane) => lane);
  if (kind === "junction") return traffic.junctionOfLane;
  const { roadOfLane, roads } = traffic;
  return kind === "road" ? roadOfLane : roadOfLane.map((road) => (road < 0 ? -1 : roads.street[road]));
}

/**
 * How many of the journeys use each street, road, lane or junction.
 *
 * @example
 * const { trips } = loadOf(traffic, "road", journeysThrough(traffic, "Harbour Road"));
 */
export function loadOf(traffic: Traffic, kind: PlaceKind, journeys?: JourneyRows): Load {
  checkTraffic(traffic);
  checkArgument(kind, PLACE_KINDS, "kind");
  if (journeys !== undefined) checkArgument(journeys, "iterable", "journeys");
  const { offsets, lane, current, entities } = traffic.journeys;
  const places = placeOfLane(traffic, kind);
  const { count } = placesOf(traffic, kind);
  const [trips, now, lastVisitor] = [new Int32Array(count), new Int32Array(count), new Int32Array(count).fill(-1)];
  for (const journey of journeys ?? entities.keys()) {
    if (current[journey] >= 0 && places[current[journey]] >= 0) now[places[current[journey]]]++;
    for (let step = offsets[journey], end = offsets[journey + 1]; step < end; step++) {
      const place = places[lane[step]];
      if (place < 0 || lastVisitor[place] === journey) continue;
      lastVisitor[place] = journey;
      trips[place]++;
    }
  }
  return { trips, now };
}

/** The legs that remain of a ride, each run from its first to before its second. One that wraps round the loop has two. */
export function legRunsOf({ rides, lines }: Traffic, ride: number): [start: number, end: number][] {
  const [start, end] = [rides.firstLeg[ride], rides.firstLeg[ride] + rides.legCount[ride]];
  const [first, last] = [lines.firstLeg[rides.line[ride]], lines.firstLeg[rides.line[ride] + 1]];
  if (start === end) return [];
  return end <= last
    ? [[start, end]]
    : [
        [start, last],
        [first, first + end - last],
      ];
}

export function isPlaceKind(kind: string): kind is PlaceKind {
  return PLACE_KINDS.includes(kind as PlaceKind);
}
