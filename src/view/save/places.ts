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

/** Turns the entities in `gathered` into places, in its own columns. */
export async function placePaths({ save, lanes }: Traffic, gathered: GatheredPaths): Promise<Placed> {
  const { laneOfStep, ...columns } = gathered;
  const { places, origins, destinations, x, y } = columns;
  const { isNamed, others } = namedBy(gathered, lanes);
  const sorted = Int32Array.from(others).sort();
  const geometry = await SaveGeometry.read(save, sorted);
  const curved = sorted.filter((entity) => geometry.shapeOf(entity).length === 12);
  const spotEntities = sorted.filter((entity) => geometry.shapeOf(entity).length < 12);
  const spotPositions = new Float32Array(3 * spotEntities.length).fill(Number.NaN);
  for (const [spot, entity] of spotEntities.entries()) spotPositions.set(geometry.shapeOf(entity), 3 * spot);

  const linkOfLane = new Int32Array(lanes.count);
  let drawn = 0;
  for (let lane = 0; lane < lanes.count; lane++) linkOfLane[lane] = isNamed[lane] || isWay(lanes, lane) ? drawn++ : -1;
  const { graph, laneOfLink } = linksOf(lanes, linkOfLane, drawn + curved.length);
  for (const [index, entity] of curved.entries()) {
    graph.links.ids[drawn + index] = entity;
    graph.links.curves.set(geometry.shapeOf(entity), 12 * (drawn + index));
  }

  const placeOfOther = new Map([...curved, ...spotEntities].map((entity, index) => [entity, drawn + index]));
  let unplaced = 0;
  for (let at = 0; at < places.length; at++) {
    const link = laneOfStep[at] < 0 ? -1 : linkOfLane[laneOfStep[at]];
    places[at] = link < 0 ? (placeOfOther.get(places[at]) ?? 0) : link;
    const spot = places[at] - graph.links.count;
    if (spot < 0 ? !isPlaceable(12, x[at], y[at]) : Number.isNaN(spotPositions[3 * spot])) unplaced++;
  }
  for (const ends of [origins, destinations]) {
    for (const [path, entity] of ends.entries())
      ends[path] = entity < 0 ? -1 : (placeOfOther.get(entity) ?? linkOfLane[lanes.rowOf(entity)]);
  }
  const scenePaths = { ...columns, spotEntities, spotPositions, unplaced };
  return { graph, laneOfLink, scenePaths, problems: geometry.problems };
}

/** The lanes with a curve that the paths name, and the entities of all else that they name. */
function namedBy(gathered: GatheredPaths, lanes: Lanes): { isNamed: Uint8Array; others: Set<number> } {
  const { places, laneOfStep, origins, destinations } = gathered;
  const [isNamed, others] = [new Uint8Array(lanes.count), new Set<number>()];
  const note = (entity: number, lane: number): void => {
    if (lane < 0) others.add(entity);
    else isNamed[lane] = 1;
  };
  for (let at = 0; at < places.length; at++) note(places[at], laneOfStep[at]);
  for (const ends of [origins, destinations])
    for (const entity of ends) if (entity >= 0) note(entity, lanes.rowOf(entity));
  for (let lane = 0; lane < lanes.count; lane++) {
    if (!isNamed[lane] || !Number.isNaN(lanes.curves[12 * lane])) continue;
    isNamed[lane] = 0;
    others.add(lanes.entities[lane]);
  }
  return { isNamed, others };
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
