// What is known of a city's traffic, as columns. A column that is named after a thing, such as `street`, holds that
// thing's row, or −1 for none. `entities`, `origin`, `destination` and those that say so hold the save's entity numbers.
// Positions are [east, north, height], in metres.

import { wrongArgument } from "../base/arguments.js";
import type { PathpackError } from "../base/errors.js";
import type { Point } from "../graph/graph.js";
import type { LayoutLibrary } from "../layout/library.js";
import type { ComponentProblem } from "../save/ecs/blocks.js";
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

/** Streets, districts, lines or stops. */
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

export interface Buildings extends Things {
  readonly names: readonly (string | null)[];
  /** Three numbers a building. NaN where unknown. */
  readonly positions: Float32Array;
}

/** Ways along lanes. Row `r` has the steps from `offsets[r]` to before `offsets[r + 1]`. */
export interface Steps {
  readonly offsets: Int32Array;
  /** For each step: its lane as a row and as an entity, and where on that it starts and ends. */
  readonly lane: Int32Array;
  readonly targets: Int32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  /** PathElementFlags; 0 for a step that is not from a path. */
  readonly flags: Uint8Array;
}

/** The lanes that each traveller itself will still use, from the one that it is on. */
export interface Journeys extends Things, Steps {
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
  /** The number of people in the vehicle, its driver included; 0 in through traffic, whose people are made up. */
  readonly riders: Int32Array;
  /** The buildings that the origin and the destination are, or are in. */
  readonly fromBuilding: Int32Array;
  readonly toBuilding: Int32Array;
  /** For a line's vehicle: its line, and the stop that it is bound for or stands at. */
  readonly line: Int32Array;
  readonly stop: Int32Array;
  /** The entity that has the traveller's `Rides`: its own, or for a follower its leader's. */
  readonly party: Int32Array;
}

/** In place of a district, for a destination beyond the edge of the map. */
export const OFF_THE_MAP = -2;

/** People in vehicles. They have paths, but are not on the street. */
export interface Riders extends Things {
  /** The journey of the vehicle that each is in. */
  readonly journey: Int32Array;
  /** As in `Journeys`. */
  readonly party: Int32Array;
}

/** Public transport and cargo lines. Each is a loop. */
export interface Lines extends NamedThings {
  /** As the game shows them. Lines of different modes can have one number. */
  readonly numbers: readonly (number | null)[];
  /** Such as "bus", "tram" or "train". */
  readonly modes: readonly (string | null)[];
  /** Such as "#e03030". */
  readonly colors: readonly (string | null)[];
  /** Line `l` has the legs from `firstLeg[l]` to before `firstLeg[l + 1]`, in the order of travel. */
  readonly firstLeg: Int32Array;
  /** As in the game's panel: a train counts once, and pets count as riders. */
  readonly vehicles: Int32Array;
  readonly riders: Int32Array;
  readonly capacity: Int32Array;
  /** 1 if the game found no path for some part of it. */
  readonly broken: Uint8Array;
}

/** The stops and platforms that lines call at. Lines can share one. */
export interface Stops extends NamedThings {
  readonly modes: readonly (string | null)[];
  /** The station that it is part of, and its district, which can also be OFF_THE_MAP. */
  readonly building: Int32Array;
  readonly district: Int32Array;
  /** Three numbers a stop. NaN where unknown. */
  readonly positions: Float32Array;
}

/** The ways of lines from each stop to the next. */
export interface Legs extends Steps {
  readonly count: number;
  readonly line: Int32Array;
  /** Stops. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** The game's own count of the people who wait for this leg, which is up to 256 frames old. */
  readonly waiting: Int32Array;
  readonly broken: Uint8Array;
  /** In seconds, without the halts: what the game's search expects, and what vehicles took of late. NaN where unknown. */
  readonly plannedTime: Float32Array;
  readonly measuredTime: Float32Array;
}

/** The values of `Rides.state`, by position. */
export const RIDE_STATES = ["aboard", "waiting", "planned"] as const;

/** The rides that people are on or have ahead. Those of one entity follow each other, in order, with a transfer between. */
export interface Rides {
  readonly count: number;
  /** Ascending. Who has the ride in its path: a person, a group's leader, or the car that they are in. */
  readonly entities: Int32Array;
  readonly people: Int32Array;
  readonly line: Int32Array;
  /** Stops. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly state: Int32Array;
  /** What remains of the ride: so many of its line's legs from this one on, round the end of the loop if need be. */
  readonly firstLeg: Int32Array;
  readonly legCount: Int32Array;
  /** The entity of the vehicle, for a ride that is aboard; otherwise −1. */
  readonly vehicle: Int32Array;
  /** Where the whole trip ends: an entity, its building and its district. */
  readonly destination: Int32Array;
  readonly toBuilding: Int32Array;
  readonly toDistrict: Int32Array;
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

export const TRANSIT_TABLES = ["line", "stop", "leg", "ride", "transfer"] as const;
/** The tables that there are: the values of `by`. */
export const TABLE_KINDS = [
  "street",
  "road",
  "lane",
  "junction",
  "trip",
  "owner",
  "job",
  "purpose",
  "district",
  "jam",
  ...TRANSIT_TABLES,
] as const;
/** One of TABLE_KINDS. */
export type TableKind = (typeof TABLE_KINDS)[number];

/** A component that could not be read. */
export interface TrafficGap {
  readonly component: string;
  /** Why it does not fit its layout. Absent if the save does not hold it at all. */
  readonly error?: PathpackError;
  /** Such as "jams cannot be found". */
  readonly consequence: string;
  /** Those whose rows can be wrong or missing because of it. */
  readonly tables: readonly TableKind[];
}

/** A city at the moment of saving. */
export interface Traffic {
  readonly save: Save;
  /** Those that it was read with. */
  readonly layouts: LayoutLibrary;
  /** Those that somebody can travel or park on. */
  readonly lanes: Lanes;
  /** For each lane: the road or the junction that it belongs to. */
  readonly roadOfLane: Int32Array;
  readonly junctionOfLane: Int32Array;
  readonly roads: Roads;
  readonly junctions: Junctions;
  readonly streets: NamedThings;
  readonly districts: Districts;
  readonly buildings: Buildings;
  readonly journeys: Journeys;
  readonly riders: Riders;
  readonly lines: Lines;
  readonly stops: Stops;
  readonly legs: Legs;
  readonly rides: Rides;
  /** Largest first. */
  readonly jams: readonly Jam[];
  /** The components that did not fit their layouts, and were left out. */
  readonly problems: readonly ComponentProblem[];
  /** Those, and the ones that the save lacks, with what follows from each. */
  readonly gaps: readonly TrafficGap[];
  /** The same as one sentence each, for the user. */
  readonly notes: readonly string[];
}

export function checkTraffic(traffic: Traffic, name = "traffic"): void {
  if (!traffic?.journeys?.offsets) throw wrongArgument(traffic, "what readTraffic gives", name);
}
