import type { Lanes } from "../../save/lanes/lanes.js";

/** Numbers what paths name, without gaps: a lane that has a curve by its row, and anything else after the lanes. */
export class Targets {
  /** The entities that are no such lanes, with their numbers. */
  readonly others = new Map<number, number>();
  /** 1 for each lane that has been named. */
  readonly isNamed: Uint8Array;

  constructor(private readonly lanes: Lanes) {
    this.isNamed = new Uint8Array(lanes.count);
  }

  /** `lane` is the entity's row among the lanes, or −1. */
  numberOf(entity: number, lane = this.lanes.rowOf(entity)): number {
    const { lanes, others, isNamed } = this;
    if (lane >= 0 && (isNamed[lane] || !Number.isNaN(lanes.curves[12 * lane]))) {
      isNamed[lane] = 1;
      return lane;
    }
    if (!others.has(entity)) others.set(entity, lanes.count + others.size);
    return others.get(entity) as number;
  }
}
