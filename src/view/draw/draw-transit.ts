// Lines, each leg as wide as its load, and stops, each as large as its queue.

import { placeElement } from "../../graph/curve.js";
import type { Point } from "../../graph/graph.js";
import { type Label, type Scene, type SceneLine, type SceneTransit, shapeOfPlace } from "../scene.js";
import { COLOURS } from "./colours.js";
import type { Pen } from "./pen.js";
import type { Viewport } from "./viewport.js";

/** The part of the transit network that a map shows. */
export interface TransitDrawing {
  /** The widest first, so that it hides no other. */
  readonly bands: readonly {
    readonly leg: number;
    readonly points: readonly Point[];
    readonly colour: string;
    readonly width: number;
  }[];
  readonly stops: readonly { readonly stop: number; readonly position: Readonly<Point>; readonly radius: number }[];
  readonly labels: readonly Label[];
  /** The load of the widest leg. */
  readonly mostTrips: number;
  readonly hasBrokenLeg: boolean;
}

/** In pixels. */
const [THINNEST, WIDEST, SMALLEST_STOP, LARGEST_STOP] = [1.5, 14, 3, 9];
/** More legs than this are drawn narrower, or they would run together. */
const FEW_LEGS = 200;

/** Default: every leg. */
export function transitDrawingOf(
  scene: Scene,
  transit: SceneTransit,
  shown = [...transit.legs.keys()],
): TransitDrawing {
  const { lines, legs, stops } = transit;
  const size = shown.length > FEW_LEGS ? 0.5 : 1;
  const mostTrips = shown.reduce((most, leg) => Math.max(most, legs[leg].trips), 0);
  const bands = shown.map((leg) => ({
    leg,
    points: pointsOfLeg(scene, transit, leg),
    colour: legs[leg].broken ? COLOURS.error : colourOfLine(lines[legs[leg].line]),
    width: THINNEST + (size * (WIDEST - THINNEST) * legs[leg].trips) / (mostTrips || 1),
  }));
  const called = [...new Set(shown.flatMap((leg) => [legs[leg].from, legs[leg].to]))].sort(
    (a, b) => stops[b].waiting - stops[a].waiting,
  );
  const longestQueue = stops[called[0]]?.waiting || 1;
  const placed = called.flatMap((stop) => {
    const { position, waiting } = stops[stop];
    const radius =
      size * (SMALLEST_STOP + (LARGEST_STOP - SMALLEST_STOP) * Math.sqrt(Math.max(waiting, 0) / longestQueue));
    return position ? [{ stop, position, radius }] : [];
  });
  const named = placed.filter(({ stop }) => stops[stop].isNamed);
  return {
    bands: bands.sort((a, b) => b.width - a.width),
    stops: placed,
    labels: named.map(({ stop, position: [x, y] }) => ({
      text: stops[stop].label,
      x,
      y,
      span: 4000 * size ** 3,
      angle: 0,
    })),
    mostTrips,
    hasBrokenLeg: shown.some((leg) => legs[leg].broken),
  };
}

/** The player's own colour, unless it would be lost on the dark map. */
export function colourOfLine({ colour }: SceneLine): string {
  const [red, green, blue] = (colour?.match(/\w\w/g) ?? []).map((channel) => Number.parseInt(channel, 16));
  if (colour === null) return COLOURS.route;
  if (0.3 * red + 0.6 * green + 0.1 * blue >= 70) return colour;
  return `rgb(${[red, green, blue].map((channel) => Math.min(channel + 90, 255))})`;
}

/** The legs from `first` on, round the end of their line. Default: the whole line. */
export function legsOfLine({ firstLeg, stops }: SceneLine, first = firstLeg, count = stops): number[] {
  return Array.from({ length: count }, (_, step) => firstLeg + ((first - firstLeg + step) % stops));
}

/** A leg without a path is a straight line. */
export function pointsOfLeg(scene: Scene, { ways, legs, stops }: SceneTransit, leg: number): Point[] {
  const points: Point[] = [];
  for (let at = ways.offsets[leg]; at < ways.offsets[leg + 1]; at++)
    points.push(...placeElement(shapeOfPlace(scene, ways.places[at]), ways.x[at], ways.y[at]));
  if (points.length > 1) return points;
  return [legs[leg].from, legs[leg].to].flatMap((stop): Point[] =>
    stops[stop].position ? [[...stops[stop].position]] : [],
  );
}

export function* drawTransit(pen: Pen, { bands, stops }: TransitDrawing, view: Viewport): Generator<void> {
  for (const [count, { points, colour, width }] of bands.entries()) {
    // To the right of the way, so that the two directions along one road lie side by side.
    traceBeside(pen, points, width / 2, view);
    pen.stroke(colour, width);
    if (count % 20 === 19) yield;
  }
  for (const [colour, edge] of [[COLOURS.background, 2] as const, [COLOURS.text, 0] as const]) {
    for (const { position, radius } of stops)
      if (view.shows(position[0], position[1], radius))
        pen.circle(view.left(position[0]), view.top(position[1]), radius + edge);
    pen.fill(colour);
  }
}

function traceBeside(pen: Pen, points: readonly Point[], pixels: number, view: Viewport): void {
  // Points closer than the offset would make loops at a bend.
  const corners: [number, number][] = [];
  for (const [at, [x, y]] of points.entries()) {
    const [left, top, last] = [view.left(x), view.top(y), corners.at(-1)];
    if (!last || at === points.length - 1 || Math.hypot(left - last[0], top - last[1]) > pixels + 1)
      corners.push([left, top]);
  }
  for (const [at, [left, top]] of corners.entries()) {
    const [before, after] = [corners[Math.max(at - 1, 0)], corners[Math.min(at + 1, corners.length - 1)]];
    const [right, down] = [after[0] - before[0], after[1] - before[1]];
    const share = pixels / (Math.hypot(right, down) || 1);
    pen[at === 0 ? "moveTo" : "lineTo"](left - down * share, top + right * share);
  }
}
