// Draws a scene with any pen: a canvas in the page, or SVG.

import type { PathGraph, Point } from "../graph/graph.js";
import type { Grid, Mark, Scene } from "./scene.js";
import { COLOURS, type Stroke } from "./style.js";
import type { Viewport } from "./viewport.js";

/** In pixels. `stroke` and `fill` paint what was traced since the last of them. */
export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  curveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void;
  circle(x: number, y: number, radius: number): void;
  stroke(colour: string, width: number): void;
  fill(colour: string): void;
  text(text: string, x: number, y: number, colour: string, size: number): void;
}

export interface Layers {
  readonly grid: boolean;
  readonly arrows: boolean;
  readonly nodes: boolean;
}

const BATCH = 400;
const MIN_ARROW_PIXELS = 22;
const MIN_NODE_SCALE = 1.2;
const MAX_MARKS = 3000;

/** Pauses after each batch, so that a page can spread a large map over several frames. */
export function* drawMap(
  pen: Pen,
  scene: Scene,
  strokes: readonly Stroke[],
  view: Viewport,
  layers: Layers,
): Generator<void> {
  const { graph } = scene;
  const thickness = Math.min(Math.max(Math.sqrt(view.scale * 4), 1), 3);
  function* batches(items: readonly number[], trace: (item: number) => boolean, paint: () => void): Generator<void> {
    let traced = 0;
    for (const item of items) {
      if (!trace(item) || ++traced % BATCH > 0) continue;
      paint();
      yield;
    }
    if (traced % BATCH > 0) paint();
  }
  if (scene.grid && layers.grid) drawGrid(pen, scene.grid, view);
  const traceLink = graph.links.curves.length > 0 ? traceCurve : traceLine;
  for (const { links, colour, width } of strokes) {
    yield* batches(
      links,
      (link) => traceLink(pen, graph, link, view),
      () => pen.stroke(colour, width * thickness),
    );
  }
  // From afar a node is seen by its links, so only those without any are drawn.
  const seenByLinks = new Uint8Array(graph.nodes.count);
  if (view.scale < MIN_NODE_SCALE)
    for (const ends of [graph.links.from, graph.links.to]) for (const node of ends) seenByLinks[node] = 1;
  for (const { nodes, colour } of layers.nodes ? strokes : []) {
    yield* batches(
      nodes,
      (node) => !seenByLinks[node] && traceNode(pen, graph, node, view, thickness),
      () => pen.fill(colour),
    );
  }
  for (const { links } of layers.arrows ? strokes : []) {
    yield* batches(
      links,
      (link) => traceArrow(pen, graph, link, view),
      () => pen.stroke(COLOURS.arrow, 1.2),
    );
  }
}

export function drawLines(
  pen: Pen,
  parts: readonly (readonly Readonly<Point>[])[],
  view: Viewport,
  colour: string,
): void {
  for (const [paint, width] of [
    [COLOURS.background, 7],
    [colour, 3.5],
  ] as const) {
    for (const part of parts) {
      pen.moveTo(view.left(part[0][0]), view.top(part[0][1]));
      for (const [x, y] of part) pen.lineTo(view.left(x), view.top(y));
    }
    pen.stroke(paint, width);
  }
  for (const [[x, y]] of parts.filter((part) => part.length === 1)) pen.circle(view.left(x), view.top(y), 5);
  pen.fill(colour);
}

export function drawRoute(pen: Pen, route: readonly Point[], view: Viewport): void {
  const ends = [route[0], route[route.length - 1]];
  drawLines(pen, [route, ...ends.map((end) => [end])], view, COLOURS.route);
  for (const [index, [x, y]] of ends.entries())
    pen.text(index ? "to" : "from", view.left(x) + 9, view.top(y) - 7, COLOURS.text, 13);
}

/** Errors over warnings. Marks that would cover one another are drawn once. */
export function drawMarks(pen: Pen, marks: readonly Mark[], view: Viewport): void {
  for (const severity of ["warning", "error"] as const) {
    const taken = new Set<number>();
    const radius = (severity === "error" ? 1.5 : 1) * Math.min(Math.max(5 * Math.sqrt(view.scale), 2), 6);
    for (const { finding, position } of marks) {
      if (finding.severity !== severity || !position || !view.shows(position[0], position[1])) continue;
      const [x, y] = [view.left(position[0]), view.top(position[1])];
      const cell = (x >> 2) * 0x4000 + (y >> 2);
      if (!taken.has(cell)) pen.circle(x, y, radius);
      if (taken.add(cell).size === MAX_MARKS) break;
    }
    pen.stroke(COLOURS[severity], radius / 3 + 0.3);
  }
}

function drawGrid(pen: Pen, { origin, size, side, first = 0 }: Grid, view: Viewport): void {
  const [low, high] = [origin, origin + side * size];
  for (let edge = low; edge <= high; edge += size) {
    pen.moveTo(view.left(edge), view.top(low));
    pen.lineTo(view.left(edge), view.top(high));
    pen.moveTo(view.left(low), view.top(edge));
    pen.lineTo(view.left(high), view.top(edge));
  }
  pen.stroke(COLOURS.grid, 1);
  for (let area = 0; size * view.scale >= 44 && area < side * side; area++) {
    const [x, y] = [low + (area % side) * size, low + Math.floor(area / side) * size];
    // In the south-west corner of the part that shows, so that a square is named however close the view is.
    const [left, bottom] = [Math.max(view.left(x), 0), Math.min(view.top(y), view.height)];
    const [right, top] = [Math.min(view.left(x + size), view.width), Math.max(view.top(y + size), 0)];
    if (right - left >= 28 && bottom - top >= 16)
      pen.text(String(first + area), left + 4, bottom - 4, COLOURS.gridLabel, 10);
  }
}

function isOutside(min: number, max: number, pixels: number): boolean {
  return !(max >= -4 && min <= pixels + 4);
}

function traceLine(pen: Pen, { nodes: { positions }, links }: PathGraph, link: number, view: Viewport): boolean {
  const x1 = view.left(positions[3 * links.from[link]]);
  const x2 = view.left(positions[3 * links.to[link]]);
  if (isOutside(Math.min(x1, x2), Math.max(x1, x2), view.width)) return false;
  const y1 = view.top(positions[3 * links.from[link] + 1]);
  const y2 = view.top(positions[3 * links.to[link] + 1]);
  if (isOutside(Math.min(y1, y2), Math.max(y1, y2), view.height)) return false;
  pen.moveTo(x1, y1);
  pen.lineTo(x2, y2);
  return true;
}

function traceCurve(pen: Pen, { links: { curves } }: PathGraph, link: number, view: Viewport): boolean {
  const at = 12 * link;
  const [x1, x2, x3, x4] = [
    view.left(curves[at]),
    view.left(curves[at + 3]),
    view.left(curves[at + 6]),
    view.left(curves[at + 9]),
  ];
  if (isOutside(Math.min(x1, x2, x3, x4), Math.max(x1, x2, x3, x4), view.width)) return false;
  const [y1, y2, y3, y4] = [
    view.top(curves[at + 1]),
    view.top(curves[at + 4]),
    view.top(curves[at + 7]),
    view.top(curves[at + 10]),
  ];
  if (isOutside(Math.min(y1, y2, y3, y4), Math.max(y1, y2, y3, y4), view.height)) return false;
  pen.moveTo(x1, y1);
  // A bend of under half a pixel cannot be seen, and a line is far cheaper to paint.
  const bend =
    Math.abs(x1 - 2 * x2 + x3) + Math.abs(y1 - 2 * y2 + y3) + Math.abs(x2 - 2 * x3 + x4) + Math.abs(y2 - 2 * y3 + y4);
  if (bend < 0.6) pen.lineTo(x4, y4);
  else pen.curveTo(x2, y2, x3, y3, x4, y4);
  return true;
}

function traceNode(
  pen: Pen,
  { nodes: { positions } }: PathGraph,
  node: number,
  view: Viewport,
  radius: number,
): boolean {
  if (!view.shows(positions[3 * node], positions[3 * node + 1], radius)) return false;
  pen.circle(view.left(positions[3 * node]), view.top(positions[3 * node + 1]), radius + 0.5);
  return true;
}

/** A chevron at the middle of a one-way link. */
function traceArrow(pen: Pen, { nodes: { positions }, links }: PathGraph, link: number, view: Viewport): boolean {
  const direction = Math.sign(links.forward[link]) - Math.sign(links.backward[link]);
  if (direction === 0) return false;
  const [from, to] = [3 * links.from[link], 3 * links.to[link]];
  const [east, north] = [positions[to] - positions[from], positions[to + 1] - positions[from + 1]];
  const [middleX, middleY] = [positions[from] + east / 2, positions[from + 1] + north / 2];
  const length = Math.hypot(east, north);
  if (length * view.scale < MIN_ARROW_PIXELS || !view.shows(middleX, middleY)) return false;
  const [x, y] = [view.left(middleX), view.top(middleY)];
  const [dx, dy] = [(3 * direction * east) / length, (-3 * direction * north) / length];
  pen.moveTo(x - dx - dy * 1.2, y - dy + dx * 1.2);
  pen.lineTo(x + dx, y + dy);
  pen.lineTo(x - dx + dy * 1.2, y - dy - dx * 1.2);
  return true;
}
