// The owners of paths, in entity order, and then a second carriage for each train.

import { PathFlags } from "../../pathfind/components/flags.js";
import { pickBuffers } from "../../pathfind/edit/edit.js";
import { encodePathBuffers } from "../../pathfind/raw/codec.js";
import { encodePathInformation } from "../../pathfind/raw/records.js";
import { type Cohort, cohortOf, type PlannedCity } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { onGround, pointOn, span } from "../town/geometry.js";
import { prefabNamed } from "../town/town.js";
import { curveOfLane } from "../town/ways.js";
import { type BusCall, callAfter, secondsOf } from "../trips/bus-lines.js";
import * as kinds from "../trips/travellers.js";
import {
  axesOf,
  type ComponentCell,
  type ComponentColumn,
  component,
  type EntityGroup,
  namedFirst,
  placement,
  reference,
} from "./components.js";

const UPDATE_FRAMES = 16;
const UNHINDERED = 255;
// Flags of CurrentVehicle: Ready, Leader and Driver for a driver, and Ready and Leader for a passenger.
const [DRIVING, SEATED] = [7, 3];
// Transport and EndReached.
const AT_STOP = 0x22;
const GOODS = ["Food", "Food", "Food", "Grain", "Grain", "Timber", "Timber", "Steel", "Furniture", "Beverages"];

export function pathGroups(city: PlannedCity): EntityGroup[] {
  const owners = city.cohorts.map((cohort) => {
    const { kind, paths } = cohort;
    const elements: ComponentColumn = {
      name: "Pathfind.PathElement",
      bytes: (start, end, { version }) =>
        encodePathBuffers(pickBuffers(paths, span(start, end - 1)), { version, allowLoss: true }),
    };
    const others = kind
      ? travellerColumns(city, cohort, kind)
      : [informationOf(cohort), ...callColumns("Routes.Segment", city)];
    return { count: paths.length, columns: [elements, ...others] };
  });
  const trains = cohortOf(city, kinds.TRAIN);
  const carriage = ["Vehicles.Vehicle", "Vehicles.Train", "Vehicles.PublicTransport"].map((name) => component(name));
  return [...owners, { count: trains.paths.length, columns: [...carriage, ...trainPlace(city, trains, isReversed)] }];
}

function informationOf({ information }: Cohort): ComponentColumn {
  return {
    name: "Pathfind.PathInformation",
    bytes: (start, end, { version }) =>
      encodePathInformation(information.slice(start, end), { version, allowLoss: true }),
  };
}

function travellerColumns(city: PlannedCity, cohort: Cohort, kind: kinds.TravellerKind): ComponentColumn[] {
  const { information, paths } = cohort;
  const own = ownColumns(city, cohort, kind);
  const columns = [
    ...kind.markers.filter((name) => own.every((column) => column.name !== name)).map((name) => component(name)),
    ...own,
    component("Simulation.UpdateFrame", ["index"], (row) => [Math.floor((UPDATE_FRAMES * row) / paths.length)]),
  ];
  if (kind.role === "planner") return [informationOf(cohort), ...columns];
  // One who waits for a path says so, or the game takes it to have arrived. One in a car has handed its path over.
  const isWaiting = (row: number): boolean => information[row].state !== 0 && kind.reach !== 0;
  columns.push(component("Pathfind.PathOwner", ["state"], (row) => [isWaiting(row) ? PathFlags.Obsolete : 0]));
  if (kind.role === "rider") return [...columns, ...riderColumns(city, cohort, kind)];
  columns.push(
    reference("Common.Target", "target", (row) => Number(information[row].destination)),
    ...laneColumns(city, cohort, kind),
  );
  if (kind.role === "walker") return columns;
  const isPrivate = kind === kinds.THROUGH_CAR || kinds.SEATS.includes(kind);
  return [...columns, blockers(city, cohort), ...(isPrivate ? [] : [informationOf(cohort)])];
}

/** What sets a kind apart from others of its role. */
function ownColumns(city: PlannedCity, { plans, firstEntity }: Cohort, kind: kinds.TravellerKind): ComponentColumn[] {
  switch (kind) {
    case kinds.CITIZEN:
      return [{ name: "Citizens.CarKeeper", isEnabled: (row) => row % 3 !== 1 }];
    case kinds.LORRY:
      return [
        component("Vehicles.DeliveryTruck", ["state", "resource", "amount"], (row) => [
          "Loaded",
          GOODS[(7 * row) % GOODS.length],
          500 * (2 + ((5 * row) % 7)),
        ]),
      ];
    case kinds.BUS: {
      const prefab = prefabNamed(city.town, "Bus");
      return [
        component("Vehicles.PublicTransport", ["state"], () => ["EnRoute"]),
        reference("Routes.CurrentRoute", "route", (row) => plans[row].call?.line.entity),
        reference("Prefabs.PrefabRef", "prefab", () => prefab),
      ];
    }
    case kinds.TRAIN:
      return [
        component("Vehicles.LayoutElement", ["vehicle"], (row) => {
          const carriages = [firstEntity + row, city.entityCount + row];
          return isReversed(row) ? carriages.reverse() : carriages;
        }),
      ];
    case kinds.TAXI:
      return [
        component("Vehicles.Taxi", ["state", "extraPathElementCount"], (row) => [
          "Transporting",
          plans[row].onwardLength ?? 0,
        ]),
      ];
    case kinds.THROUGH_CAR:
      return [component("Vehicles.PersonalCar", ["state"], () => ["DummyTraffic"])];
    case kinds.DUMMY:
      return [component("Creatures.Resident", ["flags"], () => ["DummyTraffic"])];
    case kinds.ARRIVED:
      return [component("Creatures.Resident", ["flags"], () => ["Arrived"])];
    case kinds.FOLLOWER: {
      const leaders = cohortOf(city, kinds.BOUND_FOR_STOP);
      return [reference("Creatures.GroupMember", "leader", (row) => leaders.firstEntity + (plans[row].leader ?? 0))];
    }
    default:
      return [];
  }
}

/** A lane, where on that something is, and where it will leave it. */
type Spot = [lane: number, now: number, end: number];

function spotOf({ leads: { offsets, targets, x, y } }: Cohort, row: number): Spot {
  return [targets[offsets[row]], x[offsets[row]], y[offsets[row]]];
}

function transforms({ town: { lanes } }: PlannedCity, spotAt: (row: number) => Spot): ComponentColumn {
  return placement("Objects.Transform", (row) => {
    const [lane, now] = spotAt(row);
    return pointOn(curveOfLane(lanes[lane - lanes[0].entity]), now);
  });
}

function laneColumns(city: PlannedCity, cohort: Cohort, { body }: kinds.TravellerKind): ComponentColumn[] {
  const { offsets, targets, x, y } = cohort.leads;
  const position = transforms(city, (row) => spotOf(cohort, row));
  const stretch = ["lane", ...axesOf("curvePosition", "xy")];
  if (!body) {
    const cells = (row: number): ComponentCell[] => [...spotOf(cohort, row), cohort.plans[row].waitsAt ? AT_STOP : 0];
    return [position, component("Creatures.HumanCurrentLane", [...stretch, "flags"], cells)];
  }
  const lookAhead = component(`Vehicles.${body}NavigationLane`, stretch, (row) => {
    const cells: ComponentCell[] = [];
    for (let at = offsets[row] + 1; at < offsets[row + 1]; at++) cells.push(targets[at], x[at], y[at]);
    return cells;
  });
  if (body === "Train") return [lookAhead, ...trainPlace(city, cohort, (row) => !isReversed(row))];
  const current = component(`Vehicles.${body}CurrentLane`, ["lane", ...axesOf("curvePosition")], (row) => {
    const [lane, now, end] = spotOf(cohort, row);
    return [lane, now, now, end];
  });
  return [position, lookAhead, current];
}

/** A train that has turned back has its path on the carriage that is now last. */
function isReversed(train: number): boolean {
  return train % 2 === 1;
}

/** The rear carriage stands where the track before the front one's ends. */
function trainPlace(city: PlannedCity, trains: Cohort, isInFront: (train: number) => boolean): ComponentColumn[] {
  const { lanes } = city.town;
  const spotAt = (train: number): Spot => {
    const [lane, now, end] = spotOf(trains, train);
    const [behind, edge] = now < end ? [lane - 1, 1] : [lane + 1, 0];
    return isInFront(train) || lanes[behind - lanes[0].entity]?.kind !== "track"
      ? [lane, now, end]
      : [behind, edge, edge];
  };
  const bogies = ["front", "rear"].flatMap((bogie) => [`${bogie}.lane`, ...axesOf(`${bogie}.curvePosition`, "xyzw")]);
  const cells = (train: number): ComponentCell[] => {
    const [lane, now, end] = spotAt(train);
    return [lane, now, now, now, end, lane, now, now, now, end];
  };
  return [transforms(city, spotAt), component("Vehicles.TrainCurrentLane", bogies, cells)];
}

function blockers({ queuers }: PlannedCity, { kind, firstEntity }: Cohort): ComponentColumn {
  return component("Vehicles.Blocker", ["blocker", "type", "maxSpeed"], (row) => {
    const queuer = kind === kinds.PRIVATE_CAR ? queuers[row] : undefined;
    if (!queuer) return [-1, "None", UNHINDERED];
    return [queuer.behind === undefined ? -1 : firstEntity + queuer.behind, queuer.blocker, 0];
  });
}

function riderColumns(city: PlannedCity, { information, plans }: Cohort, kind: kinds.TravellerKind): ComponentColumn[] {
  const fleets = kind === kinds.DRIVER ? kinds.SEATS : [kind === kinds.DUMMY ? kinds.THROUGH_CAR : kinds.BUS];
  const seats = fleets.flatMap((fleet) => {
    const { firstEntity, information: trips } = cohortOf(city, fleet);
    const flags = fleet === kinds.BUS || fleet === kinds.TAXI ? SEATED : DRIVING;
    return trips.map(({ destination }, row) => ({ vehicle: firstEntity + row, flags, destination }));
  });
  const seatOf = (row: number): (typeof seats)[number] => seats[plans[row].bus ?? row];
  return [
    component("Creatures.CurrentVehicle", ["vehicle", "flags"], (row) => [seatOf(row).vehicle, seatOf(row).flags]),
    reference("Common.Target", "target", (row) =>
      Number((kind === kinds.PASSENGER ? information[row] : seatOf(row)).destination),
    ),
  ];
}

// The bus lines, their waypoints and their stops, in entity order.

const COLORS = [
  [214, 62, 50],
  [46, 116, 204],
  [52, 158, 84],
  [232, 160, 32],
  [146, 82, 190],
];

export function lineGroups(city: PlannedCity, { seed }: Settings): EntityGroup[] {
  const { town, lines, calls, stops, cohorts } = city;
  const waiting = new Map<BusCall | undefined, number>();
  for (const { waitsAt } of cohorts.flatMap(({ plans }) => plans))
    waiting.set(waitsAt, (waiting.get(waitsAt) ?? 0) + 1);
  // Buses take longer than the search expects.
  const travelTime = (call: BusCall): number =>
    Math.round(secondsOf(callAfter(call, call.line.calls.length - 1).steps) * (1.1 + noise(seed, call.entity, 0) / 2));
  return [
    ...namedFirst(lines, (some) => [
      component("Routes.Route", ["flags"], () => ["Complete"]),
      component("Routes.TransportLine"),
      component("Routes.RouteNumber", ["number"], (row) => [some[row].entity - town.entityCount + 1]),
      component("Routes.Color", axesOf("color", "rgba"), (row) => [
        ...COLORS[(some[row].entity - town.entityCount) % COLORS.length],
        255,
      ]),
      reference("Prefabs.PrefabRef", "prefab", () => prefabNamed(town, "Bus Line")),
      ...["RouteWaypoint", "RouteSegment", "RouteVehicle"].map((name) => component(`Routes.${name}`)),
    ]),
    {
      count: calls.length,
      columns: [
        ...callColumns("Routes.Waypoint", city),
        component("Routes.Position", axesOf("position"), (row) => Object.values(onGround(calls[row].stop.point))),
        reference("Routes.Connected", "connected", (row) => calls[row].stop.entity),
        component("Routes.WaitingPassengers", ["count"], (row) => [waiting.get(calls[row]) ?? 0]),
        component("Routes.VehicleTiming", ["averageTravelTime"], (row) => [travelTime(calls[row])]),
      ],
    },
    ...namedFirst(stops, (some) => [
      ...["TransportStop", "BusStop", "ConnectedRoute"].map((name) => component(`Routes.${name}`)),
      placement("Objects.Transform", (row) => onGround(some[row].point)),
      reference("Prefabs.PrefabRef", "prefab", () => prefabNamed(town, "Bus Stop")),
    ]),
  ];
}

/** For waypoints and segments alike: the position within the line, and the line. */
function callColumns(name: string, { calls }: PlannedCity): ComponentColumn[] {
  return [
    component(name, ["index"], (row) => [calls[row].index]),
    reference("Common.Owner", "owner", (row) => calls[row].line.entity),
  ];
}
