// The tables of public transport.

import type { Point } from "../../graph/graph.js";
import { pointAt } from "../../save/lanes/column-specs.js";
import { rowsWhere } from "../../save/lanes/entity-rows.js";
import { LaneTrace } from "../../save/lanes/trace.js";
import { legRunsOf } from "../load.js";
import { RIDE_STATES, type Traffic } from "../model.js";
import { lengthOfSteps, traceSteps } from "../steps.js";
import type { Counted } from "../through.js";
import { type LineChange, transfersOf, transitLoadOf } from "../transit-load.js";
import { type Listing, pointCells, type RowGeometry, rounded, type TrafficCell } from "./table.js";

/** A line is listed with its whole figures if any of those who are counted use it. Most riders first. */
export function listLines(traffic: Traffic, counted: Counted): Listing<number> {
  const { lines, legs, rides, journeys } = traffic;
  const { firstLeg, riders } = lines;
  const used = new Set([
    ...(counted.rides?.map((ride) => rides.line[ride]) ?? lines.entities.keys()),
    ...(counted.journeys?.map((journey) => journeys.line[journey]) ?? []),
    ...legs.line.filter((_, leg) => counted.isWholeLeg(leg)),
  ]);
  const waitingFor = (line: number): number =>
    legs.waiting.subarray(firstLeg[line], firstLeg[line + 1]).reduce((sum, people) => sum + people, 0);
  const trace = new LaneTrace();
  return {
    items: [...rowsWhere(lines.count, (line) => used.has(line))].sort((a, b) => riders[b] - riders[a] || a - b),
    cells: {
      line: ["entity", (line) => lines.entities[line]],
      name: ["text", (line) => lines.names[line]],
      number: ["i32", (line) => lines.numbers[line]],
      mode: ["text", (line) => lines.modes[line]],
      stops: ["i32", (line) => firstLeg[line + 1] - firstLeg[line]],
      vehicles: ["i32", (line) => lines.vehicles[line]],
      riders: ["i32", (line) => riders[line]],
      capacity: ["i32", (line) => lines.capacity[line]],
      waiting: ["i32", waitingFor],
      broken: ["bool", (line) => lines.broken[line] === 1],
      label: ["text", (line) => lines.labels[line]],
    },
    geometryOf: (line) => traceLegs(traffic, [[firstLeg[line], firstLeg[line + 1]]], trace),
  };
}

/** Longest queues first. */
export function listStops(traffic: Traffic, counted: Counted): Listing<number> {
  const { stops, legs } = traffic;
  const { waiting, boarding, alighting } = transitLoadOf(traffic, counted);
  const used = (stop: number): number => boarding[stop] + alighting[stop];
  const whole = new Set(legs.from.filter((_, leg) => counted.isWholeLeg(leg)));
  const { cells, geometryOf } = pointCells((stop: number) => pointAt(stops.positions, stop));
  return {
    items: [...rowsWhere(stops.count, (stop) => whole.has(stop) || used(stop))].sort(
      (a, b) => waiting[b] - waiting[a] || used(b) - used(a) || a - b,
    ),
    cells: {
      stop: ["entity", (stop) => stops.entities[stop]],
      name: ["text", (stop) => stops.names[stop]],
      waiting: ["i32", (stop) => waiting[stop]],
      boarding: ["i32", (stop) => boarding[stop]],
      alighting: ["i32", (stop) => alighting[stop]],
      mode: ["text", (stop) => stops.modes[stop]],
      ...cells,
      label: ["text", (stop) => stops.labels[stop]],
    },
    geometryOf,
  };
}

export function listLegs(traffic: Traffic, counted: Counted): Listing<number> {
  const { lines, legs } = traffic;
  const { trips, now } = transitLoadOf(traffic, counted);
  const trace = new LaneTrace();
  return {
    items: [...rowsWhere(legs.count, (leg) => counted.isWholeLeg(leg) || trips[leg])].sort(
      (a, b) => trips[b] - trips[a] || now[b] - now[a] || a - b,
    ),
    cells: {
      ...stretchCells(traffic, legs),
      trips: ["i32", (leg) => trips[leg]],
      now: ["i32", (leg) => now[leg]],
      plannedTime: ["f64", (leg) => rounded(legs.plannedTime[leg])],
      measuredTime: ["f64", (leg) => rounded(legs.measuredTime[leg])],
      length: ["f64", (leg) => rounded((!legs.broken[leg] && lengthOfSteps(legs, leg, traffic.lanes)) || undefined)],
      order: ["i32", (leg) => leg - lines.firstLeg[legs.line[leg]] + 1],
      label: stretchLabel(traffic, legs),
    },
    geometryOf: (leg) => traceLegs(traffic, [[leg, leg + 1]], trace),
  };
}

/** Largest parties first, and the rides of each in order. */
export function listRides(traffic: Traffic, counted: Counted): Listing<number> {
  const { rides, stops } = traffic;
  const trace = new LaneTrace();
  return {
    items: [...(counted.rides ?? rides.people.keys())].sort((a, b) => rides.people[b] - rides.people[a] || a - b),
    cells: {
      entity: ["entity", (ride) => rides.entities[ride]],
      people: ["i32", (ride) => rides.people[ride]],
      ...stretchCells(traffic, rides),
      state: ["name", (ride) => RIDE_STATES[rides.state[ride]]],
      vehicle: ["entity", (ride) => rides.vehicle[ride]],
      label: stretchLabel(traffic, rides),
    },
    geometryOf: (ride) =>
      traceLegs(traffic, legRunsOf(traffic, ride), trace) ?? joining(pointAt(stops.positions, rides.to[ride])),
  };
}

export function listTransfers(traffic: Traffic, counted: Counted): Listing<LineChange> {
  const { lines, stops } = traffic;
  const label = ({ from, to, fromLine, toLine }: LineChange): string => {
    const [left, entered] = [stops.labels[from], stops.labels[to]];
    const where = left === entered ? `at ${left}` : `from ${left} to ${entered}`;
    return `${lines.labels[fromLine]} to ${lines.labels[toLine]}: ${where}`;
  };
  return {
    items: transfersOf(traffic, counted).sort((a, b) => b.people - a.people),
    cells: {
      from: ["entity", ({ from }) => stops.entities[from]],
      to: ["entity", ({ to }) => stops.entities[to]],
      fromLine: ["entity", ({ fromLine }) => lines.entities[fromLine]],
      toLine: ["entity", ({ toLine }) => lines.entities[toLine]],
      people: ["i32", ({ people }) => people],
      label: ["text", label],
    },
    geometryOf: ({ from, to }) =>
      joining(pointAt(stops.positions, from), from === to ? undefined : pointAt(stops.positions, to)),
  };
}

/** Legs and rides both lead along a line from one stop to another. */
type Stretches = Pick<Traffic["legs"], "line" | "from" | "to">;

function stretchCells({ lines, stops }: Traffic, { line, from, to }: Stretches): Record<string, TrafficCell<number>> {
  return {
    line: ["entity", (row) => lines.entities[line[row]]],
    from: ["entity", (row) => stops.entities[from[row]]],
    to: ["entity", (row) => stops.entities[to[row]]],
  };
}

function stretchLabel({ lines, stops }: Traffic, { line, from, to }: Stretches): TrafficCell<number> {
  return ["text", (row) => `${lines.labels[line[row]]}: ${stops.labels[from[row]]} to ${stops.labels[to[row]]}`];
}

function joining(start: Point | undefined, end?: Point): RowGeometry | undefined {
  return start && (end ? { type: "LineString", coordinates: [start, end] } : { type: "Point", coordinates: start });
}

/** A leg that has no path is drawn straight. */
function traceLegs(
  { legs, stops, lanes }: Traffic,
  runs: readonly [number, number][],
  trace: LaneTrace,
): LaneTrace | undefined {
  trace.clear();
  for (const [start, end] of runs) {
    for (let leg = start; leg < end; leg++) {
      traceSteps(legs, leg, lanes, trace);
      const [from, to] = [pointAt(stops.positions, legs.from[leg]), pointAt(stops.positions, legs.to[leg])];
      if (legs.offsets[leg] === legs.offsets[leg + 1] && from && to) trace.add([...from, ...from, ...to, ...to], 0, 1);
    }
  }
  return trace.starts.length > 1 ? trace : undefined;
}
