import { describePlace } from "../../base/finding.js";
import type { ComponentLayout } from "../../layout/definition.js";
import type { LayoutChange } from "../../layout/evolution/change.js";
import { diffLayouts } from "../../layout/evolution/diff-layouts.js";
import { pairLayouts } from "../../layout/evolution/pairs.js";
import { formatTagsOf } from "../../layout/format-tags.js";
import { findType } from "../../layout/type-name.js";
import { versionFrom } from "../cs2/versions.js";
import type { Difference, Request } from "../format.js";
import { CSHARP_FLAGS } from "./flags.js";
import type { LoadedLayouts } from "./load.js";
import { gapOfProblem } from "./problems.js";
import { notesOnOld, uncomparedChanges } from "./uncompared.js";

export function diffSources(old: LoadedLayouts, now: LoadedLayouts, { options, host }: Request): Difference[] {
  const problems = [...old.problems, ...now.problems];
  const uncompared = uncomparedChanges(old, now);
  // A component whose source could not be followed has been neither added nor removed.
  const [before, after] = [old, now].map(({ layouts }) =>
    layouts.filter(({ name }) => !uncompared.some(({ component }) => component === name)),
  );
  if (before.length === 0) host.note("the old release has no component to compare");
  for (const note of notesOnOld(old)) host.note(note);
  const { gameVersion, component: typed, breaking: onlyBreaks } = options.of(CSHARP_FLAGS);
  const version = versionFrom(gameVersion, host);
  const others = [...problems, ...uncompared].flatMap(({ component }) => component ?? []);
  const only = typed === undefined ? undefined : newNameOf(typed, before, after, others);
  // All are compared even so, since the others tell of renamed types and of the old release's age.
  const compared = diffLayouts(before, after, { version, formatTags: version && formatTagsOf(version) });
  const all = [...compared, ...uncompared].filter(({ component }) => !only || component === only);
  const changes = all.filter(({ rule }) => rule !== "not-compared");
  for (const change of all.filter(({ rule }) => rule === "not-compared")) {
    const { rule, component: name } = change;
    const remedy = `try an old save in the game, and then accept it with --ignore ${rule}:${name}`;
    host.coverage.add({ rule, name, message: differenceOf(change).message, remedy, asked: true });
  }
  for (const problem of problems.toReversed()) {
    const isTold = all.some(({ component }) => component === problem.component);
    if (!isTold && (!only || (problem.component ?? only) === only)) host.coverage.add(gapOfProblem(problem, true));
  }
  const breaks = changes.filter(({ breaking }) => breaking);
  return [...breaks, ...changes.filter(({ breaking }) => !breaking && !onlyBreaks)].map(differenceOf);
}

/** A renamed component's changes are listed under its new name. */
function newNameOf(typed: string, before: ComponentLayout[], after: ComponentLayout[], others: string[]): string {
  const names = [...new Set([...[...before, ...after].map(({ name }) => name), ...others])];
  const found = findType(typed, names, (name) => ({ name }), "there is no layout for");
  return pairLayouts(before, after).find(({ old }) => old?.name === found)?.now?.name ?? found;
}

function differenceOf({ source, oldSource, message, ...change }: LayoutChange): Difference {
  const { component, breaking, record } = change;
  const place = source ?? oldSource;
  const read = record?.read ? `; read as ${record.read}` : "";
  const example = record?.hex ? ` (smallest record: ${record.hex}, saved as ${record.saved}${read})` : "";
  const verdict = change.rule === "not-compared" ? "not compared" : breaking ? "breaking" : "harmless";
  // The rule is what --ignore takes.
  const label = verdict === "breaking" ? ` [${change.rule}]` : "";
  return {
    ...change,
    message: `${place ? `${describePlace(place)}: ` : ""}${verdict}: ${component}: ${message}${example}${label}`,
    ...place,
    ...(oldSource && { oldFile: oldSource.file, oldLine: oldSource.line }),
  };
}
