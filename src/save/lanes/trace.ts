import { PathpackError } from "../../base/errors.js";
import { formatCount } from "../../base/wording.js";
import { coordinateAt, isPlaceable, stepsAlong } from "../../graph/curve.js";
import type { Point } from "../../graph/graph.js";

// A path's points are held together, and one element can give dozens.
const MAX_POINTS = 1_000_000;
const SAME_SPOT = 0.001;

/** A path's runs of points in one array, which can be used again: a city has tens of millions of points. */
export class LaneTrace {
  /** Three for each point. */
  numbers = new Float64Array(3 * 1024);
  /** Where each run starts in `numbers`, and then where the last one ends. */
  readonly starts = [0];
  unplaced = 0;

  clear(): void {
    this.starts.length = 1;
    this.unplaced = 0;
  }

  /** Adds the points of `placeElement`: to the last run if they go on from its end, otherwise as a new one. */
  add(shape: ArrayLike<number>, from: number, to: number): void {
    if (!isPlaceable(shape.length, from, to)) {
      this.unplaced++;
      return;
    }
    const { starts } = this;
    const isCurve = shape.length > 3;
    const steps = isCurve && from !== to ? stepsAlong(shape, from, to) : 0;
    let end = starts[starts.length - 1];
    const numbers = this.roomFor(end + 3 * (steps + 1));
    let goesOn = end > 0;
    for (let axis = 0; axis < 3; axis++) {
      numbers[end + axis] = isCurve ? coordinateAt(shape, axis, from) : shape[axis];
      goesOn &&= Math.abs(numbers[end + axis] - numbers[end + axis - 3]) < SAME_SPOT;
    }
    if (!goesOn) end += 3;
    for (let step = 1; step <= steps; step++) {
      const t = from + ((to - from) * step) / steps;
      for (let axis = 0; axis < 3; axis++) numbers[end++] = coordinateAt(shape, axis, t);
    }
    starts[goesOn ? starts.length - 1 : starts.length] = end;
  }

  parts(): Point[][] {
    const { numbers, starts } = this;
    return starts.slice(1).map((end, run) => {
      const points: Point[] = [];
      for (let at = starts[run]; at < end; at += 3) points.push([numbers[at], numbers[at + 1], numbers[at + 2]]);
      return points;
    });
  }

  private roomFor(length: number): Float64Array {
    if (length > 3 * MAX_POINTS) {
      throw new PathpackError("limit", `one path has more than ${formatCount(MAX_POINTS)} points`);
    }
    if (length > this.numbers.length) {
      const larger = new Float64Array(2 * length);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return this.numbers;
  }
}
