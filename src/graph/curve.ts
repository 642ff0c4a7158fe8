import { wrongArgument } from "../base/arguments.js";
import { type PathGraph, type Point, positionOf } from "./graph.js";

const TOLERANCE = 0.1;
const MAX_SEGMENTS = 64;
// Gauss-Legendre with five points, on 0 to 1. It is within a thousandth on any bend that a road can have.
const SAMPLES = [0.046910077, 0.2307653449, 0.5, 0.7692346551, 0.953089923];
const WEIGHTS = [0.1184634425, 0.2393143352, 0.2844444444, 0.2393143352, 0.1184634425];

/** `curve` is the four control points of a cubic, three numbers each. */
export function pointOnCurve(curve: ArrayLike<number>, t: number): Point {
  checkCurve(curve, t);
  return [coordinateAt(curve, 0, t), coordinateAt(curve, 1, t), coordinateAt(curve, 2, t)];
}

export function coordinateAt(curve: ArrayLike<number>, axis: number, t: number): number {
  const s = 1 - t;
  return (
    s * s * s * curve[axis] + 3 * s * t * (s * curve[3 + axis] + t * curve[6 + axis]) + t * t * t * curve[9 + axis]
  );
}

/** Points from parameter `from` to `to`, whose chords stay within 0.1 units of any curve of a road's size. */
export function sampleCurve(curve: ArrayLike<number>, from: number, to: number): Point[] {
  checkCurve(curve, from);
  checkCurve(curve, to);
  if (from === to) return [pointOnCurve(curve, from)];
  const steps = stepsAlong(curve, from, to);
  const points: Point[] = [];
  for (let step = 0; step <= steps; step++) points.push(pointOnCurve(curve, from + ((to - from) * step) / steps));
  return points;
}

/** The number of equal steps that `sampleCurve` takes, by Wang's bound. */
export function stepsAlong(curve: ArrayLike<number>, from: number, to: number): number {
  const needed = Math.abs(to - from) * Math.sqrt((0.75 * Math.max(bendAt(curve, 0), bendAt(curve, 3))) / TOLERANCE);
  return Math.min(Math.max(Math.ceil(needed), 1), MAX_SEGMENTS);
}

function bendAt(curve: ArrayLike<number>, first: number): number {
  let squares = 0;
  for (let at = first; at < first + 3; at++) squares += (curve[at] - 2 * curve[at + 3] + curve[at + 6]) ** 2;
  // Math.hypot is many times slower.
  return Math.sqrt(squares);
}

/** Between two parameters of a curve in a column of twelve numbers a row. NaN for an unknown curve. */
export function curveLength(curves: Float32Array, row: number, from = 0, to = 1): number {
  let length = 0;
  for (let sample = 0; sample < SAMPLES.length; sample++) {
    const t = from + (to - from) * SAMPLES[sample];
    const s = 1 - t;
    let squared = 0;
    for (let at = 12 * row; at < 12 * row + 3; at++) {
      const first = curves[at + 3] - curves[at];
      const second = curves[at + 6] - curves[at + 3];
      const third = curves[at + 9] - curves[at + 6];
      squared += (3 * (s * s * first + 2 * s * t * second + t * t * third)) ** 2;
    }
    length += WEIGHTS[sample] * Math.sqrt(squared);
  }
  return length * Math.abs(to - from);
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
