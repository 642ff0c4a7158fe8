import type { Progress } from "../../base/progress.js";
import { NETWORKS, type Network } from "../../graph/graph.js";
import { type Archetype, hasComponent } from "../ecs/tables.js";
import { LANE, OWNER } from "../paths/names.js";
import type { ColumnReader } from "./column-reader.js";
import { CURVES, entities, entityLists, integers, type Source } from "./column-specs.js";
import { EntityRows, type Things } from "./entity-rows.js";

/** Bits of `Lanes.flags`. */
export const LaneFlags = {
  /** Somebody can travel or park on it, as nobody can on a pipe, a fence or a marking. */
  Travelled: 1,
  /** Only from the start of its curve to the end. */
  OneWay: 2,
  /** It stands for a whole carriageway, and paths name it. */
  Master: 4,
  /** One real lane of a carriageway that has a master lane. */
  Slave: 8,
  Airway: 16,
  Parking: 32,
  /** A pavement, a footpath, or a way for people into a building or off the map. */
  Walkable: 64,
  /** A turn that the player has banned. */
  Forbidden: 128,
  /** Where a lane inside a junction begins, vehicles obey one of these. */
  TrafficLights: 256,
  LevelCrossing: 512,
  StopSign: 1024,
} as const;

/** Lanes of a save, by ascending entity. */
export interface Lanes extends Things {
  /** The entity of each lane's road, junction or building; −1 for none. */
  readonly owners: Int32Array;
  /** Twelve numbers a lane: the control points of a cubic curve, as [east, north, height]. NaN where unknown. */
  readonly curves: Float32Array;
  /** Positions in NETWORKS. */
  readonly networks: Uint8Array;
  readonly flags: Uint16Array;
}

export const EDGE = "Game.Net.Edge";
export const NODE = "Game.Net.Node";
export const STREET_ROADS = "Game.Net.AggregateElement";
export const CAR_LANE = "Game.Net.CarLane";
export const TRACK_LANE = "Game.Net.TrackLane";
export const CONNECTION_LANE = "Game.Net.ConnectionLane";
const FLAGGED = [CAR_LANE, TRACK_LANE, CONNECTION_LANE];
const VEHICLE = NETWORKS.indexOf("vehicle");
export const OWNERS = entities([OWNER, "owner"]);
export const ROADS_OF_STREETS = entityLists([STREET_ROADS, "edge"]);
const UNTRAVELLED = ["Game.Net.UtilityLane", "Game.Net.SecondaryLane"];
const NETWORK_MARKERS: [string, Network][] = [
  [CAR_LANE, "vehicle"],
  ["Game.Net.PedestrianLane", "pedestrian"],
  [TRACK_LANE, "track"],
];
// Ships and taxiing aircraft use car lanes too; only the lane's owner tells.
const OWNER_MARKERS: [string, Network][] = [
  ["Game.Net.Waterway", "water"],
  ["Game.Net.Taxiway", "other"],
];

/** The entities of `archetypes` as lanes. */
export async function readLanes(
  reader: ColumnReader,
  archetypes: readonly Archetype[] = reader.save.archetypesWith(LANE),
  progress?: Progress,
): Promise<Lanes> {
  const rows = reader.rowsOf(archetypes);
  const { owners, curves, ownFlags } = await reader.read(
    "lanes",
    rows,
    {
      owners: OWNERS,
      curves: CURVES,
      ownFlags: integers(...FLAGGED.map((name): Source => [name, "flags"])),
    },
    progress,
  );
  const networks = rows.byArchetype(networkOf);
  const flags = new Uint16Array(rows.byArchetype(flagsOf));
  const bitsByType = new Map(FLAGGED.map((name) => [name, reader.namesOf(name, "flags")]));
  for (const [at, archetype] of rows.archetypes.entries()) {
    const type = FLAGGED.find((name) => hasComponent(archetype, name));
    if (!type) continue;
    const translate = flagTranslator(type, bitsByType.get(type) ?? {});
    for (let lane = rows.starts[at]; lane < rows.starts[at + 1]; lane++) flags[lane] |= translate(ownFlags[lane]);
  }
  for (const [marker, network] of OWNER_MARKERS) {
    const ways = new EntityRows(reader.save.archetypesWith(marker));
    for (let lane = 0; ways.count > 0 && lane < rows.count; lane++) {
      if (networks[lane] === VEHICLE && ways.rowOf(owners[lane]) >= 0) networks[lane] = NETWORKS.indexOf(network);
    }
  }
  return { ...rows.things(), owners, curves, networks, flags };
}

/** From the game's flags of one type of lane to LaneFlags. */
function flagTranslator(type: string, bits: Readonly<Record<string, number>>): (own: number) => number {
  const { Twoway = 0, Airway = 0, Parking = 0, Pedestrian = 0, Forbidden = 0 } = bits;
  const { Approach = 0, TrafficLights = 0, LevelCrossing = 0, Stop = 0 } = bits;
  return (own) => {
    // The lane before a junction repeats the controls of all the lanes that it leads to.
    const controls = own & Approach ? 0 : own;
    return (
      (type === CONNECTION_LANE || own & Twoway ? 0 : LaneFlags.OneWay) |
      (own & Airway ? LaneFlags.Airway : 0) |
      (own & Parking ? LaneFlags.Parking : 0) |
      (own & Pedestrian ? LaneFlags.Walkable : 0) |
      (controls & Forbidden ? LaneFlags.Forbidden : 0) |
      (controls & TrafficLights ? LaneFlags.TrafficLights : 0) |
      (controls & LevelCrossing ? LaneFlags.LevelCrossing : 0) |
      (controls & Stop ? LaneFlags.StopSign : 0)
    );
  };
}

export function isTravelled(lanes: Archetype): boolean {
  return !UNTRAVELLED.some((name) => hasComponent(lanes, name));
}

function networkOf(archetype: Archetype): number {
  return NETWORKS.indexOf(NETWORK_MARKERS.find(([marker]) => hasComponent(archetype, marker))?.[1] ?? "other");
}

function flagsOf(archetype: Archetype): number {
  const has = (name: string): boolean => hasComponent(archetype, name);
  return (
    (isTravelled(archetype) ? LaneFlags.Travelled : 0) |
    (has("Game.Net.PedestrianLane") ? LaneFlags.Walkable : 0) |
    (has("Game.Net.MasterLane") ? LaneFlags.Master : 0) |
    (has("Game.Net.SlaveLane") ? LaneFlags.Slave : 0) |
    (has("Game.Net.ParkingLane") || has("Game.Net.GarageLane") ? LaneFlags.Parking : 0)
  );
}
