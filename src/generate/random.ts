// A seed must give the same bytes everywhere. So this folder uses only arithmetic that IEEE 754 fixes, the square root
// included, and none of Math.sin, Math.hypot or `**` on fractions, whose last bits differ between engines.

/** A counter passed through an integer hash. Each `purpose` has its own sequence. */
export class Random {
  private counter: number;

  constructor(seed: number, purpose: string) {
    this.counter = [...purpose].reduce((state, letter) => scramble(state + letter.charCodeAt(0)), scramble(seed));
  }

  uint32(): number {
    this.counter = (this.counter + 0x9e3779b9) | 0;
    return scramble(this.counter) >>> 0;
  }

  between(low: number, high: number): number {
    return low + (high - low) * (this.uint32() / 0x100000000);
  }

  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  bytes(length: number): Uint8Array {
    const view = new DataView(new ArrayBuffer(length + 3));
    for (let offset = 0; offset < length; offset += 4) view.setUint32(offset, this.uint32(), true);
    return new Uint8Array(view.buffer, 0, length);
  }
}

/** From 0 to below 1, and the same for the same numbers, so that rows can be made in any order. */
export function noise(seed: number, row: number, purpose: number): number {
  return (scramble(scramble(scramble(seed) + row) + purpose) >>> 0) / 0x100000000;
}

function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
