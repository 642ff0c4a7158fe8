import { PathElementFlags, PathMethod } from "../../pathfind/components/flags.js";
import type { Mode } from "../town/ways.js";

/** The owners of paths, other than route segments, that have the same components. */
export interface TravellerKind {
  /** Its components, without those that all of its role have, and without `Game.` in front. */
  readonly markers: readonly string[];
  readonly mode: Mode;
  /** Of all paths. */
  readonly share: number;
  /** The length of its paths, relative to the others'. Without it, a path is as long as its plan. */
  readonly reach: number | undefined;
  readonly methods: number;
  /** A planner has no PathOwner, and a rider no lane of its own. */
  readonly role: "vehicle" | "walker" | "rider" | "planner";
  /** Of a vehicle: what the names of its current lane and look-ahead start with. */
  readonly body?: "Car" | "Train" | "Watercraft" | "Aircraft";
  /** Set on every lane that it uses. */
  readonly flags?: number;
}

const { Pedestrian, Road, Parking, PublicTransportDay, Track, Taxi, CargoTransport, Flying, Bicycle } = PathMethod;
const MODE_OF_BODY = { Car: "road", Train: "rail", Watercraft: "water", Aircraft: "air" } as const;

function vehicle(
  body: keyof typeof MODE_OF_BODY,
  others: string[],
  share: number,
  reach: number | undefined,
  methods: number,
): TravellerKind {
  const markers = ["Vehicle", body, ...others].map((name) => `Vehicles.${name}`);
  return { markers, mode: MODE_OF_BODY[body], share, reach, methods, role: "vehicle", body };
}

function person(
  role: "walker" | "rider",
  share: number,
  reach: number | undefined,
  ...others: string[]
): TravellerKind {
  const markers = ["Creature", "Human", "Resident", ...others].map((name) => `Creatures.${name}`);
  return { markers, mode: "foot", share, reach, methods: Pedestrian | PublicTransportDay, role };
}

function planner(markers: string[], mode: Mode, share: number, methods: number): TravellerKind {
  return { markers, mode, share, reach: 8, methods, role: "planner" };
}

export const PRIVATE_CAR = vehicle("Car", ["PersonalCar"], 0, 13, Road | Parking);
export const BICYCLE = {
  ...vehicle("Car", ["Bicycle", "PersonalCar"], 0.03, 8, Bicycle),
  flags: PathElementFlags.Secondary,
};
export const TRAIN = vehicle("Train", ["PublicTransport"], 0.006, 8, Track);
export const LORRY = vehicle("Car", ["DeliveryTruck"], 0.05, 13, Road | CargoTransport);
export const BUS = vehicle("Car", ["PublicTransport"], 0.01, undefined, Road);
/** It has a passenger, whose path it holds. */
export const TAXI = vehicle("Car", ["Taxi"], 0.01, 13, Road | Taxi);
export const THROUGH_CAR = vehicle("Car", ["PersonalCar"], 0.015, undefined, Road);
const WALKER = person("walker", 0.06, 6);
/** Walks to a parked car or to a taxi, and on from there. */
export const BOUND_FOR_CAR = person("walker", 0.015, 14);
/** Walks to a bus stop, or waits at it. */
export const BOUND_FOR_STOP = person("walker", 0.06, 5, "GroupCreature");
export const FOLLOWER = person("walker", 0.03, undefined, "GroupMember");
/** Strolls about at its destination. */
export const ARRIVED = person("walker", 0.01, 1);
export const PASSENGER = person("rider", 0.12, 3);
/** In each of SEATS in turn. The vehicle holds the path. */
export const DRIVER = person("rider", 0, 0);
/** What the game makes up for through traffic. */
export const DUMMY = person("rider", THROUGH_CAR.share, 0);
export const CITIZEN = planner(["Citizens.Citizen"], "foot", 0.01, Pedestrian | PublicTransportDay);
export const SEATS = [PRIVATE_CAR, BICYCLE, TAXI];

/** One of each kind of owner. */
const OWNERS = [
  PRIVATE_CAR,
  WALKER,
  BICYCLE,
  TRAIN,
  vehicle("Watercraft", ["CargoTransport"], 0.004, 8, Road | CargoTransport),
  vehicle("Aircraft", ["Airplane", "PublicTransport"], 0.002, 2, Road | Flying),
  planner(["Simulation.ServiceRequest", "Simulation.TaxiRequest"], "road", 0.01, Road | Taxi),
  CITIZEN,
  planner(["Companies.CompanyData"], "road", 0.005, Road | CargoTransport),
];

/** The last ones are those that a tiny town goes without. Each comes after those that its plans refer to. */
export const TRAVELLERS: readonly TravellerKind[] = [
  ...OWNERS,
  ...[LORRY, BUS, TAXI, THROUGH_CAR, BOUND_FOR_CAR, BOUND_FOR_STOP, FOLLOWER, ARRIVED, PASSENGER, DUMMY, DRIVER],
];

/** Shares out the paths: `counts` follows TRAVELLERS, and each bus line has a segment for each of its stops. */
export function shareOut(paths: number): { counts: number[]; lines: number; stopsPerLine: number } {
  let left = paths;
  const take = (wanted: number, size = 1): number => {
    const count = Math.max(0, Math.min(Math.floor(left / size), Math.floor(wanted)));
    left -= count * size;
    return count;
  };
  const counts = TRAVELLERS.map((kind) => take(OWNERS.includes(kind) ? 1 : 0));
  const countOf = (kind: TravellerKind): number => counts[TRAVELLERS.indexOf(kind)];
  const stopsPerLine = Math.max(4, Math.min(16, Math.floor(Math.sqrt(paths) / 4)));
  const lines = take(Math.max(1, Math.sqrt(paths) / 8), stopsPerLine);
  for (const [index, kind] of TRAVELLERS.entries()) {
    if (kind !== PASSENGER || countOf(BUS) > 0) counts[index] += take(paths * kind.share - counts[index]);
  }
  // The rest are private cars and a person for each seat.
  counts[TRAVELLERS.indexOf(DRIVER)] = take((left + SEATS.reduce((sum, kind) => sum + countOf(kind), 0)) / 2);
  counts[0] += left;
  return { counts, lines, stopsPerLine };
}
