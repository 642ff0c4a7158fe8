import { createHash } from "node:crypto";
import { floatToBits } from "../../dist/base/float.js";
import { PathBuffers } from "../../dist/pathfind/columnar/path-buffers.js";

export const MIXES = ["realistic", "all-variable"];
const ELEMENTS = 1_000_000;
const ONE = floatToBits(1);

/**
 * A million elements in paths of 1 to 80. The realistic mix is a model, not a measurement of a save: a path starts and
 * ends within a lane, and of the lanes between, 70% are run whole forwards, 20% whole backwards and 10% in part.
 */
export function workload(mix: string): PathBuffers {
  let state = 1;
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const within = (): number => floatToBits(0.01 + 0.98 * random());
  const buffers = new PathBuffers();
  while (buffers.elementCount < ELEMENTS) {
    const count = Math.min(1 + Math.floor(random() * 80), ELEMENTS - buffers.elementCount);
    buffers.addBuffer();
    for (let index = 0; index < count; index++) {
      const roll = random();
      const partial = mix === "all-variable" || roll < 0.1;
      const backwards = roll > 0.8;
      const x = partial || index === 0 ? within() : backwards ? ONE : 0;
      const y = partial || index === count - 1 ? within() : backwards ? 0 : ONE;
      buffers.addBits(Math.floor(random() * 500_000), x, y, index === 0 ? 2 : 0);
    }
  }
  return buffers;
}

export function digestOf(...parts: ArrayBufferView[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  return hash.digest("hex");
}

export function digestOfColumns({ offsets, targets, xBits, yBits, flags }: PathBuffers): string {
  return digestOf(offsets, targets, xBits, yBits, flags);
}
