// What is drawn beside the network: the grid, names, findings, jams, and whatever is picked out.

import type { Point } from "../../graph/graph.js";
import { type Grid, type Label, type Mark, ringsOfMark, type SceneJam } from "../scene.js";
import { COLOURS } from "./colours.js";
import { inBatches, type Pen, traceChevron } from "./pen.js";
import type { Viewport } from "./viewport.js";

type Line = readonly Readonly<Point>[];

/** Something picked out on the map. A line of one point is a dot. */
export interface Highlight {
  readonly lines: readonly Line[];
  /** For lines that are travelled in order: the words for where they begin and end. */
  readonly ends?: readonly [string, string];
  /** For the first point, where there are no `ends`. */
  readonly label?: string;
  readonly colour?: string;
  /** For something that would be lost among the other colours. */
  readonly dimsMap?: boolean;
}

const MAX_MARKS = 3000;
/** So few that they can be drawn large from afar. */
const FEW_MARKS = 40;
const ARROW_SPACING = 70;
/** In pixels. Squares too small to hold their numbers would only hide the roads. */
const SMALLEST_SQUARE = 44;
export const JAM_RADIUS = 7;

export function routeHighlight(route: Line): Highlight {
  return { lines: [route], ends: ["from", "to"], colour: COLOURS.route };
}

export function drawHighlight(
  pen: Pen,
  { lines, ends, label, colour = COLOURS.selection }: Highlight,
  view: Viewport,
): void {
  const drawDots = (points: Line, radius: number, paint: string): void => {
    for (const [x, y] of points) if (view.shows(x, y, radius)) pen.circle(view.left(x), view.top(y), radius);
    pen.fill(paint);
  };
  const dots = lines.flatMap((line) => (line.length === 1 ? line : []));
  // The lanes of a road lie side by side, and make one broad line as it is.
  const thickness = ends || lines.length === 1 ? 3.5 : 2;
  traceLines(pen, lines, view);
  pen.stroke(COLOURS.background, thickness + 2.5);
  drawDots(dots, 6.5, COLOURS.background);
  traceLines(pen, lines, view);
  pen.stroke(colour, thickness);
  drawDots(dots, 4.5, colour);
  if (lines.length === 0) return;
  if (label) pen.text(label, view.left(lines[0][0][0]), view.top(lines[0][0][1]) - 13, COLOURS.text, 13, 0);
  if (!ends) return;

  for (const [paint, width] of [[COLOURS.background, 5] as const, [COLOURS.arrow, 2] as const]) {
    traceDirection(pen, lines, view);
    pen.stroke(paint, width);
  }
  const lastLine = lines[lines.length - 1];
  const [first, last] = [lines[0][0], lastLine[lastLine.length - 1]];
  drawDots([first, last], 9, COLOURS.background);
  drawDots([first, last], 7, COLOURS.text);
  drawDots([first], 4, COLOURS.background);
  drawDots([last], 4, COLOURS.route);
  // One word above and one below, in case the two ends are close.
  const firstIsAbove = first[1] >= last[1];
  for (const [index, [x, y]] of [first, last].entries()) {
    const top = view.top(y) + (firstIsAbove === (index === 0) ? -13 : 23);
    pen.text(ends[index], view.left(x), top, COLOURS.text, 13, 0);
  }
}

export function traceLines(pen: Pen, lines: readonly Line[], view: Viewport): void {
  for (const line of lines) {
    if (line.length < 2) continue;
    pen.moveTo(view.left(line[0][0]), view.top(line[0][1]));
    for (const [x, y] of line.slice(1)) pen.lineTo(view.left(x), view.top(y));
  }
}

function traceDirection(pen: Pen, lines: readonly Line[], view: Viewport): void {
  let untilNext = ARROW_SPACING / 2;
  for (const line of lines) {
    for (let at = 1; at < line.length; at++) {
      const [x, y] = [view.left(line[at - 1][0]), view.top(line[at - 1][1])];
      const [right, down] = [view.left(line[at][0]) - x, view.top(line[at][1]) - y];
      const length = Math.hypot(right, down);
      // Close up, one stretch can be a million pixels long.
      for (const spacing = Math.max(ARROW_SPACING, length / 500); untilNext < length; untilNext += spacing) {
        const [left, top] = [x + (right * untilNext) / length, y + (down * untilNext) / length];
        if (view.shows(view.worldX(left), view.worldY(top))) traceChevron(pen, left, top, right, down, 3.5);
      }
      untilNext -= length;
    }
  }
}

export function drawJams(pen: Pen, jams: readonly SceneJam[], view: Viewport): void {
  const heads = jams.flatMap(({ position }) => (position && view.shows(position[0], position[1]) ? [position] : []));
  const radius = heads.length > 50 ? JAM_RADIUS / 2 : JAM_RADIUS;
  for (const [colour, size] of [[COLOURS.text, radius] as const, [COLOURS.jam, radius * 0.75] as const]) {
    for (const [x, y] of heads.slice(0, MAX_MARKS)) pen.circle(view.left(x), view.top(y), size);
    pen.fill(colour);
  }
}

/** Errors over warnings. Marks that would cover one another are drawn once. */
export function* drawMarks(pen: Pen, marks: readonly Mark[], view: Viewport): Generator<void> {
  const smallest = marks.length > FEW_MARKS ? 2 : 6;
  for (const severity of ["warning", "error"] as const) {
    const centres = new Map<number, [number, number]>();
    const radius = (severity === "error" ? 1.5 : 1) * Math.min(Math.max(5 * Math.sqrt(view.scale), smallest), 6);
    for (const position of marks.flatMap((mark) => (mark.finding.severity === severity ? ringsOfMark(mark) : []))) {
      if (!view.shows(position[0], position[1])) continue;
      const [x, y] = [view.left(position[0]), view.top(position[1])];
      if (centres.set((x >> 2) * 0x4000 + (y >> 2), [x, y]).size === MAX_MARKS) break;
    }
    const width = radius / 3 + 0.3;
    // A dark edge keeps a ring apart from lanes of the same colour.
    for (const [colour, size] of [[COLOURS.background, 2.4 * width] as const, [COLOURS[severity], width] as const]) {
      yield* inBatches(
        centres.values(),
        ([x, y]) => pen.circle(x, y, radius),
        () => pen.stroke(colour, size),
      );
    }
  }
}

export function drawGrid(pen: Pen, { origin, size, side, first = 0 }: Grid, view: Viewport): void {
  if (size * view.scale < SMALLEST_SQUARE) return;
  const [low, high] = [origin, origin + side * size];
  for (let edge = low; edge <= high; edge += size) {
    pen.moveTo(view.left(edge), view.top(low));
    pen.lineTo(view.left(edge), view.top(high));
    pen.moveTo(view.left(low), view.top(edge));
    pen.lineTo(view.left(high), view.top(edge));
  }
  pen.stroke(COLOURS.grid, 1);
  for (let area = 0; area < side * side; area++) {
    const [x, y] = [low + (area % side) * size, low + Math.floor(area / side) * size];
    // In the south-west corner of the part that shows, so that a square is named however close the view is.
    const [left, bottom] = [Math.max(view.left(x), 0), Math.min(view.top(y), view.height)];
    const [right, top] = [Math.min(view.left(x + size), view.width), Math.max(view.top(y + size), 0)];
    if (right - left >= 28 && bottom - top >= 16)
      pen.text(String(first + area), left + 4, bottom - 4, COLOURS.gridLabel, 10);
  }
}

const SIZE = 12;
/** Roughly, since an SVG cannot measure its text. */
const LETTER_WIDTH = 0.6 * SIZE;
/** In pixels: how far beside its street a name stands, and how far from the same name again. */
const [BESIDE, REPEAT] = [9, 520];
/** A name is drawn once what it names is this many times as long on screen. */
const ROOM = 2.5;
const MOST_DRAWN = 40;

interface Box {
  readonly text: string;
  readonly left: number;
  readonly top: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
}

/** Those that fit whole in the view, and touch no earlier one. */
export function drawLabels(pen: Pen, labels: readonly Label[], view: Viewport): void {
  const drawn: Box[] = [];
  for (const { text, x, y, span, angle } of labels) {
    const length = LETTER_WIDTH * text.length;
    if (span * view.scale < ROOM * length || !view.shows(x, y, -length / 2 - SIZE)) continue;
    const turn = ((angle ?? 0) * Math.PI) / 180;
    const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
    const [left, top] = [view.left(x) - BESIDE * sine, view.top(y) - BESIDE * cosine];
    const [halfWidth, halfHeight] = [cosine, Math.abs(sine)].map((share) => (share * length) / 2 + SIZE);
    const box = { text, left, top, halfWidth, halfHeight };
    if (drawn.some((other) => clash(box, other))) continue;
    if (angle === undefined) pen.text(text.toUpperCase(), left, top, COLOURS.faintText, SIZE, 0);
    else pen.text(text, left, top, COLOURS.text, SIZE, angle);
    if (drawn.push(box) === MOST_DRAWN) return;
  }
}

function clash(a: Box, b: Box): boolean {
  const [across, down] = [Math.abs(a.left - b.left), Math.abs(a.top - b.top)];
  if (a.text === b.text && Math.hypot(across, down) < REPEAT) return true;
  return across < a.halfWidth + b.halfWidth && down < a.halfHeight + b.halfHeight;
}
