import { ONE_BITS } from "../../base/float.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { PathElementFlags, PathMethod } from "../../pathfind/components/flags.js";
import { PathInformation } from "../../pathfind/components/records.js";
import type { Random } from "../random.js";
import type { GroundPoint } from "../town/geometry.js";
import type { Town } from "../town/town.js";
import type { LaneNetwork, NetworkStep } from "./network.js";

/** Lines that call at one junction share its stop. */
export interface Stop {
  readonly entity: number;
  readonly junction: number;
  readonly point: GroundPoint;
  readonly name?: string;
  readonly calls: BusCall[];
}

/** A line's waypoint at a stop, and the segment that runs from it to the next one. */
export interface BusCall {
  readonly entity: number;
  readonly line: Line;
  readonly index: number;
  readonly stop: Stop;
  steps: readonly NetworkStep[];
  /** Whether the segment waits for its path, and so has none stored. */
  isQueued: boolean;
}

export interface Line {
  readonly entity: number;
  readonly name?: string;
  readonly calls: BusCall[];
}

/** The entities are the lines, then their waypoints, and then the stops. */
export interface BusLines {
  readonly lines: readonly Line[];
  readonly calls: readonly BusCall[];
  readonly stops: readonly Stop[];
}

const LINE_NAMES = ["Town Circle", "Harbour Line"];
const STOP_NAMES = ["Market Square", "Town Hall", "Library", "Hospital", "Old Mill", "Stadium", "Museum", "College"];
const QUEUED_EVERY = 50;

/** Loops through the road network's hubs. Segments that would exceed `budget` elements are left queued. */
export function planLines(
  town: Town,
  roads: LaneNetwork,
  size: { lines: number; stopsPerLine: number },
  budget: number,
  random: Random,
): BusLines {
  const points = [...town.junctions.keys()];
  const firstCall = town.entityCount + size.lines;
  const firstStop = firstCall + size.lines * size.stopsPerLine;
  const stops = new Map<number, Stop>();
  const calls: BusCall[] = [];
  const lines = Array.from({ length: size.lines }, (_, number): Line => {
    const line: Line = { entity: town.entityCount + number, name: LINE_NAMES[number], calls: [] };
    // It shares a stop with the first line, so that people can change.
    const junctions = new Set(number > 0 ? [calls[(2 * number) % size.stopsPerLine].stop.junction] : []);
    while (junctions.size < size.stopsPerLine) junctions.add(random.pick(roads.hubs));
    for (const [index, junction] of roundTheirMiddle([...junctions], points).entries()) {
      const fresh = {
        entity: firstStop + stops.size,
        junction,
        point: points[junction],
        name: STOP_NAMES[stops.size],
        calls: [],
      };
      const stop = stops.get(junction) ?? fresh;
      const call: BusCall = { entity: firstCall + calls.length, line, index, stop, steps: [], isQueued: false };
      stops.set(junction, stop);
      for (const list of [calls, line.calls, stop.calls]) list.push(call);
    }
    return line;
  });
  let left = budget;
  for (const [at, call] of calls.entries()) {
    call.steps = roads.route(call.stop.junction, callAfter(call).stop.junction);
    call.isQueued = call.steps.length > left || (calls.length - 1 - at) % QUEUED_EVERY === 0;
    if (!call.isQueued) left -= call.steps.length;
  }
  return { lines, calls, stops: [...stops.values()] };
}

export function callAfter({ line: { calls }, index }: BusCall, legs = 1): BusCall {
  return calls[(index + legs) % calls.length];
}

export function secondsOf(steps: readonly NetworkStep[]): number {
  return steps.reduce((sum, { seconds }) => sum + seconds, 0);
}

export function addSegment(buffers: PathBuffers, call: BusCall): PathInformation {
  const steps = call.isQueued ? [] : call.steps;
  buffers.addBuffer();
  for (const [index, { target }] of steps.entries()) {
    buffers.addBits(target, 0, ONE_BITS, index === 0 ? PathElementFlags.PathStart : 0);
  }
  return new PathInformation({
    origin: call.entity,
    destination: callAfter(call).entity,
    distance: steps.reduce((sum, { metres }) => sum + metres, 0),
    duration: secondsOf(steps),
    totalCost: secondsOf(steps),
    methods: steps.length > 0 ? PathMethod.Road : 0,
  });
}

function roundTheirMiddle(junctions: number[], points: readonly GroundPoint[]): number[] {
  const mean = (axis: keyof GroundPoint): number =>
    junctions.reduce((sum, at) => sum + points[at][axis], 0) / junctions.length;
  const middle = { x: mean("x"), z: mean("z") };
  // A number that grows with the angle. Trigonometry would give other last bits in other engines.
  const bearing = (junction: number): number => {
    const [east, north] = [points[junction].x - middle.x, points[junction].z - middle.z];
    return (north < 0 ? -1 : 1) * (1 - east / (Math.abs(east) + Math.abs(north) || 1));
  };
  return junctions.sort((a, b) => bearing(a) - bearing(b));
}
