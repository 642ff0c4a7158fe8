// Where on the map a subject is.

import { isPlaceable, placeElement, pointsOfLink } from "../../../graph/curve.js";
import { type Point, positionOf } from "../../../graph/graph.js";
import type { Highlight } from "../../draw/draw-symbols.js";
import { pointsOfLeg } from "../../draw/draw-transit.js";
import { type Bounds, boundsOf, ringsOfMark, type Scene, type ScenePaths, shapeOfPlace } from "../../scene.js";
import { type CardSubject, groupsOf, legsOfSubject, pathOfEntity, placesOfSubject } from "./subjects.js";

// World units shown around something that the map goes to.
const SURROUNDINGS = 40;
const MOST_LINES = 5000;

export function highlightOf(scene: Scene, subject: CardSubject | undefined): Highlight {
  const lines = (subject ? linesOf(scene, subject) : []).filter((line) => line.length > 0).slice(0, MOST_LINES);
  // The map itself draws a line and a passenger's rides.
  const hasLegs = legsOfSubject(scene, subject) !== undefined;
  if (subject?.kind === "path") return { lines, ends: ["start", "end"], dimsMap: !hasLegs };
  const jam = subject?.kind === "jam" ? scene.jams?.[subject.index] : undefined;
  return {
    lines,
    label: jam?.position && (jam.gridlock ? "gridlock" : "head"),
    dimsMap: jam !== undefined || (subject?.kind === "finding" && lines.length > 1),
  };
}

/** All that the map should show of a subject. */
export function extentOf(scene: Scene, subject: CardSubject): Highlight["lines"] {
  const { transit } = scene;
  // Of a stop or a vehicle, the whole line would be too much.
  const isOnLine =
    subject.kind === "stop" || (subject.kind === "path" && (transit?.lineOfPath[subject.index] ?? -1) >= 0);
  const legs = isOnLine ? [] : (legsOfSubject(scene, subject) ?? []);
  return [
    ...highlightOf(scene, subject).lines,
    ...legs.flatMap((leg) => (transit ? [pointsOfLeg(scene, transit, leg)] : [])),
  ];
}

/** Undefined if there is nothing to go to. */
export function boundsAround(lines: Highlight["lines"], leastSpan = 0): Bounds | undefined {
  if (lines.length === 0) return undefined;
  const { minX, minY, maxX, maxY } = boundsOf(lines.flat(2));
  const more = Math.max(SURROUNDINGS, (leastSpan - Math.max(maxX - minX, maxY - minY)) / 2);
  return { minX: minX - more, minY: minY - more, maxX: maxX + more, maxY: maxY + more };
}

export function elementsOf({ offsets }: ScenePaths, path: number): number[] {
  return Array.from({ length: offsets[path + 1] - offsets[path] }, (_, index) => offsets[path] + index);
}

export function pointsOfElement(scene: Scene, { places, x, y }: ScenePaths, at: number): Point[] {
  return placeElement(shapeOfPlace(scene, places[at]), x[at], y[at]);
}

/** The start of a path's first element that has a place. */
function startOf(scene: Scene, paths: ScenePaths, path: number): Point[] {
  const { offsets, places, x, y } = paths;
  for (let at = offsets[path]; at < offsets[path + 1]; at++) {
    const shape = shapeOfPlace(scene, places[at]);
    if (isPlaceable(shape.length, x[at], y[at])) return placeElement(shape, x[at], x[at]);
  }
  return [];
}

/** East and north of each counted traveller; NaN for the others. */
export function travellerPositions(scene: Scene, paths: ScenePaths, counted: readonly number[]): Float32Array {
  const positions = new Float32Array(2 * paths.entities.length).fill(Number.NaN);
  for (const path of counted) for (const [x, y] of startOf(scene, paths, path)) positions.set([x, y], 2 * path);
  return positions;
}

function linesOf(scene: Scene, subject: CardSubject): (readonly Readonly<Point>[])[] {
  const { graph, paths, marks, jams = [], changes } = scene;
  const dot = (position: Readonly<Point> | undefined): Readonly<Point>[] => (position ? [position] : []);
  switch (subject.kind) {
    case "choice":
    case "line":
      return [];
    case "stop":
      return [dot(scene.transit?.stops[subject.index].position)];
    case "node":
      return [[positionOf(graph, subject.index)]];
    case "link":
      return [pointsOfLink(graph, subject.index)];
    case "finding":
      return ringsOfMark(marks[subject.index]).map(dot);
    case "removed":
      return [...(changes?.removed[subject.index].lines ?? [])];
    case "group": {
      const { outlines, code } = groupsOf(paths as ScenePaths)[subject.index];
      return outlines?.[code]?.length ? [[...outlines[code], outlines[code][0]]] : [];
    }
    case "path":
      return paths ? elementsOf(paths, subject.index).map((at) => pointsOfElement(scene, paths, at)) : [];
    case "jam": {
      const { vehicles, position } = jams[subject.index];
      const queue = vehicles.map((entity) => pathOfEntity(paths, entity)).filter((path) => path >= 0);
      return [dot(position), ...queue.map((path) => (paths ? startOf(scene, paths, path) : []))];
    }
    default:
      return placesOfSubject(scene, subject).map((place) => placeElement(shapeOfPlace(scene, place), 0, 1));
  }
}
