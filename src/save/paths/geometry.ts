// From targets to the map. The game's x and z are east and north and its y is height, so points are [x, z, y].

import { viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { formatCount } from "../../base/wording.js";
import { placeElement } from "../../graph/curve.js";
import type { Point } from "../../graph/graph.js";
import type { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import { FixedRecords } from "../ecs/fixed-records.js";
import type { ComponentProblem } from "../ecs/problems.js";
import { type Archetype, hasComponent } from "../ecs/tables.js";
import { checkHeldTogether } from "../limits.js";
import type { Save } from "../save.js";
import { CURVE, CURVE_SIZE, POSITION, TRANSFORM } from "./names.js";

// In the order of preference, with each record's size.
const SOURCES = [
  [CURVE, CURVE_SIZE],
  [POSITION, 12],
  [TRANSFORM, 28],
] as const;
// Beyond this the game itself discards a position.
const MAX_COORDINATE = 100_000;
// A path's points are held together, and one element can give dozens.
const MAX_POINTS = 1_000_000;
const SAME_SPOT = 0.001;

export interface PlacedPath {
  /** Runs of points. A gap, such as a transit ride, starts a new run; a stop or a building is a run of one point. */
  parts: Point[][];
  /** Elements whose target has no known place, or whose delta is not on its curve. */
  unplaced: number;
}

export class SaveGeometry {
  readonly problems: ComponentProblem[] = [];
  private readonly records = new Map<Archetype, FixedRecords>();

  private constructor(private readonly save: Save) {}

  /** Decompresses only the archetypes that `targets` name, and any others in `also`. */
  static async read(save: Save, targets: Iterable<number>, also: Iterable<Archetype> = []): Promise<SaveGeometry> {
    const geometry = new SaveGeometry(save);
    const archetypes = new Set<Archetype | undefined>(also);
    for (const target of targets) archetypes.add(save.archetypeOf(target));
    const wanted = save.archetypes.filter((candidate) => archetypes.has(candidate));
    checkHeldTogether(save, wanted, "places on the map");
    for (const archetype of wanted) {
      const source = SOURCES.find(([name]) => hasComponent(archetype, name));
      const blocks = source && (await save.readBlocks(archetype));
      const records = blocks && FixedRecords.find(blocks, source[0], source[1], save.version, geometry.problems);
      if (records) geometry.records.set(archetype, records);
    }
    return geometry;
  }

  covers(archetype: Archetype): boolean {
    return this.records.has(archetype);
  }

  /** Twelve numbers for a curve's control points, three for a point, or none. */
  shapeOf(entity: number): number[] {
    const archetype = this.save.archetypeOf(entity);
    const bytes = archetype && this.records.get(archetype)?.bytesOf(entity);
    if (!bytes) return [];
    const view = viewOf(bytes);
    const shape: number[] = [];
    for (let offset = 0; offset < (bytes.length === CURVE_SIZE ? CURVE_SIZE : 12); offset += 12) {
      shape.push(view.getFloat32(offset, true), view.getFloat32(offset + 8, true), view.getFloat32(offset + 4, true));
    }
    return shape.every((coordinate) => Math.abs(coordinate) <= MAX_COORDINATE) ? shape : [];
  }

  placePath(buffers: PathBuffers, buffer: number): PlacedPath {
    const { targets, x, y } = buffers;
    const [start, end] = buffers.range(buffer);
    const path: PlacedPath = { parts: [], unplaced: 0 };
    for (let at = start, total = 0; at < end; at++) {
      const points = placeElement(this.shapeOf(targets[at]), x[at], y[at]);
      total += points.length;
      if (total > MAX_POINTS) {
        throw new PathpackError("limit", `one path has more than ${formatCount(MAX_POINTS)} points`);
      }
      const part = path.parts.at(-1);
      if (points.length === 0) path.unplaced++;
      else if (part?.at(-1)?.every((value, axis) => Math.abs(value - points[0][axis]) < SAME_SPOT))
        part.push(...points.slice(1));
      else path.parts.push(points);
    }
    return path;
  }
}

export function readGeometry(save: Save, { targets }: PathBuffers): Promise<SaveGeometry> {
  return SaveGeometry.read(save, targets);
}
