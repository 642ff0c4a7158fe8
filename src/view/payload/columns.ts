// Ways to store a column so that deflate makes little of it. Each guesses the next value and stores how far off the
// guess was, in a few streams of numbers that resemble each other.

import type { VarintReader, VarintWriter } from "./varints.js";

export interface ColumnCodec<Column> {
  readonly streams: number;
  /** `unit` is how many steps a world unit is rounded to. */
  write(column: Column, streams: VarintWriter[], unit: number): void;
  read(length: number, streams: VarintReader[], unit: number): Column;
}

/** Exact. Entity numbers and offsets mostly rise a little at a time. */
export const integers: ColumnCodec<Int32Array> = {
  streams: 1,
  write(column, [steps]) {
    for (let at = 0; at < column.length; at++) steps.write(column[at] - (at > 0 ? column[at - 1] : 0));
  },
  read(length, [steps]) {
    const column = new Int32Array(length);
    for (let at = 0; at < length; at++) column[at] = steps.read() + (at > 0 ? column[at - 1] : 0);
    return column;
  },
};

/** Exact. A lane leads to few others, so the last two places that followed it are good guesses. */
export const places: ColumnCodec<Int32Array> = {
  streams: 3,
  write(column, [choices, ...steps]) {
    const guesses = new Guesses();
    for (let at = 0; at < column.length; at++) {
      const place = column[at];
      let choice = place === guesses.get(0) ? 0 : place === guesses.get(1) ? 1 : 2;
      if (choice === 2) {
        if (Math.abs(place - guesses.get(3)) < Math.abs(place - guesses.get(2))) choice = 3;
        steps[choice - 2].write(place - guesses.get(choice));
      }
      choices.write(choice);
      guesses.learn(place);
    }
  },
  read(length, [choices, ...steps]) {
    const [column, guesses] = [new Int32Array(length), new Guesses()];
    for (let at = 0; at < length; at++) {
      const choice = choices.read();
      column[at] = guesses.get(choice) + (choice < 2 ? 0 : steps[choice - 2].read());
      guesses.learn(column[at]);
    }
    return column;
  },
};

class Guesses {
  private followers = new Int32Array(2);
  private last = 0;
  private beforeLast = 0;

  /** 0 and 1 followed the last place before. 2 is that place, and 3 the one before it: lanes of roads and of junctions alternate. */
  get(choice: number): number {
    return choice < 2 ? this.followers[2 * this.last + choice] : choice === 2 ? this.last : this.beforeLast;
  }

  learn(place: number): void {
    if (2 * place >= this.followers.length) {
      const larger = new Int32Array(3 * place + 2);
      larger.set(this.followers);
      this.followers = larger;
    }
    const slot = 2 * this.last;
    if (this.followers[slot] !== place) this.followers[slot + 1] = this.followers[slot];
    this.followers[slot] = place;
    this.beforeLast = this.last;
    this.last = place;
  }
}

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** How far along a lane: nearly always a run of 0 or of 1. Rounded between those, and exact outside them. */
export const fractions: ColumnCodec<Float32Array> = {
  streams: 2,
  write(column, [runs, values], unit) {
    for (let at = 0, length = 1; at < column.length; at += length) {
      const value = column[at];
      const kind = value === 0 ? 0 : value === 1 ? 1 : value > 0 && value < 1 ? 2 : 3;
      for (length = 1; at + length < column.length && column[at + length] === value; ) length++;
      runs.write(4 * length + kind);
      float[0] = value;
      if (kind > 1) values.write(kind === 2 ? Math.round(value * stepsAlong(unit)) : floatBits[0]);
    }
  },
  read(length, [runs, values], unit) {
    const column = new Float32Array(length);
    for (let at = 0; at < length; ) {
      const run = runs.read();
      const kind = run & 3;
      if (kind === 3) floatBits[0] = values.read();
      const value = kind < 2 ? kind : kind === 2 ? values.read() / stepsAlong(unit) : float[0];
      for (const end = at + (run >> 2); at < end; at++) column[at] = value;
    }
    return column;
  },
};

/** As fine as a position is, on a lane of 100 units. */
const stepsAlong = (unit: number): number => 100 * unit;

/** Rounded, and without heights. Neighbours run side by side, and most are straight. */
export const curves: ColumnCodec<Float32Array> = {
  streams: 3,
  write(column, [starts, spans, bends], unit) {
    const [lastStart, lastSpan] = [new Int32Array(2), new Int32Array(2)];
    for (let first = 0; first < column.length; first += 12) {
      for (let axis = 0, at = first; axis < 2; axis++, at++) {
        const start = Math.round(column[at] * unit);
        const span = Math.round(column[at + 9] * unit) - start;
        starts.write(start - lastStart[axis]);
        spans.write(span - lastSpan[axis]);
        lastStart[axis] = start;
        lastSpan[axis] = span;
        const third = (column[at + 9] - column[at]) / 3;
        bends.write(Math.round((column[at + 3] - column[at] - third) * unit));
        bends.write(Math.round((column[at + 6] - column[at + 9] + third) * unit));
      }
    }
  },
  read(length, [starts, spans, bends], unit) {
    const column = new Float32Array(length);
    const [start, span] = [new Int32Array(2), new Int32Array(2)];
    for (let first = 0; first < length; first += 12) {
      for (let axis = 0, at = first; axis < 2; axis++, at++) {
        start[axis] += starts.read();
        span[axis] += spans.read();
        column[at] = start[axis] / unit;
        column[at + 3] = (start[axis] + span[axis] / 3 + bends.read()) / unit;
        column[at + 6] = (start[axis] + (2 * span[axis]) / 3 + bends.read()) / unit;
        column[at + 9] = (start[axis] + span[axis]) / unit;
      }
    }
    return column;
  },
};
