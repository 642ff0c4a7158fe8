// Places in words. Most streets have no name in a save, so they are told by their kind and where they are.

import { checkMembers, wrongArgument } from "../base/arguments.js";
import { pointOnCurve } from "../graph/curve.js";
import type { Point } from "../graph/graph.js";
import { describePoint, pointAt } from "../save/lanes/column-specs.js";
import { checkTraffic, type Districts, type Jam, OFF_THE_MAP, type Roads, type Traffic } from "./model.js";

/** Such as "Small Road in Old Town, near 120, -340". Without a place, the entity's number tells it from others. */
export function describeLocation(
  kind: string,
  entity: number,
  place?: readonly number[],
  districts?: Districts,
): string {
  if (!place || !Number.isFinite(place[0] + place[1])) return `${kind} ${entity}`;
  const district = districts?.names[districts.at(place[0], place[1])];
  return `${kind}${district ? ` in ${district},` : ""} near ${describePoint(place)}`;
}

export function middleOfRoad({ curves }: Roads, road: number): Point | undefined {
  return Number.isNaN(curves[12 * road]) ? undefined : pointOnCurve(curves.subarray(12 * road, 12 * road + 12), 0.5);
}

/** The name of a road's street, or else the road's kind and place. */
export function labelOfRoad(traffic: Traffic, road: number): string {
  const { roads, streets, districts } = checkRow(traffic, "roads", road);
  const name = streets.names[roads.street[road]];
  return name ?? describeLocation(roads.kindOf(road), roads.entities[road], middleOfRoad(roads, road), districts);
}

/** Such as "junction of High Street and Mill Lane, near 120, -340". */
export function labelOfJunction(traffic: Traffic, junction: number): string {
  const { junctions, districts } = checkRow(traffic, "junctions", junction);
  const names = [...(streetNamesAt(traffic).get(junction) ?? [])];
  const place = pointAt(junctions.positions, junction);
  if (names.length === 0) return describeLocation("junction", junctions.entities[junction], place, districts);
  return describeLocation(
    `junction ${names.length > 1 ? "of" : "on"} ${names.join(" and ")},`,
    junctions.entities[junction],
    place,
  );
}

/** A district's name or description; null for none. */
export function labelOfDistrict(traffic: Traffic, district: number): string | null {
  checkTraffic(traffic);
  return district === OFF_THE_MAP ? "off the map" : (traffic.districts.labels[district] ?? null);
}

export function labelOfBuilding({ buildings, districts }: Traffic, building: number): string {
  const { names, entities, positions } = buildings;
  return (
    names[building] ?? describeLocation("the building", entities[building], pointAt(positions, building), districts)
  );
}

/** Where a jam's head stands. */
export function labelOfJam(traffic: Traffic, jam: Jam): string {
  checkTraffic(traffic);
  checkMembers(jam, { head: "count", road: "integer", junction: "integer" }, "a jam", "jam");
  if (jam.junction >= 0) return labelOfJunction(traffic, jam.junction);
  const { roads, streets, districts } = traffic;
  const name = streets.names[roads.street[jam.road]];
  if (name) return jam.position ? describeLocation(`${name},`, jam.head, jam.position) : name;
  return describeLocation(jam.road < 0 ? "off the road" : roads.kindOf(jam.road), jam.head, jam.position, districts);
}

const namesByJunction = new WeakMap<Roads, Map<number, Set<string>>>();

function streetNamesAt({ roads, streets }: Traffic): Map<number, Set<string>> {
  const known = namesByJunction.get(roads);
  if (known) return known;
  const names = new Map<number, Set<string>>();
  for (const [at, junction] of roads.ends.entries()) {
    const name = streets.names[roads.street[at >> 1]];
    if (name) names.set(junction, (names.get(junction) ?? new Set<string>()).add(name));
  }
  namesByJunction.set(roads, names);
  return names;
}

function checkRow(traffic: Traffic, things: "roads" | "junctions", row: number): Traffic {
  checkTraffic(traffic);
  if (traffic[things].entities[row] !== undefined) return traffic;
  throw wrongArgument(row, `a row of ${things}, below ${traffic[things].count}`, "row");
}
