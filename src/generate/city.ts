import { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../pathfind/components/records.js";
import type { Settings } from "./options.js";
import { Random } from "./random.js";
import { span } from "./town/geometry.js";
import { buildTown, type Town } from "./town/town.js";
import { addSegment, planStops, type Stop } from "./trips/bus-lines.js";
import { planJams, type Queuer } from "./trips/jams.js";
import { Network } from "./trips/network.js";
import { PRIVATE_CAR, RIDER, shareOut, TRAVELLERS, type TravellerKind } from "./trips/travellers.js";
import { type Start, Trips } from "./trips/trips.js";

/** The owners of paths of one kind. */
export interface Cohort {
  /** Absent for the route segments. */
  readonly kind?: TravellerKind;
  readonly firstEntity: number;
  readonly paths: PathBuffers;
  /** For those that are on a lane: that lane, and then the look-ahead. */
  readonly leads: PathBuffers;
  readonly information: readonly PathInformation[];
}

/** The entities are those of the town, then the lines, their stops, and the cohorts. */
export interface City {
  readonly town: Town;
  readonly lines: number;
  readonly stops: readonly Stop[];
  /** The route segments first, one for each stop. */
  readonly cohorts: readonly Cohort[];
  readonly queuers: readonly Queuer[];
  readonly entityCount: number;
}

// A vehicle with an empty path is near its goal, and a planner with one is waiting for it.
const EMPTY_EVERY = 23;

export function planCity(settings: Settings): City {
  const { seed, paths, elements } = settings;
  const town = buildTown(settings);
  const random = new Random(seed, "traffic");
  const road = new Network(town, "road", random);
  const { counts, lines } = shareOut(paths);
  const stops = planStops(road, lines, town.entityCount + lines, elements / 4, random);
  const stopAt = new Map(stops.map((stop) => [stop.junction, stop]));
  const legs = new PathBuffers();
  const segments: Cohort = {
    firstEntity: town.entityCount + lines + stops.length,
    paths: legs,
    leads: new PathBuffers(),
    information: stops.map((stop) => addSegment(legs, stop)),
  };

  const weights = TRAVELLERS.map(({ reach, role }, index) =>
    span(1, counts[index]).map((row) =>
      row % EMPTY_EVERY === 0 && role !== "rider" ? 0 : reach * (3 + random.below(8) + random.below(8)),
    ),
  );
  const lengths = divide(elements - legs.elementCount, weights);
  const queuers = planJams(road, counts[TRAVELLERS.indexOf(PRIVATE_CAR)], random);
  let entityCount = segments.firstEntity + stops.length;
  let parkedAt: readonly number[] = [];
  const startOf = (kind: TravellerKind, row: number): Start | undefined => {
    if (kind === PRIVATE_CAR) return queuers[row];
    return kind === RIDER && row < parkedAt.length ? { junction: parkedAt[row] } : undefined;
  };
  const networks = new Map([["road", road]]);
  const travellers = TRAVELLERS.map((kind, index): Cohort => {
    const { mode } = kind;
    // People head for the same places as the buses, so that they pass the stops.
    const network = networks.get(mode) ?? new Network(town, mode, random, mode === "foot" ? road.hubs : []);
    networks.set(mode, network);
    const trips = new Trips(kind, network, stopAt, new Random(seed, `trips ${index}`));
    trips.paths.reserve(counts[index], sum(lengths[index]));
    for (const [row, length] of lengths[index].entries()) trips.add(length, startOf(kind, row));
    if (kind === PRIVATE_CAR) parkedAt = trips.ends;
    const firstEntity = entityCount;
    entityCount += counts[index];
    return { kind, firstEntity, paths: trips.paths, leads: trips.leads, information: trips.information };
  });
  return { town, lines, stops, cohorts: [segments, ...travellers], queuers, entityCount };
}

export function cohortOf({ cohorts }: City, kind: TravellerKind): Cohort {
  return cohorts[1 + TRAVELLERS.indexOf(kind)];
}

/** Whole numbers in proportion to the weights, which add up to exactly `total`. */
function divide(total: number, weights: readonly number[][]): number[][] {
  const allWeights = sum(weights.map(sum));
  let weightSoFar = 0;
  let given = 0;
  return weights.map((group) =>
    group.map((weight) => {
      weightSoFar += weight;
      const part = Math.floor(total * (weightSoFar / allWeights)) - given;
      given += part;
      return part;
    }),
  );
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, value) => total + value, 0);
}
