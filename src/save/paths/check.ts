import type { PathpackError } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { Progress } from "../../base/progress.js";
import { plural } from "../../base/wording.js";
import { PathInformation, PathInformations } from "../../pathfind/components/path-information.js";
import { PathOwner } from "../../pathfind/components/path-owner.js";
import {
  checkElements,
  pathFinding,
  refuseTooManyFindings,
  stateFindings,
  type TargetKnowledge,
} from "../../pathfind/edit/check.js";
import { readComponent } from "../ecs/component.js";
import { FixedRecords } from "../ecs/fixed-records.js";
import { type ComponentProblem, isDamage } from "../ecs/problems.js";
import { hasComponent } from "../ecs/tables.js";
import { checkHeldTogether } from "../limits.js";
import { checksumErrors } from "../package/checksums.js";
import type { Save } from "../save.js";
import {
  CURVE,
  CURVE_SIZE,
  LANE,
  LANE_SIZE,
  PATH_ELEMENT,
  PATH_INFORMATION,
  PATH_INFORMATIONS,
  PATH_OWNER,
} from "./names.js";
import { readPaths, type SavePaths, storedBuffersOf } from "./paths.js";

/** Every finding: about the package, about the sizes of path and lane components, and about each path. */
export async function checkSave(save: Save, progress?: Progress): Promise<Finding[]> {
  return checkSaveWith(await readPaths(save, { keepGoing: true }), progress);
}

/** `checkSave`, for a caller that has read the paths already. */
export async function checkSaveWith(paths: SavePaths, progress?: Progress): Promise<Finding[]> {
  const { save } = paths;
  const checksums = checksumFindings(await checksumErrors(save.package, save.codecs));
  const problems = [...paths.problems, ...(await otherProblems(save, progress))];
  return [...checksums, ...problems.map(problemFinding), ...checkPaths(paths)];
}

export function checksumFindings(errors: readonly PathpackError[]): Finding[] {
  return errors.map(({ message }) => pathFinding("bad-checksum", message));
}

export function problemFinding({ component, error }: Partial<ComponentProblem> & { error: PathpackError }): Finding {
  const rule = error.code === "corrupt" || error.code === "unsupported" ? "unreadable" : "size-mismatch";
  return pathFinding(rule, error.message, { component, entity: error.entity });
}

/** The findings about single paths, in entity order. */
export function checkPaths(paths: SavePaths): Finding[] {
  const { save, buffers } = paths;
  const lanes = new Set([...save.archetypesWith(CURVE), ...save.archetypesWith(LANE)]);
  const known: TargetKnowledge = {
    entityCount: save.entityCount,
    isLane: (entity) => {
      const archetype = save.archetypeOf(entity);
      return archetype !== undefined && lanes.has(archetype);
    },
  };
  const findings: Finding[] = [];
  const placeOf = (buffer: number): Partial<Finding> => ({ entity: paths.entityOf(buffer) });
  for (const group of paths.groups) checkElements(buffers, storedBuffersOf(group, save), placeOf, known, findings);
  for (let buffer = 0; buffer < paths.length; buffer++) {
    const { entity, pathOwner } = paths.detailsOf(buffer);
    const [start, end] = buffers.range(buffer);
    if (pathOwner) findings.push(...checkOwner(pathOwner, end - start, entity));
    refuseTooManyFindings(findings);
  }
  return findings.sort((a, b) => (a.entity ?? 0) - (b.entity ?? 0));
}

/** An index equal to the length is a traveller that has arrived. */
export function isPastEnd({ elementIndex }: PathOwner, length: number): boolean {
  return elementIndex < 0 || elementIndex > length;
}

function* checkOwner(owner: PathOwner, length: number, entity: number): Generator<Finding> {
  if (isPastEnd(owner, length)) {
    const message = `the index is ${owner.elementIndex}, but the path has ${plural(length, "element")}`;
    yield pathFinding("index-past-end", message, { entity });
  }
  yield* stateFindings(owner.state, { entity });
}

/** What `readPaths` has not already looked at. */
async function otherProblems(save: Save, progress?: Progress): Promise<ComponentProblem[]> {
  const { version, archetypes } = save;
  const sizes = new Map([
    [PATH_OWNER, PathOwner.size],
    [PATH_INFORMATION, PathInformation.sizeIn(version)],
    [CURVE, CURVE_SIZE],
    [LANE, LANE_SIZE],
  ]);
  const problems: ComponentProblem[] = [];
  const reportAs = (component: string) => (error: unknown) => {
    if (!isDamage(error)) throw error;
    problems.push({ component, error });
  };
  for (const archetype of archetypes) {
    progress?.(archetype.index + 1, archetypes.length);
    const present = [...sizes].filter(([name]) => hasComponent(archetype, name));
    if (present.length === 0 || hasComponent(archetype, PATH_ELEMENT)) continue;
    checkHeldTogether(save, [archetype], present[0][0]);
    const blocks = (await save.readBlocks(archetype).catch(reportAs(present[0][0]))) ?? [];
    for (const [name, size] of present) FixedRecords.find(blocks, name, size, version, problems);
  }
  if (save.archetypesWith(PATH_INFORMATIONS).length > 0) {
    // Only the sizes matter, so one record takes them all.
    const record = new PathInformations();
    await readComponent(save, PATH_INFORMATIONS, () => record).catch(reportAs(PATH_INFORMATIONS));
  }
  return problems;
}
