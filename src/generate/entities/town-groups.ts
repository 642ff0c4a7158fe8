// Everything that stands still, in entity order.

import type { PlannedCity } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { curveOf, onGround } from "../town/geometry.js";
import { districtAt } from "../town/names.js";
import { EDGE_MARKERS, junctionAt, prefabNamed, type Town } from "../town/town.js";
import { type Building, type Edge, placeOfBuilding, WAYS } from "../town/ways.js";
import {
  axesOf,
  type ComponentColumn,
  component,
  curves,
  type EntityGroup,
  namedFirst,
  placement,
  reference,
} from "./components.js";
import { garageGroup, laneGroups } from "./lane-groups.js";

const MEASURES = ["Duration0", "Duration1", "Distance0", "Distance1"].flatMap((name) =>
  axesOf(`trafficFlow${name}`, "xyzw"),
);

const BUS_SEATS = 30;

export function townGroups(city: PlannedCity, { seed }: Settings): EntityGroup[] {
  const { town } = city;
  const points = [...town.junctions.keys()];
  const jammed = new Set(city.queuers.map(({ step }) => step.lane?.edge));
  const flowOf = (edge: Edge, time: number): number =>
    Math.round((jammed.has(edge) ? 10 : 60) + 40 * noise(seed, edge.entity, time));
  return [
    { count: points.length, columns: [placement("Net.Node", (row) => onGround(points[row]))] },
    ...EDGE_MARKERS.map((marker) => edgeGroup(town, marker, flowOf)),
    ...laneGroups(town, city.queuers),
    { count: town.buildings.length, columns: buildingColumns(town, town.buildings, "House") },
    ...namedFirst(town.streets, (streets) => [
      component("Net.Aggregate"),
      component("Net.AggregateElement", ["edge"], (row) => streets[row].edges.map(({ entity }) => entity)),
    ]),
    ...namedFirst(town.districts, (districts) => [
      component("Areas.Area"),
      component("Areas.District"),
      component("Areas.Node", axesOf("position", "xz"), (row) => {
        const { from, to } = districts[row];
        return [from.x, from.z, from.x, to.z, to.x, to.z, to.x, from.z];
      }),
    ]),
    ...prefabGroups(town),
    ...namedFirst(town.carParks, (some) => buildingColumns(town, some, "Car Park")),
    garageGroup(town, seed),
    {
      count: 1,
      columns: [
        component("Objects.OutsideConnection"),
        placement("Objects.Transform", () => onGround(town.exit.point)),
        reference("Prefabs.PrefabRef", "prefab", () => prefabNamed(town, "Road Connection")),
      ],
    },
  ];
}

function prefabGroups({ prefabs: { count } }: Town): EntityGroup[] {
  const from = (first: number): ComponentColumn => component("Prefabs.PrefabData", ["index"], (row) => [first + row]);
  const line = component("Prefabs.TransportLineData", ["transportType", "passengerTransport"], () => ["Bus", 1]);
  const bus = component("Prefabs.PublicTransportVehicleData", ["transportType", "passengerCapacity"], () => [
    "Bus",
    BUS_SEATS,
  ]);
  return [
    { count: count - 2, columns: [from(0)] },
    { count: 1, columns: [from(count - 2), line] },
    { count: 1, columns: [from(count - 1), bus] },
  ];
}

function edgeGroup(town: Town, marker: string | undefined, flowOf: (edge: Edge, time: number) => number): EntityGroup {
  const edges = town.edges.filter(({ kind }) => WAYS[kind].marker === marker);
  // Over durations of 100, a distance is the flow in per cent.
  const road = component("Net.Road", MEASURES, (row) =>
    MEASURES.map((_, at) => (at < 8 ? 100 : flowOf(edges[row], at % 4))),
  );
  return {
    count: edges.length,
    columns: [
      component("Net.Edge", ["start", "end"], (row) =>
        [edges[row].from, edges[row].to].map((end) => junctionAt(town, end).entity),
      ),
      curves((row) => curveOf(edges[row], 0)),
      reference("Prefabs.PrefabRef", "prefab", (row) => prefabNamed(town, WAYS[edges[row].kind].prefab)),
      component("Net.SubLane"),
      component("Buildings.ConnectedBuilding"),
      ...(marker === "Road" ? [road, component("Net.Aggregated")] : marker ? [component(`Net.${marker}`)] : []),
    ],
  };
}

function buildingColumns(town: Town, buildings: readonly Building[], prefab: string): ComponentColumn[] {
  return [
    component("Buildings.Building", ["roadEdge", "curvePosition"], (row) => [
      buildings[row].edge.entity,
      buildings[row].position,
    ]),
    placement("Objects.Transform", (row) => placeOfBuilding(buildings[row])),
    reference(
      "Areas.CurrentDistrict",
      "district",
      (row) => districtAt(town.districts, placeOfBuilding(buildings[row]))?.entity,
    ),
    reference("Prefabs.PrefabRef", "prefab", () => prefabNamed(town, prefab)),
  ];
}
