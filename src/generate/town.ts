// The things that stand still: junctions, links, lanes and buildings, with their entity numbers.

import type { Bezier4x3, Quaternion, Vector3 } from "../serialization/values.js";
import { curveOf, direction, type Link, linksByJunction, type Point, type WayKind } from "./geometry.js";
import { Random } from "./random.js";
import { Site } from "./site.js";
import { layStreets } from "./streets.js";
import { layTransport } from "./transport.js";

export const MODES = ["road", "foot", "rail", "water", "air"] as const;
export type Mode = (typeof MODES)[number];

export const LANE_TYPES = ["CarLane", "PedestrianLane", "TrackLane", "ConnectionLane"] as const;
export const EDGE_TYPES = ["Road", "Pathway", "TrainTrack", "Waterway", "Taxiway"] as const;

interface WayStyle {
  edge: (typeof EDGE_TYPES)[number];
  lane: (typeof LANE_TYPES)[number];
  mode: Mode;
  /** In metres a second. Routes are the quickest ones, so this is what draws them to the big roads. */
  speed: number;
  /** From the middle to each of two one-way lanes. Without it, one lane serves both directions. */
  offset?: number;
}

export const WAYS: Record<WayKind, WayStyle> = {
  street: { edge: "Road", lane: "CarLane", mode: "road", speed: 8, offset: 1.5 },
  arterial: { edge: "Road", lane: "CarLane", mode: "road", speed: 15, offset: 3 },
  ring: { edge: "Road", lane: "CarLane", mode: "road", speed: 27, offset: 4.5 },
  footpath: { edge: "Pathway", lane: "PedestrianLane", mode: "foot", speed: 1.6 },
  rail: { edge: "TrainTrack", lane: "TrackLane", mode: "rail", speed: 30 },
  waterway: { edge: "Waterway", lane: "CarLane", mode: "water", speed: 6, offset: 14 },
  taxiway: { edge: "Taxiway", lane: "CarLane", mode: "air", speed: 12 },
  airway: { edge: "Taxiway", lane: "ConnectionLane", mode: "air", speed: 70 },
};

const PAVEMENT = { offset: 3, speed: 1.4 };

export interface Edge extends Link {
  entity: number;
  building?: Building;
}

export interface Lane {
  entity: number;
  readonly type: WayStyle["lane"];
  readonly mode: Mode;
  readonly speed: number;
  readonly edge: Edge;
  /** Its number among the lanes of its edge. */
  readonly slot: number;
  readonly from: Point;
  readonly to: Point;
  readonly twoWay: boolean;
  readonly curve: Bezier4x3;
}

export interface Building {
  entity: number;
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

/** Each list is in entity order, and the lists follow one another in this order. */
export interface Town {
  readonly junctions: ReadonlyMap<Point, number>;
  readonly edges: readonly Edge[];
  readonly lanes: readonly Lane[];
  readonly buildings: readonly Building[];
  readonly entityCount: number;
}

export function buildTown(seed: number, paths: number): Town {
  const random = new Random(seed, "town");
  // The largest still fits the playable square.
  const site = new Site(Math.min(48, 11 + Math.round(Math.sqrt(paths) / 6)), random);
  const streets = layStreets(site, random);
  const roadEnds = streets.filter(({ kind }) => kind !== "footpath").map(({ to }) => to);
  const links = [...streets, ...layTransport(site, roadEnds)].map(
    (link): Edge => ({
      ...link,
      entity: 0,
      building: link.kind === "street" ? buildingBeside(link, random) : undefined,
    }),
  );

  const junctions = new Map([...linksByJunction(links).keys()].map((junction, entity) => [junction, entity]));
  const edges = EDGE_TYPES.flatMap((type) => links.filter(({ kind }) => WAYS[kind].edge === type));
  const unsorted = edges.flatMap(lanesOf);
  const lanes = LANE_TYPES.flatMap((type) => unsorted.filter((lane) => lane.type === type));
  const buildings = edges.flatMap(({ building }) => building ?? []);
  let entityCount = junctions.size;
  for (const thing of [...edges, ...lanes, ...buildings]) thing.entity = entityCount++;
  return { junctions, edges, lanes, buildings, entityCount };
}

function lanesOf(edge: Edge): Lane[] {
  const { from, to } = edge;
  const { lane: type, mode, speed, offset = 0 } = WAYS[edge.kind];
  const twoWay = offset === 0;
  const forward: Lane = { entity: 0, type, mode, speed, edge, slot: 0, from, to, twoWay, curve: curveOf(edge, offset) };
  if (twoWay) return [forward];
  const { a, b, c, d } = curveOf(edge, -offset);
  const backward: Lane = { ...forward, slot: 1, from: to, to: from, curve: { a: d, b: c, c: b, d: a } };
  if (mode !== "road") return [forward, backward];
  const curve = curveOf(edge, offset + PAVEMENT.offset);
  return [
    forward,
    backward,
    { ...forward, type: "PedestrianLane", mode: "foot", speed: PAVEMENT.speed, slot: 2, twoWay: true, curve },
  ];
}

function buildingBeside(link: Link, random: Random): Building {
  const { b, c } = curveOf(link, random.pick([-20, 20]));
  const heading = direction(link.from, link.to);
  // A turn about the vertical, by the half-angle formulas.
  const y = Math.sqrt(Math.max(0, 1 - heading.z) / 2) * (heading.x < 0 ? -1 : 1);
  const w = Math.sqrt(Math.max(0, 1 + heading.z) / 2);
  return { entity: 0, position: random.pick([b, c]), rotation: { x: 0, y, z: 0, w } };
}
