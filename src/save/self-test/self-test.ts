// Tests pathpack's reading of the format against a save. The result names no city, file, mod or place.

import { type ByteInput, sourceOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import type { Installation } from "../../base/installation.js";
import { plural } from "../../base/wording.js";
import { BlockScan, PATH_COMPONENTS } from "../check/scan.js";
import { gameLayouts } from "../game-layouts.js";
import { installedLayouts } from "../mods/installed.js";
import { refuseIfDamaged } from "../package/checksums.js";
import { findingsOf } from "../paths/check.js";
import { readPaths, SavePaths } from "../paths/paths.js";
import { type OpenOptions, openSave } from "../save.js";
import { LaneCount } from "./lane-count.js";
import {
  anonymous,
  describeFindings,
  describeFit,
  describeInstalled,
  describePaths,
  describeSave,
  type Outcome,
} from "./outcomes.js";
import { reencode, trialEdit } from "./trials.js";

export interface SelfTestStep {
  step: string;
  passed: boolean;
  detail: string;
}

/**
 * Reads only: the edit that it tries stays in memory. The steps `components` and `systems`
 * never fail, since a newer game may change any.
 *
 * @example
 * for (const { step, passed, detail } of await selfTestSave(file)) console.log(passed ? "ok" : "FAILED", step, detail);
 */
export async function selfTestSave(
  input: ByteInput,
  options?: OpenOptions,
  installation?: Installation,
): Promise<SelfTestStep[]> {
  const source = sourceOf(input);
  const steps: SelfTestStep[] = [];
  const report = (step: string, [passed, detail]: Outcome): void => void steps.push({ step, passed, detail });
  const run = async (step: string, work: () => Promise<Outcome>): Promise<void> => {
    const outcome = await orError(work());
    report(step, outcome instanceof PathpackError ? [false, anonymous(outcome)] : outcome);
  };

  const save = await orError(openSave(source, options));
  if (save instanceof PathpackError) return [{ step: "open", passed: false, detail: anonymous(save) }];
  report("open", describeSave(save));
  if (save.package) await run("checksums", () => refuseIfDamaged(save).then(() => [true, "all match"]));

  // The other components are read even if the paths cannot be, since that is when the report matters most.
  const read = await orError(readPaths(save, { keepGoing: true }));
  const paths = read instanceof PathpackError ? new SavePaths(save) : read;
  const layouts = await gameLayouts();
  const lanes = new LaneCount(save, layouts);
  const scan = await orError(BlockScan.run(paths, { layouts, depth: "sizes", onFit: (block) => lanes.add(block) }));
  const unreadable = scan instanceof PathpackError ? scan : scan.unreadable[0]?.error;
  report("blocks", unreadable ? [false, anonymous(unreadable)] : [true, plural(save.archetypes.length, "archetype")]);
  if (scan instanceof PathpackError) return steps;
  for (const step of ["components", "systems"] as const) report(step, [true, describeFit(scan, step)]);
  if (installation) await run("installed", () => fitWithInstalled(paths, installation));
  report("paths", read instanceof PathpackError ? [false, anonymous(read)] : describePaths(paths));
  if (read !== paths || paths.incomplete) return steps;

  await run("round trip", async () => reencode(paths));
  const problems = [...scan.unreadable, ...scan.misfits].filter(({ component = "" }) => PATH_COMPONENTS.has(component));
  await run("findings", async () => describeFindings(await findingsOf(paths, scan, problems)));
  report("lanes", lanes.outcome());
  await run("edit", () => trialEdit(paths));
  return steps;
}

async function fitWithInstalled(paths: SavePaths, installation: Installation): Promise<Outcome> {
  const { library: layouts, game } = await installedLayouts(paths.save, installation, { game: true });
  if (layouts.own.length === 0 && !game) return [true, "neither the game nor a mod of this save was found"];
  return [true, describeInstalled(await BlockScan.run(paths, { layouts, depth: "sizes" }), game)];
}

/** A wrong argument is the caller's, and no result of the test. */
function orError<T>(work: Promise<T>): Promise<T | PathpackError> {
  return work.catch((error: unknown) => {
    if (error instanceof PathpackError && error.code !== "usage") return error;
    throw error;
  });
}
