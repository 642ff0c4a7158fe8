// What follows when a component cannot be read, and for which tables.

import type { SpellOption } from "../../base/errors.js";
import type { ComponentProblem } from "../../save/ecs/blocks.js";
import { ComponentKind } from "../../save/ecs/tables.js";
import { CAR_LANE, CONNECTION_LANE, EDGE, NODE, STREET_ROADS, TRACK_LANE } from "../../save/lanes/lanes.js";
import {
  CURRENT_VEHICLE,
  CURVE,
  LANE,
  OWNER,
  PATH_ELEMENT,
  PATH_INFORMATION,
  PATH_OWNER,
  POSITION,
  TRANSFORM,
} from "../../save/paths/names.js";
import type { Save } from "../../save/save.js";
import * as transit from "../../save/transit/components.js";
import { TABLE_KINDS, type TableKind, TRANSIT_TABLES, type TrafficGap } from "../model.js";
import * as names from "./components.js";

type Need = [components: readonly string[], consequence: string, tables: readonly TableKind[], isAlwaysThere?: true];

const CURRENT_LANES = names.CURRENT_LANES.map(([name]) => name);
const PLACES = ["street", "road", "lane", "junction"] as const;
const BY_LANES = [...PLACES, "trip", "jam"] as const;
const BY_RIDES = ["stop", "leg", "ride", "transfer"] as const;
const BY_DISTRICTS = ["trip", "district"] as const;
const BY_TRAVELLERS = [...PLACES, "trip", "owner", "job", "purpose", "district"] as const;
const LABELLED = [...BY_LANES, "district", ...TRANSIT_TABLES] as const;

/** A component can be in several rows. The last item says that a city with travellers always has one of them. */
const NEEDS: Need[] = [
  [CURRENT_LANES, "journeys lack the lane that the traveller is on, and `now` misses them", BY_LANES, true],
  [[names.HUMAN_CURRENT_LANE, names.QUEUE], "people who wait for a ride count as planning it", ["ride"]],
  [names.LOOK_AHEADS, "journeys lack the next few lanes", BY_LANES],
  [
    [PATH_ELEMENT],
    "journeys end after the next few lanes, and rides are missing",
    [...BY_LANES, ...TRANSIT_TABLES],
    true,
  ],
  [[PATH_OWNER], "journeys include the lanes and rides that are behind them", [...BY_LANES, ...BY_RIDES]],
  [[PATH_INFORMATION], "origins, planned times and broken lines are unknown", ["trip", "line", "leg"]],
  [[LANE], "journeys have no lanes", BY_LANES, true],
  [[OWNER], "lanes cannot be put on their roads, nor stops on their lines", LABELLED, true],
  [[CURVE], "lengths and places are unknown", [...BY_LANES, "line", "leg", "ride"], true],
  [[STREET_ROADS], "roads cannot be put on their streets", [...PLACES, "jam"], true],
  [[names.ROAD], "the flow is unknown", ["road"], true],
  [[transit.TARGET], "most destinations are unknown", [...BY_DISTRICTS, "leg", "ride"], true],
  [[TRANSFORM], "it is unknown where travellers and stops are", [...BY_DISTRICTS, "jam", ...BY_RIDES], true],
  [[names.BLOCKER], "jams cannot be found", ["jam"], true],
  [[names.TRAVEL_PURPOSE, names.CURRENT_TRANSPORT], "purposes are unknown", ["trip", "purpose"], true],
  [names.THROUGH_VEHICLES, "through traffic is not recognised", ["trip", "purpose"]],
  [[names.RESIDENT], "people who have arrived count as under way", BY_TRAVELLERS],
  [[transit.GROUP_MEMBER], "those who follow a leader lose their journeys and rides", [...PLACES, "trip", ...BY_RIDES]],
  [[CAR_LANE, names.SIGNALS], "stop signs and level crossings are not recognised", ["jam"]],
  [[CONNECTION_LANE], "journeys miss the ways through buildings, and garages", ["lane", "trip"]],
  [[TRACK_LANE], "two-way tracks count as one-way", []],
  [[EDGE, NODE], "junctions are described without their streets or their place", ["lane", "junction", "jam"]],
  [[CURRENT_VEHICLE], "riders and the purposes of cars are unknown", ["trip", "purpose", ...TRANSIT_TABLES]],
  [[names.OUTLINE], "it is unknown which district a traveller is in", BY_DISTRICTS],
  [[names.CURRENT_DISTRICT], "a destination's district is told by its position", BY_DISTRICTS],
  [[names.RENTER, POSITION], "some destinations have no district", BY_DISTRICTS],
  [[transit.CARRIAGES], "carriages and trailers are not joined to their vehicles", [...BY_LANES, ...TRANSIT_TABLES]],
  [["Game.UI.NameSystem"], "nothing has its name", LABELLED],
  [
    [transit.PREFAB_REF, "Game.Prefabs.PrefabSystem"],
    "kinds of road are told only roughly",
    ["street", "road", "lane", "jam"],
  ],
  [[transit.PREFAB_REF, transit.LINE_DATA], "the modes of lines are unknown", TRANSIT_TABLES],
  [[transit.PREFAB_REF, transit.VEHICLE_DATA], "capacities are too low", ["line"]],
  [[transit.LINE_NUMBER], "lines have no numbers", TRANSIT_TABLES],
  [[transit.LINE_COLOR], "lines have no colours", []],
  [
    [transit.WAYPOINT, transit.CONNECTED],
    "lines lack their stops, or have them out of order",
    [...BY_DISTRICTS, ...TRANSIT_TABLES],
  ],
  [[transit.SEGMENT], "legs have no paths or planned times, and broken lines are unknown", ["line", "leg", "ride"]],
  [[transit.WAITING_PASSENGERS], "`waiting` is too low", ["line", "stop"]],
  [[transit.VEHICLE_TIMING], "measured times are unknown", ["leg"]],
  [[transit.CURRENT_ROUTE], "vehicles and their riders are not put on their lines", TRANSIT_TABLES],
  [[transit.PUBLIC_TRANSPORT], "the riders of a vehicle at a stop are put on the leg before it", ["leg", "ride"]],
];

export function gapsIn(save: Save, problems: readonly ComponentProblem[], travellers: number): TrafficGap[] {
  const misfits = problems.map(({ component, error }): TrafficGap => {
    const needs = NEEDS.filter(([components]) => components.includes(component));
    if (needs.length === 0) return { component, error, consequence: "some entities are missing", tables: TABLE_KINDS };
    const consequence = needs.map(([, text]) => text).join("; ");
    return {
      component,
      error,
      consequence,
      tables: TABLE_KINDS.filter((by) => needs.some(([, , tables]) => tables.includes(by))),
    };
  });
  const used = new Set(save.archetypes.flatMap(({ components }) => components));
  const stored = new Set([...used].filter(({ kind }) => !(kind & ComponentKind.Empty)).map(({ name }) => name));
  const absent = NEEDS.filter(
    ([components, , , always]) => always && travellers > 0 && !components.some((name) => stored.has(name)),
  );
  return [...absent.map(([[component], consequence, tables]) => ({ component, consequence, tables })), ...misfits];
}

/** One sentence. */
export function describeGap({ component, consequence, error }: TrafficGap, spell: SpellOption): string {
  if (!error) return `the save holds no ${component}, so ${consequence}`;
  return `${component} was left out where it does not fit, so ${consequence}: ${error.respelt(spell).message}`;
}
