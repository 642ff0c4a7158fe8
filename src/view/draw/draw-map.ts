// Draws a scene with any pen, and gives its legend.

import { plural } from "../../base/wording.js";
import { pointOnCurve } from "../../graph/curve.js";
import type { PathGraph, Point } from "../../graph/graph.js";
import { JUNCTION, type Label, type Mark, type Scene, type SceneJam } from "../scene.js";
import { COLOURS } from "./colours.js";
import { drawGrid, drawJams, drawLabels, drawMarks, traceLines } from "./draw-symbols.js";
import { drawTransit, type TransitDrawing } from "./draw-transit.js";
import { inBatches, type Pen, traceChevron } from "./pen.js";
import type { Stroke } from "./strokes.js";
import type { Viewport } from "./viewport.js";

/** The parts of a scene that are shown, and in which colours. */
export interface Drawing {
  readonly strokes: readonly Stroke[];
  readonly marks: readonly Mark[];
  readonly jams: readonly SceneJam[];
  readonly labels: readonly Label[];
  /** Roads that only an earlier save has. */
  readonly removed: readonly (readonly Point[])[];
  /** East and north of each path's traveller; NaN for one that is not shown. Made when first asked for. */
  travellers?(): Float32Array;
  readonly transit?: TransitDrawing;
  readonly grid: boolean;
  readonly arrows: boolean;
  readonly nodes: boolean;
}

const MIN_ARROW_PIXELS = 22;
/** Pixels to a world unit from which these are drawn. */
export const MIN_SCALES = { nodes: 1.2, travellers: 1.5, linkArrows: 0.4, laneArrows: 3 };

/** How much wider than its stroke's `width` a line is drawn. */
export function thicknessAt({ scale }: Viewport): number {
  return Math.min(Math.max(Math.sqrt(scale * 4), 0.85), 3);
}

/** Pauses after each batch, so that a page can spread a large map over several frames. */
export function* drawMap(pen: Pen, scene: Scene, drawing: Drawing, view: Viewport): Generator<void> {
  const { graph, grid, paths, roads } = scene;
  const { strokes } = drawing;
  const thickness = thicknessAt(view);
  const visible = yield* visibleLinks(graph, strokes, view);
  if (grid && drawing.grid) drawGrid(pen, grid, view);
  const traceLink = graph.links.curves.length > 0 ? traceCurve : traceLine;
  for (const [index, { colour, width }] of strokes.entries()) {
    yield* inBatches(
      visible[index],
      (link) => traceLink(pen, graph, link, view),
      () => pen.stroke(colour, width * thickness),
    );
  }
  traceLines(pen, drawing.removed, view);
  pen.stroke(COLOURS.removed, 2 * thickness);

  const traceDot = (x: number, y: number, radius: number): boolean => {
    if (!view.shows(x, y, radius)) return false;
    pen.circle(view.left(x), view.top(y), radius);
    return true;
  };
  // From afar a node is seen by its links, so only those without any are drawn.
  const { positions, count } = graph.nodes;
  const seenByLinks = new Uint8Array(paths ? 0 : count);
  if (!paths && view.scale < MIN_SCALES.nodes)
    for (const ends of [graph.links.from, graph.links.to]) for (const node of ends) seenByLinks[node] = 1;
  for (const { nodes, colour } of drawing.nodes ? strokes : []) {
    yield* inBatches(
      nodes,
      (node) => !seenByLinks[node] && traceDot(positions[3 * node], positions[3 * node + 1], thickness + 0.5),
      () => pen.fill(colour),
    );
  }
  const hasArrows = drawing.arrows && view.scale >= (paths ? MIN_SCALES.laneArrows : MIN_SCALES.linkArrows);
  for (const links of hasArrows ? visible : []) {
    yield* inBatches(
      links,
      // In a junction they would lie in a heap.
      (link) => roads?.streets[roads.ofLink[link]] !== JUNCTION && traceArrow(pen, graph, link, view),
      () => pen.stroke(COLOURS.arrow, 1.2),
    );
  }
  const travellers = view.scale >= MIN_SCALES.travellers ? drawing.travellers?.() : undefined;
  if (travellers) {
    for (const [colour, radius] of [[COLOURS.background, 4.2] as const, [COLOURS.traveller, 2.8] as const]) {
      yield* inBatches(
        paths?.entities.keys() ?? [],
        (path) => traceDot(travellers[2 * path], travellers[2 * path + 1], radius),
        () => pen.fill(colour),
      );
    }
  }
  if (drawing.transit) yield* drawTransit(pen, drawing.transit, view);
  drawLabels(pen, drawing.labels, view);
  drawJams(pen, drawing.jams, view);
  yield* drawMarks(pen, drawing.marks, view);
}

function traceLine(pen: Pen, { nodes: { positions }, links }: PathGraph, link: number, view: Viewport): boolean {
  pen.moveTo(view.left(positions[3 * links.from[link]]), view.top(positions[3 * links.from[link] + 1]));
  pen.lineTo(view.left(positions[3 * links.to[link]]), view.top(positions[3 * links.to[link] + 1]));
  return true;
}

function traceCurve(pen: Pen, { links: { curves } }: PathGraph, link: number, view: Viewport): boolean {
  const x = (point: number): number => view.left(curves[12 * link + 3 * point]);
  const y = (point: number): number => view.top(curves[12 * link + 3 * point + 1]);
  const bendAt = (at: number): number =>
    Math.abs(x(at - 1) - 2 * x(at) + x(at + 1)) + Math.abs(y(at - 1) - 2 * y(at) + y(at + 1));
  pen.moveTo(x(0), y(0));
  // A bend of under half a pixel cannot be seen, and a line is far cheaper to paint.
  if (bendAt(1) + bendAt(2) < 0.6) pen.lineTo(x(3), y(3));
  else pen.curveTo(x(1), y(1), x(2), y(2), x(3), y(3));
  return true;
}

/** A chevron at the middle of a one-way link. */
function traceArrow(pen: Pen, { nodes: { positions }, links }: PathGraph, link: number, view: Viewport): boolean {
  const direction = Math.sign(links.forward[link]) - Math.sign(links.backward[link]);
  if (direction === 0) return false;
  const curve = links.curves.subarray(12 * link, 12 * link + 12);
  const [from, to] =
    curve.length > 0
      ? [curve, curve.subarray(9)]
      : [positions.subarray(3 * links.from[link]), positions.subarray(3 * links.to[link])];
  const [east, north] = [to[0] - from[0], to[1] - from[1]];
  if (Math.hypot(east, north) * view.scale < MIN_ARROW_PIXELS) return false;
  const [x, y] = curve.length > 0 ? pointOnCurve(curve, 0.5) : [from[0] + east / 2, from[1] + north / 2];
  if (!view.shows(x, y)) return false;
  traceChevron(pen, view.left(x), view.top(y), direction * east, -direction * north, 3);
  return true;
}

interface LegendEntry {
  readonly label: string;
  readonly colour: string;
  readonly shape: "line" | "ring" | "dot";
}

/** What is drawn on top comes first. */
export function legendOf({ route }: Scene, { strokes, marks, jams, removed, transit }: Drawing): LegendEntry[] {
  const has = (severity: string) => (mark: Mark) => mark.position && mark.finding.severity === severity;
  const entries: (LegendEntry | false | undefined)[] = [
    route && { label: "route", colour: COLOURS.route, shape: "line" },
    transit && {
      label: `widest leg: ${plural(transit.mostTrips, "trip")}`,
      colour: transit.bands[0]?.colour,
      shape: "line",
    },
    transit?.hasBrokenLeg && { label: "no way found", colour: COLOURS.error, shape: "line" },
    transit && { label: "stop, sized by queue", colour: COLOURS.text, shape: "dot" },
    removed.length > 0 && { label: "removed road", colour: COLOURS.removed, shape: "line" },
    ...strokes
      .toReversed()
      .sort((a, b) => (b.group ?? 0) - (a.group ?? 0))
      .map(({ label, colour }): LegendEntry => ({ label, colour, shape: "line" })),
    jams.length > 0 && { label: "jam", colour: COLOURS.jam, shape: "dot" },
    marks.some(has("error")) && { label: "error", colour: COLOURS.error, shape: "ring" },
    marks.some(has("warning")) && { label: "warning", colour: COLOURS.warning, shape: "ring" },
  ];
  return entries.filter((entry): entry is LegendEntry => typeof entry === "object" && entry.label !== "");
}

// The level of detail. From afar, a city's lanes lie many to a pixel, and only the top one of each needs drawing.

/** A map with fewer links than this is drawn whole. */
const THIN_FROM = 100_000;
const CELL_PIXELS = 1.5;
const TABLE_SIZE = 1 << 19;
const LINKS_A_STEP = 16_384;

/** For each stroke, the links that are in view and that no other covers. Pauses now and then. */
function* visibleLinks(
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
