import type { Random } from "../random.js";
import { type GroundPoint, norm, span, wave } from "./geometry.js";

// A larger town has smaller blocks, so as to fit the playable square, for as long as they can shrink.
const BLOCK_METRES = { most: 96, least: 50, across: 4608 };

/** The land that a town is laid out on. Places are given in blocks, `u` eastwards and `v` northwards of the centre. */
export class Site {
  /** Between two rows of blocks. */
  readonly river: number;
  private readonly phases: number[];
  private readonly parks = new Set<number>();
  private readonly block: number;

  constructor(
    /** In blocks, to the far ends of the roads. */
    readonly radius: number,
    random: Random,
  ) {
    this.river = -Math.round(radius / 5) - 0.5;
    this.phases = span(0, 11).map(() => random.between(0, 1));
    this.block = Math.max(BLOCK_METRES.least, Math.min(BLOCK_METRES.most, BLOCK_METRES.across / radius));
    const parks = span(0, Math.floor((radius * radius) / 90)).map((index) => ({
      // On alternate sides of the main street, so that the first two stay apart.
      u: Math.round(radius * random.between(0.15, 0.5)) * (index % 2 === 0 ? 1 : -1),
      v: Math.round(radius * random.between(-0.5, 0.5)),
      size: random.between(1.1, 1.9),
    }));
    for (const { u, v, size } of parks) {
      for (const east of span(-1, 1)) {
        for (const north of span(-1, 1)) if (norm(east, north) < size) this.parks.add(this.cellAt(u + east, v + north));
      }
    }
  }

  /** Bends the square grid: blocks vary in size, streets curve, and those near the river follow it. */
  place(u: number, v: number): GroundPoint {
    const fromRiver = v - this.river;
    const banks = 0.55 * Math.max(-1, Math.min(1, 2 * fromRiver));
    const meander = (1.3 * this.swell(0, u / 17)) / (1 + (fromRiver * fromRiver) / 22);
    // The old centre has small, straight blocks; the suburbs have larger, winding ones.
    const outwards = Math.min(1, norm(u, v) / this.radius);
    const scale = 0.8 + 0.3 * outwards;
    const winding = 0.5 * outwards * outwards;
    const east =
      u * scale + 0.22 * this.swell(1, u / 6) + 0.7 * this.swell(2, v / 27) + winding * this.swell(3, v / 8 + u / 19);
    const north = v * scale + 0.18 * this.swell(4, v / 7) + banks + meander + winding * this.swell(5, u / 9 - v / 17);
    const tilt = 0.2 * this.swell(6, 0);
    return { x: this.block * (1.15 * east - tilt * north), z: this.block * (0.9 * north + tilt * east) };
  }

  /** How far from the centre the ring road is, in the direction of this place. */
  ringRadius(u: number, v: number): number {
    const length = norm(u, v);
    return this.radius * (0.62 + 0.035 * this.swell(7, (0.7 * u) / length) + 0.035 * this.swell(8, (0.6 * v) / length));
  }

  /** Above 0 where the land is built up, and above 1 in the dense part. */
  density(u: number, v: number): number {
    const edge = 0.84 + 0.2 * this.swell(9, u / this.radius / 0.9) * this.swell(10, v / this.radius / 1.1);
    return (edge - norm(u, v) / this.radius) / 0.3;
  }

  /** The `u` of the railway in this row. */
  railway(v: number): number {
    return -0.3 * this.radius + 0.22 * v + 0.07 * this.radius * this.swell(11, v / this.radius / 2.2);
  }

  inPark(u: number, v: number): boolean {
    return this.parks.has(this.cellAt(u, v));
  }

  private cellAt(u: number, v: number): number {
    return 4 * this.radius * u + v;
  }

  private swell(phase: number, turns: number): number {
    return wave(turns + this.phases[phase]);
  }
}
