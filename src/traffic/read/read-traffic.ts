import { checkOptions, type Shape, wrongArgument } from "../../base/arguments.js";
import type { SpellOption } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { LayoutLibrary } from "../../layout/library.js";
import { ColumnReader } from "../../save/lanes/column-reader.js";
import { readLanes } from "../../save/lanes/lanes.js";
import { LANE } from "../../save/paths/names.js";
import { readPaths, SavePaths } from "../../save/paths/paths.js";
import { checkSaveArgument, type Save } from "../../save/save.js";
import { readNames } from "../../save/systems/names.js";
import type { Journeys, Traffic } from "../model.js";
import { districtsAt, districtsOf, readDistricts } from "./districts.js";
import { findJams } from "./jams.js";
import { notesOn } from "./notes.js";
import { readPeople } from "./people.js";
import { readNetwork } from "./roads.js";
import { stepsOf } from "./steps.js";
import { readStreets } from "./streets.js";
import { JOB_NAMES, readTravellers } from "./travellers.js";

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
 * The journeys that were under way when the city was saved, and its roads, streets, districts and jams. A component
 * that is missing or does not fit its layout is left out, and `notes` says what follows from that.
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
  const names = await readNames(save);
  const lanes = await readLanes(reader, save.archetypesWith(LANE), options.progress);
  const districts = await readDistricts(reader, names);
  const network = await readNetwork(reader, lanes, names);
  const streets = await readStreets(reader, network.roads, districts, names);

  const travellers = await readTravellers(reader);
  const paths = options.paths ?? (await readPaths(save, { keepGoing: true }));
  const { riders, ...people } = await readPeople(reader, travellers);
  const { things, owner, job, origin, destination, positions } = travellers;
  const journeys: Journeys = {
    ...things,
    ...stepsOf(travellers, paths, lanes),
    owner,
    job,
    jobNames: JOB_NAMES,
    purpose: people.purpose,
    purposeNames: people.purposeNames,
    origin,
    destination,
    fromDistrict: districtsAt(districts, positions),
    toDistrict: await districtsOf(reader, districts, destination),
    positions,
    riders: people.occupants,
  };
  const jams = findJams(save, travellers, journeys, network);
  const problems = [...paths.problems, ...reader.problems, ...names.problems].filter(
    ({ component }, at, all) => all.findIndex((other) => other.component === component) === at,
  );
  return {
    save,
    lanes,
    ...network,
    streets,
    districts,
    journeys,
    riders,
    jams,
    problems,
    notes: notesOn(save, problems, journeys.count, options.spell),
  };
}
