// Transport lines as the save stores them. A line's own lists are saved empty, so its waypoints, segments and vehicles
// are found by their links to it. Traffic and the checks both start here.

import type { ColumnReader } from "../lanes/column-reader.js";
import { entities, entityLists, floats, integers, type Lists, POINTS } from "../lanes/column-specs.js";
import type { Things } from "../lanes/entity-rows.js";
import { OWNERS } from "../lanes/lanes.js";
import { PATH_INFORMATION } from "../paths/names.js";
import type { SaveNames } from "../systems/names.js";
import * as names from "./components.js";

export interface StoredLines extends Things {
  readonly names: readonly (string | null)[];
  /** The name, or else such as "Bus line 2". */
  readonly labels: readonly string[];
  /** Null where unknown. */
  readonly numbers: readonly (number | null)[];
  /** Such as "bus", "tram" or "train". */
  readonly modes: readonly (string | null)[];
  /** Such as "#e03030". */
  readonly colors: readonly (string | null)[];
  /** For each line, the rows of its waypoints in the order of travel. */
  readonly loops: readonly (readonly number[])[];
  readonly waypoints: Waypoints;
}

/** Those of work routes too, whose `line` is −1. */
export interface Waypoints extends Things {
  readonly line: Int32Array;
  /** An entity; −1 for a waypoint that only shapes the line. */
  readonly stop: Int32Array;
  readonly positions: Float32Array;
  /** The game's count of the people who wait here. */
  readonly waiting: Int32Array;
  /** The game's running mean of the seconds from the stop before; 0 until it has measured. */
  readonly travelTime: Float32Array;
  /** The entity of the segment from here to the next waypoint, and what the game's search found for that. */
  readonly segment: Int32Array;
  readonly distance: Float32Array;
  readonly duration: Float32Array;
}

/** The vehicles that serve a transport line or a work route. A train counts once. */
export interface LineVehicles extends Things {
  readonly line: Int32Array;
  /** The row of the waypoint that it is bound for, or stands at. */
  readonly waypoint: Int32Array;
  readonly positions: Float32Array;
  isBoarding(vehicle: number): boolean;
  departureFrame(vehicle: number): number;
  /** The entities that people can be in: the vehicle and its carriages. */
  partsOf(vehicle: number): number[];
}

export async function readStoredLines(reader: ColumnReader, { typed }: SaveNames): Promise<StoredLines> {
  const rows = reader.rowsOf(reader.save.archetypesWith(names.TRANSPORT_LINE));
  const { number, prefab, color } = await reader.read("lines", rows, {
    number: entities([names.LINE_NUMBER, "number"]),
    prefab: entities([names.PREFAB_REF, "prefab"]),
    color: entities([names.LINE_COLOR, "color.r", "color.g", "color.b"]),
  });
  const { type } = await reader.readEach("lines", prefab, { type: entities([names.LINE_DATA, "transportType"]) });
  const types = Object.entries(reader.namesOf(names.LINE_DATA, "transportType"));
  const typeNames = Array.from(type, (code) => (code < 0 ? undefined : types.find(([, value]) => value === code)?.[0]));
  const lines = rows.things();
  const lineNames = Array.from(lines.entities, (entity) => typed.get(entity) || null);
  const describe = (line: number): string =>
    `${typeNames[line] ?? "Transport"} line ${number[line] < 0 ? `(entity ${lines.entities[line]})` : number[line]}`;
  return {
    ...lines,
    names: lineNames,
    labels: lineNames.map((name, line) => name ?? describe(line)),
    numbers: Array.from(number, (value) => (value < 0 ? null : value)),
    modes: typeNames.map((name) => name?.toLowerCase() ?? null),
    colors: lineNames.map((_, line) => hexColor(color.subarray(3 * line, 3 * line + 3))),
    ...(await readLoops(reader, lines)),
  };
}

/** The game marks a segment for which it found no path with a distance below 0. */
export function isCutAfter({ distance }: Waypoints, waypoint: number): boolean {
  return distance[waypoint] < 0;
}

export async function readLineVehicles(reader: ColumnReader, lines: StoredLines): Promise<LineVehicles> {
  const rows = reader.rowsOf(lines.count > 0 ? reader.save.archetypesWith(names.CURRENT_ROUTE) : []);
  const { route, target, boarding, carriages, positions } = await reader.read("a line", rows, {
    route: entities([names.CURRENT_ROUTE, "route"]),
    target: entities([names.TARGET, "target"]),
    boarding: integers([names.PUBLIC_TRANSPORT, "state", "departureFrame"]),
    carriages: entityLists([names.CARRIAGES, "vehicle"]),
    positions: POINTS,
  });
  const { Boarding = 0 } = reader.namesOf(names.PUBLIC_TRANSPORT, "state");
  const things = rows.things();
  return {
    ...things,
    line: route.map(lines.rowOf),
    waypoint: target.map(lines.waypoints.rowOf),
    positions,
    isBoarding: (vehicle) => (boarding[2 * vehicle] & Boarding) !== 0,
    departureFrame: (vehicle) => boarding[2 * vehicle + 1] >>> 0,
    partsOf: (vehicle) =>
      [...new Set([things.entities[vehicle], ...listAt(carriages, vehicle)])].filter((part) => part >= 0),
  };
}

async function readLoops(reader: ColumnReader, lines: Things): Promise<Pick<StoredLines, "loops" | "waypoints">> {
  const having = (name: string) => reader.rowsOf(lines.count > 0 ? reader.save.archetypesWith(name) : []);
  const [rows, segments] = [having(names.WAYPOINT), having(names.SEGMENT)];
  const { owner, index, ...columns } = await reader.read("waypoints", rows, {
    owner: OWNERS,
    index: integers([names.WAYPOINT, "index"]),
    stop: entities([names.CONNECTED, "connected"]),
    waiting: integers([names.WAITING_PASSENGERS, "count"]),
    travelTime: floats([names.VEHICLE_TIMING, "averageTravelTime"]),
    positions: POINTS,
  });
  const line = owner.map(lines.rowOf);
  const loops = Array.from(lines.entities, (): number[] => []);
  for (const [waypoint, row] of line.entries()) loops[row]?.push(waypoint);
  for (const loop of loops) loop.sort((a, b) => index[a] - index[b]);

  const found = await reader.read("segments", segments, {
    owner: OWNERS,
    index: entities([names.SEGMENT, "index"]),
    search: floats([PATH_INFORMATION, "distance", "duration"]),
  });
  const segment = new Int32Array(rows.count).fill(-1);
  const [distance, duration] = [0, 1].map(() => new Float32Array(rows.count).fill(Number.NaN));
  for (const [row, entity] of segments.things().entities.entries()) {
    const start = loops[lines.rowOf(found.owner[row])]?.[found.index[row]];
    if (start === undefined) continue;
    [segment[start], distance[start], duration[start]] = [entity, found.search[2 * row], found.search[2 * row + 1]];
  }
  return { loops, waypoints: { ...rows.things(), line, ...columns, segment, distance, duration } };
}

function listAt({ offsets, values }: Lists<Int32Array>, row: number): Int32Array {
  return values.subarray(offsets[row], offsets[row + 1]);
}

function hexColor(channels: Int32Array): string | null {
  return channels[0] < 0 ? null : `#${Array.from(channels, (value) => value.toString(16).padStart(2, "0")).join("")}`;
}
