// One list of what the map shows of each entity: a traveller's whole journey, or else its path as it is stored.

import { PathElementFlags } from "../../pathfind/components/flags.js";
import { OWNER_KINDS } from "../../save/paths/owners.js";
import type { SavePaths } from "../../save/paths/paths.js";
import { labelOfDistrict } from "../../traffic/labels.js";
import type { Traffic } from "../../traffic/model.js";
import type { ScenePaths, Trait } from "../scene.js";

/** ScenePaths in which `places`, `origins` and `destinations` still hold entities. */
export interface GatheredPaths extends Omit<Required<ScenePaths>, "spotEntities" | "spotPositions" | "unplaced"> {
  /** For each element: its target's row among the lanes, or −1. */
  readonly laneOfStep: Int32Array;
}

const OWNER_NAMES = [...OWNER_KINDS, "rider", "not under way"];
const [RIDER, NOT_UNDER_WAY] = [OWNER_KINDS.length, OWNER_KINDS.length + 1];

/** Ascending. Without a selection, that is also any traveller whose path could not be read. */
export function chooseEntities({ journeys }: Traffic, paths: SavePaths, selected?: readonly number[]): Int32Array {
  const withPaths = Int32Array.from(selected ?? Array(paths.length).keys(), (buffer) => paths.entityOf(buffer));
  const others = selected ? [] : journeys.entities.filter((entity) => paths.bufferOf(entity) < 0);
  const entities = new Int32Array(withPaths.length + others.length);
  entities.set(withPaths);
  entities.set(others, withPaths.length);
  return entities.sort();
}

export function gatherPaths(
  traffic: Traffic,
  paths: SavePaths,
  entities: Int32Array,
  hidesNonTraffic: boolean,
): GatheredPaths {
  const { journeys, riders, lanes } = traffic;
  const rows = entities.map((entity) => journeys.rowOf(entity));
  const buffers = entities.map((entity, path) => (rows[path] < 0 ? paths.bufferOf(entity) : -1));
  const sourceOf = (path: number) => (rows[path] < 0 ? paths.buffers : journeys);
  const startOf = (path: number, next = 0): number =>
    sourceOf(path).offsets[Math.max(rows[path], buffers[path]) + next];

  const offsets = new Int32Array(entities.length + 1);
  for (const path of entities.keys()) offsets[path + 1] = offsets[path] + startOf(path, 1) - startOf(path);
  const size = offsets[entities.length];
  const [places, laneOfStep, flags] = [new Int32Array(size), new Int32Array(size), new Uint8Array(size)];
  const [x, y] = [new Float32Array(size), new Float32Array(size)];
  for (const path of entities.keys()) {
    const source = sourceOf(path);
    const [start, end] = [startOf(path), startOf(path, 1)];
    places.set(source.targets.subarray(start, end), offsets[path]);
    x.set(source.x.subarray(start, end), offsets[path]);
    y.set(source.y.subarray(start, end), offsets[path]);
    flags.set(source.flags.subarray(start, end), offsets[path]);
    if (source === journeys) laneOfStep.set(journeys.lane.subarray(start, end), offsets[path]);
    else for (let at = offsets[path]; at < offsets[path + 1]; at++) laneOfStep[at] = lanes.rowOf(places[at]);
  }

  const travelling = new Set(journeys.owner);
  const ownerOf = (entity: number, path: number): number => {
    if (rows[path] >= 0) return journeys.owner[rows[path]];
    if (riders.rowOf(entity) >= 0) return RIDER;
    const owner = OWNER_KINDS.indexOf(paths.groupOf(buffers[path]).owner);
    // Apart from its kind, so that the map counts what `traffic` counts.
    return travelling.has(owner) ? NOT_UNDER_WAY : owner;
  };
  const owners = Uint8Array.from(entities, ownerOf);
  const present = new Set(hidesNonTraffic && journeys.count > 0 ? owners : []);
  const ofJourneys = (column: ArrayLike<number>): Int32Array => rows.map((row) => (row < 0 ? -1 : column[row]));
  const storedEnd = (end: "origin" | "destination"): Int32Array =>
    rows.map((row, path) =>
      row < 0 ? Number(paths.detailsOf(buffers[path]).information?.[end] ?? -1) : journeys[end][row],
    );
  return {
    entities,
    owners,
    ownerNames: OWNER_NAMES,
    hiddenOwners: OWNER_NAMES.filter((_, owner) => present.has(owner) && !travelling.has(owner)),
    offsets,
    places,
    laneOfStep,
    x,
    y,
    flags,
    flagNames: Object.keys(PathElementFlags),
    origins: storedEnd("origin"),
    destinations: storedEnd("destination"),
    traits: {
      purpose: traitOf(ofJourneys(journeys.purpose), (code) => inWords(journeys.purposeNames[code])),
      job: traitOf(ofJourneys(journeys.job), (code) => inWords(journeys.jobNames[code])),
      destination: traitOf(ofJourneys(journeys.toDistrict), (code) => labelOfDistrict(traffic, code)),
    },
  };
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
