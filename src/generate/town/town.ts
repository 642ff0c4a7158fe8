// The things that stand still, with their entity numbers.

import type { Settings } from "../options.js";
import { Random } from "../random.js";
import {
  distance,
  type GroundPoint,
  type Link,
  linksByJunction,
  linksThrough,
  norm,
  reachable,
  span,
  type WayKind,
  wave,
} from "./geometry.js";
import { type District, districtsWithin, type Street, streetsOf } from "./names.js";
import { addLanes, type Building, type Edge, LANE_KINDS, type Lane, PREFABS, WAYS } from "./ways.js";

export interface Junction {
  readonly entity: number;
  readonly point: GroundPoint;
  /** The junction has a lane from each of these roads to each, the same one included. */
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

/** Consecutive entities that are too many, or too alike, to be an object each. */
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
  const site = new TownSite(Math.round(radius), random);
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

/** A junction of the grid, with its place in blocks. */
interface Corner extends GroundPoint {
  readonly u: number;
  readonly v: number;
  readonly onRing: boolean;
}

type Cell = readonly [u: number, v: number];

const ARTERIAL_SPACING = 5;

/** The roads and footpaths. Every road can be reached by car from every other, and every footpath on foot. */
function layStreets(site: TownSite, random: Random): Link[] {
  const { radius } = site;
  const ringCells = traceRing(site);
  const onRing = new Set(ringCells.map(String));
  const lines = span(-radius, radius);
  const grid = lines.map((u) => lines.map((v) => cornerAt(site, u, v, onRing.has(`${u},${v}`), random)));
  const at = (u: number, v: number): Corner => grid[u + radius][v + radius];

  const ring = linksThrough(
    "ring",
    [...ringCells, ringCells[0]].map(([u, v]) => at(u, v)),
  );
  const avenue = linksThrough(
    "arterial",
    span(0, Math.round(0.7 * radius)).map((step) => at(step, step)),
  );
  const candidates = lines.flatMap((line) => {
    const kind = line % ARTERIAL_SPACING === 0 ? "arterial" : "street";
    return [lines.map((v) => at(line, v)), lines.map((u) => at(u, line))].flatMap((way) => linksThrough(kind, way));
  });
  const links = [...avenue, ...candidates].flatMap((link) => {
    const kind = link.from.onRing && link.to.onRing ? undefined : builtAs(link, site, random);
    return kind ? [{ ...link, kind }] : [];
  });

  const roads = reachable([...ring, ...links.filter(({ kind }) => kind !== "footpath")], ring[0].from);
  return reachable([...roads, ...links.filter(({ kind }) => kind === "footpath")], ring[0].from);
}

function cornerAt(site: TownSite, u: number, v: number, onRing: boolean, random: Random): Corner {
  const stretch = onRing ? site.ringRadius(u, v) / norm(u, v) : 1;
  const onBigRoad = onRing || u % ARTERIAL_SPACING === 0 || v % ARTERIAL_SPACING === 0 || u === v;
  const play = onBigRoad ? 0 : site.inPark(u, v) ? 0.3 : site.density(u, v) < 1 ? 0.16 : 0.04;
  const nudge = (): number => random.between(-play, play);
  return { u, v, onRing, ...site.place(u * stretch + nudge(), v * stretch + nudge()) };
}

/** The grid's corners nearest to the ring, in order. Each is a neighbour of the last, so no street is passed over. */
function traceRing(site: TownSite): Cell[] {
  const steps = span(-4 * site.radius, 4 * site.radius - 1).map((step) => step / (4 * site.radius));
  const around = [
    ...steps.map((step) => [1, step]),
    ...steps.map((step) => [-step, 1]),
    ...steps.map((step) => [-1, -step]),
    ...steps.map((step) => [step, -1]),
  ].map(([u, v]): Cell => {
    const stretch = site.ringRadius(u, v) / norm(u, v);
    return [Math.round(u * stretch), Math.round(v * stretch)];
  });
  const cells = [...new Map(around.map((cell) => [String(cell), cell])).values()];
  const touch = (a: Cell, b: Cell): boolean => Math.abs(a[0] - b[0]) <= 1 && Math.abs(a[1] - b[1]) <= 1;
  const kept = [cells[0]];
  for (let index = 1; index < cells.length; index++) {
    if (!touch(kept[kept.length - 1], cells[(index + 1) % cells.length])) kept.push(cells[index]);
  }
  return kept;
}

/** What is built on this stretch of the grid, if anything. */
function builtAs({ kind, from, to }: Link<Corner>, site: TownSite, random: Random): WayKind | undefined {
  const density = site.density((from.u + to.u) / 2, (from.v + to.v) / 2);
  if (kind === "arterial") {
    const leavesTown = [from, to].every(({ u, v }) => u === 0 || v === 0 || u === v);
    return leavesTown || density > 0 ? kind : undefined;
  }
  if (density <= 0) return undefined;
  if (from.v < site.river !== to.v < site.river) return density > 1 && random.chance(0.15) ? "footpath" : undefined;
  if (site.inPark(from.u, from.v) || site.inPark(to.u, to.v)) return random.chance(0.8) ? "footpath" : undefined;
  if (Math.abs(from.v - site.river) < 1 && from.v === to.v) return kind;
  const crossesRailway = from.u < site.railway(from.v) !== to.u < site.railway(to.v);
  const odds = crossesRailway ? 0.15 : from.onRing || to.onRing ? 0.55 : Math.min(0.9, 0.58 + 0.22 * density);
  if (random.chance(odds)) return kind;
  return !crossesRailway && random.chance(0.12) ? "footpath" : undefined;
}

/** The railway, the river's waterway, and an airfield with a road to the nearest of `roadEnds`. */
function layTransport(site: TownSite, roadEnds: readonly GroundPoint[]): Link[] {
  const across = span(-site.radius - 1, site.radius + 1);
  const [railStart, railEnd] = [-site.radius, site.radius].map((v) => site.place(site.railway(v), v));
  // A railway cannot wind as the streets do, so it keeps close to the straight line between its ends.
  const railway = span(-site.radius, site.radius).map((v) => {
    const along = (v + site.radius) / (2 * site.radius);
    const bow = 4 * along * (1 - along);
    const middle = site.place(site.railway(0), 0);
    const between = (axis: keyof GroundPoint): number =>
      railStart[axis] +
      along * (railEnd[axis] - railStart[axis]) +
      bow * (middle[axis] - (railStart[axis] + railEnd[axis]) / 2);
    return { x: between("x"), z: between("z") };
  });
  const waterway = across.map((u) => site.place(u, site.river));
  return [...linksThrough("rail", railway), ...linksThrough("waterway", waterway), ...layAirfield(site, roadEnds)];
}

function layAirfield(site: TownSite, roadEnds: readonly GroundPoint[]): Link[] {
  const origin = site.place(-0.72 * site.radius, 0.8 * site.radius);
  const at = (along: number, aside: number): GroundPoint => ({
    x: origin.x + 0.8 * along - 0.6 * aside,
    z: origin.z + 0.6 * along + 0.8 * aside,
  });
  const runway = span(-2, 2).map((step) => at(140 * step, 0));
  const apron = span(-1, 1).map((step) => at(170 * step, -55));
  const terminal = at(0, -80);
  const nearest = roadEnds.reduce((best, end) => (distance(end, terminal) < distance(best, terminal) ? end : best));
  return [
    ...linksThrough("taxiway", runway),
    ...linksThrough("taxiway", [runway[0], ...apron, runway[4]]),
    ...linksThrough("taxiway", [apron[1], runway[2]]),
    ...linksThrough("airway", [runway[4], at(360, 0), at(440, 0)]),
    ...linksThrough("street", [nearest, terminal]),
  ];
}

// A larger town has smaller blocks, so as to fit the playable square, for as long as they can shrink.
const BLOCK_METRES = { most: 96, least: 50, across: 4608 };

/** The land that a town is laid out on. Places are given in blocks, `u` eastwards and `v` northwards of the centre. */
class TownSite {
  /** Between two rows of blocks. */
  readonly river: number;
  private readonly phases: number[];
  private readonly parks = new Set<number>();
  private readonly block: number;

  constructor(
    /** In blocks, to the far ends of the roads. */
    readonly radius: number,
    random: Random,
  ) {
    this.river = -Math.round(radius / 5) - 0.5;
    this.phases = span(0, 11).map(() => random.between(0, 1));
    this.block = Math.max(BLOCK_METRES.least, Math.min(BLOCK_METRES.most, BLOCK_METRES.across / radius));
    const parks = span(0, Math.floor((radius * radius) / 90)).map((index) => ({
      // On alternate sides of the main street, so that the first two stay apart.
      u: Math.round(radius * random.between(0.15, 0.5)) * (index % 2 === 0 ? 1 : -1),
      v: Math.round(radius * random.between(-0.5, 0.5)),
      size: random.between(1.1, 1.9),
    }));
    for (const { u, v, size } of parks) {
      for (const east of span(-1, 1)) {
        for (const north of span(-1, 1)) if (norm(east, north) < size) this.parks.add(this.cellAt(u + east, v + north));
      }
    }
  }

  /** Bends the square grid: blocks vary in size, streets curve, and those near the river follow it. */
  place(u: number, v: number): GroundPoint {
    const fromRiver = v - this.river;
    const banks = 0.55 * Math.max(-1, Math.min(1, 2 * fromRiver));
    const meander = (1.3 * this.swell(0, u / 17)) / (1 + (fromRiver * fromRiver) / 22);
    // The old centre has small, straight blocks; the suburbs have larger, winding ones.
    const outwards = Math.min(1, norm(u, v) / this.radius);
    const scale = 0.8 + 0.3 * outwards;
    const winding = 0.5 * outwards * outwards;
    const east =
      u * scale + 0.22 * this.swell(1, u / 6) + 0.7 * this.swell(2, v / 27) + winding * this.swell(3, v / 8 + u / 19);
    const north = v * scale + 0.18 * this.swell(4, v / 7) + banks + meander + winding * this.swell(5, u / 9 - v / 17);
    const tilt = 0.2 * this.swell(6, 0);
    return { x: this.block * (1.15 * east - tilt * north), z: this.block * (0.9 * north + tilt * east) };
  }

  /** How far from the centre the ring road is, in the direction of this place. */
  ringRadius(u: number, v: number): number {
    const length = norm(u, v);
    return this.radius * (0.62 + 0.035 * this.swell(7, (0.7 * u) / length) + 0.035 * this.swell(8, (0.6 * v) / length));
  }

  /** Above 0 where the land is built up, and above 1 in the dense part. */
  density(u: number, v: number): number {
    const edge = 0.84 + 0.2 * this.swell(9, u / this.radius / 0.9) * this.swell(10, v / this.radius / 1.1);
    return (edge - norm(u, v) / this.radius) / 0.3;
  }

  /** The `u` of the railway in this row. */
  railway(v: number): number {
    return -0.3 * this.radius + 0.22 * v + 0.07 * this.radius * this.swell(11, v / this.radius / 2.2);
  }

  inPark(u: number, v: number): boolean {
    return this.parks.has(this.cellAt(u, v));
  }

  private cellAt(u: number, v: number): number {
    return 4 * this.radius * u + v;
  }

  private swell(phase: number, turns: number): number {
    return wave(turns + this.phases[phase]);
  }
}
