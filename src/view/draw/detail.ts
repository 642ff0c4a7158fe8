// The level of detail. From afar, a city's lanes lie many to a pixel, and only the top one of each needs drawing.

import type { PathGraph } from "../../graph/graph.js";
import type { Stroke } from "./strokes.js";
import type { Viewport } from "./viewport.js";

/** A map with fewer links than this is drawn whole. */
const THIN_FROM = 100_000;
const CELL_PIXELS = 1.5;
const TABLE_SIZE = 1 << 19;
const LINKS_A_STEP = 16_384;

/** For each stroke, the links that are in view and that no other covers. Pauses now and then. */
export function* visibleLinks(
  { nodes: { positions }, links: { count, curves, from, to } }: PathGraph,
  strokes: readonly Stroke[],
  view: Viewport,
): Generator<void, number[][]> {
  const isCurved = curves.length > 0;
  const points = isCurved ? curves : positions;
  const [west, north] = [view.worldX(-8), view.worldY(-8)];
  const cells = view.scale / CELL_PIXELS;
  const [columns, rows] = [view.width, view.height].map((pixels) => Math.ceil((pixels + 16) / CELL_PIXELS));
  const thins = count >= THIN_FROM;
  const touched = new Uint8Array(thins ? columns * rows : 0);
  const drawn = new Int32Array(thins ? TABLE_SIZE : 0);

  const isNeeded = (link: number): boolean => {
    const start = isCurved ? 12 * link : 3 * from[link];
    const end = isCurved ? start + 9 : 3 * to[link];
    const second = isCurved ? start + 3 : start;
    const third = isCurved ? start + 6 : end;
    const x1 = (points[start] - west) * cells;
    const x2 = (points[end] - west) * cells;
    if (isOutside(x1, x2, (points[second] - west) * cells, (points[third] - west) * cells, columns)) return false;
    const y1 = (north - points[start + 1]) * cells;
    const y2 = (north - points[end + 1]) * cells;
    if (isOutside(y1, y2, (north - points[second + 1]) * cells, (north - points[third + 1]) * cells, rows))
      return false;
    if (!thins) return true;
    const first = (y1 | 0) * columns + (x1 | 0);
    const last = (y2 | 0) * columns + (x2 | 0);
    if (Math.abs(x1 - x2) < 2 && Math.abs(y1 - y2) < 2 && touched[first] && touched[last]) return false;
    // A clash in the table costs only a link that is drawn twice.
    const key = Math.imul(Math.min(first, last) + 1, 0x9e3779b1) ^ Math.imul(Math.max(first, last), 0x85ebca6b);
    const slot = (key >>> 13) & (TABLE_SIZE - 1);
    if (drawn[slot] === key) return false;
    drawn[slot] = key;
    touched[first] = touched[last] = 1;
    return true;
  };

  const visible = strokes.map((): number[] => []);
  // The river lies under its own lanes, which must not hide it.
  for (let index = strokes.length - 1; index >= 0; index--) {
    const { links, width } = strokes[index];
    if (width > 2 * CELL_PIXELS) for (const table of [touched, drawn]) table.fill(0);
    for (let start = 0; start < links.length; start += LINKS_A_STEP) {
      keep(links.subarray(start, start + LINKS_A_STEP), isNeeded, visible[index]);
      yield;
    }
  }
  return visible;
}

function keep(links: Int32Array, isNeeded: (link: number) => boolean, kept: number[]): void {
  for (let at = 0; at < links.length; at++) if (isNeeded(links[at])) kept.push(links[at]);
}

/** True also for a coordinate that is not a number. */
function isOutside(a: number, b: number, c: number, d: number, size: number): boolean {
  return !(
    (a >= 0 || b >= 0 || c >= 0 || d >= 0) &&
    (a <= size || b <= size || c <= size || d <= size) &&
    a + b < Infinity
  );
}
