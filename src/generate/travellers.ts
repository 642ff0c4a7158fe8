import { PathElementFlags, PathMethod } from "../pathfind/components/flags.js";
import type { Mode } from "./town.js";

/** The owners of paths, other than route segments, that make one archetype. */
export interface TravellerKind {
  /** Components that are saved by presence alone, without `Game.` in front. */
  readonly markers: readonly string[];
  readonly mode: Mode;
  /** Of all paths. */
  readonly share: number;
  /** The length of its paths, relative to the others'. */
  readonly reach: number;
  readonly methods: number;
  /** It has a PathOwner, so the part of its path that lies behind it is gone. */
  readonly moving: boolean;
  /** Set on every lane that it uses. */
  readonly flags?: number;
}

const { Pedestrian, Road, Parking, PublicTransportDay, Track, Taxi, CargoTransport, Flying, Bicycle } = PathMethod;

function vehicle(names: string[], mode: Mode, share: number, reach: number, methods: number): TravellerKind {
  return {
    markers: ["Vehicle", ...names].map((name) => `Vehicles.${name}`),
    mode,
    share,
    reach,
    methods,
    moving: true,
  };
}

function planner(markers: string[], mode: Mode, share: number, methods: number): TravellerKind {
  return { markers, mode, share, reach: 8, methods, moving: false };
}

export const CITIZEN = planner(["Citizens.Citizen"], "foot", 0.02, Pedestrian | PublicTransportDay);

/** The first also takes the paths that are left over. The last ones are those that a tiny town goes without. */
export const TRAVELLERS: readonly TravellerKind[] = [
  vehicle(["Car", "PersonalCar"], "road", 0, 11, Road | Parking),
  { ...CITIZEN, markers: ["Creatures.Creature", "Creatures.Human"], share: 0.25, reach: 7, moving: true },
  { ...vehicle(["Car", "Bicycle"], "road", 0.05, 7, Bicycle), flags: PathElementFlags.Secondary },
  vehicle(["Train", "LayoutElement"], "rail", 0.012, 12, Track),
  vehicle(["Watercraft"], "water", 0.01, 12, Road | CargoTransport),
  vehicle(["Aircraft", "Airplane"], "air", 0.004, 3, Road | Flying),
  planner(["Simulation.ServiceRequest", "Simulation.TaxiRequest"], "road", 0.02, Road | Taxi),
  CITIZEN,
  planner(["Companies.CompanyData"], "road", 0.01, Road | CargoTransport),
];

export const STOPS_PER_LINE = 4;
const LINE_SHARE = 0.006;

/** Shares out the paths: `counts` follows TRAVELLERS, and each bus line has a segment for each of its stops. */
export function shareOut(paths: number): { counts: number[]; lines: number } {
  let left = paths;
  const take = (share: number, size: number): number => {
    const count = Math.min(Math.floor(left / size), Math.max(1, Math.floor(paths * share)));
    left -= count * size;
    return count;
  };
  const counts = TRAVELLERS.map(({ share }) => take(share, 1));
  const lines = take(LINE_SHARE, STOPS_PER_LINE);
  counts[0] += left;
  return { counts, lines };
}
