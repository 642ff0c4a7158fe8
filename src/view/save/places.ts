// From entities to places on the map: the lanes that are drawn, and the spots that paths name besides.

import { isPlaceable } from "../../graph/curve.js";
import { buildPathGraph, NETWORKS, type PathGraph } from "../../graph/graph.js";
import type { ComponentProblem } from "../../save/ecs/problems.js";
import { LaneFlags, type Lanes } from "../../save/lanes/lanes.js";
import { SaveGeometry } from "../../save/paths/geometry.js";
import type { Traffic } from "../../traffic/model.js";
import type { ScenePaths } from "../scene.js";
import type { GatheredPaths } from "./paths.js";

const OTHER = NETWORKS.indexOf("other");

export interface Placed {
  /** Without nodes. */
  readonly graph: PathGraph;
  /** −1 for a curve that is no lane. */
  readonly laneOfLink: Int32Array;
  readonly scenePaths: ScenePaths;
  readonly problems: readonly ComponentProblem[];
}

/** Turns the targets in `gathered` into places, in its own columns. */
export async function placePaths({ save, lanes }: Traffic, gathered: GatheredPaths): Promise<Placed> {
  const { targets, ...columns } = gathered;
  const { places, origins, destinations } = columns;
  const { isNamed, others } = targets;
  const sorted = Int32Array.from(others.keys()).sort();
  const geometry = await SaveGeometry.read(save, sorted);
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
  const scenePaths = { ...columns, spotEntities, spotPositions, unplaced };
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
