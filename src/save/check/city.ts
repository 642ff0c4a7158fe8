// The faults that a player must mend in the game: those of transport lines, and things whose asset was already gone
// when the city was saved. Which assets are missing now, a save cannot say.

import { formatCount, plural, quote } from "../../base/wording.js";
import type { Point } from "../../graph/graph.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { pathFinding } from "../../pathfind/rules.js";
import type { ComponentProblem } from "../ecs/blocks.js";
import { ColumnReader } from "../lanes/column-reader.js";
import { describePoint, entities, integers, POINTS, places, pointAt, pointFields } from "../lanes/column-specs.js";
import { rowsWhere } from "../lanes/entity-rows.js";
import { NODE } from "../lanes/lanes.js";
import type { SaveFinding } from "../paths/check-paths.js";
import { CURRENT_VEHICLE, CURVE } from "../paths/names.js";
import type { Save } from "../save.js";
import { type PrefabId, readNames, type SaveNames } from "../systems/names.js";
import { GROUP_MEMBER, PREFAB_REF } from "../transit/components.js";
import { isCutAfter, type LineVehicles, readLineVehicles, readStoredLines } from "../transit/lines.js";

/** `problems` are the components that these rules could not read. */
export async function checkCity(
  save: Save,
  layouts?: LayoutLibrary,
): Promise<{ findings: SaveFinding[]; problems: ComponentProblem[] }> {
  const reader = await ColumnReader.open(save, { layouts });
  const names = await readNames(save, layouts);
  const findings = (await lineFindings(reader, names)).concat(
    (await findMissingAssets(reader, names)).map(missingAssetFinding),
  );
  return { findings, problems: [...names.problems, ...reader.problems] };
}

// Passengers only start to run at the frame of departure, so a little late is normal.
const LONG_OVERDUE = 4096;
const SIMULATION_SYSTEM = "Game.Simulation.SimulationSystem";

/** Somebody who keeps a vehicle from leaving. */
interface Straggler {
  readonly straggler: number;
  /** In metres from the vehicle; absent where unknown. */
  readonly distance?: number;
}

async function lineFindings(reader: ColumnReader, names: SaveNames): Promise<SaveFinding[]> {
  const lines = await readStoredLines(reader, names);
  const describeLine = (line: number): string => (lines.names[line] ? quote(lines.labels[line]) : lines.labels[line]);
  const describeWaypoint = (waypoint: number): string => {
    const { stop, positions, entities: waypoints } = lines.waypoints;
    const [name, position] = [names.typed.get(stop[waypoint]), pointAt(positions, waypoint)];
    const kind = name ? quote(name) : stop[waypoint] < 0 ? "the waypoint" : "the stop";
    return `${kind} ${position ? `near ${describePoint(position)}` : waypoints[waypoint]}`;
  };

  const broken = lines.loops.flatMap((loop, line) => {
    const cuts = [...loop.keys()].filter((at) => isCutAfter(lines.waypoints, loop[at]));
    if (cuts.length === 0) return [];
    const [from, to] = [loop[cuts[0]], loop[(cuts[0] + 1) % loop.length]];
    const more =
      cuts.length > 1
        ? `, nor in ${formatCount(cuts.length - 1)} more of its ${formatCount(loop.length)} segments`
        : "";
    const message = `${describeLine(line)} has no way from ${describeWaypoint(from)} to ${describeWaypoint(to)}${more}; in the game, mend the road or track there, or move the stop`;
    const where = {
      entity: lines.entities[line],
      name: lines.labels[line],
      position: pointAt(lines.waypoints.positions, from),
    };
    return { ...pathFinding("broken-line", message), ...where };
  });

  const fleet = await readLineVehicles(reader, lines);
  const stuck = (await stuckVehicles(reader, fleet)).map(({ vehicle, late, ...who }) => {
    const place = fleet.waypoint[vehicle] < 0 ? "" : ` at ${describeWaypoint(fleet.waypoint[vehicle])}`;
    const away = who.distance === undefined ? "" : `, who is ${formatCount(who.distance)} m away`;
    const message = `a vehicle of ${describeLine(fleet.line[vehicle])} is ${formatCount(late)} frames late${place}, waiting for entity ${who.straggler}${away}; in the game, delete the vehicle, and the line sends another`;
    const where = { entity: fleet.entities[vehicle], position: pointAt(fleet.positions, vehicle) };
    return { ...pathFinding("stuck-boarding", message, where), ...who };
  });
  return [...broken, ...stuck];
}

async function stuckVehicles(
  reader: ColumnReader,
  fleet: LineVehicles,
): Promise<(Straggler & { vehicle: number; late: number })[]> {
  const boarding = rowsWhere(fleet.count, (vehicle) => fleet.line[vehicle] >= 0 && fleet.isBoarding(vehicle));
  const [frame] = (boarding.length > 0 && (await reader.readSystem(SIMULATION_SYSTEM))) || [];
  if (typeof frame !== "number") return [];
  const overdue = [...boarding].filter((vehicle) => frame - fleet.departureFrame(vehicle) > LONG_OVERDUE);
  if (overdue.length === 0) return [];
  const awaitedBy = await findAwaited(reader);
  return overdue.flatMap((vehicle) => {
    const stands = pointAt(fleet.positions, vehicle);
    const stragglers = fleet
      .partsOf(vehicle)
      .flatMap((part) => awaitedBy.get(part) ?? [])
      .map(({ entity, position }): Straggler => {
        const distance =
          stands && position && Math.round(Math.hypot(...stands.map((own, axis) => own - position[axis])));
        return { straggler: entity, distance };
      })
      .sort((a, b) => (b.distance ?? 0) - (a.distance ?? 0));
    return stragglers.length > 0 ? { ...stragglers[0], vehicle, late: frame - fleet.departureFrame(vehicle) } : [];
  });
}

/**
 * By the entity of a vehicle or a carriage: those whom it waits for. A passenger who is not ready is usually a leader
 * who is inside already, while one of its followers is not.
 */
async function findAwaited(reader: ColumnReader): Promise<Map<number, { entity: number; position?: Point }[]>> {
  const { save } = reader;
  const chosen = new Set([...save.archetypesWith(CURRENT_VEHICLE), ...save.archetypesWith(GROUP_MEMBER)]);
  const rows = reader.rowsOf(save.archetypes.filter((archetype) => chosen.has(archetype)));
  const { seat, flags, leader, positions } = await reader.read("a seat or a leader", rows, {
    seat: entities([CURRENT_VEHICLE, "vehicle"]),
    flags: integers([CURRENT_VEHICLE, "flags"]),
    leader: entities([GROUP_MEMBER, "leader"]),
    positions: POINTS,
  });
  const { Ready = 0 } = reader.namesOf(CURRENT_VEHICLE, "flags");
  const isBoarding = (row: number): boolean => seat[row] >= 0 && !(flags[row] & Ready);
  const leaderRows = leader.map((entity) => rows.rowOf(entity));
  const followers = rowsWhere(rows.count, (row) => isBoarding(leaderRows[row]) && (seat[row] < 0 || isBoarding(row)));
  const excused = new Set(followers.map((row) => leaderRows[row]));
  const others = rowsWhere(rows.count, (row) => isBoarding(row) && !excused.has(row));
  const people = rows.things().entities;
  const awaited = new Map<number, { entity: number; position?: Point }[]>();
  for (const row of new Set([...followers, ...others])) {
    const part = seat[row] < 0 ? seat[leaderRows[row]] : seat[row];
    const person = { entity: people[row], position: pointAt(positions, row) };
    if (!awaited.get(part)?.push(person)) awaited.set(part, [person]);
  }
  return awaited;
}

export interface MissingAsset extends PrefabId {
  /** The prefab's own entity. */
  readonly prefab: number;
  /** The things that use it, ascending, and where each is, if it has a place. */
  readonly entities: readonly number[];
  readonly positions: readonly (Point | undefined)[];
}

const PLACES_NAMED = 3;
const SPOTS = places(...POINTS.sources, [NODE, ...pointFields("position")], [CURVE, ...pointFields("bezier.a")]);

/** Those that something uses, the most used first. */
export async function findMissingAssets(
  reader: ColumnReader,
  { prefabs, missingPrefabs }: SaveNames,
): Promise<MissingAsset[]> {
  const users = new Map(Array.from(missingPrefabs, (prefab): [number, number[]] => [prefab, []]));
  // An archetype at a time, since most of a city's millions of entities have a prefab.
  for (const archetype of users.size > 0 ? reader.save.archetypesWith(PREFAB_REF) : []) {
    const { prefab } = await reader.read("a prefab", reader.rowsOf([archetype]), {
      prefab: entities([PREFAB_REF, "prefab"]),
    });
    for (let row = 0; row < prefab.length; row++) users.get(prefab[row])?.push(archetype.firstEntity + row);
  }
  const { spots } = await reader.readEach("a missing asset", Int32Array.from([...users.values()].flat()), {
    spots: SPOTS,
  });
  let row = 0;
  return [...users]
    .flatMap(([prefab, placed]) => {
      const [id, positions] = [prefabs.get(prefab), placed.map(() => pointAt(spots, row++))];
      return id && placed.length > 0 ? { ...id, prefab, entities: placed, positions } : [];
    })
    .sort((a, b) => b.entities.length - a.entities.length);
}

function missingAssetFinding({ type, name, prefab, entities: placed, positions }: MissingAsset): SaveFinding {
  const known = positions.filter((position) => position !== undefined);
  const named = known.slice(0, PLACES_NAMED).map(describePoint).join("; ");
  const where = known.length === 0 ? "" : `, near ${named}${known.length > PLACES_NAMED ? " and elsewhere" : ""}`;
  const message = `the ${type} ${quote(name)} was missing when the city was saved, and is used by ${plural(placed.length, "thing")}${where}; subscribe to the asset again, or bulldoze what uses it`;
  return { ...pathFinding("missing-asset", message, { entity: prefab, position: known[0] }), name, entities: placed };
}
