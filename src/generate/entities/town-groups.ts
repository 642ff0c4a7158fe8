// The entities that have no path, in entity order: all that stands still, and last the citizens and their households.

import type { PlannedCity } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { curveOf, onGround, span } from "../town/geometry.js";
import { districtAt } from "../town/names.js";
import { EDGE_MARKERS, junctionAt, prefabNamed, type Town } from "../town/town.js";
import { type Building, type Edge, placeOfBuilding, WAYS } from "../town/ways.js";
import { DUMMY } from "../trips/travellers.js";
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

// The first are the most common.
const PURPOSES = ["GoingHome", "GoingToWork", "Shopping", "Leisure", "GoingToSchool"];
const SHARE_AT_HOME = 0.1;

const PEOPLE_PER = { household: 2, company: 12 };
const SHARE_WORKING = 0.7;

export function crowdGroups(city: PlannedCity, firstEntity: number, { seed, entities }: Settings): EntityGroup[] {
  const { town } = city;
  const people = city.cohorts
    .filter(({ kind }) => kind !== DUMMY && (kind?.role === "walker" || kind?.role === "rider"))
    .flatMap(({ firstEntity: first, paths }) => span(first, first + paths.length - 1));
  const workers = Math.floor(people.length * SHARE_WORKING);
  const [households, companies] = Object.values(PEOPLE_PER).map((size) => Math.ceil(people.length / size));
  const firstHousehold = firstEntity + people.length;
  const wanting = Math.max(0, entities - firstHousehold - households - companies);
  const atHome = Math.floor(wanting * SHARE_AT_HOME);
  const pick = <T>(items: readonly T[], share: number): T => items[Math.floor(items.length * share)];
  const reach = town.districts[0].from.x;
  const scatter = (row: number, axis: number): number => reach * (2 * noise(seed, row, axis) - 1);
  const tree = prefabNamed(town, "Tree");
  const citizensFrom = (first: number): ComponentColumn[] => [
    component("Citizens.Citizen"),
    component("Citizens.TravelPurpose", ["purpose"], (row) => [
      pick(PURPOSES, Math.min(noise(seed, first + row, 0), noise(seed, first + row, 1))),
    ]),
    reference("Citizens.CurrentTransport", "currentTransport", (row) => people[first + row]),
    reference(
      "Citizens.HouseholdMember",
      "household",
      (row) => firstHousehold + Math.floor((first + row) / PEOPLE_PER.household),
    ),
  ];
  const workplaces = reference(
    "Citizens.Worker",
    "workplace",
    (row) => firstHousehold + households + Math.floor(companies * noise(seed, row, 6)),
  );
  const renting = (salt: number): ComponentColumn =>
    reference("Buildings.PropertyRenter", "property", (row) => pick(town.buildings, noise(seed, row, salt))?.entity);
  return [
    { count: workers, columns: [...citizensFrom(0), workplaces] },
    { count: people.length - workers, columns: citizensFrom(workers) },
    { count: households, columns: [component("Citizens.Household"), renting(7)] },
    { count: companies, columns: [component("Companies.CompanyData"), renting(8)] },
    {
      count: atHome,
      columns: [
        component("Citizens.Citizen"),
        reference(
          "Citizens.CurrentBuilding",
          "currentBuilding",
          (row) => pick(town.buildings, noise(seed, row, 2))?.entity,
        ),
      ],
    },
    {
      count: wanting - atHome,
      columns: [
        ...["Objects.Object", "Objects.Static", "Objects.Tree"].map((name) => component(name)),
        placement("Objects.Transform", (row) => onGround({ x: scatter(row, 3), z: scatter(row, 4) })),
        reference("Prefabs.PrefabRef", "prefab", () => tree),
      ],
    },
  ];
}
