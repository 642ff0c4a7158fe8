import FlatQueue from "flatqueue";
import type { Random } from "../random.js";
import { type Junction, junctionAt, type Town } from "../town/town.js";
import { type Lane, type Mode, runsBackwards } from "../town/ways.js";

/** A lane in one direction of travel, between junctions given by their entity numbers. */
export interface NetworkStep {
  readonly target: number;
  /** Absent for a turn inside a junction. */
  readonly lane?: Lane;
  readonly from: number;
  readonly to: number;
  readonly backwards: boolean;
  readonly metres: number;
  readonly seconds: number;
}

const HUBS = 64;
const TURN = { metres: 15, seconds: 3 };

/** The lanes of one mode. Trips head for a few hubs, so that one search a hub serves any number of them. */
export class LaneNetwork {
  readonly junctions: readonly number[];
  readonly hubs: readonly number[];
  /** By junction. */
  readonly arriving: NetworkStep[][];
  /** The same as columns, which a search of a large town reads several times faster. */
  private readonly arrivals: { steps: NetworkStep[]; offsets: Int32Array; from: Int32Array; seconds: Float64Array };
  private readonly crossings: readonly Junction[];
  private readonly signposts = new Map<number, NetworkStep[]>();

  constructor(
    town: Town,
    readonly mode: Mode,
    random: Random,
  ) {
    const lanes = town.lanes.filter((lane) => lane.mode === mode && lane.kind !== "slave");
    const steps = lanes.flatMap((lane) => stepsOn(lane, town));
    this.crossings = [...town.junctions.values()];
    this.arriving = this.crossings.map(() => []);
    for (const step of steps) this.arriving[step.to].push(step);
    const sorted = this.arriving.flat();
    const offsets = new Int32Array(this.arriving.length + 1);
    for (const [junction, { length }] of this.arriving.entries()) offsets[junction + 1] = offsets[junction] + length;
    this.arrivals = {
      steps: sorted,
      offsets,
      from: Int32Array.from(sorted, ({ from }) => from),
      seconds: Float64Array.from(sorted, ({ seconds }) => seconds),
    };
    this.junctions = [...new Set(steps.map(({ from }) => from))];
    const ends = this.junctions.filter((junction) => this.arriving[junction].length === 1);
    // Trains and ships turn only at the ends of their line.
    const hubs = new Set(mode === "rail" || mode === "water" ? ends : []);
    if (mode !== "rail" && mode !== "water") {
      const wanted = Math.min(HUBS, this.junctions.length);
      while (hubs.size < wanted) hubs.add(random.pick(this.junctions));
    }
    this.hubs = [...hubs];
  }

  /** For each junction but the hub itself, the first step of the quickest way to the hub. */
  towards(hub: number): readonly NetworkStep[] {
    const known = this.signposts.get(hub) ?? this.search(hub);
    this.signposts.set(hub, known);
    return known;
  }

  /** The quickest way between two junctions, with its turns. It costs a search for each new `to`. */
  route(from: number, to: number): NetworkStep[] {
    const signposts = this.towards(to);
    const steps: NetworkStep[] = [];
    for (let step = signposts[from]; step; step = signposts[step.to]) {
      const turn = this.turnBetween(steps.at(-1), step);
      steps.push(...(turn ? [turn] : []), step);
    }
    return steps;
  }

  /** A random way of the given number of steps that ends at a junction. */
  approach(junction: number, count: number, random: Random): NetworkStep[] {
    const steps: NetworkStep[] = [];
    while (steps.length < count) {
      const arriving = this.arriving[steps[0]?.from ?? junction];
      const onward = arriving.filter(({ target }) => target !== steps[0]?.target);
      steps.unshift(random.pick(onward.length > 0 ? onward : arriving));
    }
    return steps;
  }

  /** The junction's own lane from one road to the next. Other ways meet without one. */
  turnBetween(left: NetworkStep | undefined, entered: NetworkStep): NetworkStep | undefined {
    if (left?.lane?.mode !== "road" || !entered.lane) return undefined;
    const { roads, firstTurn, entity } = this.crossings[entered.from];
    const target = firstTurn + roads.length * roads.indexOf(left.lane.edge) + roads.indexOf(entered.lane.edge);
    return { target, lane: undefined, from: entity, to: entity, backwards: false, ...TURN };
  }

  private search(hub: number): NetworkStep[] {
    const next = new Array<NetworkStep>(this.arriving.length);
    const { steps, offsets, from, seconds } = this.arrivals;
    const best = new Float64Array(next.length).fill(Number.POSITIVE_INFINITY);
    const queue = new FlatQueue<number>();
    best[hub] = 0;
    for (let junction: number | undefined = hub; junction !== undefined; junction = queue.pop()) {
      for (let step = offsets[junction]; step < offsets[junction + 1]; step++) {
        const total = best[junction] + seconds[step];
        if (total >= best[from[step]]) continue;
        best[from[step]] = total;
        next[from[step]] = steps[step];
        queue.push(from[step], total);
      }
    }
    return next;
  }
}

function stepsOn(lane: Lane, town: Town): NetworkStep[] {
  const { length: metres, from, to } = lane.edge;
  const ends = [from, to].map((point) => junctionAt(town, point).entity);
  const [start, end] = runsBackwards(lane) ? ends.reverse() : ends;
  const forwards = {
    target: lane.entity,
    lane,
    from: start,
    to: end,
    backwards: false,
    metres,
    seconds: metres / lane.speed,
  };
  return lane.twoWay ? [forwards, { ...forwards, from: end, to: start, backwards: true }] : [forwards];
}
