import { pointAt } from "../../save/lanes/column-specs.js";
import { RIDE_STATES, type Traffic } from "../../traffic/model.js";
import { rounded } from "../../traffic/tables/table.js";
import { trafficTable } from "../../traffic/tables/traffic-table.js";
import { countedBy } from "../../traffic/through.js";
import { transfersOf, transitLoadOf } from "../../traffic/transit-load.js";
import type { SceneLine, SceneTransit } from "../scene.js";

/** Undefined for a city without lines. `entities` are those of the scene's paths. */
export function sceneTransit(traffic: Traffic, laneOfLink: Int32Array, entities: Int32Array): SceneTransit | undefined {
  const { lines, stops, legs, rides, riders, journeys } = traffic;
  if (lines.count === 0) return undefined;
  const everybody = countedBy(traffic, {});
  const load = transitLoadOf(traffic, everybody);
  const rows = new Map(
    [...trafficTable(traffic, { by: "line" })].map((row) => [row.line, row as unknown as SceneLine]),
  );
  const ofJourneys = (column: Int32Array): Int32Array => entities.map((entity) => column[journeys.rowOf(entity)] ?? -1);
  const { people, line, from, to, firstLeg, legCount } = rides;
  return {
    lines: Array.from(lines.entities, (entity, row) => {
      const { label, mode, stops, vehicles, riders, capacity, waiting, broken } = rows.get(entity) as SceneLine;
      const figures = { stops, vehicles, riders, capacity, waiting, broken };
      return { entity, label, mode, colour: lines.colors[row], firstLeg: lines.firstLeg[row], ...figures };
    }),
    stops: Array.from(stops.entities, (entity, stop) => ({
      entity,
      label: stops.labels[stop],
      isNamed: stops.names[stop] !== null,
      position: pointAt(stops.positions, stop),
      waiting: load.waiting[stop],
      boarding: load.boarding[stop],
      alighting: load.alighting[stop],
    })),
    legs: Array.from(legs.line, (own, leg) => ({
      line: own,
      from: legs.from[leg],
      to: legs.to[leg],
      trips: load.trips[leg],
      now: load.now[leg],
      broken: legs.broken[leg] === 1,
      plannedTime: rounded(legs.plannedTime[leg]),
      measuredTime: rounded(legs.measuredTime[leg]),
    })),
    ways: waysOf(traffic, laneOfLink),
    transfers: transfersOf(traffic, everybody).sort((a, b) => b.people - a.people),
    rides: {
      entities: rides.entities,
      people,
      line,
      from,
      to,
      firstLeg,
      legCount,
      state: Int32Array.from(rides.state),
    },
    stateNames: RIDE_STATES,
    lineOfPath: ofJourneys(journeys.line),
    stopOfPath: ofJourneys(journeys.stop),
    partyOfPath: entities.map(
      (entity) => journeys.party[journeys.rowOf(entity)] ?? riders.party[riders.rowOf(entity)] ?? entity,
    ),
  };
}

/** Without the steps whose lanes are not on the map. */
function waysOf({ legs, lanes }: Traffic, laneOfLink: Int32Array): SceneTransit["ways"] {
  const linkOfLane = new Int32Array(lanes.count).fill(-1);
  for (let link = 0; link < laneOfLink.length; link++) if (laneOfLink[link] >= 0) linkOfLane[laneOfLink[link]] = link;
  const kept: number[] = [];
  const offsets = new Int32Array(legs.count + 1);
  for (let leg = 0; leg < legs.count; leg++) {
    for (let step = legs.offsets[leg]; step < legs.offsets[leg + 1]; step++)
      if (linkOfLane[legs.lane[step]] >= 0) kept.push(step);
    offsets[leg + 1] = kept.length;
  }
  const [x, y] = [legs.x, legs.y].map((column) => Float32Array.from(kept, (step) => column[step]));
  return { offsets, places: Int32Array.from(kept, (step) => linkOfLane[legs.lane[step]]), x, y };
}
