// The things that stand still, with their entity numbers.

import type { Settings } from "../options.js";
import { Random } from "../random.js";
import { type GroundPoint, linksByJunction, span } from "./geometry.js";
import { type District, districtsWithin, type Street, streetsOf } from "./names.js";
import { Site } from "./site.js";
import { layStreets } from "./streets.js";
import { layTransport } from "./transport.js";
import { addLanes, type Building, type Edge, LANE_KINDS, type Lane, PREFABS, WAYS } from "./ways.js";

export interface Junction {
  readonly entity: number;
  readonly point: GroundPoint;
  /** It has a lane from each of these to each, itself included. */
  readonly roads: readonly Edge[];
  /** The entity of the lane from its first road back to that. */
  firstTurn: number;
}

/** Something at the junction with this entity. */
export interface Landmark {
  readonly entity: number;
  readonly junction: number;
  readonly point: GroundPoint;
}

/** So many things that are too many to be objects, or too dull. */
export interface StreetRun {
  readonly firstEntity: number;
  readonly count: number;
}

/** Each list is in entity order, and the lists and runs follow one another in this order. */
export interface Town {
  readonly junctions: ReadonlyMap<GroundPoint, Junction>;
  readonly edges: readonly Edge[];
  readonly lanes: readonly Lane[];
  readonly turns: StreetRun;
  /** Parking, markings and pipes along the roads. */
  readonly extraLanes: StreetRun;
  readonly buildings: readonly Building[];
  readonly streets: readonly Street[];
  readonly districts: readonly District[];
  readonly prefabs: StreetRun;
  readonly carParks: readonly (Building & { name?: string })[];
  /** One lane for each car park, which leads to it from a junction. */
  readonly garages: readonly Landmark[];
  /** Where a road leaves the map. */
  readonly exit: Landmark;
  readonly entityCount: number;
}

// A town has about 32 lanes to travel on for each square of its radius.
const LANES_PER_SQUARE = 118;
const CAR_PARKS = 24;
const CAR_PARK_NAMES = ["Market Car Park", "Station Car Park", "Quayside Parking", "Hospital Parking"];

export function buildTown({ seed, paths, lanes: leastLanes }: Settings): Town {
  const random = new Random(seed, "town");
  const radius = Math.max(Math.min(48, 7 + Math.sqrt(paths) / 8), Math.sqrt(leastLanes / LANES_PER_SQUARE));
  const site = new Site(Math.round(radius), random);
  const grid = layStreets(site, random);
  const roadEnds = grid.filter(({ kind }) => kind !== "footpath").map(({ to }) => to);
  const links = [...grid, ...layTransport(site, roadEnds)].map((link): Edge => ({ ...link, entity: 0, lanes: [] }));
  for (const edge of links) {
    addLanes(edge);
    if (edge.kind !== "street") continue;
    edge.building = { entity: 0, edge, offset: random.pick([-20, 20]), position: random.between(0.3, 0.7) };
  }

  let entityCount = 0;
  const numbered = <T extends { entity: number }>(things: T[]): T[] => {
    for (const thing of things) thing.entity = entityCount++;
    return things;
  };
  const run = (count: number): StreetRun => {
    entityCount += count;
    return { firstEntity: entityCount - count, count };
  };
  const junctions = numbered(
    [...linksByJunction(links)].map(([point, meeting]) => {
      return { entity: 0, point, roads: meeting.filter(({ kind }) => WAYS[kind].mode === "road"), firstTurn: 0 };
    }),
  );
  const edges = numbered(EDGE_MARKERS.flatMap((marker) => links.filter(({ kind }) => WAYS[kind].marker === marker)));
  const unsorted = edges.flatMap((edge) => edge.lanes);
  const lanes = numbered(LANE_KINDS.flatMap((kind) => unsorted.filter((lane) => lane.kind === kind)));
  const firstTurn = entityCount;
  for (const junction of junctions) junction.firstTurn = run(junction.roads.length ** 2).firstEntity;
  const turns = { firstEntity: firstTurn, count: entityCount - firstTurn };
  const extraLanes = run(Math.max(0, leastLanes - lanes.length - turns.count - CAR_PARKS));
  const buildings = numbered(edges.flatMap(({ building }) => building ?? []));
  const streets = numbered(streetsOf(links));
  const districts = numbered(districtsWithin(0.9 * site.place(site.radius, 0).x));
  const prefabs = run(PREFABS.length);
  const byPoint = new Map(junctions.map((junction) => [junction.point, junction]));
  const landmarkAt = (point: GroundPoint): Landmark => ({
    entity: entityCount++,
    junction: byPoint.get(point)?.entity ?? 0,
    point,
  });
  // Each is across the street from a house.
  const carParks = numbered(
    span(0, CAR_PARKS - 1).map((at) => {
      const house = buildings[Math.floor((at * buildings.length) / CAR_PARKS)];
      return { ...house, offset: -house.offset, name: CAR_PARK_NAMES[at] };
    }),
  );
  const garages = carParks.map(({ edge }) => landmarkAt(edge.to));
  const exit = landmarkAt(roadEnds.reduce((east, end) => (end.x > east.x ? end : east)));
  const things = { edges, lanes, turns, extraLanes, buildings, streets, districts, prefabs, carParks, garages, exit };
  return { junctions: byPoint, ...things, entityCount };
}

/** Edges with one marker make one archetype. */
export const EDGE_MARKERS = [...new Set(Object.values(WAYS).map(({ marker }) => marker))];

export function junctionAt({ junctions }: Town, point: GroundPoint): Junction {
  return junctions.get(point) as Junction;
}

export function prefabNamed({ prefabs }: Town, name: string): number {
  return prefabs.firstEntity + PREFABS.findIndex((prefab) => prefab.name === name);
}
