// A path names lanes and waypoints, while a user names a road or a line.

import { hasComponent } from "../ecs/tables.js";
import { ColumnReader } from "../lanes/column-reader.js";
import { entities } from "../lanes/column-specs.js";
import { EDGE, NODE, OWNERS, ROADS_OF_STREETS, STREET_ROADS } from "../lanes/lanes.js";
import { LANE } from "../paths/names.js";
import type { Save } from "../save.js";
import { CONNECTED, TRANSPORT_LINE, TRANSPORT_STOP, WAYPOINT } from "./components.js";

/** The lanes of those of these entities that are roads, junctions or streets, and the waypoints of lines and stops. */
export async function partsOfPlaces(save: Save, places: Iterable<number>): Promise<number[]> {
  const given = [...places];
  const having = (...names: string[]): number[] =>
    given.filter((entity) => {
      const archetype = save.archetypeOf(entity);
      return archetype && names.some((name) => hasComponent(archetype, name));
    });
  const [ways, streets] = [new Set(having(EDGE, NODE)), having(STREET_ROADS)];
  const transit = new Set(having(TRANSPORT_LINE, TRANSPORT_STOP));
  if (ways.size + streets.length + transit.size === 0) return [];
  const reader = await ColumnReader.open(save);
  const rowsIf = (count: number, component: string) => reader.rowsOf(count > 0 ? save.archetypesWith(component) : []);

  const streetRows = rowsIf(streets.length, STREET_ROADS);
  const { offsets, values } = (await reader.read("streets", streetRows, { roads: ROADS_OF_STREETS })).roads;
  for (const row of streets.map((street) => streetRows.rowOf(street))) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) if (values[at] >= 0) ways.add(values[at]);
  }
  const [lanes, waypoints] = [rowsIf(ways.size, LANE), rowsIf(transit.size, WAYPOINT)];
  const { owners } = await reader.read("lanes", lanes, { owners: OWNERS });
  const { line, stop } = await reader.read("waypoints", waypoints, {
    line: OWNERS,
    stop: entities([CONNECTED, "connected"]),
  });
  // Without these, the selection would silently miss paths.
  if (reader.problems.length > 0) throw reader.problems[0].error;
  return [
    ...lanes.things().entities.filter((_, lane) => ways.has(owners[lane])),
    ...waypoints.things().entities.filter((_, row) => transit.has(line[row]) || transit.has(stop[row])),
  ];
}
