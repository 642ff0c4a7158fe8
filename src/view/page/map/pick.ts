// What a click means. Of things that cover one another, it is the one that can be seen.

import { pointsOfLink } from "../../../graph/curve.js";
import type { PathGraph, Point } from "../../../graph/graph.js";
import { type Drawing, MIN_SCALES, thicknessAt } from "../../draw/draw-map.js";
import { JAM_RADIUS } from "../../draw/draw-symbols.js";
import type { Viewport } from "../../draw/viewport.js";
import { ringsOfMark, type Scene } from "../../scene.js";
import { type CardSubject, subjectOfLink, subjectOfMark, type Thing, thingOrChoice } from "../model/subjects.js";
import type { Aim } from "./gestures.js";

/** In pixels. With the pointer's slack, this is how close a dot or a ring must be to win over a line. */
const [DOT_RADIUS, RING_RADIUS] = [2, 6];

export function pick(scene: Scene, drawing: Drawing, view: Viewport, aim: Aim): CardSubject | undefined {
  const { left, top, reach, slack } = aim;
  const [x, y] = [view.worldX(left), view.worldY(top)];
  const pixelsTo = (east = Number.NaN, north = Number.NaN): number =>
    Math.sqrt((east - x) ** 2 + (north - y) ** 2) * view.scale;

  const rings = drawing.marks.map((mark) =>
    ringsOfMark(mark).reduce((least, [east, north]) => Math.min(least, pixelsTo(east, north)), Infinity),
  );
  const nearestRing = nearest(rings.keys(), (index) => rings[index], RING_RADIUS + slack);
  if (nearestRing !== undefined) {
    const here = drawing.marks.filter((_, index) => rings[index] <= rings[nearestRing] + 1);
    const numbers = new Map(scene.marks.map((mark, index) => [mark, index]));
    const subjects = here.map((mark) => subjectOfMark(scene, numbers.get(mark) ?? 0));
    return thingOrChoice(subjects, "At this spot");
  }
  const { jams } = drawing;
  const jam = nearest(
    jams.keys(),
    (at) => pixelsTo(jams[at].position?.[0], jams[at].position?.[1]),
    JAM_RADIUS + slack,
  );
  if (jam !== undefined) return { kind: "jam", index: scene.jams?.indexOf(jams[jam]) ?? jam };
  const { stops = [], bands = [] } = drawing.transit ?? {};
  const stop = nearest(
    stops.keys(),
    (at) => pixelsTo(stops[at].position[0], stops[at].position[1]) - stops[at].radius,
    slack,
  );
  if (stop !== undefined) return { kind: "stop", index: stops[stop].stop };
  const near = bands.filter(({ points, width }) => distanceTo(points, x, y) * view.scale <= width + slack);
  const lines = near.map(({ leg }): Thing => ({ kind: "line", index: scene.transit?.legs[leg].line ?? 0 }));
  if (lines.length > 0) return thingOrChoice(lines, "Lines here");
  const travellers = view.scale >= MIN_SCALES.travellers ? drawing.travellers?.() : undefined;
  if (scene.paths && travellers) {
    const distanceOf = (path: number): number => pixelsTo(travellers[2 * path], travellers[2 * path + 1]);
    const path = nearest(scene.paths.entities.keys(), distanceOf, DOT_RADIUS + slack);
    if (path !== undefined) return { kind: "path", index: path };
  }

  const { positions } = scene.graph.nodes;
  const nearestNode = (within: number): CardSubject | undefined => {
    const shown = drawing.nodes ? drawing.strokes.flatMap(({ nodes }) => [...nodes]) : [];
    const node = nearest(shown, (each) => pixelsTo(positions[3 * each], positions[3 * each + 1]), within);
    return node === undefined ? undefined : { kind: "node", index: node };
  };
  const node = nearestNode(DOT_RADIUS + slack);
  if (node) return node;
  const link = topLink(scene, drawing, view, x, y, reach);
  return link === undefined ? nearestNode(reach) : subjectOfLink(scene, link);
}

function nearest(items: Iterable<number>, distanceOf: (item: number) => number, reach: number): number | undefined {
  let [best, least]: [number | undefined, number] = [undefined, reach];
  for (const item of items) {
    const distance = distanceOf(item);
    if (distance <= least) [best, least] = [item, distance];
  }
  return best;
}

/** Of the lines that are about as near as the nearest, that which is drawn last. */
function topLink(
  { graph }: Scene,
  { strokes }: Drawing,
  view: Viewport,
  x: number,
  y: number,
  reach: number,
): number | undefined {
  const hits = strokes.map(({ links, width }) => {
    const pixelsTo = (link: number): number => distanceTo(pointsOfLink(graph, link), x, y) * view.scale;
    const link = nearest(
      links.filter((each) => isNear(graph, each, x, y, reach / view.scale)),
      pixelsTo,
      reach,
    );
    const pixels = link === undefined ? Number.POSITIVE_INFINITY : pixelsTo(link);
    return { link, pixels, halfWidth: (width * thicknessAt(view)) / 2 };
  });
  const least = Math.min(...hits.map(({ pixels }) => pixels));
  return hits.findLast(({ link, pixels, halfWidth }) => link !== undefined && pixels <= least + halfWidth + 1)?.link;
}

/** By the box around the link, which is quick. */
function isNear({ nodes: { positions }, links }: PathGraph, link: number, x: number, y: number, by: number): boolean {
  const { curves, from, to } = links;
  for (let axis = 0; axis < 2; axis++) {
    const [at, aim] = [12 * link + axis, axis === 0 ? x : y];
    const a = curves.length > 0 ? curves[at] : positions[3 * from[link] + axis];
    const d = curves.length > 0 ? curves[at + 9] : positions[3 * to[link] + axis];
    const b = curves.length > 0 ? curves[at + 3] : a;
    const c = curves.length > 0 ? curves[at + 6] : d;
    if (!(Math.min(a, b, c, d) - by <= aim && aim <= Math.max(a, b, c, d) + by)) return false;
  }
  return true;
}

function distanceTo(points: readonly Point[], x: number, y: number): number {
  const distances = points.slice(1).map(([endX, endY], index) => {
    const [startX, startY] = points[index];
    const [east, north] = [endX - startX, endY - startY];
    const along = ((x - startX) * east + (y - startY) * north) / (east * east + north * north || 1);
    const share = Math.min(Math.max(along, 0), 1);
    return Math.hypot(startX + share * east - x, startY + share * north - y);
  });
  return Math.min(...distances);
}
