// Everything that a map shows, as plain data, so that a page can carry it.

import { checkMembers } from "../base/arguments.js";
import type { Finding } from "../base/finding.js";
import { checkGraph, type Network, type PathGraph, type Point } from "../graph/graph.js";

/** A finding, with its place on the map if it has one. */
export interface Mark {
  readonly finding: Finding;
  readonly position?: Readonly<Point>;
  /** The graph's node that it is about. */
  readonly node?: number;
  /** The ring is hidden with this network. */
  readonly network?: Network;
  /** It lies on the scene's `otherMap`, and so has no position. */
  readonly otherMap?: boolean;
}

/** Squares numbered row by row from the south-west corner at (origin, origin). */
export interface Grid {
  readonly origin: number;
  readonly size: number;
  readonly side: number;
  /** The first square's number. Default: 0. */
  readonly first?: number;
}

/** A save's paths, by ascending entity. A traveller's is its whole journey. Path `p` is the elements from `offsets[p]` up to `offsets[p + 1]`. */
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
  /** What else is known of each path, such as its purpose, by the heading to show it under. */
  readonly traits?: Readonly<Record<string, Trait>>;
  /** For each path: a place, or −1 if that is not saved. */
  readonly origins?: Int32Array;
  readonly destinations?: Int32Array;
  /** Owners that are not traffic, and are not counted until the user asks. */
  readonly hiddenOwners?: readonly string[];
}

/** For each path, a position in `names`, or −1. */
export interface Trait {
  readonly codes: Int32Array;
  readonly names: readonly string[];
}

/** In `SceneRoads.streets`. */
export const JUNCTION = -2;

/** A save's roads and junctions, numbered together. */
export interface SceneRoads {
  /** For each link: its road, or −1. */
  readonly ofLink: Int32Array;
  readonly entities: Int32Array;
  /** For each road: its street, −1 for none, or JUNCTION. */
  readonly streets: Int32Array;
  readonly streetEntities: Int32Array;
  readonly streetNames: readonly string[];
  /** Numbers to colour by: a column for each name, with a value for each road that is no junction. */
  readonly numbers: Readonly<Record<string, Float32Array>>;
}

export interface SceneJam {
  readonly head: number;
  /** Entities, the head included. */
  readonly vehicles: readonly number[];
  readonly gridlock: boolean;
  readonly where: string;
  /** What holds the head up. */
  readonly cause: string;
  readonly position?: Readonly<Point>;
}

/** A name that is written on the map where there is room. */
export interface Label {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  /** The size of what it names, in world units. */
  readonly span: number;
  /** For a street: its direction there, in degrees anticlockwise from east. */
  readonly angle?: number;
}

/** Trips on each road, in an earlier save and in this one. */
export interface SceneChanges {
  /** For each road that is no junction; −1 if it is new. */
  readonly before: Int32Array;
  readonly after: Int32Array;
  readonly removed: readonly { readonly name: string; readonly trips: number; readonly points: readonly Point[] }[];
}

/** What `sceneToHtml` and `sceneToSvg` draw. `saveScene` and `graphScene` make one. */
export interface Scene {
  readonly title: string;
  readonly subtitle: string;
  readonly graph: PathGraph;
  readonly marks: readonly Mark[];
  readonly grid?: Grid;
  readonly paths?: ScenePaths;
  readonly route?: readonly Point[];
  /** What to colour by: a node or link flag, one of the nodes' or links' numbers, or `lanes`. */
  readonly flag?: string;
  /** What the map shows at first. Default: everything. */
  readonly frame?: Bounds;
  /** Numbers to colour by, such as a width: a column for each name, with a value for each link. */
  readonly linkNumbers?: Readonly<Record<string, Float32Array>>;
  /** Words for the values of a number, by its name and then by value. */
  readonly valueNames?: Readonly<Record<string, Readonly<Record<number, string>>>>;
  /** Further names that a search finds nodes by. */
  readonly aliases?: { readonly names: readonly string[]; readonly nodes: Int32Array };
  readonly roads?: SceneRoads;
  readonly jams?: readonly SceneJam[];
  readonly changes?: SceneChanges;
  /** Where two would touch, the earlier is drawn. */
  readonly labels?: readonly Label[];
  /** For each rule of `marks`: what to do about it, in a sentence. */
  readonly remedies?: Readonly<Record<string, string>>;
  /** A network of the input that needs a map of its own, as Cayo Perico does. */
  readonly otherMap?: { readonly network: string; readonly title: string };
  /** What could not be read, and what follows from that. */
  readonly notes?: readonly string[];
}

export function checkScene(scene: Scene): void {
  checkMembers(scene, { title: "string", subtitle: "string", graph: "object", marks: "array" }, "a scene", "scene");
  checkGraph(scene.graph);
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

/** What the map shows at first. */
export function sceneBounds({ graph, frame, route }: Scene): Bounds {
  return route ? boundsOf(route.flat()) : (frame ?? boundsOf(graph.nodes.positions, graph.links.curves));
}

/** A value with its word, if it has one: "2 (fast)". */
export function labelOfValue({ valueNames }: Scene, name: string, value: number): string {
  const word = valueNames?.[name]?.[value];
  return `${+value.toFixed(3)}${word ? ` (${word})` : ""}`;
}

/** A link's or a spot's shape: twelve numbers, three, or none. */
export function shapeOfPlace({ graph: { links }, paths }: Scene, place: number): ArrayLike<number> {
  if (place < links.count) return links.curves.subarray(12 * place, 12 * place + 12);
  const position = paths?.spotPositions.subarray(3 * (place - links.count), 3 * (place - links.count) + 3) ?? [];
  return Number.isNaN(position[0]) ? [] : position;
}
