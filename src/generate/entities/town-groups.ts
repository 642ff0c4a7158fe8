// Everything that stands still, in entity order.

import type { Vector3 } from "../../serialization/interfaces.js";
import type { City } from "../city.js";
import type { Settings } from "../options.js";
import { noise } from "../random.js";
import { curveOf, onGround, pointOn } from "../town/geometry.js";
import { districtAt } from "../town/names.js";
import { EDGE_MARKERS, junctionAt, prefabNamed, type Town } from "../town/town.js";
import { type Building, type Edge, WAYS } from "../town/ways.js";
import { STOPS_PER_LINE } from "../trips/travellers.js";
import { axesOf, type Column, component, curves, type EntityGroup, placement, reference } from "./components.js";
import { laneGroups } from "./lane-groups.js";

const MEASURES = ["Duration0", "Duration1", "Distance0", "Distance1"].flatMap((name) =>
  axesOf(`trafficFlow${name}`, "xyzw"),
);

export function townGroups(city: City, { seed }: Settings): EntityGroup[] {
  const { town, lines, stops } = city;
  const points = [...town.junctions.keys()];
  const jammed = new Set(city.queuers.map(({ step }) => step.lane?.edge));
  const flowOf = (edge: Edge, time: number): number =>
    Math.round((jammed.has(edge) ? 10 : 60) + 40 * noise(seed, edge.entity, time));
  return [
    { count: points.length, columns: [placement("Net.Node", (row) => onGround(points[row]))] },
    ...EDGE_MARKERS.map((marker) => edgeGroup(town, marker, flowOf)),
    ...laneGroups(town),
    buildingGroup(town),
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
    { count: town.prefabs.count, columns: [component("Prefabs.PrefabData", ["index"], (row) => [row])] },
    { count: lines, columns: [component("Routes.Route"), component("Routes.TransportLine")] },
    {
      count: stops.length,
      columns: [
        ...lineColumns("Routes.Waypoint", city),
        component("Routes.Position", axesOf("position"), (row) => Object.values(onGround(points[stops[row].junction]))),
      ],
    },
  ];
}

/** For waypoints and segments alike: the position within the line, and the line. */
export function lineColumns(name: string, { town }: City): Column[] {
  return [
    component(name, ["index"], (row) => [row % STOPS_PER_LINE]),
    reference("Common.Owner", "owner", (row) => town.entityCount + Math.floor(row / STOPS_PER_LINE)),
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
      ...(marker === "Road" ? [road, component("Net.Aggregated")] : marker ? [component(`Net.${marker}`)] : []),
    ],
  };
}

function buildingGroup(town: Town): EntityGroup {
  const { buildings, districts } = town;
  const placeOf = ({ edge, offset, position }: Building): Vector3 => pointOn(curveOf(edge, offset), position);
  return {
    count: buildings.length,
    columns: [
      component("Buildings.Building", ["roadEdge", "curvePosition"], (row) => [
        buildings[row].edge.entity,
        buildings[row].position,
      ]),
      placement("Objects.Transform", (row) => placeOf(buildings[row])),
      reference("Areas.CurrentDistrict", "district", (row) => districtAt(districts, placeOf(buildings[row]))?.entity),
      reference("Prefabs.PrefabRef", "prefab", () => prefabNamed(town, "House")),
    ],
  };
}

/** What has a name has one more component. */
function namedFirst<T extends { name?: string }>(
  things: readonly T[],
  columnsOf: (things: T[]) => Column[],
): EntityGroup[] {
  const [named, others] = [things.filter(({ name }) => name), things.filter(({ name }) => !name)];
  return [
    { count: named.length, columns: [...columnsOf(named), component("UI.CustomName")] },
    { count: others.length, columns: columnsOf(others) },
  ];
}
