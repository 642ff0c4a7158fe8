import { checkOptions, type Shape, wrongArgument } from "../../base/arguments.js";
import { type SpellOption, spellOption } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { LayoutLibrary } from "../../layout/library.js";
import { ColumnReader } from "../../save/lanes/column-reader.js";
import { pickRows, someThings } from "../../save/lanes/entity-rows.js";
import { isTravelled, readLanes } from "../../save/lanes/lanes.js";
import { LANE } from "../../save/paths/names.js";
import { readPaths, SavePaths } from "../../save/paths/paths.js";
import { checkSaveArgument, type Save } from "../../save/save.js";
import { readNames } from "../../save/systems/names.js";
import { readLineVehicles, readStoredLines } from "../../save/transit/lines.js";
import type { Journeys, Traffic } from "../model.js";
import { districtsAt, readBuildings, readDistricts, sitesOfEach } from "./districts.js";
import { describeGap, gapsIn } from "./gaps.js";
import { findJams } from "./jams.js";
import { pathsAhead, stepsOfTravellers } from "./journeys.js";
import { JOB_NAMES, readMovers } from "./movers.js";
import { readPurposes, seatRiders } from "./people.js";
import { findRides } from "./rides.js";
import { readNetwork, readStreets } from "./roads.js";
import { layLegs, readLines, readStops } from "./transit.js";

/** All are optional. */
export interface ReadTrafficOptions {
  /** The save's paths, if they have been read already. */
  paths?: SavePaths;
  /** For a game that is newer than the catalogue. */
  layouts?: LayoutLibrary;
  progress?: Progress;
  /** How the notes spell an option that would help, for a program that has its own names for them. */
  spell?: SpellOption;
}

const OPTIONS: Shape<ReadTrafficOptions> = {
  paths: SavePaths,
  layouts: LayoutLibrary,
  progress: "function",
  spell: "function",
};

/**
 * The journeys that were under way when the city was saved, and its roads, districts, lines and jams. A component
 * that is missing or does not fit its layout is left out, and `gaps` says what follows from that.
 *
 * @example
 * const traffic = await readTraffic(await openSave(bytes));
 * const [busiest] = trafficTable(traffic, { by: "street", top: 1 });
 */
export async function readTraffic(save: Save, options: ReadTrafficOptions = {}): Promise<Traffic> {
  checkSaveArgument(save);
  checkOptions(options, OPTIONS);
  if (options.paths && options.paths.save !== save)
    throw wrongArgument(options.paths, "the paths of this save", ["options", "paths"]);
  const reader = await ColumnReader.open(save, options);
  const names = await readNames(save, options.layouts);
  // Pipes, wires and markings are most of a city's lanes, and are not even decompressed.
  const lanes = await readLanes(reader, save.archetypesWith(LANE).filter(isTravelled), options.progress);
  const districts = await readDistricts(reader, names);
  const areas = { districts, buildings: await readBuildings(reader, names) };
  const network = await readNetwork(reader, lanes, names);
  const streets = await readStreets(reader, network.roads, districts, names);

  const movers = await readMovers(reader);
  const paths = options.paths ?? (await readPaths(save, { keepGoing: true }));
  const ahead = pathsAhead(movers, paths);

  const stored = await readStoredLines(reader, names);
  const fleet = await readLineVehicles(reader, stored);
  const stops = await readStops(reader, stored, areas, names);
  const laid = layLegs(stored, stops, paths, lanes);
  const lines = await readLines(reader, stored, laid.firstLeg, fleet, movers);
  const rides = findRides({ ...laid, ...ahead, movers, stored, fleet });

  const { travellers } = movers;
  const things = someThings(movers, travellers);
  const { riders, occupants } = seatRiders(movers, things, ahead.holders);
  const [origin, destination] = [pickRows(movers.origin, travellers), pickRows(movers.destination, travellers)];
  const [from, to, afterRides] = await sitesOfEach(reader, areas, [origin, destination, rides.destination]);
  const positions = pickRows(movers.positions, travellers, 3);
  const inFleet = things.entities.map(fleet.rowOf);
  const journeys: Journeys = {
    ...things,
    ...stepsOfTravellers(movers, ahead, lanes),
    ...(await readPurposes(reader, movers, things)),
    current: travellers.map((mover) => lanes.rowOf(movers.currentLane[mover])),
    owner: pickRows(movers.owner, travellers),
    job: pickRows(movers.job, travellers),
    jobNames: JOB_NAMES,
    origin,
    destination,
    fromBuilding: from.building,
    toBuilding: to.building,
    fromDistrict: districtsAt(districts, positions),
    toDistrict: to.district,
    positions,
    riders: occupants,
    line: inFleet.map((vehicle) => (vehicle < 0 ? -1 : fleet.line[vehicle])),
    stop: inFleet.map((vehicle) => (vehicle < 0 ? -1 : stops.rowOf(stored.waypoints.stop[fleet.waypoint[vehicle]]))),
    party: travellers.map((mover) => movers.entities[ahead.holders[mover]]),
  };
  const jams = await findJams(reader, movers, journeys, lanes, network);
  const problems = [...paths.problems, ...reader.problems, ...names.problems].filter(
    ({ component }, at, all) => all.findIndex((other) => other.component === component) === at,
  );
  const gaps = gapsIn(save, problems, journeys.count);
  return {
    save,
    layouts: reader.layouts,
    lanes,
    ...network,
    streets,
    ...areas,
    journeys,
    riders,
    lines,
    stops,
    legs: laid.legs,
    rides: { ...rides, toBuilding: afterRides.building, toDistrict: afterRides.district },
    jams,
    problems,
    gaps,
    notes: gaps.map((gap) => describeGap(gap, options.spell ?? spellOption)),
  };
}
