// The owners of paths, in entity order.

import { PathFlags } from "../../pathfind/components/flags.js";
import { pickBuffers } from "../../pathfind/edit/edit.js";
import { encodePathBuffers } from "../../pathfind/raw/codec.js";
import { encodePathInformation } from "../../pathfind/raw/records.js";
import { type City, type Cohort, cohortOf } from "../city.js";
import { pointOn, span } from "../town/geometry.js";
import { curveOfLane } from "../town/ways.js";
import { BICYCLE, BUS, CITIZEN, PRIVATE_CAR, type TravellerKind } from "../trips/travellers.js";
import { axesOf, type Cell, type Column, component, type EntityGroup, placement, reference } from "./components.js";
import { lineColumns } from "./town-groups.js";

const UPDATE_FRAMES = 16;
const UNHINDERED = 255;
// Ready, Leader and Driver; and Ready alone.
const [DRIVING, SEATED] = [7, 1];

export function pathGroups(city: City): EntityGroup[] {
  return city.cohorts.map((cohort) => {
    const { kind, paths } = cohort;
    const elements: Column = {
      name: "Pathfind.PathElement",
      bytes: (start, end, { version }) =>
        encodePathBuffers(pickBuffers(paths, span(start, end - 1)), { version, allowLoss: true }),
    };
    const others = kind
      ? travellerColumns(city, cohort, kind)
      : [informationOf(cohort), ...lineColumns("Routes.Segment", city)];
    return { count: paths.length, columns: [elements, ...others] };
  });
}

function informationOf({ information }: Cohort): Column {
  return {
    name: "Pathfind.PathInformation",
    bytes: (start, end, { version }) =>
      encodePathInformation(information.slice(start, end), { version, allowLoss: true }),
  };
}

function travellerColumns(city: City, cohort: Cohort, kind: TravellerKind): Column[] {
  const { information, paths } = cohort;
  const columns = [
    ...kind.markers.map((name) => component(name)),
    component("Simulation.UpdateFrame", ["index"], (row) => [Math.floor((UPDATE_FRAMES * row) / paths.length)]),
  ];
  if (kind === CITIZEN) columns.push({ name: "Citizens.CarKeeper", isEnabled: (row) => row % 3 !== 1 });
  if (kind.role === "planner") return [informationOf(cohort), ...columns];
  // One who waits for a path says so, or the game takes it to have arrived.
  columns.push(component("Pathfind.PathOwner", ["state"], (row) => [information[row].state && PathFlags.Obsolete]));
  if (kind.role === "rider") return [...columns, ...riderColumns(city, cohort)];
  columns.push(
    reference("Common.Target", "target", (row) => Number(information[row].destination)),
    ...laneColumns(city, cohort, kind),
  );
  if (kind.role === "walker") return columns;
  const isPrivate = kind === PRIVATE_CAR || kind === BICYCLE;
  return [...columns, blockers(city, cohort), ...(isPrivate ? [] : [informationOf(cohort)])];
}

function laneColumns({ town }: City, { leads, firstEntity }: Cohort, { body }: TravellerKind): Column[] {
  const { offsets, targets, x, y } = leads;
  const laneAt = (row: number): number => targets[offsets[row]];
  const [now, end] = [x, y].map((column) => (row: number) => column[offsets[row]]);
  const position = placement("Objects.Transform", (row) =>
    pointOn(curveOfLane(town.lanes[laneAt(row) - town.lanes[0].entity]), now(row)),
  );
  const stretch = ["lane", ...axesOf("curvePosition", "xy")];
  if (!body)
    return [position, component("Creatures.HumanCurrentLane", stretch, (row) => [laneAt(row), now(row), end(row)])];
  const lookAhead = component(`Vehicles.${body}NavigationLane`, stretch, (row) => {
    const cells: Cell[] = [];
    for (let at = offsets[row] + 1; at < offsets[row + 1]; at++) cells.push(targets[at], x[at], y[at]);
    return cells;
  });
  if (body !== "Train") {
    const fields = ["lane", ...axesOf("curvePosition")];
    return [
      position,
      lookAhead,
      component(`Vehicles.${body}CurrentLane`, fields, (row) => [laneAt(row), now(row), now(row), end(row)]),
    ];
  }
  const bogies = ["front", "rear"].flatMap((bogie) => [`${bogie}.lane`, ...axesOf(`${bogie}.curvePosition`, "xyzw")]);
  const bogieAt = (row: number): Cell[] => [laneAt(row), now(row), now(row), now(row), end(row)];
  return [
    position,
    lookAhead,
    component("Vehicles.TrainCurrentLane", bogies, (row) => [...bogieAt(row), ...bogieAt(row)]),
    reference("Vehicles.LayoutElement", "vehicle", (row) => firstEntity + row),
  ];
}

function blockers({ queuers }: City, { kind, firstEntity }: Cohort): Column {
  return component("Vehicles.Blocker", ["blocker", "type", "maxSpeed"], (row) => {
    const queuer = kind === PRIVATE_CAR ? queuers[row] : undefined;
    if (!queuer) return [-1, "None", UNHINDERED];
    return [queuer.behind === undefined ? -1 : firstEntity + queuer.behind, queuer.blocker, 0];
  });
}

function riderColumns(city: City, { information }: Cohort): Column[] {
  const [cars, bicycles, buses] = [PRIVATE_CAR, BICYCLE, BUS].map((kind) => cohortOf(city, kind));
  const seatOf = (row: number): Cell[] => {
    if (row < cars.paths.length) return [cars.firstEntity + row, DRIVING];
    if (row < cars.paths.length + bicycles.paths.length)
      return [bicycles.firstEntity + row - cars.paths.length, DRIVING];
    const { firstEntity, paths } = buses.paths.length > 0 ? buses : cars;
    return [firstEntity + (row % paths.length), SEATED];
  };
  return [
    component("Creatures.CurrentVehicle", ["vehicle", "flags"], seatOf),
    reference("Common.Target", "target", (row) => Number((cars.information[row] ?? information[row]).destination)),
  ];
}
