// From what a scan could not read, to findings and gaps.

import type { Coverage } from "../../base/coverage.js";
import { type PathpackError, type SpellOption, spellOption } from "../../base/errors.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { isGameAssembly } from "../../layout/type-name.js";
import { pathFinding } from "../../pathfind/rules.js";
import type { ComponentType } from "../ecs/tables.js";
import type { SaveFinding } from "../paths/check-paths.js";
import type { Save } from "../save.js";
import { type GapOptions, isNewerThanCatalogue, misfitGaps, noLayoutGap } from "../unread.js";
import { type BlockScan, type Misfit, PATH_COMPONENTS } from "./scan.js";

export interface Problem {
  readonly component?: string;
  readonly error: PathpackError;
}

export function checksumFindings(errors: readonly PathpackError[]): SaveFinding[] {
  return errors.map(({ message }) => pathFinding("bad-checksum", message));
}

export function problemFinding({ component, error }: Problem, spell: SpellOption = spellOption): SaveFinding {
  const rule = error.code === "corrupt" || error.code === "unsupported" ? "unreadable" : "size-mismatch";
  const finding = pathFinding(rule, error.respelt(spell).message, { component, entity: error.entity });
  return !component || !error.path ? finding : { ...finding, field: error.path };
}

/** One for each place. Reading the paths and scanning the blocks can both come upon the same. */
export function distinctProblems(problems: readonly Problem[]): Problem[] {
  const byPlace = new Map<string, Problem>();
  for (const problem of problems) {
    const { within, entity, message } = problem.error;
    const place = within?.startsWith(`${problem.component} `) ? within : message;
    const known = byPlace.get(place);
    if (!known || (known.error.entity === undefined && entity !== undefined)) byPlace.set(place, problem);
  }
  return [...byPlace.values()];
}

/** A newer game may well have changed the layout, and then the misfit is no damage. */
export function isExcused({ type }: Misfit, save: Save, layouts: LayoutLibrary): boolean {
  if (PATH_COMPONENTS.has(type.name) || !isNewerThanCatalogue(save)) return false;
  const layout = layouts.layoutFor(type);
  return layout !== undefined && !layouts.own.includes(layout);
}

/** What a deep scan did not cover. `asked` is whether it was of one named type. */
export function coverScan(
  save: Save,
  { known, unknown }: BlockScan,
  excused: readonly Misfit[],
  coverage: Coverage,
  options: GapOptions,
): void {
  // The game's own systems come last, since every save has some that cannot be followed.
  const rank = ({ isSystem, assembly }: ComponentType): number => Number(isSystem === true && isGameAssembly(assembly));
  const largestFirst = [...unknown].sort(([typeA, a], [typeB, b]) => rank(typeA) - rank(typeB) || b - a);
  for (const gap of misfitGaps(save, excused, options)) coverage.add(gap);
  for (const [type, bytes] of largestFirst) coverage.add(noLayoutGap(type, options, bytes || undefined));
  const unread = new Set([...unknown.keys(), ...excused.map(({ type }) => type)]);
  for (const [things, areSystems] of [
    ["components", false],
    ["systems", true],
  ] as const) {
    const types = [...known, ...unknown.keys()].filter(({ isSystem = false }) => isSystem === areSystems);
    coverage.count(things, types.filter((type) => !unread.has(type)).length, types.length);
  }
}
