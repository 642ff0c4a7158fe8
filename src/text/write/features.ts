// GeoJSON, written straight into bytes.

import { jsonCells, jsonText } from "./cell-text.js";
import type { Table } from "./table.js";
import { CLOSE_JSON } from "./table-to-text.js";
import { TextBytes } from "./text-bytes.js";

// Without a CRS, QGIS takes the numbers for degrees. Near its origin this one is plain metres.
const HEADING =
  '{"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::3857"}},"features":[';

const [OPEN, CLOSE, COMMA, CLOSE_OBJECT] = [0x5b, 0x5d, 0x2c, 0x7d];
// Five decimals hold GTA V's steps of 1/32 exactly.
const DECIMALS = 5;

/** East, north and height, in the game's own units. */
type Point = readonly number[];

export type Geometry =
  | { readonly type: "Point"; readonly coordinates: Point }
  | { readonly type: "LineString"; readonly coordinates: readonly Point[] }
  | { readonly type: "MultiLineString"; readonly coordinates: readonly (readonly Point[])[] };

export interface Feature {
  /** As JSON. */
  readonly properties: string;
  readonly geometry: Geometry | undefined;
}

/** A feature for each row, with its columns as properties. */
export function tableToGeoJson(table: Table, geometryOf: (row: number) => Geometry | undefined): Generator<Uint8Array> {
  const members = table.columns.map((column) => ({ key: jsonText(column.name), cell: jsonCells(column) }));
  function* features(): Generator<Feature> {
    for (let row = 0; row < table.length; row++) {
      yield { properties: `{${members.map(({ key, cell }) => `${key}:${cell(row)}`)}}`, geometry: geometryOf(row) };
    }
  }
  return featureCollection(features(), new TextBytes());
}

export function* featureCollection(features: Iterable<Feature>, out: TextBytes): Generator<Uint8Array> {
  let before = "\n";
  out.text(HEADING);
  for (const { properties, geometry } of features) {
    const opening = geometry ? `{"type":"${geometry.type}","coordinates":` : "null";
    out.text(`${before}{"type":"Feature","properties":${properties},"geometry":${opening}`);
    if (geometry) writeCoordinates(out, geometry);
    out.character(CLOSE_OBJECT);
    before = ",\n";
    if (out.isFull) yield out.take();
  }
  out.text(CLOSE_JSON);
  yield out.take();
}

function writeCoordinates(out: TextBytes, { type, coordinates }: Geometry): void {
  if (type === "Point") writePoint(out, coordinates);
  else if (type === "LineString") writeLine(out, coordinates);
  else writeList(out, coordinates, writeLine);
  out.character(CLOSE_OBJECT);
}

/** GeoJSON has no line of one point, so a single point is given twice. */
function writeLine(out: TextBytes, points: readonly Point[]): void {
  writeList(out, points.length === 1 ? [points[0], points[0]] : points, writePoint);
}

function writeList<T>(out: TextBytes, items: readonly T[], write: (out: TextBytes, item: T) => void): void {
  out.character(OPEN);
  for (let index = 0; index < items.length; index++) {
    if (index > 0) out.character(COMMA);
    write(out, items[index]);
  }
  out.character(CLOSE);
}

function writePoint(out: TextBytes, point: Point): void {
  out.reserve();
  for (let axis = 0; axis < 3; axis++) {
    out.character(axis === 0 ? OPEN : COMMA);
    if (Math.abs(point[axis]) < 2 ** 30) out.fixed(point[axis], DECIMALS);
    else out.text(JSON.stringify(point[axis]));
  }
  out.character(CLOSE);
}
