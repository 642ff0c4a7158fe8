// The rows of the transit tables, each beside its earlier self.

import type { Listing } from "../tables/table.js";
import { listLegs, listLines, listStops, listTransfers } from "../tables/transit.js";
import type { Counted } from "../through.js";
import type { Transfer } from "../transit-load.js";
import type { TrafficComparison } from "./comparison.js";
import { listPairs, type MatchedPair } from "./pairs.js";

type Both = readonly [earlier: Counted, later: Counted];
/** An earlier row's own number, or for a later row that of the earlier one that it continues. */
type Renumber = (kind: "line" | "stop", row: number) => number | string;

export function compareLinesOrStops(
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

export function compareLegs(comparison: TrafficComparison, counted: Both): Listing<MatchedPair<number>> {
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

export function compareTransfers(comparison: TrafficComparison, counted: Both): Listing<MatchedPair<Transfer>> {
  const [former, current] = [listTransfers(comparison.before, counted[0]), listTransfers(comparison.after, counted[1])];
  const [earlier, later] = [former, current].map(({ items }, side) => {
    const renumber = renumbering(comparison, side);
    return items.map((each): [string, Transfer] => {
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
