// Lines, their stops, and the legs between those.

import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities, integers, POINTS, pointAt } from "../../save/lanes/column-specs.js";
import type { Things } from "../../save/lanes/entity-rows.js";
import type { Lanes } from "../../save/lanes/lanes.js";
import { CURRENT_VEHICLE, PATH_OWNER } from "../../save/paths/names.js";
import type { SavePaths } from "../../save/paths/paths.js";
import type { SaveNames } from "../../save/systems/names.js";
import { PREFAB_REF, VEHICLE_DATA } from "../../save/transit/components.js";
import { isCutAfter, type LineVehicles, type StoredLines } from "../../save/transit/lines.js";
import { describeLocation } from "../labels.js";
import { type Legs, type Lines, OFF_THE_MAP, type Stops } from "../model.js";
import { StepList } from "../steps.js";
import { type Areas, sitesOfEach } from "./districts.js";
import type { Movers } from "./movers.js";

/** The stops that lines call at. One in a station goes by the station's name, unless it has its own. */
export async function readStops(
  reader: ColumnReader,
  { waypoints, modes }: StoredLines,
  areas: Areas,
  { typed }: SaveNames,
): Promise<Stops> {
  const modeAt = new Map<number, string | null>();
  for (const [waypoint, stop] of waypoints.stop.entries()) {
    if (waypoints.line[waypoint] >= 0 && reader.save.archetypeOf(stop))
      modeAt.set(stop, modes[waypoints.line[waypoint]]);
  }
  const stops = Int32Array.from(modeAt.keys()).sort();
  const rows = new Map(Array.from(stops, (entity, row) => [entity, row]));
  const { positions } = await reader.readEach("stops", stops, { positions: POINTS });
  const [{ district, building }] = await sitesOfEach(reader, areas, [stops]);
  const names = Array.from(stops, (entity) => typed.get(entity) || null);
  const stopModes = Array.from(stops, (entity) => modeAt.get(entity) ?? null);
  const describe = (stop: number): string => {
    const kind = stopModes[stop] ? `${stopModes[stop]} stop` : "stop";
    if (district[stop] === OFF_THE_MAP)
      return describeLocation(`${kind} off the map,`, stops[stop], pointAt(positions, stop));
    return describeLocation(kind, stops[stop], pointAt(positions, stop), areas.districts);
  };
  return {
    count: stops.length,
    entities: stops,
    rowOf: (entity) => rows.get(entity) ?? -1,
    names,
    labels: names.map((name, stop) => name ?? areas.buildings.names[building[stop]] ?? describe(stop)),
    modes: stopModes,
    district,
    building,
    positions,
  };
}

export interface LegsOfLines {
  readonly legs: Legs;
  /** Line `l` has the legs from `firstLeg[l]` to before `firstLeg[l + 1]`. */
  readonly firstLeg: Int32Array;
  /** For each waypoint: the leg that leaves it, and the one that leads to it. They differ only at a stop. */
  readonly leaving: Int32Array;
  readonly arriving: Int32Array;
}

export function layLegs({ loops, waypoints }: StoredLines, stops: Things, paths: SavePaths, lanes: Lanes): LegsOfLines {
  const stopAt = waypoints.stop.map(stops.rowOf);
  const [leaving, arriving] = [0, 1].map(() => new Int32Array(waypoints.count).fill(-1));
  const firstLeg = new Int32Array(loops.length + 1);
  // Each leg's waypoints, from one stop to the next.
  const runs: number[][] = [];
  for (const [line, loop] of loops.entries()) {
    const first = loop.findIndex((waypoint) => stopAt[waypoint] >= 0);
    for (let step = 0; first >= 0 && step < loop.length; step++) {
      const [waypoint, next] = [loop[(first + step) % loop.length], loop[(first + step + 1) % loop.length]];
      if (stopAt[waypoint] >= 0) runs.push([waypoint]);
      runs[runs.length - 1].push(next);
      leaving[waypoint] = arriving[next] = runs.length - 1;
    }
    firstLeg[line + 1] = runs.length;
  }

  const { offsets, targets, x, y, flags } = paths.buffers;
  const buffers = waypoints.segment.map((segment) => paths.bufferOf(segment));
  const steps = new StepList(
    lanes,
    buffers.reduce((sum, at) => sum + (at < 0 ? 0 : offsets[at + 1] - offsets[at]), 0),
  );
  const starts = runs.map((run) => run.slice(0, -1));
  for (const run of starts) {
    for (const buffer of run.map((waypoint) => buffers[waypoint]).filter((at) => at >= 0)) {
      for (let at = offsets[buffer]; at < offsets[buffer + 1]; at++)
        steps.add(lanes.rowOf(targets[at]), x[at], y[at], flags[at]);
    }
    steps.endRow();
  }
  const ends = runs.map((run) => run[run.length - 1]);
  const broken = Uint8Array.from(starts, (run) => Number(run.some((waypoint) => isCutAfter(waypoints, waypoint))));
  const plannedTime = (run: number[], leg: number): number =>
    (!broken[leg] && run.reduce((sum, waypoint) => sum + waypoints.duration[waypoint], 0)) || Number.NaN;
  const legs: Legs = {
    count: runs.length,
    line: Int32Array.from(ends, (end) => waypoints.line[end]),
    from: Int32Array.from(runs, ([start]) => stopAt[start]),
    to: Int32Array.from(ends, (end) => stopAt[end]),
    waiting: Int32Array.from(runs, ([start]) => waypoints.waiting[start]),
    broken,
    plannedTime: Float32Array.from(starts, plannedTime),
    measuredTime: Float32Array.from(ends, (end) => waypoints.travelTime[end] || Number.NaN),
    ...steps.finish(),
  };
  return { legs, firstLeg, leaving, arriving };
}

/** With the figures of the game's own panel, which counts pets as riders and sums over all carriages. */
export async function readLines(
  reader: ColumnReader,
  stored: StoredLines,
  firstLeg: Int32Array,
  fleet: LineVehicles,
  movers: Movers,
): Promise<Lines> {
  const { loops, waypoints, ...lines } = stored;
  const [vehicles, riders, capacity] = [0, 1, 2].map(() => new Int32Array(lines.count));
  const lineOfPart = new Map<number, number>();
  for (const [vehicle, line] of fleet.line.entries()) {
    if (line < 0) continue;
    vehicles[line]++;
    for (const part of fleet.partsOf(vehicle)) lineOfPart.set(part, line);
  }
  const parts = Int32Array.from(lineOfPart.keys());
  const { prefab } = await reader.readEach("a line", parts, { prefab: entities([PREFAB_REF, "prefab"]) });
  const { seats } = await reader.readEach("seats", prefab, { seats: integers([VEHICLE_DATA, "passengerCapacity"]) });
  for (const [at, line] of [...lineOfPart.values()].entries()) capacity[line] += seats[at];

  const others = parts.length > 0 ? reader.save.archetypesWith(CURRENT_VEHICLE) : [];
  const pets = reader.rowsOf(others.filter((archetype) => !hasComponent(archetype, PATH_OWNER)));
  const { seat } = await reader.read("a seat in a vehicle", pets, { seat: entities([CURRENT_VEHICLE, "vehicle"]) });
  for (const seats of [movers.seat, seat]) {
    for (const part of seats) {
      const line = lineOfPart.get(part);
      if (line !== undefined) riders[line]++;
    }
  }
  const broken = Uint8Array.from(loops, (loop) => Number(loop.some((waypoint) => isCutAfter(waypoints, waypoint))));
  return { ...lines, firstLeg, vehicles, riders, capacity, broken };
}
