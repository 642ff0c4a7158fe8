// The entities that have no path, in entity order: all that stands still, and last the citizens and their households.

import { lastAtMost } from "../../base/search.js";
import type { Bezier4x3 } from "../../serialization/interfaces.js";
import type { PlannedCity } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { curveBetween, curveOf, onGround, span } from "../town/geometry.js";
import { districtAt } from "../town/names.js";
import { EDGE_MARKERS, junctionAt, prefabNamed, type Town } from "../town/town.js";
import {
  type Building,
  curveOfLane,
  type Edge,
  LANE_KINDS,
  type Lane,
  type LaneKind,
  MODES,
  placeOfBuilding,
  runsBackwards,
  WAYS,
} from "../town/ways.js";
import type { Queuer } from "../trips/jams.js";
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

type PathNode = [owner: number, key: number];

/** What every lane has. */
interface LaneRows {
  curveAt(row: number): Bezier4x3;
  nodesAt(row: number): PathNode[];
  ownerAt(row: number): number;
}

const NODE_FIELDS = ["startNode", "middleNode", "endNode"].flatMap((node) => [`${node}.entity`, `${node}.searchKey`]);
const EXTRA_TYPES = ["ParkingLane", "SecondaryLane", "UtilityLane"];
const FIRST_EXTRA_SLOT = 8;

/** In entity order: the lanes of the ways, the turns inside junctions, and what else lies along the roads. */
function laneGroups(town: Town, queuers: readonly Queuer[]): EntityGroup[] {
  const controls = new Map(queuers.flatMap(({ step, control }) => (control ? [[step.to, control]] : [])));
  const turns = turnLanes(town);
  const turnFlags = component("Net.CarLane", ["flags"], (row) => [controls.get(turns.ownerAt(row)) ?? 0]);
  const { count } = town.extraLanes;
  return [
    ...LANE_KINDS.map((kind) => {
      const lanes = town.lanes.filter((lane) => lane.kind === kind);
      return laneGroup(town, lanes.length, wayLanes(town, lanes), columnsOfKind(kind, lanes));
    }),
    laneGroup(town, town.turns.count, turns, [turnFlags, component("Net.NodeLane")]),
    ...EXTRA_TYPES.map((type, at) =>
      laneGroup(town, Math.floor((count + at) / EXTRA_TYPES.length), extraLanes(town, at), [component(`Net.${type}`)]),
    ),
  ];
}

/** Every seventh is full. */
function garageGroup(town: Town, seed: number): EntityGroup {
  const { garages, carParks } = town;
  const rows: LaneRows = {
    curveAt(row) {
      const [a, d] = [onGround(garages[row].point), placeOfBuilding(carParks[row])];
      return { a, b: a, c: d, d };
    },
    nodesAt: (row) => [0, 1, 2].map((segment) => nodeOn(carParks[row].entity, 0, segment)),
    ownerAt: (row) => carParks[row].entity,
  };
  return laneGroup(town, garages.length, rows, [
    component("Net.ConnectionLane", ["flags"], () => ["Parking"]),
    component("Net.GarageLane", ["vehicleCount", "vehicleCapacity"], (row) => {
      const capacity = 20 * (2 + (row % 5));
      return [row % 7 === 0 ? capacity : Math.floor(capacity * (0.2 + 0.7 * noise(seed, row, 5))), capacity];
    }),
  ]);
}

function laneGroup(
  town: Town,
  count: number,
  { curveAt, nodesAt, ownerAt }: LaneRows,
  own: ComponentColumn[],
): EntityGroup {
  const prefab = prefabNamed(town, "Lane");
  return {
    count,
    columns: [
      curves(curveAt),
      component("Net.Lane", NODE_FIELDS, (row) => {
        const [start, middle, end] = nodesAt(row);
        return [start[0], start[1], middle[0], middle[1], end[0], end[1]];
      }),
      reference("Common.Owner", "owner", ownerAt),
      reference("Prefabs.PrefabRef", "prefab", () => prefab),
      ...own,
    ],
  };
}

function columnsOfKind(kind: LaneKind, lanes: readonly Lane[]): ComponentColumn[] {
  const directed = (name: string): ComponentColumn =>
    component(name, ["flags", "speedLimit"], (row) => [lanes[row].twoWay ? "Twoway" : 0, lanes[row].speed]);
  const grouped = (name: string): ComponentColumn =>
    component(name, ["group"], (row) => [Number(runsBackwards(lanes[row]))]);
  const car = [directed("Net.CarLane"), component("Net.EdgeLane")];
  return {
    car,
    master: [...car, grouped("Net.MasterLane")],
    slave: [...car, grouped("Net.SlaveLane")],
    pedestrian: [component("Net.PedestrianLane")],
    track: [directed("Net.TrackLane")],
    airway: [component("Net.ConnectionLane", ["flags"], () => ["Airway"])],
  }[kind];
}

/** Segment 0 is the start of an edge, and 2 its end. */
function nodeOn(edge: number, slot: number, segment: number): PathNode {
  return [edge, slot | (segment << 8)];
}

/** A road's lanes end at nodes of their own, which turns join. Other ways have one node at a junction for each mode. */
function nodesOf(town: Town, lane: Lane): PathNode[] {
  const { edge, slot, mode } = lane;
  const nodes = [0, 1, 2].map((segment): PathNode => {
    if (mode === "road" || segment === 1) return nodeOn(edge.entity, slot, segment);
    return [junctionAt(town, segment === 0 ? edge.from : edge.to).entity, MODES.indexOf(mode)];
  });
  return runsBackwards(lane) ? nodes.reverse() : nodes;
}

function wayLanes(town: Town, lanes: readonly Lane[]): LaneRows {
  return {
    curveAt: (row) => curveOfLane(lanes[row]),
    nodesAt: (row) => nodesOf(town, lanes[row]),
    ownerAt: (row) => lanes[row].edge.entity,
  };
}

function turnLanes(town: Town): LaneRows {
  const junctions = [...town.junctions.values()].filter(({ roads }) => roads.length > 0);
  const turnAt = (row: number): { owner: number; index: number; left: Lane; entered: Lane } => {
    const entity = town.turns.firstEntity + row;
    const {
      roads,
      point,
      firstTurn,
      entity: owner,
    } = junctions[lastAtMost(junctions.length, (at) => junctions[at].firstTurn, entity)];
    const index = entity - firstTurn;
    const [from, to] = [roads[Math.floor(index / roads.length)], roads[index % roads.length]];
    return { owner, index, left: from.lanes[from.to === point ? 0 : 1], entered: to.lanes[to.from === point ? 0 : 1] };
  };
  return {
    curveAt(row) {
      const { left, entered } = turnAt(row);
      return curveBetween(curveOfLane(left), curveOfLane(entered));
    },
    nodesAt(row) {
      const { owner, index, left, entered } = turnAt(row);
      return [nodesOf(town, left)[2], [owner, MODES.length + index], nodesOf(town, entered)[0]];
    },
    ownerAt: (row) => turnAt(row).owner,
  };
}

/** In layers over all roads, on alternate sides. */
function extraLanes({ edges }: Town, type: number): LaneRows {
  const roads = edges.filter(({ kind }) => WAYS[kind].mode === "road");
  const layerAt = (row: number): number => Math.floor(row / roads.length);
  const ownerAt = (row: number): number => roads[row % roads.length].entity;
  return {
    curveAt: (row) =>
      curveOf(roads[row % roads.length], (layerAt(row) % 2 === 0 ? 1 : -1) * (4 - type + layerAt(row) / 8)),
    nodesAt: (row) =>
      [0, 1, 2].map((segment) =>
        nodeOn(ownerAt(row), FIRST_EXTRA_SLOT + EXTRA_TYPES.length * layerAt(row) + type, segment),
      ),
    ownerAt,
  };
}
