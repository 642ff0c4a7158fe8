import type { Point } from "./geometry.js";
import type { Random } from "./random.js";
import type { Lane, Mode, Town } from "./town.js";

/** A lane in one direction of travel, between junctions given by their entity numbers. */
export interface Step {
  readonly target: number;
  readonly from: number;
  readonly to: number;
  readonly backwards: boolean;
  readonly metres: number;
  readonly seconds: number;
  /** The building on this stretch, if there is one. */
  readonly building: number | undefined;
}

const HUBS = 64;

/** The lanes of one mode. Trips head for a few hubs, so that one search a hub serves any number of them. */
export class Network {
  readonly junctions: readonly number[];
  readonly hubs: readonly number[];
  private readonly arriving: Step[][];
  private readonly signposts = new Map<number, Step[]>();

  constructor(town: Town, mode: Mode, random: Random, sharedHubs: readonly number[] = []) {
    const steps = town.lanes.filter((lane) => lane.mode === mode).flatMap((lane) => stepsOn(lane, town));
    this.arriving = Array.from({ length: town.junctions.size }, () => []);
    for (const step of steps) this.arriving[step.to].push(step);
    this.junctions = [...new Set(steps.map(({ from }) => from))];
    const ends = this.junctions.filter((junction) => this.arriving[junction].length === 1);
    // Trains and ships turn only at the ends of their line.
    const hubs = new Set(mode === "rail" || mode === "water" ? ends : sharedHubs);
    if (mode !== "rail" && mode !== "water") {
      const wanted = Math.min(hubs.size + HUBS, this.junctions.length);
      while (hubs.size < wanted) hubs.add(random.pick(this.junctions));
    }
    this.hubs = [...hubs];
  }

  /** For each junction but the hub itself, the first step of the quickest way to the hub. */
  towards(hub: number): readonly Step[] {
    const known = this.signposts.get(hub) ?? this.search(hub);
    this.signposts.set(hub, known);
    return known;
  }

  private search(hub: number): Step[] {
    const next = new Array<Step>(this.arriving.length);
    const seconds = new Float64Array(next.length).fill(Number.POSITIVE_INFINITY);
    const queued = new Uint8Array(next.length);
    const queue = [hub];
    seconds[hub] = 0;
    for (const junction of queue) {
      queued[junction] = 0;
      for (const step of this.arriving[junction]) {
        const total = seconds[junction] + step.seconds;
        if (total >= seconds[step.from]) continue;
        seconds[step.from] = total;
        next[step.from] = step;
        if (!queued[step.from]) queue.push(step.from);
        queued[step.from] = 1;
      }
    }
    return next;
  }
}

function stepsOn(lane: Lane, { junctions }: Town): Step[] {
  const { length: metres, building } = lane.edge;
  const step = (from: Point, to: Point, backwards: boolean): Step => ({
    target: lane.entity,
    from: junctions.get(from) as number,
    to: junctions.get(to) as number,
    backwards,
    metres,
    seconds: metres / lane.speed,
    building: building?.entity,
  });
  return [step(lane.from, lane.to, false), ...(lane.twoWay ? [step(lane.to, lane.from, true)] : [])];
}
