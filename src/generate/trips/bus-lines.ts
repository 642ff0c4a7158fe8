import { ONE_BITS } from "../../base/float.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { PathElementFlags, PathMethod } from "../../pathfind/components/flags.js";
import { PathInformation } from "../../pathfind/components/records.js";
import type { Random } from "../random.js";
import type { Network, Step } from "./network.js";
import { STOPS_PER_LINE } from "./travellers.js";

/** A waypoint, and the segment that runs from it to the line's next one. */
export interface Stop {
  readonly entity: number;
  readonly junction: number;
  readonly next: { readonly entity: number; readonly junction: number };
  /** Empty while the segment waits for a path. */
  readonly steps: readonly Step[];
}

const WAITING_EVERY = 50;

/** Closed loops through the road network's hubs. Segments that would exceed `budget` elements are left waiting. */
export function planStops(roads: Network, lines: number, firstEntity: number, budget: number, random: Random): Stop[] {
  const stops: Stop[] = [];
  let left = budget;
  for (let line = 0; line < lines; line++) {
    const junctions = new Set<number>();
    while (junctions.size < STOPS_PER_LINE) junctions.add(random.pick(roads.hubs));
    const places = [...junctions].map((junction, index) => ({ junction, entity: firstEntity + stops.length + index }));
    for (const [index, place] of places.entries()) {
      const next = places[(index + 1) % STOPS_PER_LINE];
      const signposts = roads.towards(next.junction);
      const steps: Step[] = [];
      for (let step = signposts[place.junction]; step; step = signposts[step.to]) {
        const turn = roads.turnBetween(steps.at(-1), step);
        steps.push(...(turn ? [turn] : []), step);
      }
      if (steps.length > left || stops.length % WAITING_EVERY === STOPS_PER_LINE - 1) steps.length = 0;
      left -= steps.length;
      stops.push({ ...place, next, steps });
    }
  }
  return stops;
}

export function addSegment(buffers: PathBuffers, { entity, next, steps }: Stop): PathInformation {
  buffers.addBuffer();
  for (const [index, { target }] of steps.entries()) {
    buffers.addBits(target, 0, ONE_BITS, index === 0 ? PathElementFlags.PathStart : 0);
  }
  const distance = steps.reduce((sum, { metres }) => sum + metres, 0);
  const duration = steps.reduce((sum, { seconds }) => sum + seconds, 0);
  const methods = steps.length > 0 ? PathMethod.Road : 0;
  return new PathInformation({
    origin: entity,
    destination: next.entity,
    distance,
    duration,
    totalCost: duration,
    methods,
  });
}
