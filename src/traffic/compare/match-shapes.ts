// Entity numbers change at every save, so two saves' roads, lanes and junctions are told to be the same by where they are.

import Flatbush from "flatbush";
import { pointOnCurve, sampleCurve } from "../../graph/curve.js";
import type { Point } from "../../graph/graph.js";

/**
 * For each later row that has any, the earlier rows in its place. Two curves match if most of either lies on the other,
 * so the halves of a split road both match the whole, and a road that two were merged into matches both.
 */
export function matchShapes(earlier: Shapes, later: Shapes, tolerance: number): (number[] | undefined)[] {
  const matches = new Array<number[] | undefined>(later.numbers.length / later.width).fill(undefined);
  const link = (laterRow: number, earlierRow: number): void => {
    const rows = matches[laterRow];
    if (!rows) matches[laterRow] = [earlierRow];
    else if (!rows.includes(earlierRow)) rows.push(earlierRow);
  };
  const [inEarlier, inLater] = [new ShapeFinder(earlier, tolerance), new ShapeFinder(later, tolerance)];
  // What is exactly as it was is settled first, and cannot also be taken for something new right beside it.
  const changed = inLater.rows.filter((row) => {
    const twin = inEarlier.twinOf(later, row);
    if (twin === undefined) return true;
    link(row, twin);
    inEarlier.settle(twin);
    inLater.settle(row);
    return false;
  });
  for (const row of changed) {
    const found = inEarlier.beneath(later, row);
    if (found !== undefined) link(row, found);
  }
  for (const row of inEarlier.rows) {
    const found = inEarlier.isSettled(row) ? undefined : inLater.beneath(earlier, row);
    if (found !== undefined) link(found, row);
  }
  return matches;
}

/** Curves of twelve numbers a row, or points of three. */
export interface Shapes {
  readonly numbers: Float32Array;
  readonly width: 3 | 12;
  /** Only shapes of one kind match. Default: all are of one. */
  kindOf?(row: number): number | string;
  /** Whether the same curve backwards is another thing. */
  isDirected?(row: number): boolean;
}

const PROBES = [0.1, 0.3, 0.5, 0.7, 0.9];
// The least cosine between two directions.
const PARALLEL = 0.8;

/** Finds among one save's shapes the one that is in the place of another save's. */
class ShapeFinder {
  /** Those that can match. */
  readonly rows: number[] = [];
  private readonly settled: Uint8Array;
  private readonly index: Flatbush | undefined;

  constructor(
    private readonly shapes: Shapes,
    private readonly tolerance: number,
  ) {
    const { numbers, width } = shapes;
    this.settled = new Uint8Array(numbers.length / width);
    for (let row = 0; row < this.settled.length; row++) {
      if (!Number.isNaN(numbers[row * width])) this.rows.push(row);
    }
    if (this.rows.length === 0) return;
    this.index = new Flatbush(this.rows.length, undefined, Float32Array);
    for (const row of this.rows) {
      let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
      for (let at = row * width; at < (row + 1) * width; at += 3) {
        west = Math.min(west, numbers[at]);
        east = Math.max(east, numbers[at]);
        south = Math.min(south, numbers[at + 1]);
        north = Math.max(north, numbers[at + 1]);
      }
      this.index.add(west, south, east, north);
    }
    this.index.finish();
  }

  /** It is not found again. */
  settle(row: number): void {
    this.settled[row] = 1;
  }

  isSettled(row: number): boolean {
    return this.settled[row] === 1;
  }

  /** A row with the very same numbers. */
  twinOf(other: Shapes, row: number): number | undefined {
    const shape = shapeAt(other, row);
    const { numbers, width } = this.shapes;
    return this.near(other, row, shape, 0).find((own) =>
      shape.every((value, at) => value === numbers[own * width + at]),
    );
  }

  /** The row that most of the other's shape lies on. */
  beneath(other: Shapes, row: number): number | undefined {
    const shape = shapeAt(other, row);
    if (other.width === 3) return this.nearest(other, row, [shape[0], shape[1], shape[2]]);
    const hits = PROBES.map((t) => {
      const heading = between(pointOnCurve(shape, t - 0.01), pointOnCurve(shape, t + 0.01));
      return this.nearest(other, row, pointOnCurve(shape, t), heading);
    });
    return hits.find((hit) => hit !== undefined && 2 * hits.filter((each) => each === hit).length > hits.length);
  }

  private nearest(other: Shapes, row: number, point: Point, heading?: Point): number | undefined {
    let nearest: number | undefined;
    let least = this.tolerance;
    for (const own of this.near(other, row, point, this.tolerance)) {
      const shape = shapeAt(this.shapes, own);
      const distance = heading
        ? distanceAlong(sampleCurve(shape, 0, 1), point, heading, other.isDirected?.(row))
        : Math.hypot(...between([shape[0], shape[1], shape[2]], point));
      if (distance <= least) [nearest, least] = [own, distance];
    }
    return nearest;
  }

  private near(other: Shapes, row: number, point: ArrayLike<number>, reach: number): number[] {
    const found = this.index?.search(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach) ?? [];
    const kind = other.kindOf?.(row);
    return found.map((at) => this.rows[at]).filter((own) => !this.settled[own] && this.shapes.kindOf?.(own) === kind);
  }
}

function shapeAt({ numbers, width }: Shapes, row: number): Float32Array {
  return numbers.subarray(row * width, (row + 1) * width);
}

/** To the nearest piece of the line that runs the same way. A road that carries on where another ends is not on it. */
function distanceAlong(line: readonly Point[], point: Point, heading: Point, isDirected = false): number {
  let least = Infinity;
  for (let at = 1; at < line.length; at++) {
    const [along, offset] = [between(line[at - 1], line[at]), between(line[at - 1], point)];
    const cosine = dot(along, heading) / Math.sqrt(dot(along, along) * dot(heading, heading));
    const share = dot(offset, along) / dot(along, along);
    const isBeyond = (at === 1 && share < 0) || (at === line.length - 1 && share > 1);
    if (isBeyond || !((isDirected ? cosine : Math.abs(cosine)) > PARALLEL)) continue;
    const foot = Math.min(Math.max(share, 0), 1);
    least = Math.min(least, Math.hypot(...offset.map((value, axis) => value - foot * along[axis])));
  }
  return least;
}

function between(from: Point, to: Point): Point {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
