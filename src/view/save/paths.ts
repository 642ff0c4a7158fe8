// One list of what the map shows of each entity: a traveller's whole journey, or else its path as it is stored.
// `gatherPaths` collects the steps, and `placePaths` turns their targets into lanes and spots on the map.

import { isPlaceable } from "../../graph/curve.js";
import { buildPathGraph, NETWORKS, type PathGraph } from "../../graph/graph.js";
import { PathElementFlags } from "../../pathfind/components/flags.js";
import type { ComponentProblem } from "../../save/ecs/blocks.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import { SaveGeometry } from "../../save/paths/geometry.js";
import { OWNER_KINDS } from "../../save/paths/names.js";
import type { SavePaths } from "../../save/paths/paths.js";
import type { Journeys, Traffic } from "../../traffic/model.js";
import type { ScenePaths } from "../scene.js";
import { describeSpots, describeTravellers } from "./words.js";

/** ScenePaths in which `places`, `origins` and `destinations` still hold the numbers of `targets`. */
interface GatheredPaths
  extends Omit<Required<ScenePaths>, "spotEntities" | "spotPositions" | "spotLabels" | "unplaced"> {
  readonly targets: Targets;
}

const OWNER_NAMES = [...OWNER_KINDS, "rider", "not under way"];
const [RIDER, NOT_UNDER_WAY] = [OWNER_KINDS.length, OWNER_KINDS.length + 1];

/** Ascending. Without a selection, that is also any traveller whose path could not be read. */
export function chooseEntities({ journeys }: Traffic, paths: SavePaths, selected?: readonly number[]): Int32Array {
  if (selected) return Int32Array.from(selected).map((buffer) => paths.entityOf(buffer));
  const others = journeys.entities.filter((entity) => paths.bufferOf(entity) < 0);
  const entities = new Int32Array(paths.length + others.length);
  for (let buffer = 0; buffer < paths.length; buffer++) entities[buffer] = paths.entityOf(buffer);
  entities.set(others, paths.length);
  return others.length > 0 ? entities.sort() : entities;
}

export function gatherPaths(
  traffic: Traffic,
  paths: SavePaths,
  entities: Int32Array,
  hidesNonTraffic: boolean,
): GatheredPaths {
  const { journeys, riders, rides } = traffic;
  const rows = entities.map((entity) => journeys.rowOf(entity));
  const buffers = entities.map((entity, path) => (rows[path] < 0 ? paths.bufferOf(entity) : -1));
  const ofJourneys = (column: ArrayLike<number>): Int32Array => rows.map((row) => (row < 0 ? -1 : column[row]));
  const owners = new Uint8Array(ofJourneys(journeys.owner));
  const [origins, destinations] = [ofJourneys(journeys.origin), ofJourneys(journeys.destination)];
  const travelling = new Set(journeys.owner);
  const others = new Set<number>();
  const endOfRides = new Map(Array.from(rides.entities, (entity, ride) => [entity, rides.destination[ride]]));
  for (let path = 0; path < entities.length; path++) {
    if (rows[path] >= 0) continue;
    const group = paths.groupOf(buffers[path]);
    const owner = OWNER_KINDS.indexOf(group.owner);
    // Apart from its kind, so that the map counts what `traffic` counts.
    owners[path] = riders.rowOf(entities[path]) >= 0 ? RIDER : travelling.has(owner) ? NOT_UNDER_WAY : owner;
    others.add(owners[path]);
    const information = group.information?.recordOf(entities[path]);
    origins[path] = Number(information?.origin ?? -1);
    destinations[path] = endOfRides.get(entities[path]) ?? Number(information?.destination ?? -1);
  }
  const targets = new Targets(traffic.lanes);
  const numbered = (ends: Int32Array): Int32Array => ends.map((entity) => (entity < 0 ? -1 : targets.numberOf(entity)));
  return {
    ...gatherSteps(journeys, paths, rows, buffers, targets),
    targets,
    entities,
    owners,
    ownerNames: OWNER_NAMES,
    hiddenOwners: hidesNonTraffic && journeys.count > 0 ? OWNER_NAMES.filter((_, owner) => others.has(owner)) : [],
    flagNames: Object.keys(PathElementFlags),
    origins: numbered(origins),
    destinations: numbered(destinations),
    ...describeTravellers(traffic, entities, rows),
  };
}

/** Each path has either a row among the journeys or a buffer, and −1 for the other. */
function gatherSteps(journeys: Journeys, paths: SavePaths, rows: Int32Array, buffers: Int32Array, targets: Targets) {
  const sourceOf = (path: number) => (rows[path] < 0 ? paths.buffers : journeys);
  const startOf = (path: number, next = 0): number =>
    sourceOf(path).offsets[Math.max(rows[path], buffers[path]) + next];
  const offsets = new Int32Array(rows.length + 1);
  for (let path = 0; path < rows.length; path++) offsets[path + 1] = offsets[path] + startOf(path, 1) - startOf(path);

  const size = offsets[rows.length];
  const [places, flags] = [new Int32Array(size), new Uint8Array(size)];
  const [x, y] = [new Float32Array(size), new Float32Array(size)];
  // Neighbours mostly lie side by side in their source too, so they are copied a run at a time.
  for (let first = 0, last = 0; first < rows.length; first = ++last) {
    const source = sourceOf(first);
    while (last + 1 < rows.length && sourceOf(last + 1) === source && startOf(last + 1) === startOf(last, 1)) last++;
    const [start, end, to] = [startOf(first), startOf(last, 1), offsets[first]];
    x.set(source.x.subarray(start, end), to);
    y.set(source.y.subarray(start, end), to);
    flags.set(source.flags.subarray(start, end), to);
    const [entities, lanes] = [source.targets, source === journeys ? journeys.lane : undefined];
    for (let at = start; at < end; at++) places[to + at - start] = targets.numberOf(entities[at], lanes?.[at]);
  }
  return { offsets, places, x, y, flags };
}

/** Numbers what paths name, without gaps: a lane that has a curve by its row, and anything else after the lanes. */
class Targets {
  /** The entities that are no such lanes, with their numbers. */
  readonly others = new Map<number, number>();
  /** 1 for each lane that has been named. */
  readonly isNamed: Uint8Array;

  constructor(private readonly lanes: Lanes) {
    this.isNamed = new Uint8Array(lanes.count);
  }

  /** `lane` is the entity's row among the lanes, or −1. */
  numberOf(entity: number, lane = this.lanes.rowOf(entity)): number {
    const { lanes, others, isNamed } = this;
    if (lane >= 0 && (isNamed[lane] || !Number.isNaN(lanes.curves[12 * lane]))) {
      isNamed[lane] = 1;
      return lane;
    }
    if (!others.has(entity)) others.set(entity, lanes.count + others.size);
    return others.get(entity) as number;
  }
}

// From entities to places on the map: the lanes that are drawn, and the spots that paths name besides.

const OTHER = NETWORKS.indexOf("other");

interface Placed {
  /** Without nodes. */
  readonly graph: PathGraph;
  /** −1 for a curve that is no lane. */
  readonly laneOfLink: Int32Array;
  readonly scenePaths: ScenePaths;
  readonly problems: readonly ComponentProblem[];
}

/** Turns the targets in `gathered` into places, in its own columns. */
export async function placePaths(traffic: Traffic, gathered: GatheredPaths): Promise<Placed> {
  const { save, layouts, lanes } = traffic;
  const { targets, ...columns } = gathered;
  const { places, origins, destinations } = columns;
  const { isNamed, others } = targets;
  const sorted = Int32Array.from(others.keys()).sort();
  const geometry = await SaveGeometry.read(save, sorted, [], { layouts });
  const curved = sorted.filter((entity) => geometry.shapeOf(entity).length === 12);
  const spotEntities = sorted.filter((entity) => geometry.shapeOf(entity).length < 12);
  const spotPositions = new Float32Array(3 * spotEntities.length).fill(Number.NaN);
  for (const [spot, entity] of spotEntities.entries()) spotPositions.set(geometry.shapeOf(entity), 3 * spot);

  const placeOfTarget = new Int32Array(lanes.count + others.size);
  let drawn = 0;
  for (let lane = 0; lane < lanes.count; lane++)
    placeOfTarget[lane] = isNamed[lane] || isWay(lanes, lane) ? drawn++ : -1;
  for (const [index, entity] of [...curved, ...spotEntities].entries())
    placeOfTarget[targets.numberOf(entity)] = drawn + index;
  const { graph, laneOfLink } = linksOf(lanes, placeOfTarget, drawn + curved.length);
  for (const [index, entity] of curved.entries()) {
    graph.links.ids[drawn + index] = entity;
    graph.links.curves.set(geometry.shapeOf(entity), 12 * (drawn + index));
  }

  for (const column of [places, origins, destinations]) renumber(column, placeOfTarget);
  const unplaced = countUnplaced(columns, graph.links.count, spotPositions);
  const scenePaths = {
    ...columns,
    spotEntities,
    unplaced,
    ...(await describeSpots(traffic, spotEntities, spotPositions)),
  };
  return { graph, laneOfLink, scenePaths, problems: geometry.problems };
}

function renumber(column: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < column.length; at++) if (column[at] >= 0) column[at] = numbers[column[at]];
}

function countUnplaced(
  { places, x, y }: Pick<ScenePaths, "places" | "x" | "y">,
  links: number,
  spots: Float32Array,
): number {
  let unplaced = 0;
  for (let at = 0; at < places.length; at++) {
    const spot = places[at] - links;
    if (spot < 0 ? !isPlaceable(12, x[at], y[at]) : Number.isNaN(spots[3 * spot])) unplaced++;
  }
  return unplaced;
}

/** Airways are a lattice over the whole map, so only those in use are drawn. */
export function isWay({ flags, curves }: Lanes, lane: number): boolean {
  const kind = flags[lane] & (LaneFlags.Travelled | LaneFlags.Airway);
  return kind === LaneFlags.Travelled && !Number.isNaN(curves[12 * lane]);
}

function linksOf(lanes: Lanes, linkOfLane: Int32Array, count: number): Pick<Placed, "graph" | "laneOfLink"> {
  const laneOfLink = new Int32Array(count).fill(-1);
  const ids = new Int32Array(count);
  const networks = new Uint8Array(count).fill(OTHER);
  const [forward, backward] = [new Uint8Array(count).fill(1), new Uint8Array(count).fill(1)];
  const curves = new Float32Array(12 * count);
  for (let lane = 0; lane < lanes.count; lane++) {
    const link = linkOfLane[lane];
    if (link < 0) continue;
    laneOfLink[link] = lane;
    ids[link] = lanes.entities[lane];
    networks[link] = lanes.networks[lane];
    if (lanes.flags[lane] & LaneFlags.OneWay) backward[link] = 0;
    for (let at = 0; at < 12; at++) curves[12 * link + at] = lanes.curves[12 * lane + at];
  }
  const { nodes, links } = buildPathGraph([], []);
  return { graph: { nodes, links: { ...links, count, ids, networks, forward, backward, curves } }, laneOfLink };
}
