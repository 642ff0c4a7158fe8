// Ways along lanes, as journeys and the legs of lines are: how one is built, measured and drawn.

import { curveLength } from "../graph/curve.js";
import { NETWORKS } from "../graph/graph.js";
import { pickRows } from "../save/lanes/entity-rows.js";
import { LaneFlags, type Lanes } from "../save/lanes/lanes.js";
import type { LaneTrace } from "../save/lanes/trace.js";
import type { Steps } from "./model.js";

export const ON_FOOT = NETWORKS.indexOf("pedestrian");

/** In metres. A step that has no place counts as nothing. */
export function lengthOfSteps({ offsets, lane, x, y }: Steps, row: number, { curves }: Lanes): number {
  let length = 0;
  for (let step = offsets[row]; step < offsets[row + 1]; step++) {
    const isOnLane = x[step] >= 0 && x[step] <= 1 && y[step] >= 0 && y[step] <= 1;
    if (isOnLane) length += curveLength(curves, lane[step], x[step], y[step]) || 0;
  }
  return length;
}

/** A gap, such as a ride between two walks, starts a new run of points. */
export function traceSteps({ offsets, lane, x, y }: Steps, row: number, { curves }: Lanes, trace: LaneTrace): void {
  for (let step = offsets[row]; step < offsets[row + 1]; step++) {
    const start = 12 * lane[step];
    if (!Number.isNaN(curves[start])) trace.add(curves.subarray(start, start + 12), x[step], y[step]);
  }
}

/** Builds Steps a row at a time. */
export class StepList {
  private readonly offsets = [0];
  /** Of the row that is being built. */
  private start = 0;
  private end = 0;
  private readonly lane: Int32Array;
  private readonly x: Float32Array;
  private readonly y: Float32Array;
  private readonly flags: Uint8Array;

  constructor(
    private readonly lanes: Lanes,
    room: number,
  ) {
    [this.lane, this.flags] = [new Int32Array(room), new Uint8Array(room)];
    [this.x, this.y] = [new Float32Array(room), new Float32Array(room)];
  }

  /** Passes over what is no lane. A step that repeats the last one, or carries on from it the same way, joins it. */
  add(lane: number, from: number, to: number, flags: number): void {
    if (lane < 0) return;
    const last = this.end - 1;
    const { x, y } = this;
    const isSameLane = last >= this.start && this.lane[last] === lane;
    if (isSameLane && (to === y[last] || (from === y[last] && (y[last] - x[last]) * (to - from) >= 0))) {
      y[last] = to;
      this.flags[last] |= flags;
      return;
    }
    this.lane[this.end] = lane;
    this.x[this.end] = from;
    this.y[this.end] = to;
    this.flags[this.end++] = flags;
  }

  /** Cuts the row after its next parking lane. The one that it is leaving does not count. */
  endAtParking(mayUsePavements: boolean): void {
    const { lane, start } = this;
    const { networks, flags } = this.lanes;
    for (let at = start, hasLeft = false; at < this.end; at++) {
      if (networks[lane[at]] === ON_FOOT && at > start && !mayUsePavements) this.end = at;
      else if (!(flags[lane[at]] & LaneFlags.Parking)) hasLeft = true;
      else if (hasLeft) this.end = at + 1;
    }
  }

  endRow(): void {
    this.offsets.push(this.end);
    this.start = this.end;
  }

  finish(): Steps {
    const lane = this.lane.subarray(0, this.end);
    const [x, y] = [this.x.subarray(0, this.end), this.y.subarray(0, this.end)];
    const targets = pickRows(this.lanes.entities, lane);
    return { offsets: Int32Array.from(this.offsets), lane, targets, x, y, flags: this.flags.subarray(0, this.end) };
  }
}
