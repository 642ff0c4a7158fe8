// The tables of streets, roads, lanes and junctions.

import { curveLength, sampleCurve } from "../../graph/curve.js";
import { NETWORKS, type Point } from "../../graph/graph.js";
import { pointAt } from "../../save/lanes/column-specs.js";
import { labelOfJunction, labelOfRoad } from "../labels.js";
import { type JourneyRows, type Load, loadOf, type PlaceKind } from "../load.js";
import type { Traffic } from "../model.js";
import { type Cells, type Description, type Listing, pointCells, type RowGeometry, rounded } from "./table.js";

export function listPlaces(traffic: Traffic, kind: PlaceKind, journeys: JourneyRows): Listing<number> {
  const load = loadOf(traffic, kind, journeys);
  const { trips, now } = load;
  const isAlwaysListed = alwaysListed(traffic, kind);
  const items: number[] = [];
  for (let row = 0; row < trips.length; row++) if (trips[row] > 0 || isAlwaysListed(row)) items.push(row);
  items.sort((a, b) => trips[b] - trips[a] || now[b] - now[a] || a - b);
  return { items, ...describePlaces(traffic, kind, load) };
}

/** Every road has a row, and every street that has roads. Of lanes and junctions, only those in use have. */
export function alwaysListed({ roads }: Traffic, kind: PlaceKind): (row: number) => boolean {
  if (kind !== "street") return () => kind === "road";
  const withRoads = new Set(roads.street);
  return (street) => withRoads.has(street);
}

export function describePlaces(traffic: Traffic, kind: PlaceKind, { trips, now }: Load): Description<number> {
  const load: Cells<number> = { trips: ["i32", (row) => trips[row]], now: ["i32", (row) => now[row]] };
  const describe = { street: describeStreets, road: describeRoads, lane: describeLanes, junction: describeJunctions };
  return describe[kind](traffic, load);
}

function describeStreets({ streets, roads }: Traffic, load: Cells<number>): Description<number> {
  const roadsOf = Array.from({ length: streets.count }, (): number[] => []);
  for (const [road, street] of roads.street.entries()) roadsOf[street]?.push(road);
  return {
    cells: {
      street: ["entity", (row) => streets.entities[row]],
      name: ["text", (row) => streets.names[row]],
      ...load,
      length: ["f64", (row) => rounded(roadsOf[row].reduce((sum, road) => sum + curveLength(roads.curves, road), 0))],
      label: ["text", (row) => streets.labels[row]],
    },
    geometryOf(row) {
      const coordinates = roadsOf[row].map((road) => pointsOf(roads.curves, road)).filter((line) => line.length > 0);
      return coordinates.length > 0 ? { type: "MultiLineString", coordinates } : undefined;
    },
  };
}

function describeRoads(traffic: Traffic, load: Cells<number>): Description<number> {
  const { roads, streets } = traffic;
  return {
    cells: {
      road: ["entity", (row) => roads.entities[row]],
      street: ["entity", (row) => streets.entities[roads.street[row]]],
      name: ["text", (row) => streets.names[roads.street[row]]],
      ...load,
      flow: ["f64", (row) => rounded(roads.flow[row])],
      length: ["f64", (row) => rounded(curveLength(roads.curves, row))],
      label: ["text", (row) => labelOfRoad(traffic, row)],
    },
    geometryOf: (row) => lineOf(roads.curves, row),
  };
}

function describeLanes(traffic: Traffic, load: Cells<number>): Description<number> {
  const { lanes, roads, junctions, roadOfLane, junctionOfLane } = traffic;
  const label = (row: number): string | null => {
    if (roadOfLane[row] >= 0) return labelOfRoad(traffic, roadOfLane[row]);
    return junctionOfLane[row] >= 0 ? labelOfJunction(traffic, junctionOfLane[row]) : null;
  };
  return {
    cells: {
      lane: ["entity", (row) => lanes.entities[row]],
      ...load,
      network: ["name", (row) => NETWORKS[lanes.networks[row]]],
      road: ["entity", (row) => roads.entities[roadOfLane[row]]],
      junction: ["entity", (row) => junctions.entities[junctionOfLane[row]]],
      label: ["text", label],
    },
    geometryOf: (row) => lineOf(lanes.curves, row),
  };
}

function describeJunctions(traffic: Traffic, load: Cells<number>): Description<number> {
  const { entities, positions } = traffic.junctions;
  const { cells, geometryOf } = pointCells((row: number) => pointAt(positions, row));
  return {
    cells: {
      junction: ["entity", (row) => entities[row]],
      ...load,
      ...cells,
      label: ["text", (row) => labelOfJunction(traffic, row)],
    },
    geometryOf,
  };
}

function pointsOf(curves: Float32Array, row: number): Point[] {
  return Number.isNaN(curves[12 * row]) ? [] : sampleCurve(curves.subarray(12 * row, 12 * row + 12), 0, 1);
}

function lineOf(curves: Float32Array, row: number): RowGeometry | undefined {
  const coordinates = pointsOf(curves, row);
  return coordinates.length > 0 ? { type: "LineString", coordinates } : undefined;
}
