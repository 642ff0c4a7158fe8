import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectFile } from "../../test/support/command.js";

/** The commit that the targets for whole commands are measured against. */
export const BASELINE = "aa8a81c";

/** Builds the baseline in a new folder, on today's packages, and gives its command. Undefined if git lacks the commit. */
export function buildBaseline(folder: string): string | undefined {
  mkdirSync(folder);
  const archive = spawnSync("git", ["archive", "-o", join(folder, "source.tar"), BASELINE], { cwd: projectFile("") });
  if (archive.status !== 0) {
    console.error(`  commit ${BASELINE} is not in this clone, so the comparisons with it are skipped`);
    return undefined;
  }
  execFileSync("tar", ["-xf", "source.tar"], { cwd: folder });
  symlinkSync(realpathSync(projectFile("node_modules")), join(folder, "node_modules"), "junction");
  execFileSync(process.execPath, ["scripts/build.mjs"], { cwd: folder });
  return join(folder, "dist/cli/bin.js");
}
