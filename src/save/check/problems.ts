// From what a scan could not read, to findings and notes.

import { type PathpackError, type SpellOption, spellOption } from "../../base/errors.js";
import { listSome, plural } from "../../base/wording.js";
import { CATALOGUE_BUILD } from "../../layout/catalogue/load.js";
import type { LayoutLibrary } from "../../layout/library.js";
import { pathFinding } from "../../pathfind/rules.js";
import { Version } from "../../serialization/version.js";
import type { SaveFinding } from "../paths/check-paths.js";
import type { Save } from "../save.js";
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
  return error.entity === undefined || !error.path ? finding : { ...finding, field: error.path };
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
  if (PATH_COMPONENTS.has(type.name) || save.version.compare(Version.parse(CATALOGUE_BUILD)) <= 0) return false;
  const layout = layouts.layoutFor(type);
  return layout !== undefined && !layouts.own.includes(layout);
}

export function scanNotes({ known, unknown }: BlockScan, excused: readonly Misfit[], spell: SpellOption): string[] {
  const firstOfType = new Map(excused.toReversed().map(({ type, error }) => [type, error]));
  const misfits = [...firstOfType.values()]
    .reverse()
    .map(
      (error) =>
        `${error.respelt(spell).message}; the layout is that of ${CATALOGUE_BUILD}, and this newer game may have changed it`,
    );
  const read = `read ${plural(known.size, "component")} by ${known.size === 1 ? "its layout" : "their layouts"}`;
  if (unknown.size === 0) return [...misfits, `${read}; none is without one`];
  const largestFirst = [...unknown].sort(([, a], [, b]) => b - a);
  const bytes = largestFirst.reduce((sum, [, size]) => sum + size, 0);
  const names = listSome(
    largestFirst.map(([{ name }]) => name),
    10,
  );
  return [
    ...misfits,
    `${read}; there is no layout for ${plural(unknown.size, "component")} with ${plural(bytes, "byte")} (${names}); ${spell({ option: "layouts" })} adds a mod's`,
  ];
}
