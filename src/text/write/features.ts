// GeoJSON, written straight into bytes.

import { jsonCells, jsonText } from "./cell-text.js";
import type { Table } from "./table.js";
import { CLOSE_JSON } from "./table-to-text.js";
import { TextBytes } from "./text-bytes.js";

// Without a CRS, QGIS takes the numbers for degrees. Near its origin this one is plain metres.
const HEADING =
  '{"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::3857"}},"features":[';

const [OPEN, CLOSE, COMMA, CLOSE_OBJECT] = [0x5b, 0x5d, 0x2c, 0x7d];

/** East, north and height, in the game's own units. */
type Point = readonly number[];

export type Geometry =
  | { readonly type: "Point"; readonly coordinates: Point }
  | { readonly type: "LineString"; readonly coordinates: readonly Point[] }
  | { readonly type: "MultiLineString"; readonly coordinates: readonly (readonly Point[])[] | FlatLines };

/** Lines in one array, three numbers a point. Line `n` runs from `starts[n]` to before `starts[n + 1]`. */
interface FlatLines {
  readonly numbers: Float64Array;
  readonly starts: readonly number[];
}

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
  if (type === "Point") writePoint(out, Float64Array.from(coordinates), 0);
  else if (type === "LineString") writeLine(out, Float64Array.from(coordinates.flat()), 0, 3 * coordinates.length);
  else writeLines(out, "starts" in coordinates ? coordinates : flatten(coordinates));
  out.character(CLOSE_OBJECT);
}

function flatten(lines: readonly (readonly Point[])[]): FlatLines {
  const starts = [0];
  for (const { length } of lines) starts.push(starts[starts.length - 1] + 3 * length);
  return { numbers: Float64Array.from(lines.flat(2)), starts };
}

function writeLines(out: TextBytes, { numbers, starts }: FlatLines): void {
  out.character(OPEN);
  for (let line = 1; line < starts.length; line++) {
    if (line > 1) out.character(COMMA);
    writeLine(out, numbers, starts[line - 1], starts[line]);
  }
  out.character(CLOSE);
}

function writeLine(out: TextBytes, numbers: Float64Array, start: number, end: number): void {
  out.reserve();
  out.character(OPEN);
  // GeoJSON has no line of one point, so a single point is given twice.
  const count = end - start === 3 ? 2 : (end - start) / 3;
  for (let point = 0; point < count; point++) {
    if (point > 0) out.character(COMMA);
    writePoint(out, numbers, Math.min(start + 3 * point, end - 3));
  }
  out.character(CLOSE);
}

function writePoint(out: TextBytes, numbers: Float64Array, start: number): void {
  out.reserve();
  for (let at = start; at < start + 3; at++) {
    out.character(at === start ? OPEN : COMMA);
    // Five decimals hold GTA V's steps of 1/32 exactly.
    if (Math.abs(numbers[at]) < 2 ** 30) out.coordinate(numbers[at]);
    else out.text(JSON.stringify(numbers[at]));
  }
  out.character(CLOSE);
}
