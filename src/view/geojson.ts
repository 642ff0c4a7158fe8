// Coordinates are the game's own: east, north, height.

import { jsonLine } from "../base/wording.js";
import { pointsOfLink } from "../graph/curve.js";
import { NETWORKS, namesOfBits, numbersOf, type PathGraph, type Point, positionOf } from "../graph/graph.js";
import type { Route } from "../graph/route.js";
import type { SaveGeometry } from "../save/paths/geometry.js";
import type { SavePaths } from "../save/paths/paths.js";

// Without a CRS, QGIS takes the numbers for degrees. Near its origin this one is plain metres.
const HEADING =
  '{"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::3857"}},"features":[';

/** A Point for each node and a LineString for each link. */
export function graphToGeoJson(graph: PathGraph): Generator<string> {
  const { nodes, links } = graph;
  function* features(): Generator<string> {
    for (let link = 0; link < links.count; link++) {
      const ends = [links.from[link], links.to[link]];
      yield feature("LineString", line(pointsOfLink(graph, link)), {
        link: links.ids[link],
        network: NETWORKS[links.networks[link]],
        from: nodes.names[ends[0]],
        to: nodes.names[ends[1]],
        lanesForward: links.forward[link],
        lanesBackward: links.backward[link],
        flags: namesOfBits(links.flags[link], links.flagNames).join("|"),
      });
    }
    for (let node = 0; node < nodes.count; node++) {
      yield feature("Point", point(positionOf(graph, node)), {
        node: nodes.names[node],
        network: NETWORKS[nodes.networks[node]],
        flags: namesOfBits(nodes.flags[node], nodes.flagNames).join("|"),
        ...numbersOf(graph, node),
      });
    }
  }
  return collection(features());
}

/** A MultiLineString for each path, in which a stop is a line of no length. A path with no place has no geometry. */
export function pathsToGeoJson(
  paths: SavePaths,
  geometry: SaveGeometry,
  selected: Iterable<number> = Array(paths.length).keys(),
  onUnplaced?: (count: number) => void,
): Generator<string> {
  function* features(): Generator<string> {
    for (const buffer of selected) {
      const { parts, unplaced } = geometry.placePath(paths.buffers, buffer);
      const [start, end] = paths.buffers.range(buffer);
      const lines = parts.map((part) => line(part.length > 1 ? part : [part[0], part[0]]));
      const properties = {
        entity: paths.entityOf(buffer),
        owner: paths.groupOf(buffer).owner,
        elements: end - start,
        unplaced,
      };
      onUnplaced?.(unplaced);
      yield feature("MultiLineString", lines.length > 0 ? `[${lines}]` : undefined, properties);
    }
  }
  return collection(features());
}

export function routeToGeoJson({ points, length }: Route): Generator<string> {
  return collection([feature("LineString", line(points.length > 1 ? points : [points[0], points[0]]), { length })]);
}

function* collection(features: Iterable<string>): Generator<string> {
  let separator = "\n";
  yield HEADING;
  for (const text of features) {
    yield separator + text;
    separator = ",\n";
  }
  yield "\n]}\n";
}

function feature(type: string, coordinates: string | undefined, properties: object): string {
  const geometry = coordinates ? `{"type":"${type}","coordinates":${coordinates}}` : "null";
  return `{"type":"Feature","properties":${jsonLine(properties)},"geometry":${geometry}}`;
}

function line(points: readonly Point[]): string {
  return `[${points.map(point)}]`;
}

// Five decimals hold GTA V's steps of 1/32 exactly.
function point(position: Point): string {
  return JSON.stringify(position.map((value) => Math.round(value * 1e5) / 1e5));
}
