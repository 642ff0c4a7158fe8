import { checkOptions, type Shape } from "../../base/arguments.js";
import { Coverage } from "../../base/coverage.js";
import { type SpellOption, spellOption } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { LayoutLibrary } from "../../layout/library.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { checkCity } from "../check/city.js";
import {
  checksumFindings,
  coverScan,
  distinctProblems,
  isExcused,
  type Problem,
  problemFinding,
} from "../check/problems.js";
import { BlockScan } from "../check/scan.js";
import type { ComponentProblem } from "../ecs/blocks.js";
import { findComponentOrSystem } from "../ecs/component.js";
import { gameLayouts } from "../game-layouts.js";
import { brokenPaths } from "../lanes/broken-paths.js";
import { checksumErrorsOf } from "../package/checksums.js";
import type { Save } from "../save.js";
import { misfitGaps } from "../unread.js";
import { checkPaths, type SaveFinding, withProspects } from "./check-paths.js";
import { PATH_ELEMENT, PATH_OWNER } from "./names.js";
import { readPaths, type SavePaths } from "./paths.js";
import { queuedSegments } from "./route-queue.js";

export interface SaveCheckOptions {
  /** Read every block that has a layout, and not only the path and lane components. */
  deep?: boolean;
  /** Like `deep`, for this component alone. */
  component?: string;
  /** For `deep` and `component`. Default: the game's. */
  layouts?: LayoutLibrary;
  /** Takes what `deep` had no layout for, and what did not fit in a save newer than the catalogue. */
  coverage?: Coverage;
  /** Hears the same as sentences. */
  note?(text: string): void;
  progress?: Progress;
  /** How a message names an option that would help. Default: as the library does. */
  spell?: SpellOption;
}

const CHECK_OPTIONS: Shape<SaveCheckOptions> = {
  deep: "boolean",
  component: "string",
  layouts: LayoutLibrary,
  coverage: Coverage,
  note: "function",
  progress: "function",
  spell: "function",
};

/**
 * Every finding: about the package, about the sizes of path and lane components, and about each path.
 *
 * @example
 * const findings = await checkSave(save, { deep: true, note: console.warn });
 * if (findings.some(({ mend }) => mend === "repair")) save = (await patchSave(save, { repair: true })).save;
 */
export async function checkSave(save: Save, options?: SaveCheckOptions): Promise<SaveFinding[]> {
  return checkSaveWith(await readPaths(save, { keepGoing: true }), options);
}

/** `checkSave`, for a caller that has read the paths already. */
export async function checkSaveWith(paths: SavePaths, options: SaveCheckOptions = {}): Promise<SaveFinding[]> {
  checkOptions(options, CHECK_OPTIONS);
  const { layouts = await gameLayouts(), coverage = new Coverage(), progress, note, spell = spellOption } = options;
  const only = options.component === undefined ? undefined : findComponentOrSystem(paths.save, options.component);
  const deep = options.deep || only !== undefined;
  const scan = await BlockScan.run(paths, {
    layouts,
    depth: deep ? "references" : "paths",
    only: only && [only],
    progress,
  });
  const excused = new Set(scan.misfits.filter((misfit) => isExcused(misfit, paths.save, layouts)));
  if (deep) coverScan(paths.save, scan, [...excused], coverage, { asked: only !== undefined, layouts, spell });
  const city = only ? undefined : await checkCity(paths.save, layouts);
  const isNew = ({ component }: ComponentProblem): boolean =>
    [...paths.problems, ...scan.unreadable, ...scan.misfits].every((known) => known.component !== component);
  for (const gap of misfitGaps(paths.save, city?.problems.filter(isNew) ?? [], { asked: false, layouts, spell }))
    coverage.add(gap);
  for (const { message } of coverage.gaps) note?.(message);
  const problems = [...scan.unreadable, ...scan.misfits.filter((misfit) => !excused.has(misfit))];
  const findings = (await findingsOf(paths, scan, problems, spell)).concat(city?.findings ?? []);
  for (const finding of findings) {
    const type = scan.misfits.find(({ component }) => component === finding.component)?.type;
    if (!type || finding.rule !== "size-mismatch") continue;
    if (!isGameAssembly(type.assembly))
      Object.assign(finding, { mod: type.assembly, message: `the mod ${type.assembly}: ${finding.message}` });
    // The layouts of the game's systems have met no real bytes, so the fault may be theirs.
    else if (type.isSystem) finding.severity = "warning";
  }
  return only ? findings.filter((finding) => isAbout(finding, only.name)) : findings;
}

function isAbout({ rule, component, element }: SaveFinding, name: string): boolean {
  return rule === "bad-checksum" || name === (component ?? (element === undefined ? PATH_OWNER : PATH_ELEMENT));
}

/** `problems` are those of the scan that count as damage. */
export async function findingsOf(
  paths: SavePaths,
  scan: BlockScan,
  problems: readonly Problem[],
  spell?: SpellOption,
): Promise<SaveFinding[]> {
  const { save } = paths;
  const checksums = checksumFindings(await checksumErrorsOf(save));
  const found = checkPaths(paths).concat(scan.findings, await brokenPaths(paths));
  const queued = found.length > 0 ? await queuedSegments(save) : undefined;
  const judged = found.map((finding) => withProspects(finding, paths, queued));
  // An edit is refused while a checksum is wrong or some paths cannot be read, so none is offered.
  if (checksums.length > 0 || paths.incomplete) for (const finding of judged) delete finding.mend;
  judged.sort((a, b) => (a.entity ?? 0) - (b.entity ?? 0));
  const unread = distinctProblems([...paths.problems, ...problems]).map((problem) => problemFinding(problem, spell));
  return [...checksums, ...unread, ...judged];
}
