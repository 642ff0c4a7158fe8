import type { PathBuffers } from "./path-buffers.js";

/** One path as columns. Comparing and editing these needs no object per element, so any length fits the heap. */
export interface PathView {
  readonly length: number;
  readonly targets: Int32Array;
  readonly xBits: Int32Array;
  readonly yBits: Int32Array;
  readonly flags: Uint8Array;
}

export const EMPTY_PATH: PathView = {
  length: 0,
  targets: new Int32Array(0),
  xBits: new Int32Array(0),
  yBits: new Int32Array(0),
  flags: new Uint8Array(0),
};

/** Shares the buffers' memory. */
export function pathViewOf(buffers: PathBuffers, buffer: number): PathView {
  const [start, end] = buffers.range(buffer);
  const { targets, xBits, yBits, flags } = buffers.storage;
  return {
    length: end - start,
    targets: targets.subarray(start, end),
    xBits: xBits.subarray(start, end),
    yBits: yBits.subarray(start, end),
    flags: flags.subarray(start, end),
  };
}

/** The game writes −0 as 0, so the two are one value. */
export function sameDelta(a: number, b: number): boolean {
  return a === b || (a | b) << 1 === 0;
}
