import Flatbush from "flatbush";
import { checkArgument, checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { isPlaceKind, loadOf, type PlaceKind } from "../load.js";
import type { Jam } from "../model.js";
import { alwaysListed, describePlaces } from "../tables/places.js";
import { type Listing, type TrafficTable, tableOfListing } from "../tables/table.js";
import { TABLE_OPTIONS, type TableOptions } from "../tables/traffic-table.js";
import { listGroups, listJams, type TravellerGroup } from "../tables/travellers.js";
import type { Counted } from "../through.js";
import { changesAmong, countedInBoth } from "./changes.js";
import { TrafficComparison } from "./comparison.js";
import { listPairs, type MatchedPair } from "./pairs.js";
import { compareLegs, compareLinesOrStops, compareTransfers } from "./transit.js";

// In metres, between the heads of two jams that count as one.
const SAME_JAM = 100;

/**
 * A table of `trafficTable` for the later save, with `before`, `after` and `change`, and with rows for what is gone.
 *
 * @example
 * const added = [...comparisonTable(comparison, { by: "road" })].filter(({ before }) => before === null);
 */
export function comparisonTable(comparison: TrafficComparison, options: TableOptions = {}): TrafficTable {
  checkArgument(comparison, TrafficComparison, "comparison");
  checkOptions(options, TABLE_OPTIONS);
  const { by = "street", top } = options;
  if (by === "trip" || by === "ride") {
    throw new PathpackError("usage", `${by}s cannot be compared, since two saves have other travellers`, {
      advice: (spell) => `for where they go, use ${spell({ option: "by", value: by === "trip" ? "district" : "leg" })}`,
    });
  }
  const counted = countedInBoth(comparison, options);
  if (isPlaceKind(by)) return tableOfListing(by, comparePlaces(comparison, by, counted), top);
  if (by === "line" || by === "stop") return tableOfListing(by, compareLinesOrStops(comparison, by, counted), top);
  if (by === "leg") return tableOfListing(by, compareLegs(comparison, counted), top);
  if (by === "transfer") return tableOfListing(by, compareTransfers(comparison, counted), top);
  const [{ journeys: earlier }, { journeys: later }] = counted;
  const { before, after } = comparison;
  if (by === "jam") return tableOfListing(by, compareJams(listJams(before, earlier), listJams(after, later)), top);
  return tableOfListing(by, compareGroups(listGroups(before, by, earlier), listGroups(after, by, later)), top);
}

function comparePlaces(
  comparison: TrafficComparison,
  kind: PlaceKind,
  counted: readonly Counted[],
): Listing<MatchedPair<number>> {
  const { matches, before, after, load } = changesAmong(comparison, kind, counted);
  const isAlwaysListed = alwaysListed(comparison.after, kind);
  const pairs = matches.flatMap((match, at): MatchedPair<number>[] => {
    const later = match.after < 0 ? undefined : match.after;
    const isRemovedStreet = later === undefined && kind === "street";
    if (!(before[at] > 0 || after[at] > 0 || isRemovedStreet || isAlwaysListed(match.after))) return [];
    const earlier = kind === "street" ? comparison.before.roads.street[match.before[0]] : match.before[0];
    return [{ earlier, later, before: before[at] < 0 ? null : before[at], after: after[at] < 0 ? null : after[at] }];
  });
  const former = describePlaces(comparison.before, kind, loadOf(comparison.before, kind, []));
  return listPairs(pairs, former, describePlaces(comparison.after, kind, load), "trips", kind);
}

function compareGroups(
  former: Listing<TravellerGroup>,
  current: Listing<TravellerGroup>,
): Listing<MatchedPair<TravellerGroup>> {
  const pairs = new Map<string, { later: TravellerGroup; before: number; after: number }>();
  const add = (side: "before" | "after", { values, trips }: TravellerGroup): void => {
    const pair = pairs.get(JSON.stringify(values)) ?? { later: { values, trips: 0 }, before: 0, after: 0 };
    pairs.set(JSON.stringify(values), pair);
    pair[side] += trips;
    pair.later.trips = pair.after;
  };
  for (const group of current.items) add("after", group);
  for (const group of former.items) add("before", group);
  return listPairs([...pairs.values()], former, current, "trips");
}

function compareJams(former: Listing<Jam>, current: Listing<Jam>): Listing<MatchedPair<Jam>> {
  const left = new Set(former.items);
  const placed = former.items.flatMap((jam) => (jam.position ? [{ jam, position: jam.position }] : []));
  const index = placed.length > 0 ? new Flatbush(placed.length) : undefined;
  for (const { position } of placed) index?.add(position[0], position[1]);
  index?.finish();
  const pairs = current.items.map((later): MatchedPair<Jam> => {
    const { position } = later;
    const near = position && index?.neighbors(position[0], position[1], 1, SAME_JAM, (at) => left.has(placed[at].jam));
    const earlier: Jam | undefined = placed[near?.[0] ?? -1]?.jam;
    left.delete(earlier);
    return { earlier, later, before: earlier?.vehicles.length ?? null, after: later.vehicles.length };
  });
  const gone = [...left].map((earlier) => ({ earlier, before: earlier.vehicles.length, after: null }));
  return listPairs([...pairs, ...gone], former, current, "vehicles", "head");
}
