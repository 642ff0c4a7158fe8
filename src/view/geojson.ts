// Coordinates are the game's own: east, north, height.

import { checkArgument, checkMembers } from "../base/arguments.js";
import { jsonLine } from "../base/wording.js";
import { pointsOfLink } from "../graph/curve.js";
import { NETWORKS, namesOfBits, numbersOf, type PathGraph, positionOf } from "../graph/graph.js";
import type { Route } from "../graph/route.js";
import { LaneTrace } from "../save/lanes/trace.js";
import type { SaveGeometry } from "../save/paths/geometry.js";
import type { SavePaths } from "../save/paths/paths.js";
import { type Feature, featureCollection } from "../text/write/features.js";
import { asStrings, TextBytes } from "../text/write/text-bytes.js";

/** A graph as GeoJSON, in pieces: a LineString for each link and a Point for each node. */
export function graphToGeoJson(graph: PathGraph): Generator<string> {
  checkMembers(graph, { nodes: "object", links: "object" }, "a graph", "graph");
  return asStrings((out) => featureCollection(graphFeatures(graph), out));
}

/**
 * A save's paths as GeoJSON, in pieces: a MultiLineString for each, in which a stop is a line of no length. A path
 * with no place has no geometry. `onUnplaced` is told, for each path, how many of its elements have no place.
 * @example [...pathsToGeoJson(paths, await readGeometry(save, paths.buffers))].join("")
 */
export function pathsToGeoJson(
  paths: SavePaths,
  geometry: SaveGeometry,
  selected?: Iterable<number>,
  onUnplaced?: (count: number) => void,
): Generator<string> {
  checkMembers(paths, { buffers: "object", entityOf: "function" }, "the result of readPaths", "paths");
  checkMembers(geometry, { placePath: "function" }, "the result of readGeometry", "geometry");
  if (selected !== undefined) checkArgument(selected, "iterable", "selected");
  if (onUnplaced !== undefined) checkArgument(onUnplaced, "function", "onUnplaced");
  return asStrings((out) => pathsGeoJsonBytes(paths, geometry, selected, onUnplaced, out));
}

export function pathsGeoJsonBytes(
  paths: SavePaths,
  geometry: SaveGeometry,
  selected: Iterable<number> = Array(paths.length).keys(),
  onUnplaced?: (count: number) => void,
  out = new TextBytes(),
): Generator<Uint8Array> {
  function* features(): Generator<Feature> {
    const trace = new LaneTrace();
    for (const buffer of selected) {
      const { starts, unplaced } = geometry.tracePath(paths.buffers, buffer, trace);
      const [start, end] = paths.buffers.range(buffer);
      const label = `"entity":${paths.entityOf(buffer)},"owner":"${paths.groupOf(buffer).owner}"`;
      onUnplaced?.(unplaced);
      yield {
        properties: `{${label},"elements":${end - start},"unplaced":${unplaced}}`,
        geometry: starts.length > 1 ? { type: "MultiLineString", coordinates: trace } : undefined,
      };
    }
  }
  return featureCollection(features(), out);
}

/** A route as GeoJSON, in pieces: one LineString. */
export function routeToGeoJson(route: Route): Generator<string> {
  checkMembers(route, { points: "array", length: "number" }, "a route", "route");
  const geometry = { type: "LineString", coordinates: route.points } as const;
  return asStrings((out) => featureCollection([{ properties: jsonLine({ length: route.length }), geometry }], out));
}

function* graphFeatures(graph: PathGraph): Generator<Feature> {
  const { nodes, links } = graph;
  for (let link = 0; link < links.count; link++) {
    const properties = jsonLine({
      link: links.ids[link],
      network: NETWORKS[links.networks[link]],
      from: nodes.names[links.from[link]],
      to: nodes.names[links.to[link]],
      lanesForward: links.forward[link],
      lanesBackward: links.backward[link],
      flags: namesOfBits(links.flags[link], links.flagNames).join("|"),
    });
    yield { properties, geometry: { type: "LineString", coordinates: pointsOfLink(graph, link) } };
  }
  for (let node = 0; node < nodes.count; node++) {
    const properties = jsonLine({
      node: nodes.names[node],
      network: NETWORKS[nodes.networks[node]],
      flags: namesOfBits(nodes.flags[node], nodes.flagNames).join("|"),
      ...numbersOf(graph, node),
    });
    yield { properties, geometry: { type: "Point", coordinates: positionOf(graph, node) } };
  }
}
