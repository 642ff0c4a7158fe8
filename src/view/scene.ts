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
  /** A missing asset is ringed at each thing that uses it. */
  readonly asset?: { readonly name: string; readonly count: number; readonly places: readonly Readonly<Point>[] };
}

export function ringsOfMark({ position, asset }: Mark): readonly Readonly<Point>[] {
  return asset?.places ?? (position ? [position] : []);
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
  /** For each spot: its name, or its kind and place. */
  readonly spotLabels?: readonly string[];
  readonly unplaced: number;
  /** What each traveller is called, such as "bus". Without one, it goes by its owner. */
  readonly kinds?: Trait;
  /** For each path: the people in the vehicle. */
  readonly occupants?: Int32Array;
  /** For each path of a rider: that of its vehicle, or −1. */
  readonly vehicles?: Int32Array;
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
  readonly codes: Int32Array | Uint8Array;
  readonly names: readonly string[];
  /** What −1 is called in a list. Default: "unknown". */
  readonly absent?: string;
  /** For names that are areas, such as districts: the corners of each. */
  readonly outlines?: readonly (readonly Point[])[];
}

/** In `SceneRoads.streets`. */
export const JUNCTION = -2;

/** A save's roads and junctions, numbered together. */
export interface SceneRoads {
  /** For each link: its road, or −1. */
  readonly ofLink: Int32Array;
  readonly entities: Int32Array;
  /** As `traffic` gives them: the street's name, or else the road's own kind and place. */
  readonly labels: readonly string[];
  /** East and north of the middle of each road that is no junction. */
  readonly middles: Int32Array;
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

/** Public transport. `line`, `from`, `to` and the like are positions in `lines` and `stops`. */
export interface SceneTransit {
  readonly lines: readonly SceneLine[];
  readonly stops: readonly SceneStop[];
  /** Line by line, in the order of travel. */
  readonly legs: readonly SceneLeg[];
  /** The lanes of each leg. */
  readonly ways: Pick<ScenePaths, "offsets" | "places" | "x" | "y">;
  /** Most people first. */
  readonly transfers: readonly Readonly<Record<"from" | "to" | "fromLine" | "toLine" | "people", number>>[];
  /** A ride goes along `legCount` legs from `firstLeg`, round the end of its line if need be. `state` is a position in `stateNames`. */
  readonly rides: Readonly<
    Record<"entities" | "people" | "line" | "from" | "to" | "firstLeg" | "legCount" | "state", Int32Array>
  >;
  readonly stateNames: readonly string[];
  /** For each path of a line's vehicle: its line, and the stop that it is bound for. −1 for other paths. */
  readonly lineOfPath: Int32Array;
  readonly stopOfPath: Int32Array;
  /** For each path: the entity that has its `rides`, which for a follower is its leader. */
  readonly partyOfPath: Int32Array;
}

/** The figures are those of `traffic --by line`, as a stop's and a leg's are those of their tables. */
export interface SceneLine {
  readonly entity: number;
  readonly label: string;
  readonly mode: string | null;
  readonly colour: string | null;
  readonly firstLeg: number;
  readonly stops: number;
  readonly vehicles: number;
  readonly riders: number;
  readonly capacity: number | null;
  readonly waiting: number;
  readonly broken: boolean;
}

export interface SceneStop {
  readonly entity: number;
  readonly label: string;
  readonly isNamed: boolean;
  readonly position?: Readonly<Point>;
  readonly waiting: number;
  readonly boarding: number;
  readonly alighting: number;
}

export interface SceneLeg {
  readonly line: number;
  readonly from: number;
  readonly to: number;
  readonly trips: number;
  readonly now: number;
  readonly broken: boolean;
  /** In seconds. */
  readonly plannedTime: number | null;
  readonly measuredTime: number | null;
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

/** The trips on each of some places, in an earlier save and in this one. */
export interface BeforeAndAfter {
  /** −1 if the place is new. */
  readonly before: Int32Array;
  readonly after: Int32Array;
}

/** What changed since an earlier save. */
export interface SceneChanges {
  /** Of each road that is no junction. */
  readonly roads: BeforeAndAfter;
  readonly streets: BeforeAndAfter;
  readonly removed: readonly {
    readonly kind: "road" | "street";
    readonly name: string;
    readonly lines: readonly (readonly Point[])[];
  }[];
  /** The trips that each of `removed` had. */
  readonly removedTrips: Int32Array;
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
  readonly transit?: SceneTransit;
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
