// A line keeps its stops when it is renamed, and its number when it is moved. A deleted line's number is given out again.

import type { Traffic } from "../model.js";

/** For each later line that has one, the earlier line of its mode that it continues. The surest pairs come first. */
export function matchLines(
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
