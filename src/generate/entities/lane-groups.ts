// The lanes, in entity order: those of the ways, the turns inside junctions, and what else lies along the roads.

import { lastAtMost } from "../../base/search.js";
import type { Bezier4x3 } from "../../serialization/interfaces.js";
import { noise } from "../random.js";
import { curveBetween, curveOf, onGround } from "../town/geometry.js";
import { junctionAt, prefabNamed, type Town } from "../town/town.js";
import {
  curveOfLane,
  LANE_KINDS,
  type Lane,
  type LaneKind,
  MODES,
  placeOfBuilding,
  runsBackwards,
  WAYS,
} from "../town/ways.js";
import type { Queuer } from "../trips/jams.js";
import { type ComponentColumn, component, curves, type EntityGroup, reference } from "./components.js";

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

export function laneGroups(town: Town, queuers: readonly Queuer[]): EntityGroup[] {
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
export function garageGroup(town: Town, seed: number): EntityGroup {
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
