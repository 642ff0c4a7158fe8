// The tables of trips and jams, and those that count trips by something about the traveller.

import { LaneTrace } from "../../save/lanes/trace.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import { labelOfDistrict, labelOfJam } from "../labels.js";
import type { JourneyRows } from "../load.js";
import type { Jam, Traffic } from "../model.js";
import { lengthOfSteps, traceSteps } from "../steps.js";
import { type Listing, pointCells, rounded, type TrafficCell } from "./table.js";

export type TravellerGroupKind = "owner" | "job" | "purpose" | "district";

/** Travellers who have the same value for each of the table's keys. */
export interface CountedGroup {
  readonly values: readonly (string | null)[];
  trips: number;
}

/** Fullest vehicles first. */
export function listTrips(traffic: Traffic, selected: JourneyRows): Listing<number> {
  const { entities, offsets, targets, origin, destination, riders } = traffic.journeys;
  const { owner, job, purpose, to } = traitsOf(traffic);
  const lanes = (row: number): number[] =>
    Array.from(targets.subarray(offsets[row], offsets[row + 1])).filter((lane, at, all) => lane !== all[at - 1]);
  const trace = new LaneTrace();
  return {
    items: [...(selected ?? entities.keys())].sort((a, b) => riders[b] - riders[a] || a - b),
    cells: {
      entity: ["entity", (row) => entities[row]],
      owner: ["name", owner],
      job: ["name", job],
      purpose: ["text", purpose],
      origin: ["entity", (row) => origin[row]],
      destination: ["entity", (row) => destination[row]],
      district: ["text", to],
      lanes: ["json", lanes],
      length: ["f64", (row) => rounded(lengthOfSteps(traffic.journeys, row, traffic.lanes))],
      riders: ["i32", (row) => riders[row]],
    },
    geometryOf(row) {
      trace.clear();
      traceSteps(traffic.journeys, row, traffic.lanes, trace);
      return trace.starts.length > 1 ? trace : undefined;
    },
  };
}

export function listGroups(traffic: Traffic, kind: TravellerGroupKind, selected: JourneyRows): Listing<CountedGroup> {
  const traits = traitsOf(traffic);
  const keys = kind === "district" ? (["from", "to"] as const) : [kind];
  // By the rows behind the words, which is quicker, and keeps two districts of one name apart.
  const { journeys, districts } = traffic;
  const idOf =
    kind === "district"
      ? (row: number): number => journeys.fromDistrict[row] * (districts.count + 2) + journeys.toDistrict[row]
      : (row: number): number => journeys[kind][row];
  const groups = new Map<number, CountedGroup>();
  for (const row of selected ?? journeys.entities.keys()) {
    const group = groups.get(idOf(row));
    if (group) group.trips++;
    else groups.set(idOf(row), { values: keys.map((key) => traits[key](row)), trips: 1 });
  }
  const keyCells = keys.map((key, at): [string, TrafficCell<CountedGroup>] => [
    key,
    ["text", ({ values }) => values[at]],
  ]);
  return {
    items: [...groups].sort(([a, first], [b, second]) => second.trips - first.trips || a - b).map(([, group]) => group),
    cells: { ...Object.fromEntries(keyCells), trips: ["i32", ({ trips }) => trips] },
  };
}

/** A jam is listed whole if any of its vehicles is selected. */
export function listJams(traffic: Traffic, selected: JourneyRows): Listing<Jam> {
  const { jams, journeys, roads, streets, junctions } = traffic;
  const wanted = selected && new Set(Array.from(selected, (row) => journeys.entities[row]));
  const { cells, geometryOf } = pointCells(({ position }: Jam) => position);
  return {
    items: jams.filter(({ vehicles }) => !wanted || vehicles.some((vehicle) => wanted.has(vehicle))),
    cells: {
      head: ["entity", ({ head }) => head],
      vehicles: ["i32", ({ vehicles }) => vehicles.length],
      gridlock: ["bool", ({ gridlock }) => gridlock],
      cause: ["text", ({ cause }) => cause],
      heldBy: ["text", ({ heldBy }) => heldBy],
      blocker: ["entity", ({ blocker }) => blocker],
      road: ["entity", ({ road }) => roads.entities[road]],
      junction: ["entity", ({ junction }) => junctions.entities[junction]],
      street: ["entity", ({ road }) => streets.entities[roads.street[road]]],
      name: ["text", ({ road }) => streets.names[roads.street[road]]],
      ...cells,
      label: ["text", (jam) => labelOfJam(traffic, jam)],
    },
    geometryOf,
  };
}

function traitsOf(
  traffic: Traffic,
): Record<"owner" | "job" | "purpose" | "from" | "to", (row: number) => string | null> {
  const { owner, job, jobNames, purpose, purposeNames, fromDistrict, toDistrict } = traffic.journeys;
  return {
    owner: (row) => OWNER_KINDS[owner[row]],
    job: (row) => jobNames[job[row]],
    purpose: (row) => purposeNames[purpose[row]],
    from: (row) => labelOfDistrict(traffic, fromDistrict[row]),
    to: (row) => labelOfDistrict(traffic, toDistrict[row]),
  };
}
