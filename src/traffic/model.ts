// What is known of a city's traffic, as columns. A column that is named after a thing, such as `street`, holds that
// thing's row, or −1 for none. Only `entities`, `targets`, `origin` and `destination` hold the save's entity numbers.
// Positions are [east, north, height], in metres.

import { wrongArgument } from "../base/arguments.js";
import type { Point } from "../graph/graph.js";
import type { ComponentProblem } from "../save/ecs/problems.js";
import type { Things } from "../save/lanes/entity-rows.js";
import type { Lanes } from "../save/lanes/lanes.js";
import type { Save } from "../save/save.js";

/** Stretches between two junctions. Tracks, footpaths and waterways count as roads; pipes and wires do not. */
export interface Roads extends Things {
  /** Twelve numbers a road: the control points of a cubic curve. NaN where unknown. */
  readonly curves: Float32Array;
  readonly street: Int32Array;
  /** Two a road: the junctions at its start and its end. */
  readonly ends: Int32Array;
  /** The game's own measure, in per cent: the mean of its four times of day. NaN where it has measured nothing. */
  readonly flow: Float32Array;
  /** Its prefab's name, such as "Small Road", or else a word such as "road" or "footpath". */
  kindOf(road: number): string;
}

/** Where roads meet or end. */
export interface Junctions extends Things {
  /** Three numbers a junction. NaN where unknown. */
  readonly positions: Float32Array;
}

/** Streets or districts. */
export interface NamedThings extends Things {
  /** As the player typed them. The names that the game chose are not in a save. */
  readonly names: readonly (string | null)[];
  /** The name, or else a description such as "Small Road near 120, -340". */
  readonly labels: readonly string[];
}

/** The areas that the player drew. */
export interface Districts extends NamedThings {
  /** East and north of each corner. */
  readonly outlines: readonly Float32Array[];
  /** The district around a point. */
  at(east: number, north: number): number;
}

/** What remains of each traveller's journey: its current lane, its look-ahead, and its path. */
export interface Journeys extends Things {
  /** Journey `j` has the steps from `offsets[j]` to before `offsets[j + 1]`. */
  readonly offsets: Int32Array;
  /** For each step: its target, where on that it starts and ends, and its PathElementFlags (0 before the path). */
  readonly targets: Int32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly flags: Uint8Array;
  /** For each step; −1 where the target is no lane, as a stop or a building is not. */
  readonly lane: Int32Array;

  /** The lane that the traveller is on. */
  readonly current: Int32Array;
  /** A position in OWNER_KINDS. */
  readonly owner: Uint8Array;
  /** Positions in `jobNames` and `purposeNames`, both of which start with null. */
  readonly job: Uint8Array;
  readonly purpose: Uint16Array;
  readonly jobNames: readonly (string | null)[];
  readonly purposeNames: readonly (string | null)[];
  /** −1 where not saved, as the origin of private cars and people never is. */
  readonly origin: Int32Array;
  readonly destination: Int32Array;
  /** The district that the traveller is in, and that of its destination, which can also be OFF_THE_MAP. */
  readonly fromDistrict: Int32Array;
  readonly toDistrict: Int32Array;
  /** Three numbers a traveller. NaN where unknown. */
  readonly positions: Float32Array;
  /** The number of people in the vehicle, its driver included. */
  readonly riders: Int32Array;
}

/** In place of a district, for a destination beyond the edge of the map. */
export const OFF_THE_MAP = -2;

/** People in vehicles. They have paths, but are not on the street. */
export interface Riders extends Things {
  /** The journey of the vehicle that each is in. */
  readonly journey: Int32Array;
}

/** Ten or more vehicles in one queue, or a ring of vehicles that hold each other up with those behind it. */
export interface Jam {
  /** The entity at the front; in a ring, the lowest. */
  readonly head: number;
  /** Entities, ascending, the head included. */
  readonly vehicles: readonly number[];
  readonly gridlock: boolean;
  /** The type of the head's blocker, such as "Signal" or "Crossing"; null if it has none. */
  readonly cause: string | null;
  /** What holds the head up, in words, such as "a red light" or "an accident". */
  readonly heldBy: string;
  /** The entity in the head's way, or −1. */
  readonly blocker: number;
  /** Where the head is. */
  readonly position: Point | undefined;
  readonly road: number;
  readonly junction: number;
}

/** A city at the moment of saving. */
export interface Traffic {
  readonly save: Save;
  readonly lanes: Lanes;
  /** For each lane: the road or the junction that it belongs to. */
  readonly roadOfLane: Int32Array;
  readonly junctionOfLane: Int32Array;
  readonly roads: Roads;
  readonly junctions: Junctions;
  readonly streets: NamedThings;
  readonly districts: Districts;
  readonly journeys: Journeys;
  readonly riders: Riders;
  /** Largest first. */
  readonly jams: readonly Jam[];
  /** The components that did not fit their layouts, and were left out. */
  readonly problems: readonly ComponentProblem[];
  /** What cannot be known of this save, and why: one sentence each, for the user. */
  readonly notes: readonly string[];
}

export function checkTraffic(traffic: Traffic, name = "traffic"): void {
  if (!traffic?.journeys?.offsets) throw wrongArgument(traffic, "what readTraffic gives", name);
}
