// One list of what the map shows of each entity: a traveller's whole journey, or else its path as it is stored.

import { PathElementFlags } from "../../pathfind/components/flags.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { labelOfDistrict } from "../../traffic/labels.js";
import type { Journeys, Traffic } from "../../traffic/model.js";
import type { ScenePaths, Trait } from "../scene.js";
import { Targets } from "./targets.js";

/** ScenePaths in which `places`, `origins` and `destinations` still hold the numbers of `targets`. */
export interface GatheredPaths extends Omit<Required<ScenePaths>, "spotEntities" | "spotPositions" | "unplaced"> {
  readonly targets: Targets;
}

const OWNER_NAMES = [...OWNER_KINDS, "rider", "not under way"];
const [RIDER, NOT_UNDER_WAY] = [OWNER_KINDS.length, OWNER_KINDS.length + 1];

/** Ascending. Without a selection, that is also any traveller whose path could not be read. */
export function chooseEntities({ journeys }: Traffic, paths: SavePaths, selected?: readonly number[]): Int32Array {
  if (selected) return Int32Array.from(selected).map((buffer) => paths.entityOf(buffer));
  const others = journeys.entities.filter((entity) => paths.bufferOf(entity) < 0);
  const entities = new Int32Array(paths.length + others.length);
  for (let buffer = 0; buffer < paths.length; buffer++) entities[buffer] = paths.entityOf(buffer);
  entities.set(others, paths.length);
  return others.length > 0 ? entities.sort() : entities;
}

export function gatherPaths(
  traffic: Traffic,
  paths: SavePaths,
  entities: Int32Array,
  hidesNonTraffic: boolean,
): GatheredPaths {
  const { journeys, riders } = traffic;
  const rows = entities.map((entity) => journeys.rowOf(entity));
  const buffers = entities.map((entity, path) => (rows[path] < 0 ? paths.bufferOf(entity) : -1));
  const ofJourneys = (column: ArrayLike<number>): Int32Array => rows.map((row) => (row < 0 ? -1 : column[row]));
  const owners = new Uint8Array(ofJourneys(journeys.owner));
  const [origins, destinations] = [ofJourneys(journeys.origin), ofJourneys(journeys.destination)];
  const travelling = new Set(journeys.owner);
  const others = new Set<number>();
  for (let path = 0; path < entities.length; path++) {
    if (rows[path] >= 0) continue;
    const group = paths.groupOf(buffers[path]);
    const owner = OWNER_KINDS.indexOf(group.owner);
    // Apart from its kind, so that the map counts what `traffic` counts.
    owners[path] = riders.rowOf(entities[path]) >= 0 ? RIDER : travelling.has(owner) ? NOT_UNDER_WAY : owner;
    others.add(owners[path]);
    const information = paths.recordsOf(group).informationOf(entities[path]);
    origins[path] = Number(information?.origin ?? -1);
    destinations[path] = Number(information?.destination ?? -1);
  }
  const targets = new Targets(traffic.lanes);
  const numbered = (ends: Int32Array): Int32Array => ends.map((entity) => (entity < 0 ? -1 : targets.numberOf(entity)));
  return {
    ...gatherSteps(journeys, paths, rows, buffers, targets),
    targets,
    entities,
    owners,
    ownerNames: OWNER_NAMES,
    hiddenOwners: hidesNonTraffic && journeys.count > 0 ? OWNER_NAMES.filter((_, owner) => others.has(owner)) : [],
    flagNames: Object.keys(PathElementFlags),
    origins: numbered(origins),
    destinations: numbered(destinations),
    traits: {
      purpose: traitOf(ofJourneys(journeys.purpose), (code) => inWords(journeys.purposeNames[code])),
      job: traitOf(ofJourneys(journeys.job), (code) => inWords(journeys.jobNames[code])),
      destination: traitOf(ofJourneys(journeys.toDistrict), (code) => labelOfDistrict(traffic, code)),
    },
  };
}

/** Each path has either a row among the journeys or a buffer, and −1 for the other. */
function gatherSteps(journeys: Journeys, paths: SavePaths, rows: Int32Array, buffers: Int32Array, targets: Targets) {
  const sourceOf = (path: number) => (rows[path] < 0 ? paths.buffers : journeys);
  const startOf = (path: number, next = 0): number =>
    sourceOf(path).offsets[Math.max(rows[path], buffers[path]) + next];
  const offsets = new Int32Array(rows.length + 1);
  for (let path = 0; path < rows.length; path++) offsets[path + 1] = offsets[path] + startOf(path, 1) - startOf(path);

  const size = offsets[rows.length];
  const [places, flags] = [new Int32Array(size), new Uint8Array(size)];
  const [x, y] = [new Float32Array(size), new Float32Array(size)];
  // Neighbours mostly lie side by side in their source too, so they are copied a run at a time.
  for (let first = 0, last = 0; first < rows.length; first = ++last) {
    const source = sourceOf(first);
    while (last + 1 < rows.length && sourceOf(last + 1) === source && startOf(last + 1) === startOf(last, 1)) last++;
    const [start, end, to] = [startOf(first), startOf(last, 1), offsets[first]];
    x.set(source.x.subarray(start, end), to);
    y.set(source.y.subarray(start, end), to);
    flags.set(source.flags.subarray(start, end), to);
    const [entities, lanes] = [source.targets, source === journeys ? journeys.lane : undefined];
    for (let at = start; at < end; at++) places[to + at - start] = targets.numberOf(entities[at], lanes?.[at]);
  }
  return { offsets, places, x, y, flags };
}

/** "GoingHome" as "going home". */
function inWords(name: string | null | undefined): string | undefined {
  return name?.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
}

function traitOf(column: Int32Array, nameOf: (code: number) => string | null | undefined): Trait {
  const named = [...new Set(column)].filter((code) => nameOf(code));
  const positions = new Map(named.map((code, position) => [code, position]));
  return { codes: column.map((code) => positions.get(code) ?? -1), names: named.map((code) => nameOf(code) ?? "") };
}
