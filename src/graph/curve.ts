import { wrongArgument } from "../base/arguments.js";
import { type PathGraph, type Point, positionOf } from "./graph.js";

const TOLERANCE = 0.1;
const MAX_SEGMENTS = 64;

/** `curve` is the four control points of a cubic, three numbers each. */
export function pointOnCurve(curve: ArrayLike<number>, t: number): Point {
  checkCurve(curve, t);
  const s = 1 - t;
  const along = (axis: number): number =>
    s * s * s * curve[axis] + 3 * s * t * (s * curve[3 + axis] + t * curve[6 + axis]) + t * t * t * curve[9 + axis];
  return [along(0), along(1), along(2)];
}

/** Points from parameter `from` to `to`, whose chords stay within 0.1 units of any curve of a road's size. */
export function sampleCurve(curve: ArrayLike<number>, from: number, to: number): Point[] {
  checkCurve(curve, from);
  checkCurve(curve, to);
  if (from === to) return [pointOnCurve(curve, from)];
  const bend = (first: number): number => {
    const along = (at: number): number => curve[at] - 2 * curve[at + 3] + curve[at + 6];
    return Math.hypot(along(first), along(first + 1), along(first + 2));
  };
  // Wang's bound on the number of equal steps.
  const needed = Math.abs(to - from) * Math.sqrt((0.75 * Math.max(bend(0), bend(3))) / TOLERANCE);
  const steps = Math.min(Math.max(Math.ceil(needed), 1), MAX_SEGMENTS);
  const points: Point[] = [];
  for (let step = 0; step <= steps; step++) points.push(pointOnCurve(curve, from + ((to - from) * step) / steps));
  return points;
}

function checkCurve(curve: ArrayLike<number>, t: number): void {
  if (!(curve?.length >= 12) || typeof curve[0] !== "number") throw wrongArgument(curve, "twelve numbers", "curve");
  if (typeof t !== "number") throw wrongArgument(t, "a number from 0 to 1", "t");
}

/** Whether a path element has a place: on a point (three numbers), or within a curve (twelve). */
export function isPlaceable(shapeLength: number, from: number, to: number): boolean {
  return shapeLength === 3 || (shapeLength === 12 && from >= 0 && from <= 1 && to >= 0 && to <= 1);
}

/** Empty if the element has no place. On a point, the delta is not a coordinate. */
export function placeElement(shape: ArrayLike<number>, from: number, to: number): Point[] {
  if (!isPlaceable(shape.length, from, to)) return [];
  return shape.length === 3 ? [[shape[0], shape[1], shape[2]]] : sampleCurve(shape, from, to);
}

export function pointsOfLink(graph: PathGraph, link: number): Point[] {
  const { curves, from, to } = graph.links;
  if (curves.length > 0) return sampleCurve(curves.subarray(12 * link, 12 * link + 12), 0, 1);
  return [positionOf(graph, from[link]), positionOf(graph, to[link])];
}
