import { PathElementFlags, PathMethod } from "../../pathfind/components/flags.js";
import type { Mode } from "../town/ways.js";

/** The owners of paths, other than route segments, that have the same components. */
export interface TravellerKind {
  /** Components that have only their default values, without `Game.` in front. */
  readonly markers: readonly string[];
  readonly mode: Mode;
  /** Of all paths. */
  readonly share: number;
  /** The length of its paths, relative to the others'. */
  readonly reach: number;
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
  reach: number,
  methods: number,
): TravellerKind {
  const markers = ["Vehicle", body, ...others].map((name) => `Vehicles.${name}`);
  return { markers, mode: MODE_OF_BODY[body], share, reach, methods, role: "vehicle", body };
}

function person(role: "walker" | "rider", share: number, reach: number): TravellerKind {
  const markers = ["Creatures.Creature", "Creatures.Human", "Creatures.Resident"];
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
export const BUS = vehicle("Car", ["PublicTransport"], 0.01, 13, Road);
export const WALKER = person("walker", 0.22, 6);
/** The drivers of the private cars, then the cyclists, and then the passengers of the buses. */
export const RIDER = person("rider", 0.34, 1);
export const CITIZEN = planner(["Citizens.Citizen"], "foot", 0.01, Pedestrian | PublicTransportDay);

/** The first also takes the paths that are left over. The last ones are those that a tiny town goes without. */
export const TRAVELLERS: readonly TravellerKind[] = [
  PRIVATE_CAR,
  WALKER,
  BICYCLE,
  vehicle("Train", ["PublicTransport"], 0.006, 8, Track),
  vehicle("Watercraft", ["CargoTransport"], 0.004, 8, Road | CargoTransport),
  vehicle("Aircraft", ["Airplane", "PublicTransport"], 0.002, 2, Road | Flying),
  planner(["Simulation.ServiceRequest", "Simulation.TaxiRequest"], "road", 0.01, Road | Taxi),
  CITIZEN,
  planner(["Companies.CompanyData"], "road", 0.005, Road | CargoTransport),
  vehicle("Car", ["DeliveryTruck"], 0.06, 13, Road | CargoTransport),
  BUS,
  RIDER,
];

export const STOPS_PER_LINE = 4;
const LINE_SHARE = 0.004;

/** Shares out the paths: `counts` follows TRAVELLERS, and each bus line has a segment for each of its stops. */
export function shareOut(paths: number): { counts: number[]; lines: number } {
  let left = paths;
  const take = (wanted: number, size = 1): number => {
    const count = Math.min(Math.floor(left / size), wanted);
    left -= count * size;
    return count;
  };
  // One of each comes before a second of any.
  const kindsOfOwner = TRAVELLERS.length - 3;
  const counts = TRAVELLERS.map((_, kind) => take(kind < kindsOfOwner ? 1 : 0));
  let lines = take(1, STOPS_PER_LINE);
  for (const [kind, { share }] of TRAVELLERS.entries())
    counts[kind] += take(Math.max(0, Math.floor(paths * share) - counts[kind]));
  lines += take(Math.max(0, Math.floor(paths * LINE_SHARE) - lines), STOPS_PER_LINE);
  counts[0] += left;
  return { counts, lines };
}
