import Flatbush from "flatbush";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities, floatLists, POINTS } from "../../save/lanes/column-specs.js";
import { EntityRows, pickRows } from "../../save/lanes/entity-rows.js";
import { LANE, OWNER } from "../../save/paths/names.js";
import type { SaveNames } from "../../save/systems/names.js";
import { CONNECTED } from "../../save/transit/components.js";
import { describeLocation } from "../labels.js";
import { type Buildings, type Districts, OFF_THE_MAP, type Traffic } from "../model.js";
import { BUILDING, CURRENT_DISTRICT, DISTRICT, OUTLINE, OUTSIDE, RENTER, VEHICLE } from "./components.js";

type Box = [west: number, south: number, east: number, north: number];

export async function readDistricts(reader: ColumnReader, { typed }: SaveNames): Promise<Districts> {
  const rows = reader.rowsOf(reader.save.archetypesWith(DISTRICT));
  const { corners } = await reader.read("districts", rows, {
    corners: floatLists([OUTLINE, "position.x", "position.z"]),
  });
  const things = rows.things();
  const names = Array.from(things.entities, (entity) => typed.get(entity) || null);
  const outlines = names.map((_, row) =>
    corners.values.subarray(2 * corners.offsets[row], 2 * corners.offsets[row + 1]),
  );
  const boxes = outlines.map(boxOf);
  const labels = boxes.map(([west, south, east, north], row) => {
    return names[row] ?? describeLocation("district", things.entities[row], [(west + east) / 2, (south + north) / 2]);
  });
  return { ...things, names, labels, outlines, at: searchIn(outlines, boxes) };
}

/** The district around each position of three numbers. */
export function districtsAt(districts: Districts, positions: Float32Array): Int32Array {
  return new Int32Array(positions.length / 3).map((_, row) => districts.at(positions[3 * row], positions[3 * row + 1]));
}

export async function readBuildings(reader: ColumnReader, { typed }: SaveNames): Promise<Buildings> {
  const rows = reader.rowsOf(reader.save.archetypesWith(BUILDING));
  const { positions } = await reader.read("buildings", rows, { positions: POINTS });
  const things = rows.things();
  return { ...things, names: Array.from(things.entities, (entity) => typed.get(entity) || null), positions };
}

export type Areas = Pick<Traffic, "districts" | "buildings">;

/** Where some places are, as rows. */
export interface Sites {
  readonly district: Int32Array;
  readonly building: Int32Array;
}

// A waypoint, its platform, an extension of the station, and the station.
const MOST_LINKS = 4;

/** For several lists at once, so that the buildings are decompressed once. */
export async function sitesOfEach(reader: ColumnReader, areas: Areas, lists: readonly Int32Array[]): Promise<Sites[]> {
  const rows = new Map<number, number>();
  for (const list of lists) for (const place of list) if (!rows.has(place)) rows.set(place, rows.size);
  const { district, building } = await sitesOf(reader, areas, Int32Array.from(rows.keys()));
  return lists
    .map((list) => list.map((place) => rows.get(place) ?? 0))
    .map((picked) => ({ district: pickRows(district, picked), building: pickRows(building, picked) }));
}

/** A company or a household is where the property that it rents is, a waypoint at its stop, and a platform in its station. */
async function sitesOf(reader: ColumnReader, areas: Areas, places: Int32Array, links = MOST_LINKS): Promise<Sites> {
  const { districts, buildings } = areas;
  // A lane has none of these but an owner, and there are too many lanes to decompress again for that.
  const lanes = new EntityRows(reader.save.archetypesWith(LANE));
  const sites = places.map((place) => (lanes.rowOf(place) < 0 ? place : -1));
  const { district, points, parent } = await reader.readEach("a place that is a destination", sites, {
    district: entities([CURRENT_DISTRICT, "district"]),
    points: POINTS,
    parent: entities([RENTER, "property"], [CONNECTED, "connected"], [OWNER, "owner"]),
  });
  const having = (component: string): ((at: number) => boolean) => {
    const rows = new EntityRows(reader.save.archetypesWith(component));
    return (at) => rows.rowOf(places[at]) >= 0;
  };
  const [isOutside, isVehicle, hasDistrict] = [OUTSIDE, VEHICLE, CURRENT_DISTRICT].map(having);
  // A vehicle's owner is its depot, which says nothing of where it is.
  const parents = parent.map((entity, at) => (isOutside(at) || isVehicle(at) ? -1 : entity));
  const above =
    links > 0 && parents.some((entity) => entity >= 0) ? await sitesOf(reader, areas, parents, links - 1) : undefined;
  const fits = reader.fits(CURRENT_DISTRICT);
  return {
    building: places.map((place, at) =>
      above && above.building[at] >= 0 ? above.building[at] : buildings.rowOf(place),
    ),
    district: places.map((_, at) => {
      if (isOutside(at)) return OFF_THE_MAP;
      if (fits && hasDistrict(at)) return districts.rowOf(district[at]);
      if (above && (above.district[at] === OFF_THE_MAP || above.building[at] >= 0 || Number.isNaN(points[3 * at])))
        return above.district[at];
      return districts.at(points[3 * at], points[3 * at + 1]);
    }),
  };
}

function boxOf(outline: Float32Array): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [at, coordinate] of outline.entries()) {
    if (coordinate < box[at % 2]) box[at % 2] = coordinate;
    if (coordinate > box[2 + (at % 2)]) box[2 + (at % 2)] = coordinate;
  }
  return box;
}

function searchIn(outlines: readonly Float32Array[], boxes: readonly Box[]): Districts["at"] {
  if (boxes.length === 0) return () => -1;
  const index = new Flatbush(boxes.length);
  for (const box of boxes) index.add(...box);
  index.finish();
  return (east, north) => {
    if (Number.isNaN(east + north)) return -1;
    return index.search(east, north, east, north).find((row) => contains(outlines[row], east, north)) ?? -1;
  };
}

/** By the number of sides that a ray to the east crosses. */
function contains(outline: Float32Array, east: number, north: number): boolean {
  let isInside = false;
  for (let a = 0, b = outline.length - 2; a < outline.length; b = a, a += 2) {
    if (outline[a + 1] > north === outline[b + 1] > north) continue;
    const share = (north - outline[a + 1]) / (outline[b + 1] - outline[a + 1]);
    if (east < outline[a] + share * (outline[b] - outline[a])) isInside = !isInside;
  }
  return isInside;
}
