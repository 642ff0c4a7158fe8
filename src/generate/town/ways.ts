// The kinds of way, and the lanes that each has.

import type { Bezier4x3, Vector3 } from "../../serialization/interfaces.js";
import { curveOf, type Link, pointOn, reversed, type WayKind } from "./geometry.js";

export const MODES = ["road", "foot", "rail", "water", "air"] as const;
export type Mode = (typeof MODES)[number];

/** Those of a kind make one archetype. */
export const LANE_KINDS = ["car", "master", "slave", "pedestrian", "track", "airway"] as const;
export type LaneKind = (typeof LANE_KINDS)[number];

interface WayStyle {
  /** The component that marks its edges, without `Game.Net.` in front. A footpath has none. */
  marker?: string;
  prefab: string;
  lane: LaneKind;
  mode: Mode;
  /** In metres a second. Routes are the quickest ones, so this is what draws them to the big roads. */
  speed: number;
  /** From the middle to each of two one-way lanes. Without it, one lane serves both directions. */
  offset?: number;
}

export const WAYS: Record<WayKind, WayStyle> = {
  street: { marker: "Road", prefab: "Small Road", lane: "car", mode: "road", speed: 8, offset: 1.5 },
  arterial: { marker: "Road", prefab: "Medium Road", lane: "car", mode: "road", speed: 15, offset: 3 },
  ring: { marker: "Road", prefab: "Large Road", lane: "master", mode: "road", speed: 27, offset: 4.5 },
  footpath: { prefab: "Pavement Path", lane: "pedestrian", mode: "foot", speed: 1.6 },
  rail: { marker: "TrainTrack", prefab: "Train Track", lane: "track", mode: "rail", speed: 30 },
  waterway: { marker: "Waterway", prefab: "Seaway", lane: "car", mode: "water", speed: 6, offset: 14 },
  taxiway: { marker: "Taxiway", prefab: "Taxiway", lane: "car", mode: "air", speed: 12 },
  airway: { marker: "Taxiway", prefab: "Runway Approach", lane: "airway", mode: "air", speed: 70 },
};

export const PREFABS = [
  ...Object.values(WAYS).map(({ prefab }) => ({ type: "NetPrefab", name: prefab })),
  { type: "NetLanePrefab", name: "Lane" },
  { type: "BuildingPrefab", name: "House" },
  { type: "StaticObjectPrefab", name: "Tree" },
  { type: "BuildingPrefab", name: "Car Park" },
  { type: "MarkerObjectPrefab", name: "Road Connection" },
  { type: "StaticObjectPrefab", name: "Bus Stop" },
  // These two have data of their own, so they come last.
  { type: "TransportLinePrefab", name: "Bus Line" },
  { type: "CarPrefab", name: "Bus" },
];

const PAVEMENT = { offset: 4, speed: 1.4 };
// In metres: from a master lane to each of its two real ones, and what a junction takes off a road's lanes.
const SLAVE_OFFSET = 1.5;
const SETBACK = 8;

export interface Edge extends Link {
  entity: number;
  building?: Building;
  readonly lanes: Lane[];
}

export interface Building {
  entity: number;
  readonly edge: Edge;
  /** To the right of its road, in metres, and where along that. */
  readonly offset: number;
  readonly position: number;
}

export interface Lane {
  entity: number;
  readonly kind: LaneKind;
  readonly mode: Mode;
  readonly speed: number;
  readonly edge: Edge;
  /** Its position in the edge's lanes. On a road, 0 runs forwards and 1 backwards. */
  readonly slot: number;
  readonly offset: number;
  readonly twoWay: boolean;
}

export function addLanes(edge: Edge): void {
  const { lane: kind, mode, speed, offset = 0 } = WAYS[edge.kind];
  const add = (offset: number, differences?: Partial<Lane>): number =>
    edge.lanes.push({
      entity: 0,
      kind,
      mode,
      speed,
      edge,
      slot: edge.lanes.length,
      offset,
      twoWay: offset === 0,
      ...differences,
    });
  add(offset);
  if (offset !== 0) add(-offset);
  if (mode !== "road") return;
  add(offset + PAVEMENT.offset, { kind: "pedestrian", mode: "foot", speed: PAVEMENT.speed, twoWay: true });
  if (kind !== "master") return;
  for (const side of [1, -1]) for (const shift of [-1, 1]) add(side * offset + shift * SLAVE_OFFSET, { kind: "slave" });
}

export function placeOfBuilding({ edge, offset, position }: Building): Vector3 {
  return pointOn(curveOf(edge, offset), position);
}

/** One-way lanes on the left of an edge run against it. */
export function runsBackwards({ offset, twoWay }: Lane): boolean {
  return !twoWay && offset < 0;
}

export function curveOfLane(lane: Lane): Bezier4x3 {
  const { edge, offset, mode } = lane;
  const curve = curveOf(edge, offset, mode === "road" ? Math.min(SETBACK, edge.length / 5) : 0);
  return runsBackwards(lane) ? reversed(curve) : curve;
}

/** The lanes that vehicles really drive on where a path names this one. */
export function realLanesOf(lane: Lane): Lane[] {
  if (lane.kind !== "master") return [lane];
  return lane.edge.lanes.filter((other) => other.kind === "slave" && runsBackwards(other) === runsBackwards(lane));
}
