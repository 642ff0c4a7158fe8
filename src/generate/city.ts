import type { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../pathfind/components/path-information.js";
import { addSegment, planStops, type Stop } from "./bus-lines.js";
import { span } from "./geometry.js";
import { Network } from "./network.js";
import type { Settings } from "./options.js";
import { Random } from "./random.js";
import { buildTown, type Town } from "./town.js";
import { shareOut, TRAVELLERS, type TravellerKind } from "./travellers.js";
import { Trips } from "./trips.js";

/** The paths of one archetype, made only when asked for, and the same each time. */
export interface Cohort {
  /** Absent for the route segments. */
  readonly kind?: TravellerKind;
  readonly firstEntity: number;
  readonly count: number;
  readonly elements: number;
  addPaths(buffers: PathBuffers): PathInformation[];
}

/** The entities are those of the town, then the lines, their stops, and the cohorts. */
export interface City {
  readonly town: Town;
  readonly lines: number;
  readonly stops: readonly Stop[];
  /** The route segments first, one for each stop. */
  readonly cohorts: readonly Cohort[];
}

const EMPTY_EVERY = 23;

export function planCity({ seed, paths, elements }: Settings): City {
  const town = buildTown(seed, paths);
  const random = new Random(seed, "traffic");
  const road = new Network(town, "road", random);
  const { counts, lines } = shareOut(paths);
  const stops = planStops(road, lines, town.entityCount + lines, elements / 4, random);
  const stopAt = new Map(stops.map((stop) => [stop.junction, stop]));
  const segments: Cohort = {
    firstEntity: town.entityCount + lines + stops.length,
    count: stops.length,
    elements: sum(stops.map(({ steps }) => steps.length)),
    addPaths: (buffers) => stops.map((stop) => addSegment(buffers, stop)),
  };

  const weights = TRAVELLERS.map(({ reach }, index) =>
    span(1, counts[index]).map((row) =>
      row % EMPTY_EVERY === 0 ? 0 : reach * (3 + random.below(8) + random.below(8)),
    ),
  );
  const lengths = divide(elements - segments.elements, weights);
  let nextEntity = segments.firstEntity + segments.count;
  const networks = new Map([["road", road]]);
  const travellers = TRAVELLERS.map((kind, index): Cohort => {
    const { mode } = kind;
    // People head for the same places as the buses, so that they pass the stops.
    const network = networks.get(mode) ?? new Network(town, mode, random, mode === "foot" ? road.hubs : []);
    networks.set(mode, network);
    const firstEntity = nextEntity;
    nextEntity += counts[index];
    const addPaths = (buffers: PathBuffers): PathInformation[] => {
      const trips = new Trips(buffers, kind, network, stopAt, new Random(seed, `trips ${index}`));
      return lengths[index].map((length) => trips.add(length));
    };
    return { kind, firstEntity, count: counts[index], elements: sum(lengths[index]), addPaths };
  });
  return { town, lines, stops, cohorts: [segments, ...travellers] };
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
