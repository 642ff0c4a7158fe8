import { checkOptions } from "../../base/arguments.js";
import { type PathpackError, type SpellOption, spellOption } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { Progress } from "../../base/progress.js";
import { PathInformationLayout, PathInformationsLayout, PathOwnerLayout } from "../../pathfind/components/layouts.js";
import { pathFinding } from "../../pathfind/edit/check.js";
import { misfitOf } from "../deep/check-block.js";
import { type ComponentProblem, isDamage } from "../ecs/problems.js";
import { FixedRecords } from "../ecs/fixed-records.js";
import { checksumErrors } from "../package/checksums.js";
import type { Save } from "../save.js";
import { checkEnds, checkPaths, type SaveFinding, withProspects } from "./check-paths.js";
import { CURVE, CURVE_SIZE, LANE, LANE_SIZE, PATH_ELEMENT } from "./names.js";
import { readPaths, type SavePaths } from "./paths.js";
import { queuedSegments } from "./route-queue.js";

export interface CheckOptions {
  progress?: Progress;
  /** How a message names an option that would help. Default: as the library does. */
  spell?: SpellOption;
}

/**
 * Every finding: about the package, about the sizes of path and lane components, and about each path.
 *
 * @example
 * const findings = await checkSave(save);
 * if (findings.some(({ mend }) => mend === "repair")) save = (await patchSave(save, { repair: true })).save;
 */
export async function checkSave(save: Save, options?: CheckOptions | Progress): Promise<SaveFinding[]> {
  return checkSaveWith(await readPaths(save, { keepGoing: true }), options);
}

/** `checkSave`, for a caller that has read the paths already. */
export async function checkSaveWith(paths: SavePaths, given: CheckOptions | Progress = {}): Promise<SaveFinding[]> {
  const options = typeof given === "function" ? { progress: given } : given;
  checkOptions(options, { progress: "function", spell: "function" });
  const { save } = paths;
  const checksums = checksumFindings(await checksumErrors(save.package, save.codecs));
  const aboutPaths = checkPaths(paths);
  const problems = [...paths.problems, ...(await otherProblems(paths, aboutPaths, options.progress))];
  const queued = aboutPaths.length > 0 ? await queuedSegments(save) : undefined;
  const judged = aboutPaths.map((finding) => withProspects(finding, paths, queued));
  // An edit is refused while a checksum is wrong or some paths cannot be read, so none is offered.
  if (checksums.length > 0 || paths.incomplete) for (const finding of judged) delete finding.mend;
  judged.sort((a, b) => (a.entity ?? 0) - (b.entity ?? 0));
  return [...checksums, ...problems.map((problem) => problemFinding(problem, options.spell)), ...judged];
}

export function checksumFindings(errors: readonly PathpackError[]): Finding[] {
  return errors.map(({ message }) => pathFinding("bad-checksum", message));
}

export function problemFinding(
  { component, error }: Partial<ComponentProblem> & { error: PathpackError },
  spell: SpellOption = spellOption,
): Finding {
  const rule = error.code === "corrupt" || error.code === "unsupported" ? "unreadable" : "size-mismatch";
  return pathFinding(rule, error.respelt(spell).message, { component, entity: error.entity });
}

/** What `readPaths` has not already looked at. The ends of entities without paths are added to `findings`. */
async function otherProblems({ save, groups }: SavePaths, findings: Finding[], progress?: Progress): Promise<ComponentProblem[]> {
  const { archetypes } = save;
  const layouts = new Map([PathOwnerLayout, PathInformationLayout, PathInformationsLayout].map((layout) => [layout.name, layout]));
  const sizes = new Map([[CURVE, CURVE_SIZE], [LANE, LANE_SIZE]]);
  const read = new Map(groups.map(({ archetype, blocks }) => [archetype, blocks]));
  const problems: ComponentProblem[] = [];
  for (const archetype of archetypes) {
    progress?.(archetype.index + 1, archetypes.length);
    const first = archetype.components.find(({ name }) => layouts.has(name) || sizes.has(name));
    const hasPaths = archetype.components.some(({ name }) => name === PATH_ELEMENT);
    if (!first || (hasPaths && !read.has(archetype))) continue;
    const blocks = read.get(archetype) ?? (await save.readBlocks(archetype).catch((error: unknown) => {
      if (!isDamage(error)) throw error;
      problems.push({ component: first.name, error });
      return [];
    }));
    for (const [name, size] of sizes) FixedRecords.find(blocks, name, size, save.version, problems);
    for (const block of blocks) {
      const layout = layouts.get(block.type.name);
      const error = layout && (!hasPaths || layout === PathInformationsLayout) && misfitOf(save, block, layout);
      if (error) problems.push({ component: block.type.name, error });
    }
    if (!hasPaths) checkEnds(save, blocks, findings);
  }
  return problems;
}
