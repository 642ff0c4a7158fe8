import { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../pathfind/components/records.js";
import type { Settings } from "./options.js";
import { Random } from "./random.js";
import { span } from "./town/geometry.js";
import { buildTown, type Town } from "./town/town.js";
import { addSegment, type BusLines, planLines } from "./trips/bus-lines.js";
import { planJams, type Queuer } from "./trips/jams.js";
import { LaneNetwork } from "./trips/network.js";
import { planTrip, type World } from "./trips/plans.js";
import { PRIVATE_CAR, shareOut, TRAVELLERS, type TravellerKind } from "./trips/travellers.js";
import { type Plan, Trips } from "./trips/trips.js";

/** The owners of paths of one kind. */
export interface Cohort {
  /** Absent for the route segments. */
  readonly kind?: TravellerKind;
  readonly firstEntity: number;
  readonly paths: PathBuffers;
  /** For those that are on a lane: that lane, and then the look-ahead. */
  readonly leads: PathBuffers;
  readonly information: readonly PathInformation[];
  readonly plans: readonly Plan[];
}

/** The entities are those of the town, then those of the bus lines, and the cohorts. */
export interface PlannedCity extends BusLines {
  readonly town: Town;
  /** The route segments first, one for each call. */
  readonly cohorts: readonly Cohort[];
  readonly queuers: readonly Queuer[];
  readonly entityCount: number;
}

// A vehicle with an empty path is near its goal, and a planner with one is waiting for it.
const EMPTY_EVERY = 23;

export function planCity(settings: Settings): PlannedCity {
  const { seed, paths, elements } = settings;
  const town = buildTown(settings);
  const random = new Random(seed, "traffic");
  const road = new LaneNetwork(town, "road", random);
  const { counts, ...size } = shareOut(paths);
  const transit = planLines(town, road, size, elements / 4, random);
  const legs = new PathBuffers();
  const segments: Cohort = {
    firstEntity: town.entityCount + transit.lines.length + transit.calls.length + transit.stops.length,
    paths: legs,
    leads: new PathBuffers(),
    information: transit.calls.map((call) => addSegment(legs, call)),
    plans: [],
  };
  const queuers = planJams(road, counts[TRAVELLERS.indexOf(PRIVATE_CAR)], random);
  const foot = new LaneNetwork(town, "foot", random);
  const networks = new Map([
    ["road", road],
    ["foot", foot],
  ]);
  const trips = TRAVELLERS.map((kind, index) => {
    const network = networks.get(kind.mode) ?? new LaneNetwork(town, kind.mode, random);
    return new Trips(kind, network, new Random(seed, `trips ${index}`));
  });
  const world: World = { town, road, foot, transit, queuers, tripsOf: (kind) => trips[TRAVELLERS.indexOf(kind)] };
  travel(world, counts, elements - legs.elementCount, random);

  let entityCount = segments.firstEntity + transit.calls.length;
  const travellers = trips.map(({ paths, leads, information, plans }, index): Cohort => {
    entityCount += counts[index];
    return { kind: TRAVELLERS[index], firstEntity: entityCount - counts[index], paths, leads, information, plans };
  });
  return { town, ...transit, cohorts: [segments, ...travellers], queuers, entityCount };
}

export function cohortOf({ cohorts }: PlannedCity, kind: TravellerKind): Cohort {
  return cohorts[1 + TRAVELLERS.indexOf(kind)];
}

/** Makes every trip, with exactly `elements` in all. The private cars come last, and take whatever the others leave. */
function travel(world: World, counts: readonly number[], elements: number, random: Random): void {
  const weights = TRAVELLERS.map(({ reach = 0, role }, index) =>
    span(1, counts[index]).map((row) =>
      row % EMPTY_EVERY === 0 && role !== "rider" ? 0 : reach * (3 + random.below(8) + random.below(8)),
    ),
  );
  let [left, weightLeft] = [elements, weights.flat().reduce((sum, weight) => sum + weight, 0)];
  for (const index of [...span(1, TRAVELLERS.length - 1), 0]) {
    const kind = TRAVELLERS[index];
    const trips = world.tripsOf(kind);
    for (const [row, weight] of weights[index].entries()) {
      const length = kind.reach === undefined ? left : weight && Math.floor((left * weight) / weightLeft);
      const before = trips.paths.elementCount;
      trips.add(length, planTrip(world, kind, row, length, random));
      left -= trips.paths.elementCount - before;
      weightLeft -= weight;
    }
  }
}
