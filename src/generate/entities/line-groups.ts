// The bus lines, their waypoints and their stops, in entity order.

import type { PlannedCity } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { onGround } from "../town/geometry.js";
import { prefabNamed } from "../town/town.js";
import { type BusCall, callAfter, secondsOf } from "../trips/bus-lines.js";
import {
  axesOf,
  type ComponentColumn,
  component,
  type EntityGroup,
  namedFirst,
  placement,
  reference,
} from "./components.js";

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
export function callColumns(name: string, { calls }: PlannedCity): ComponentColumn[] {
  return [
    component(name, ["index"], (row) => [calls[row].index]),
    reference("Common.Owner", "owner", (row) => calls[row].line.entity),
  ];
}
