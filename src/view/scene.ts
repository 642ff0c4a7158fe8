// Everything that a map shows, as plain data, so that a page can carry it.

import type { Finding } from "../base/finding.js";
import type { PathGraph, Point } from "../graph/graph.js";

/** A finding, with its place on the map if it has one. */
export interface Mark {
  readonly finding: Finding;
  readonly position?: Readonly<Point>;
}

/** Squares numbered row by row from the south-west corner at (origin, origin). */
export interface Grid {
  readonly origin: number;
  readonly size: number;
  readonly side: number;
  /** The first square's number. Default: 0. */
  readonly first?: number;
}

/** A save's paths. Path `p` is the elements from `offsets[p]` up to `offsets[p + 1]`. */
export interface ScenePaths {
  readonly entities: Int32Array;
  readonly owners: Uint8Array;
  readonly ownerNames: readonly string[];
  readonly offsets: Int32Array;
  /** For each element: its link; or, after the links, its spot. */
  readonly places: Int32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly flags: Uint8Array;
  readonly flagNames: readonly string[];
  /** Targets that are not links, and three numbers each: a stop's or a building's position, or NaN. */
  readonly spotEntities: Int32Array;
  readonly spotPositions: Float32Array;
  readonly unplaced: number;
}

export interface Scene {
  readonly title: string;
  readonly subtitle: string;
  readonly graph: PathGraph;
  readonly marks: readonly Mark[];
  readonly grid?: Grid;
  readonly paths?: ScenePaths;
  readonly route?: readonly Point[];
  /** A node or link flag, or one of the nodes' numbers, to colour by. */
  readonly flag?: string;
}

export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** Of points given as three numbers each. With none, a small square at the origin. */
export function boundsOf(...lists: ArrayLike<number>[]): Bounds {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const positions of lists) {
    for (let at = 0; at < positions.length; at += 3) {
      const [x, y] = [positions[at], positions[at + 1]];
      if (!Number.isFinite(x + y)) continue;
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
  }
  return minX > maxX ? { minX: -100, minY: -100, maxX: 100, maxY: 100 } : { minX, minY, maxX, maxY };
}

export function sceneBounds({ graph }: Scene): Bounds {
  return boundsOf(graph.nodes.positions, graph.links.curves);
}

/** A link's or a spot's shape: twelve numbers, three, or none. */
export function shapeOfPlace({ graph: { links }, paths }: Scene, place: number): ArrayLike<number> {
  if (place < links.count) return links.curves.subarray(12 * place, 12 * place + 12);
  const position = paths?.spotPositions.subarray(3 * (place - links.count), 3 * (place - links.count) + 3) ?? [];
  return Number.isNaN(position[0]) ? [] : position;
}
