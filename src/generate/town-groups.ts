// The archetypes of everything that has no path, in entity order.

import { PathNode } from "../pathfind/components/path-node.js";
import { CURVE, LANE, OWNER, POSITION, TRANSFORM } from "../save/paths/names.js";
import type { IWriter } from "../serialization/interfaces.js";
import type { Quaternion, Vector3 } from "../serialization/values.js";
import type { City } from "./city.js";
import { type Column, type EntityGroup, marker, records } from "./components.js";
import { onGround, type Point } from "./geometry.js";
import { EDGE_TYPES, LANE_TYPES, type Lane, MODES, type Town, WAYS } from "./town.js";
import { STOPS_PER_LINE } from "./travellers.js";

const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };

export function townGroups(city: City): EntityGroup[] {
  const { town, lines, stops } = city;
  const points = [...town.junctions.keys()];
  const nodes = points.map((point) => ({ position: onGround(point), rotation: UPRIGHT }));
  const stopPositions = stops.map(({ junction }) => onGround(points[junction]));
  return [
    { count: nodes.length, columns: [records("Game.Net.Node", nodes, writePlacement, true)] },
    ...EDGE_TYPES.map((type) => ({
      count: town.edges.filter(({ kind }) => WAYS[kind].edge === type).length,
      columns: [marker("Game.Net.Edge"), marker(`Game.Net.${type}`)],
    })),
    ...LANE_TYPES.map((type) => laneGroup(town, type)),
    {
      count: town.buildings.length,
      columns: [marker("Game.Buildings.Building"), records(TRANSFORM, town.buildings, writePlacement)],
    },
    { count: lines, columns: [marker("Game.Routes.Route"), marker("Game.Routes.TransportLine")] },
    {
      count: stops.length,
      columns: [
        ...lineColumns("Game.Routes.Waypoint", city),
        records(POSITION, stopPositions, (position, writer) => writer.writeFloat3(position)),
      ],
    },
  ];
}

/** For waypoints and segments alike: the position within the line, and the line. */
export function lineColumns(name: string, { town, stops }: City): Column[] {
  const rows = [...stops.keys()];
  return [
    records(name, rows, (row, writer) => writer.writeInt32(row % STOPS_PER_LINE)),
    records(OWNER, rows, (row, writer) => writer.writeEntity(town.entityCount + Math.floor(row / STOPS_PER_LINE))),
  ];
}

function laneGroup(town: Town, type: Lane["type"]): EntityGroup {
  const lanes = town.lanes.filter((lane) => lane.type === type);
  const writeNodes = ({ from, to, mode, edge, slot }: Lane, writer: IWriter): void => {
    // One node for each mode at a junction, so that a road and its pavement do not join.
    const nodeAt = (junction: Point): PathNode =>
      PathNode.of(town.junctions.get(junction) as number, { laneIndex: MODES.indexOf(mode) });
    writer.write(nodeAt(from));
    writer.write(PathNode.of(edge.entity, { laneIndex: slot, segmentIndex: 1 }));
    writer.write(nodeAt(to));
  };
  return {
    count: lanes.length,
    columns: [
      records(CURVE, lanes, ({ curve }, writer) => writer.writeBezier(curve), true),
      records(LANE, lanes, writeNodes, true),
      records(OWNER, lanes, ({ edge }, writer) => writer.writeEntity(edge.entity)),
      marker(`Game.Net.${type}`),
    ],
  };
}

function writePlacement({ position, rotation }: { position: Vector3; rotation: Quaternion }, writer: IWriter): void {
  writer.writeFloat3(position);
  writer.writeQuaternion(rotation);
}
