import { checkArgument, checkOptions } from "../../base/arguments.js";
import { type JourneyRows, type Load, loadOf, PLACE_KINDS, type PlaceKind, placeOfLane, placesOf } from "../load.js";
import type { Traffic } from "../model.js";
import { entityIn, findPlace, type Place, refusePlace, type Through, type ThroughKind } from "../places.js";
import { type Counted, countedAt, FILTER_OPTIONS, type TravellerFilter } from "../through.js";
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
export function changesOf(comparison: TrafficComparison, kind: PlaceKind, filter?: Through | TravellerFilter): Changes {
  checkArgument(comparison, TrafficComparison, "comparison");
  checkArgument(kind, PLACE_KINDS, "kind");
  const options = typeof filter === "object" ? filter : { through: filter };
  checkOptions(options, FILTER_OPTIONS);
  return changesAmong(comparison, kind, countedInBoth(comparison, options));
}

export function changesAmong(
  comparison: TrafficComparison,
  kind: PlaceKind,
  [earlier, later]: readonly Counted[],
): Changes {
  const matches = comparison.matches(kind);
  const load = loadOf(comparison.after, kind, later.journeys);
  const after = Int32Array.from(matches, (match) => load.trips[match.after] ?? -1);
  return { matches, before: earlierTrips(comparison.before, partsOf(kind), matches, earlier.journeys), after, load };
}

export function countedInBoth(comparison: TrafficComparison, { through, owners }: TravellerFilter): [Counted, Counted] {
  const [earlier, later] = through === undefined ? [] : placeInBoth(comparison, through);
  const kinds = owners && [...owners];
  return [countedAt(comparison.before, earlier, kinds), countedAt(comparison.after, later, kinds)];
}

/** A place is looked for in the later save, and a name that is not there in the earlier one. */
function placeInBoth(comparison: TrafficComparison, through: Through): [Place, Place] {
  const { before, after } = comparison;
  const place = findPlace(after, through);
  if (place) {
    const matches = comparison.matches(place.kind);
    return [{ kind: partsOf(place.kind), rows: place.rows.flatMap((row) => matches[row].before) }, place];
  }
  const former = (entityIn(through) < 0 && findPlace(before, through)) || refusePlace(after, through);
  const kind = partsOf(former.kind);
  const wasThere = (row: number): boolean => former.rows.includes(kind === "road" ? before.roads.street[row] : row);
  const remains = comparison.matches(kind).filter((match) => match.after >= 0 && match.before.some(wasThere));
  return [former, { kind, rows: remains.map((match) => match.after) }];
}

function partsOf<Kind extends ThroughKind>(kind: Kind): Kind | "road" {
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
      if (places[lane[step]] < 0) continue;
      for (let link = firstLink[places[lane[step]]]; link >= 0; link = nextLink[link]) {
        const match = matchOfLink[link];
        if (lastVisitor[match] !== journey) trips[match]++;
        lastVisitor[match] = journey;
      }
    }
  }
  return trips;
}
