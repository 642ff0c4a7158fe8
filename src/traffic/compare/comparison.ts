import { checkArgument } from "../../base/arguments.js";
import { LaneFlags } from "../../save/lanes/lanes.js";
import { checkTraffic, type Traffic } from "../model.js";
import { THROUGH_KINDS, type ThroughKind } from "../places.js";
import { matchShapes, type Shapes } from "./match-shapes.js";

/** One place in both saves, or in one of them. */
export interface Match {
  /** Its row in the later save; −1 if it was removed. */
  readonly after: number;
  /** The earlier rows in its place; none if it is new. For a street these are roads, since its extent can change. */
  readonly before: readonly number[];
}

// In metres. Replacing a road by a wider one can move its middle by half a zoning cell, and its stops by a whole one.
const TOLERANCES = { road: 4.5, junction: 4.5, lane: 1, stop: 9, building: 1 };

/** Two saves of one city. */
export class TrafficComparison {
  private readonly known = new Map<ThroughKind, Match[]>();

  constructor(
    readonly before: Traffic,
    readonly after: Traffic,
  ) {
    checkTraffic(before, "before");
    checkTraffic(after, "after");
  }

  /** Each place of the later save, by row, and then each that was removed. Worked out when first asked for. */
  matches(kind: ThroughKind): readonly Match[] {
    checkArgument(kind, THROUGH_KINDS, "kind");
    const matches = this.known.get(kind) ?? (kind === "street" ? this.matchStreets() : this.matchPlaces(kind));
    this.known.set(kind, matches);
    return matches;
  }

  private matchPlaces(kind: Exclude<ThroughKind, "street">): Match[] {
    const earlier = this.earlierRows(kind);
    const none: number[] = [];
    const matches = earlier.map((before = none, after) => ({ after, before }));
    const isKept = new Uint8Array(this.before[`${kind}s`].count);
    for (const { before } of matches) for (const row of before) isKept[row] = 1;
    for (const [row, kept] of isKept.entries()) if (!kept) matches.push({ after: -1, before: [row] });
    return matches;
  }

  private earlierRows(kind: Exclude<ThroughKind, "street">): (number[] | undefined)[] {
    const { before, after } = this;
    if (kind === "line")
      return matchLines(
        before,
        after,
        this.matches("stop").map((match) => match.before),
      );
    if (kind !== "district") return matchShapes(shapesOf(before, kind), shapesOf(after, kind), TOLERANCES[kind]);
    const { labels } = before.districts;
    return after.districts.labels.map((label) => [...labels.keys()].filter((row) => labels[row] === label));
  }

  /** A street that lost some roads had their traffic before, so they count with what remains of it. */
  private matchStreets(): Match[] {
    const { before, after } = this;
    const roadsOf = Array.from({ length: after.streets.count }, (): number[] => []);
    const heirs = new Map<number, number>();
    const removed = new Map<number, number[]>();
    for (const match of this.matches("road")) {
      const street = after.roads.street[match.after];
      for (const road of match.before) {
        const former = before.roads.street[road];
        if (street >= 0 && former >= 0) heirs.set(former, street);
        const heir = match.after >= 0 ? street : heirs.get(former);
        if (heir !== undefined) roadsOf[heir]?.push(road);
        else if (former >= 0) removed.set(former, [...(removed.get(former) ?? []), road]);
      }
    }
    return [
      ...roadsOf.map((roads, street) => ({ after: street, before: [...new Set(roads)] })),
      ...[...removed.values()].map((roads) => ({ after: -1, before: roads })),
    ];
  }
}

/**
 * Matches the roads, stops and lines of two saves by where they lie, whether they were added, removed, split or merged.
 *
 * @example
 * const comparison = compareTraffic(await readTraffic(earlier), await readTraffic(later));
 * const added = comparison.matches("road").filter(({ before }) => before.length === 0);
 */
export function compareTraffic(before: Traffic, after: Traffic): TrafficComparison {
  return new TrafficComparison(before, after);
}

function shapesOf({ roads, junctions, lanes, stops, buildings }: Traffic, kind: keyof typeof TOLERANCES): Shapes {
  if (kind === "stop") return { numbers: stops.positions, width: 3, kindOf: (stop) => stops.modes[stop] ?? "" };
  if (kind === "building") return { numbers: buildings.positions, width: 3 };
  if (kind === "road") return { numbers: roads.curves, width: 12 };
  if (kind === "junction") return { numbers: junctions.positions, width: 3 };
  const { curves, flags, networks } = lanes;
  return {
    numbers: curves,
    width: 12,
    kindOf: (lane) => 256 * networks[lane] + (flags[lane] & LaneFlags.Master),
    isDirected: (lane) => (flags[lane] & LaneFlags.OneWay) !== 0,
  };
}

/**
 * For each later line that has one, the earlier line of its mode that it continues. A line keeps its stops when it is
 * renamed and its number when it is moved, but a deleted line's number is given out again. The surest pairs come first.
 */
function matchLines(
  before: Traffic,
  after: Traffic,
  earlierStops: readonly (readonly number[])[],
): (number[] | undefined)[] {
  const earlierLinesAt = Array.from({ length: before.stops.count }, () => new Set<number>());
  for (const [leg, stop] of before.legs.from.entries()) earlierLinesAt[stop].add(before.legs.line[leg]);
  const earlierByName = new Map(before.lines.names.map((name, line) => [name, line]));
  const pairs = [...after.lines.entities.keys()].flatMap((later) => {
    const own = stopsOfLine(after, later);
    const namesake = after.lines.names[later] === null ? undefined : earlierByName.get(after.lines.names[later]);
    const shared = new Map(namesake === undefined ? [] : [[namesake, 0]]);
    for (const stop of own) {
      const lines = new Set(earlierStops[stop].flatMap((former) => [...earlierLinesAt[former]]));
      for (const line of lines) shared.set(line, (shared.get(line) ?? 0) + 1);
    }
    return [...shared].flatMap(([earlier, count]) => {
      const share = count / Math.max(own.size, stopsOfLine(before, earlier).size, 1);
      const isLabelledAlike = earlier === namesake || before.lines.numbers[earlier] === after.lines.numbers[later];
      const isSame = before.lines.modes[earlier] === after.lines.modes[later] && (isLabelledAlike || share > 0.5);
      return isSame ? [{ earlier, later, sureness: share + Number(isLabelledAlike) }] : [];
    });
  });
  const matches = new Array<number[] | undefined>(after.lines.count).fill(undefined);
  const taken = new Set<number>();
  for (const { earlier, later } of pairs.sort((a, b) => b.sureness - a.sureness)) {
    if (matches[later] || taken.has(earlier)) continue;
    matches[later] = [earlier];
    taken.add(earlier);
  }
  return matches;
}

function stopsOfLine({ lines: { firstLeg }, legs }: Traffic, line: number): Set<number> {
  return new Set(legs.from.subarray(firstLeg[line], firstLeg[line + 1]));
}
