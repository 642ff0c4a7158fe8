import { checkPaths, needsNewPath } from "../check-paths.js";
import type { SavePaths } from "../paths.js";
import { prospectOf } from "../repair.js";
import type { Tally } from "./tally.js";

/** Those of the selected paths that a repair makes the game find anew. What it leaves alone is tallied, with the reason. */
export function pathsToRepair(
  paths: SavePaths,
  selected: readonly number[],
  queued: ReadonlySet<number> | undefined,
  tally: Tally,
): Set<number> {
  const isSelected = new Set(selected);
  const faulty = new Set<number>();
  for (const finding of checkPaths(paths)) {
    const buffer = paths.bufferOf(finding.entity ?? -1);
    if (!isSelected.has(buffer)) continue;
    if (finding.rule === "stuck" || finding.rule === "failed") tally.add(finding.rule);
    else if (needsNewPath(finding)) faulty.add(buffer);
  }
  for (const buffer of faulty) {
    const prospect = prospectOf(paths, buffer, queued);
    if (prospect === "repair") continue;
    faulty.delete(buffer);
    tally.add(prospect === "awaiting" ? "awaiting" : "skipped");
  }
  return faulty;
}
