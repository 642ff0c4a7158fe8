import { pointsOfLink } from "../../graph/curve.js";
import { type Point, positionOf } from "../../graph/graph.js";
import type { Mark, Scene } from "../scene.js";
import type { Stroke } from "../style.js";

export type Picked = { mark: Mark } | { node: number } | { link: number };

/** What is drawn within `reach` of a world point: a mark before a node, and a node before a link. */
export function pick(
  { graph }: Scene,
  strokes: readonly Stroke[],
  marks: readonly Mark[],
  x: number,
  y: number,
  reach: number,
): Picked | undefined {
  const nearest = <T>(items: readonly T[], distanceOf: (item: T) => number, within: number): T | undefined => {
    let [best, least]: [T | undefined, number] = [undefined, within];
    for (const item of items) {
      const distance = distanceOf(item);
      if (distance <= least) [best, least] = [item, distance];
    }
    return best;
  };
  const to = (point: Readonly<Point> | undefined): number =>
    point ? Math.hypot(point[0] - x, point[1] - y) : Infinity;
  const toLink = (link: number): number => {
    if (!mayReach(graph.links.curves, link, x, y, reach)) return Infinity;
    const points = pointsOfLink(graph, link);
    return Math.min(...points.slice(1).map((end, index) => toSegment(x, y, points[index], end)));
  };

  const mark = nearest(marks, ({ position }) => to(position), reach);
  if (mark) return { mark };
  const node = nearest(
    strokes.flatMap(({ nodes }) => nodes),
    (index) => to(positionOf(graph, index)),
    reach * 0.7,
  );
  if (node !== undefined) return { node };
  const link = nearest(
    strokes.flatMap(({ links }) => links),
    toLink,
    reach,
  );
  return link === undefined ? undefined : { link };
}

/** A curve lies within the box of its control points. Straight links are cheap enough to measure. */
function mayReach(curves: Float32Array, link: number, x: number, y: number, reach: number): boolean {
  const spans = (at: number, value: number): boolean =>
    Math.min(curves[at], curves[at + 3], curves[at + 6], curves[at + 9]) <= value + reach &&
    Math.max(curves[at], curves[at + 3], curves[at + 6], curves[at + 9]) >= value - reach;
  return curves.length === 0 || (spans(12 * link, x) && spans(12 * link + 1, y));
}

function toSegment(x: number, y: number, [ax, ay]: Point, [bx, by]: Point): number {
  const [dx, dy] = [bx - ax, by - ay];
  const along = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(ax + along * dx - x, ay + along * dy - y);
}
