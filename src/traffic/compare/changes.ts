import { checkArgument } from "../../base/arguments.js";
import { type JourneyRows, type Load, loadOf, type PlaceKind, placeOfLane, placesOf } from "../load.js";
import type { Traffic } from "../model.js";
import { entityIn, findPlace, journeysUsing, type Place, refusePlace, type Through } from "../through.js";
import { type Match, TrafficComparison } from "./comparison.js";

/** The trips on each of `matches`, or −1 where the place does not exist. */
export interface Changes {
  readonly matches: readonly Match[];
  readonly before: Int32Array;
  readonly after: Int32Array;
  /** By the later save's rows. */
  readonly load: Load;
}

/**
 * The trips on every place in both saves. Each half of a split road is compared with the whole that it was.
 *
 * @example
 * const { matches, before, after } = changesOf(comparison, "road");
 */
export function changesOf(comparison: TrafficComparison, kind: PlaceKind, through?: Through): Changes {
  checkArgument(comparison, TrafficComparison, "comparison");
  const matches = comparison.matches(kind);
  const [earlier, later] = journeysOfBoth(comparison, through);
  const load = loadOf(comparison.after, kind, later);
  const after = Int32Array.from(matches, (match) => load.trips[match.after] ?? -1);
  return { matches, before: earlierTrips(comparison.before, partsOf(kind), matches, earlier), after, load };
}

/** A place is looked for in the later save, and a name that is not there in the earlier one. */
export function journeysOfBoth(comparison: TrafficComparison, through?: Through): [JourneyRows, JourneyRows] {
  if (through === undefined) return [undefined, undefined];
  const { before, after } = comparison;
  const place = findPlace(after, through);
  if (place) {
    const matches = comparison.matches(place.kind);
    const rows = place.rows.flatMap((row) => matches[row].before);
    return [journeysUsing(before, { kind: partsOf(place.kind), rows }), journeysUsing(after, place)];
  }
  const former = (entityIn(through) < 0 && findPlace(before, through)) || refusePlace(after, through);
  const wasThere = (road: number): boolean => former.rows.includes(before.roads.street[road]);
  const remains = comparison.matches("road").filter((match) => match.after >= 0 && match.before.some(wasThere));
  const rest: Place = { kind: "road", rows: remains.map((match) => match.after) };
  return [journeysUsing(before, former), journeysUsing(after, rest)];
}

function partsOf(kind: PlaceKind): PlaceKind {
  return kind === "street" ? "road" : kind;
}

function earlierTrips(traffic: Traffic, kind: PlaceKind, matches: readonly Match[], journeys: JourneyRows): Int32Array {
  // For each earlier place, a chain through the matches that it is part of: a million lanes leave no room for lists.
  const firstLink = new Int32Array(placesOf(traffic, kind).count).fill(-1);
  const linkCount = matches.reduce((sum, { before }) => sum + before.length, 0);
  const [matchOfLink, nextLink] = [new Int32Array(linkCount), new Int32Array(linkCount)];
  for (let match = 0, link = 0; match < matches.length; match++) {
    for (const row of matches[match].before) {
      matchOfLink[link] = match;
      nextLink[link] = firstLink[row];
      firstLink[row] = link++;
    }
  }
  const { offsets, lane, entities } = traffic.journeys;
  const places = placeOfLane(traffic, kind);
  const trips = Int32Array.from(matches, ({ before }) => (before.length > 0 ? 0 : -1));
  const lastVisitor = new Int32Array(matches.length).fill(-1);
  for (const journey of journeys ?? entities.keys()) {
    for (let step = offsets[journey]; step < offsets[journey + 1]; step++) {
      if (lane[step] < 0 || places[lane[step]] < 0) continue;
      for (let link = firstLink[places[lane[step]]]; link >= 0; link = nextLink[link]) {
        const match = matchOfLink[link];
        if (lastVisitor[match] !== journey) trips[match]++;
        lastVisitor[match] = journey;
      }
    }
  }
  return trips;
}
