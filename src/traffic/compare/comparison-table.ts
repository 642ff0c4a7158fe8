import Flatbush from "flatbush";
import { checkArgument, checkOptions } from "../../base/arguments.js";
import { PathpackError } from "../../base/errors.js";
import { isPlaceKind, loadOf, type PlaceKind } from "../load.js";
import type { Jam } from "../model.js";
import { alwaysListed, describePlaces } from "../tables/places.js";
import {
  type Description,
  type Listing,
  type TrafficCell,
  type TrafficTable,
  tableOfListing,
} from "../tables/table.js";
import { TABLE_OPTIONS, type TableOptions } from "../tables/traffic-table.js";
import { listLegs, listLines, listStops, listTransfers } from "../tables/transit.js";
import { type CountedGroup, listGroups, listJams } from "../tables/travellers.js";
import type { Counted } from "../through.js";
import type { LineChange } from "../transit-load.js";
import { changesAmong, countedInBoth } from "./changes.js";
import { TrafficComparison } from "./comparison.js";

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
  former: Listing<CountedGroup>,
  current: Listing<CountedGroup>,
): Listing<MatchedPair<CountedGroup>> {
  const pairs = new Map<string, { later: CountedGroup; before: number; after: number }>();
  const add = (side: "before" | "after", { values, trips }: CountedGroup): void => {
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

type Both = readonly [earlier: Counted, later: Counted];
/** An earlier row's own number, or for a later row that of the earlier one that it continues. */
type Renumber = (kind: "line" | "stop", row: number) => number | string;

function compareLinesOrStops(
  comparison: TrafficComparison,
  kind: "line" | "stop",
  counted: Both,
): Listing<MatchedPair<number>> {
  const [list, figure] = kind === "line" ? [listLines, "riders"] : [listStops, "waiting"];
  const [former, current] = [list(comparison.before, counted[0]), list(comparison.after, counted[1])];
  const [wasListed, isListed] = [new Set(former.items), new Set(current.items)];
  const pairs = comparison
    .matches(kind)
    .filter(({ before, after }) => isListed.has(after) || before.some((row) => wasListed.has(row)))
    .map(
      ({ before, after }): MatchedPair<number> => ({
        earlier: before[0],
        later: after < 0 ? undefined : after,
        before: before.length > 0 ? before.reduce((sum, row) => sum + figureIn(former, figure, row), 0) : null,
        after: after < 0 ? null : figureIn(current, figure, after),
      }),
    );
  return listPairs(pairs, former, current, figure, kind);
}

function compareLegs(comparison: TrafficComparison, counted: Both): Listing<MatchedPair<number>> {
  const { before, after } = comparison;
  const [former, current] = [listLegs(before, counted[0]), listLegs(after, counted[1])];
  const [earlier, later] = [before, after].map(({ legs: { line, from, to } }, side) => {
    const renumber = renumbering(comparison, side);
    const keyOf = (leg: number) => [
      renumber("line", line[leg]),
      renumber("stop", from[leg]),
      renumber("stop", to[leg]),
    ];
    return Array.from(line.keys(), (leg): [string, number] => [keyOf(leg).join(), leg]);
  });
  const [wasListed, isListed] = [new Set<unknown>(former.items), new Set<unknown>(current.items)];
  const pairs = pairByKey(earlier, later, former, current, "trips");
  return listPairs(
    pairs.filter((pair) => wasListed.has(pair.earlier) || isListed.has(pair.later)),
    former,
    current,
    "trips",
  );
}

function compareTransfers(comparison: TrafficComparison, counted: Both): Listing<MatchedPair<LineChange>> {
  const [former, current] = [listTransfers(comparison.before, counted[0]), listTransfers(comparison.after, counted[1])];
  const [earlier, later] = [former, current].map(({ items }, side) => {
    const renumber = renumbering(comparison, side);
    return items.map((each): [string, LineChange] => {
      const stops = [renumber("stop", each.from), renumber("stop", each.to)];
      return [[...stops, renumber("line", each.fromLine), renumber("line", each.toLine)].join(), each];
    });
  });
  return listPairs(pairByKey(earlier, later, former, current, "people"), former, current, "people");
}

function renumbering(comparison: TrafficComparison, side: number): Renumber {
  return (kind, row) => (side === 0 ? row : (comparison.matches(kind)[row].before[0] ?? "new"));
}

/** Of several with one key, as where a line runs between two stops twice, the first goes with the first. */
function pairByKey<Item>(
  earlier: readonly [string, Item][],
  later: readonly [string, Item][],
  former: Listing<Item>,
  current: Listing<Item>,
  figure: string,
): MatchedPair<Item>[] {
  const left = new Map<string, Item[]>();
  for (const [key, item] of earlier) if (!left.get(key)?.push(item)) left.set(key, [item]);
  const pair = (old?: Item, now?: Item): MatchedPair<Item> => ({
    earlier: old,
    later: now,
    before: old === undefined ? null : figureIn(former, figure, old),
    after: now === undefined ? null : figureIn(current, figure, now),
  });
  const kept = later.map(([key, item]) => pair(left.get(key)?.shift(), item));
  return [...kept, ...[...left.values()].flat().map((item) => pair(item))];
}

function figureIn<Item>({ cells }: Listing<Item>, key: string, item: Item): number {
  return Number(cells[key][1](item));
}

/** A row's thing in each save that has it, and its figure there. */
export interface MatchedPair<Item> {
  readonly earlier?: Item;
  readonly later?: Item;
  readonly before: number | null;
  readonly after: number | null;
}

/** What a row about something that is gone still says of it. Its numbers would be taken for the later save's. */
const LASTING_KEYS = new Set([
  "name",
  "label",
  "length",
  "x",
  "y",
  "network",
  "gridlock",
  "cause",
  "heldBy",
  "number",
  "mode",
]);

/** `before` and `after` follow `figureKey`, whose values they are. `earlier` is the earlier save's `entityKey`. */
function listPairs<Item>(
  pairs: MatchedPair<Item>[],
  former: Description<Item>,
  current: Description<Item>,
  figureKey: string,
  entityKey?: string,
): Listing<MatchedPair<Item>> {
  const formerly = (key: string, { earlier }: MatchedPair<Item>): unknown =>
    earlier === undefined ? null : former.cells[key][1](earlier);
  const own = Object.entries(current.cells).map(([key, [type, value]]): [string, TrafficCell<MatchedPair<Item>>] => {
    const ifGone = LASTING_KEYS.has(key) ? formerly : () => null;
    return [key, [type, (pair) => (pair.later === undefined ? ifGone(key, pair) : value(pair.later))]];
  });
  const afterFigure = 1 + own.findIndex(([key]) => key === figureKey);
  return {
    items: pairs.sort((a, b) => (b.after ?? 0) - (a.after ?? 0) || (b.before ?? 0) - (a.before ?? 0)),
    cells: {
      ...Object.fromEntries(own.slice(0, afterFigure)),
      before: ["i32", ({ before }) => before],
      after: ["i32", ({ after }) => after],
      change: ["i32", ({ before, after }) => (after ?? 0) - (before ?? 0)],
      ...Object.fromEntries(own.slice(afterFigure)),
      ...(entityKey ? { earlier: ["entity", (pair) => formerly(entityKey, pair)] } : {}),
    },
    geometryOf: ({ earlier, later }) =>
      later === undefined ? former.geometryOf?.(earlier as Item) : current.geometryOf?.(later),
  };
}
