// From targets to the map. Points are [east, north, height].

import { checkArgument } from "../../base/arguments.js";
import type { Point } from "../../graph/graph.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import type { ComponentProblem } from "../ecs/blocks.js";
import { type Archetype, hasComponent } from "../ecs/tables.js";
import { ColumnReader, type ColumnReaderOptions } from "../lanes/column-reader.js";
import { CURVES, POINTS } from "../lanes/column-specs.js";
import type { EntityRows } from "../lanes/entity-rows.js";
import { LaneTrace } from "../lanes/trace.js";
import { checkSaveArgument, type Save } from "../save.js";
import { CURVE, POSITION, TRANSFORM } from "./names.js";

const WHAT = "places on the map";

export interface PlacedPath {
  /** Runs of points. A gap, such as a transit ride, starts a new run; a stop or a building is a run of one point. */
  parts: Point[][];
  /** Elements whose target has no known place, or whose delta is not on its curve. */
  unplaced: number;
}

interface Shapes {
  readonly rows: EntityRows;
  readonly width: number;
  readonly numbers: Float32Array;
}

/** Where a save's lanes, stops and buildings are. */
export class SaveGeometry {
  private constructor(
    private readonly shapes: readonly Shapes[],
    readonly problems: ComponentProblem[],
  ) {
    checkArgument(shapes, "array", "shapes");
  }

  /** Decompresses only the archetypes that `targets` name, and any others in `also`. */
  static async read(
    save: Save,
    targets: Iterable<number>,
    also: Iterable<Archetype> = [],
    options?: ColumnReaderOptions,
  ): Promise<SaveGeometry> {
    checkSaveArgument(save);
    checkArgument(targets, "iterable", "targets");
    checkArgument(also, "iterable", "also");
    const named = new Set([...archetypesOf(save, targets), ...also]);
    const wanted = save.archetypes.filter((archetype) => named.has(archetype));
    const isPoint = (archetype: Archetype): boolean =>
      !hasComponent(archetype, CURVE) && (hasComponent(archetype, POSITION) || hasComponent(archetype, TRANSFORM));
    const reader = await ColumnReader.open(save, options);
    const curved = reader.rowsOf(wanted.filter((archetype) => hasComponent(archetype, CURVE)));
    const pointed = reader.rowsOf(wanted.filter(isPoint));
    const shapes = [
      { rows: curved, width: 12, ...(await reader.read(WHAT, curved, { numbers: CURVES })) },
      { rows: pointed, width: 3, ...(await reader.read(WHAT, pointed, { numbers: POINTS })) },
    ];
    return new SaveGeometry(shapes, reader.problems);
  }

  /** Twelve numbers for a curve's control points, three for a point, or none. */
  shapeOf(entity: number): number[] {
    if (typeof entity !== "number") checkArgument(entity, "integer", "entity");
    const shape: number[] = [];
    for (const { rows, width, numbers } of this.shapes) {
      const start = width * rows.rowOf(entity);
      if (!(start >= 0) || Number.isNaN(numbers[start])) continue;
      for (let at = start; at < start + width; at++) shape.push(numbers[at]);
      break;
    }
    return shape;
  }

  /** One path as points on the map. */
  placePath(buffers: PathBuffers, buffer: number): PlacedPath {
    const trace = this.tracePath(buffers, buffer, new LaneTrace());
    return { parts: trace.parts(), unplaced: trace.unplaced };
  }

  /** @internal `placePath` without an array for each point. */
  tracePath(buffers: PathBuffers, buffer: number, trace: LaneTrace): LaneTrace {
    checkArgument(buffers, PathBuffers, "buffers");
    const { targets, x, y } = buffers;
    const [start, end] = buffers.range(buffer);
    trace.clear();
    for (let at = start; at < end; at++) trace.add(this.shapeOf(targets[at]), x[at], y[at]);
    return trace;
  }
}

/** The places of everything that these paths name. */
export async function readGeometry(save: Save, buffers: PathBuffers): Promise<SaveGeometry> {
  checkArgument(buffers, PathBuffers, "buffers");
  return SaveGeometry.read(save, buffers.targets);
}

/** The archetypes that these entities belong to. */
export function archetypesOf(save: Save, entities: Iterable<number>): Set<Archetype> {
  const found = new Set<Archetype>();
  let last: Archetype | undefined;
  for (const entity of entities) {
    if (last && entity >= last.firstEntity && entity < last.firstEntity + last.entityCount) continue;
    last = save.archetypeOf(entity);
    if (last) found.add(last);
  }
  return found;
}
