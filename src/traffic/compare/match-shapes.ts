// Entity numbers change at every save, so two saves' roads, lanes and junctions are told to be the same by where they are.

import { ShapeFinder, type Shapes } from "./shape-finder.js";

/**
 * For each later row that has any, the earlier rows in its place. Two curves match if most of either lies on the other,
 * so the halves of a split road both match the whole, and a road that two were merged into matches both.
 */
export function matchShapes(earlier: Shapes, later: Shapes, tolerance: number): (number[] | undefined)[] {
  const matches = new Array<number[] | undefined>(later.numbers.length / later.width).fill(undefined);
  const link = (laterRow: number, earlierRow: number): void => {
    const rows = matches[laterRow];
    if (!rows) matches[laterRow] = [earlierRow];
    else if (!rows.includes(earlierRow)) rows.push(earlierRow);
  };
  const [inEarlier, inLater] = [new ShapeFinder(earlier, tolerance), new ShapeFinder(later, tolerance)];
  // What is exactly as it was is settled first, and cannot also be taken for something new right beside it.
  const changed = inLater.rows.filter((row) => {
    const twin = inEarlier.twinOf(later, row);
    if (twin === undefined) return true;
    link(row, twin);
    inEarlier.settle(twin);
    inLater.settle(row);
    return false;
  });
  for (const row of changed) {
    const found = inEarlier.beneath(later, row);
    if (found !== undefined) link(row, found);
  }
  for (const row of inEarlier.rows) {
    const found = inEarlier.isSettled(row) ? undefined : inLater.beneath(earlier, row);
    if (found !== undefined) link(found, row);
  }
  return matches;
}
