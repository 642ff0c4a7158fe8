import type { Finding } from "../base/finding.js";
import { plural } from "../base/wording.js";
import { isPlaceable, placeElement } from "../graph/curve.js";
import type { Point } from "../graph/graph.js";
import { PathElementFlags } from "../pathfind/components/flags.js";
import { pickBuffers } from "../pathfind/edit/select.js";
import type { ComponentProblem } from "../save/ecs/problems.js";
import { readMetadata } from "../save/package/metadata.js";
import type { SaveGeometry } from "../save/paths/geometry.js";
import { readLaneGraph } from "../save/paths/lane-graph.js";
import { OWNER_KINDS } from "../save/paths/owners.js";
import type { SavePaths } from "../save/paths/paths.js";
import type { Mark, Scene, ScenePaths } from "./scene.js";

export interface SaveSceneOptions {
  /** Buffer numbers, ascending. Default: every path. */
  selected?: readonly number[];
  findings?: readonly Finding[];
  /** For a save whose package does not name its city. */
  title?: string;
  onProblem?(problem: ComponentProblem): void;
}

export async function saveScene(paths: SavePaths, options: SaveSceneOptions = {}): Promise<Scene> {
  const { selected = [...Array(paths.length).keys()], findings = [], title = "Cities: Skylines II" } = options;
  const { offsets, targets, x, y, flags } = pickBuffers(paths.buffers, selected);
  const { graph, geometry } = await readLaneGraph(paths.save, paths.buffers.targets);
  for (const problem of geometry.problems) options.onProblem?.(problem);

  const placeOf = new Map<number, number>();
  for (const [link, entity] of graph.links.ids.entries()) placeOf.set(entity, link);
  const spots: number[] = [];
  const places = targets.map((target) => {
    if (!placeOf.has(target)) placeOf.set(target, graph.links.count + spots.push(target) - 1);
    return placeOf.get(target) ?? 0;
  });
  const spotShapes = spots.map((entity) => geometry.shapeOf(entity));
  let unplaced = 0;
  places.forEach((place, at) => {
    if (!isPlaceable(spotShapes[place - graph.links.count]?.length ?? 12, x[at], y[at])) unplaced++;
  });

  const scenePaths: ScenePaths = {
    entities: Int32Array.from(selected, (buffer) => paths.entityOf(buffer)),
    owners: Uint8Array.from(selected, (buffer) => OWNER_KINDS.indexOf(paths.groupOf(buffer).owner)),
    ownerNames: OWNER_KINDS,
    offsets,
    places,
    x,
    y,
    flags,
    flagNames: Object.keys(PathElementFlags),
    spotEntities: Int32Array.from(spots),
    spotPositions: Float32Array.from(spotShapes.flatMap((shape) => (shape.length === 3 ? shape : [NaN, NaN, NaN]))),
    unplaced,
  };
  const shown = new Set(scenePaths.entities);
  const { cityName } = await readMetadata(paths.save);
  const figures = [plural(selected.length, "path"), plural(graph.links.count, "lane")];
  return {
    title: typeof cityName === "string" && cityName !== "" ? cityName : title,
    subtitle: [...figures, ...(unplaced > 0 ? [`${plural(unplaced, "element")} not placed`] : [])].join(", "),
    graph,
    paths: scenePaths,
    marks: findings
      .filter(({ entity }) => entity === undefined || shown.has(entity) || paths.bufferOf(entity) < 0)
      .map((finding): Mark => ({ finding, position: placeFinding(finding, paths, geometry) })),
  };
}

// A broken element often has no place of its own, so the mark goes where its path was last, or is next, on the map.
const SEARCHED = 16;

function placeFinding(
  { entity = -1, element = 0 }: Finding,
  paths: SavePaths,
  geometry: SaveGeometry,
): Point | undefined {
  const buffer = paths.bufferOf(entity);
  if (buffer < 0) return undefined;
  const { targets, x, y } = paths.buffers;
  const [start, end] = paths.buffers.range(buffer);
  const pointsAt = (at: number): Point[] =>
    at >= start && at < end ? placeElement(geometry.shapeOf(targets[at]), x[at], y[at]) : [];
  for (let distance = 0; distance <= SEARCHED; distance++) {
    const point = pointsAt(start + element + distance)[0] ?? pointsAt(start + element - distance).at(-1);
    if (point) return point;
  }
  return undefined;
}
