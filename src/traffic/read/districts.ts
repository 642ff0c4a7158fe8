import Flatbush from "flatbush";
import { hasComponent } from "../../save/ecs/tables.js";
import type { ColumnReader } from "../../save/lanes/column-reader.js";
import { entities, floatLists } from "../../save/lanes/column-specs.js";
import { POINTS } from "../../save/lanes/shapes.js";
import { archetypesOf } from "../../save/paths/geometry.js";
import type { SaveNames } from "../../save/systems/names.js";
import { describePlace } from "../labels.js";
import { type Districts, OFF_THE_MAP } from "../model.js";
import { CURRENT_DISTRICT, DISTRICT, OUTLINE, OUTSIDE, RENTER } from "./components.js";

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
    return names[row] ?? describePlace("district", things.entities[row], [(west + east) / 2, (south + north) / 2]);
  });
  return { ...things, names, labels, outlines, at: searchIn(outlines, boxes) };
}

/** The district around each position of three numbers. */
export function districtsAt(districts: Districts, positions: Float32Array): Int32Array {
  return new Int32Array(positions.length / 3).map((_, row) => districts.at(positions[3 * row], positions[3 * row + 1]));
}

/** The district of each building or other place. A company or a household is where the property that it rents is. */
export async function districtsOf(
  reader: ColumnReader,
  districts: Districts,
  places: Int32Array,
  followRenters = true,
): Promise<Int32Array> {
  const named = archetypesOf(reader.save, places);
  const rows = reader.rowsOf(reader.save.archetypes.filter((archetype) => named.has(archetype)));
  const { district, points, property } = await reader.read("a place that is a destination", rows, {
    district: entities([CURRENT_DISTRICT, "district"]),
    points: POINTS,
    property: entities([RENTER, "property"]),
  });
  const isOutside = rows.byArchetype((archetype) => Number(hasComponent(archetype, OUTSIDE)));
  const fits = reader.problems.every(({ component }) => component !== CURRENT_DISTRICT);
  const knowsItsDistrict = rows.byArchetype((archetype) => Number(fits && hasComponent(archetype, CURRENT_DISTRICT)));
  const rowOfPlace = places.map((place) => rows.rowOf(place));
  const rented = rowOfPlace.map((row) => property[row] ?? -1);
  const ofRented = followRenters ? await districtsOf(reader, districts, rented, false) : undefined;
  return rowOfPlace.map((row, at) => {
    if (row < 0) return -1;
    if (isOutside[row]) return OFF_THE_MAP;
    if (knowsItsDistrict[row]) return districts.rowOf(district[row]);
    return ofRented && rented[at] >= 0 ? ofRented[at] : districts.at(points[3 * row], points[3 * row + 1]);
  });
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
