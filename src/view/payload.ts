// A scene as bytes: the length of its JSON, the JSON, then the streams of its columns. `packScene` and `unpackScene`
// are at the end, after the ways to code a column.

import { concatBytes, viewOf } from "../base/bytes.js";
import { buildPathGraph } from "../graph/graph.js";
import type { Scene } from "./scene.js";

/** Whole numbers of either sign, in fewer bytes the nearer they are to zero. */
class VarintWriter {
  private readonly buffer: Uint8Array;
  private size = 0;

  /** Memory that is never written costs nothing, where a buffer that grows leaves copies behind. */
  constructor(mostValues: number) {
    this.buffer = new Uint8Array(5 * mostValues);
  }

  /** Any 32-bit integer. */
  write(value: number): void {
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.buffer[this.size++] = rest | 0x80;
    this.buffer[this.size++] = rest;
  }

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }
}

class VarintReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.bytes[this.at++];
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }
}

// Ways to store a column so that deflate makes little of it. Each guesses the next value and stores how far off the
// guess was, in a few streams of numbers that resemble each other.

interface ColumnCodec<Column> {
  readonly streams: number;
  /** No stream gets more values than the column has. `unit` is how many steps a world unit is rounded to. */
  write(column: Column, streams: VarintWriter[], unit: number): void;
  read(length: number, streams: VarintReader[], unit: number): Column;
}

/** Exact. Entity numbers and offsets mostly rise a little at a time. */
const integers: ColumnCodec<Int32Array> = {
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
const places: ColumnCodec<Int32Array> = {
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
const fractions: ColumnCodec<Float32Array> = {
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
const curves: ColumnCodec<Float32Array> = {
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

const PLAIN_TYPES = { Uint8Array, Uint32Array, Float32Array, Float64Array };
const CODECS: Record<string, ColumnCodec<Int32Array | Float32Array>> = { integers, places, curves, fractions };
/** By the column's key in the scene. */
const SPECIAL_COLUMNS = new Map(Object.entries({ places: "places", curves: "curves", x: "fractions", y: "fractions" }));

/** Stands for a column in the JSON. */
interface Stored {
  /** One of CODECS or PLAIN_TYPES. */
  storedAs: string;
  length: number;
  unit: number;
  streams: [offset: number, size: number][];
}

/** Steps to a world unit. A large city is stored to the nearest quarter metre, to keep its page small. */
function unitFor({ graph }: Scene): number {
  return graph.links.count > 200_000 ? 4 : 100;
}

export function packScene(scene: Scene): Uint8Array {
  const unit = unitFor(scene);
  const body: Uint8Array[] = [];
  let offset = 0;
  const stored = (storedAs: string, length: number, streams: Uint8Array[]): Stored => {
    body.push(...streams);
    const place = ({ length: size }: Uint8Array): [number, number] => {
      offset += size;
      return [offset - size, size];
    };
    return { storedAs, length, unit, streams: streams.map(place) };
  };
  const json = JSON.stringify(withoutUnusedColumns(scene), (key, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const column = value as Int32Array;
    const name = SPECIAL_COLUMNS.get(key) ?? (value instanceof Int32Array ? "integers" : undefined);
    if (!name || value instanceof Float64Array) {
      const [type] = Object.entries(PLAIN_TYPES).find(([, Type]) => value instanceof Type) ?? ["Uint8Array"];
      return stored(type, column.length, [new Uint8Array(column.buffer, column.byteOffset, column.byteLength)]);
    }
    const writers = Array.from({ length: CODECS[name].streams }, () => new VarintWriter(column.length));
    CODECS[name].write(column, writers, unit);
    return stored(
      name,
      column.length,
      writers.map(({ bytes }) => bytes),
    );
  });
  const text = new TextEncoder().encode(json);
  const bytes = concatBytes([new Uint8Array(4), text, ...body]);
  viewOf(bytes).setUint32(0, text.length, true);
  return bytes;
}

export function unpackScene(bytes: Uint8Array): Scene {
  const start = 4 + viewOf(bytes).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)), (_, value: Stored | null) => {
    if (!value?.storedAs) return value;
    const { storedAs, length, unit } = value;
    const streams = value.streams.map(([offset, size]) => bytes.subarray(start + offset, start + offset + size));
    const readers = streams.map((stream) => new VarintReader(stream));
    if (storedAs in CODECS) return CODECS[storedAs].read(length, readers, unit);
    return new PLAIN_TYPES[storedAs as keyof typeof PLAIN_TYPES](new Uint8Array(streams[0]).buffer);
  });
}

/** The page draws a save's lanes from their curves alone. */
function withoutUnusedColumns(scene: Scene): Scene {
  if (!scene.paths) return scene;
  const { nodes, links } = buildPathGraph([], []);
  const { count, ids, networks, forward, backward, curves } = scene.graph.links;
  return { ...scene, graph: { nodes, links: { ...links, count, ids, networks, forward, backward, curves } } };
}
