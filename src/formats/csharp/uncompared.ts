// The components that `diff` cannot vouch for. None may pass for new, removed or unchanged.

import { baseName } from "../../base/file-names.js";
import { DISAGREEMENTS, digestOfText, type ImportProblem } from "../../csharp/imported.js";
import type { ComponentLayout, SourcePlace, Unfollowed } from "../../layout/definition.js";
import { type LayoutChange, removalOf } from "../../layout/evolution/change.js";
import { answersTo, pairLayouts, shortNameOf } from "../../layout/evolution/pairs.js";
import type { LoadedLayouts } from "./load.js";

/** For a layout file. */
export function unfollowedIn(release: LoadedLayouts): Unfollowed[] {
  return release.problems.map((problem) => {
    const { component, reason, file, digest, isJobSystem } = problem;
    const place = component || digest ? "" : `${baseName(file)}: `;
    return {
      component,
      reason: place + reason,
      digest: digestOf(problem, release),
      isJobSystem: isJobSystem || undefined,
    };
  });
}

/** What has become of the components that one of the releases has no layout for. */
export function uncomparedChanges(old: LoadedLayouts, now: LoadedLayouts): LayoutChange[] {
  const changes: LayoutChange[] = [];
  const add = (component: string, message: string, source?: SourcePlace, oldSource?: SourcePlace): number =>
    changes.push({ component, breaking: true, rule: "not-compared", message, source, oldSource });
  const pairs = pairLayouts(old.layouts, now.layouts);
  for (const layout of old.layouts) {
    const isGone = pairs.some((pair) => pair.old === layout && !pair.now);
    const problem = problemFor(layout.name, now) ?? (isGone ? hidingPlaceOf(layout, now, old) : undefined);
    if (problem)
      add(layout.name, `the new release has no layout for it: ${problem.reason}`, placeOf(problem), layout.source);
  }
  for (const layout of now.layouts) {
    const isNew = pairs.some((pair) => pair.now === layout && !pair.old);
    const problem =
      old.problems.find(({ component }) => component && answersTo(layout, { name: component })) ??
      (isNew ? hidingPlaceOf(layout, old, now) : undefined);
    if (problem)
      add(layout.name, `the old release has no layout for it: ${problem.reason}`, layout.source, placeOf(problem));
  }
  for (const before of old.problems) {
    const { component } = before;
    if (!component || now.layouts.some((layout) => answersTo(layout, { name: component }))) continue;
    const after = problemFor(component, now) ?? hidingPlaceOf({ name: component }, now, old);
    const oldSource = placeOf(before);
    if (!after) changes.push({ ...removalOf(oldSource), component });
    else if (!after.isJobSystem && digestOf(before, old) !== digestOf(after, now))
      add(
        component,
        `its source changed, and neither release has a layout for it: ${after.reason}`,
        placeOf(after),
        oldSource,
      );
  }
  return changes;
}

/** Real saves hold what Serialize wrote, but a layout comes from Deserialize. These types, or a part of them, differ in that. */
export function miswrittenIn({ findings, layouts }: LoadedLayouts): string[] {
  const names = findings.flatMap(({ rule, severity, component }) =>
    severity === "error" && DISAGREEMENTS.includes(rule) ? (component ?? []) : [],
  );
  const isPartOf = (name: string, { fields }: ComponentLayout): boolean =>
    JSON.stringify(fields).includes(`"name":${JSON.stringify(name)}`);
  const owners = layouts.filter((layout) => names.some((name) => isPartOf(name, layout)));
  return [...new Set([...names, ...owners.map(({ name }) => name)])];
}

export function notesOnOld(old: LoadedLayouts, only?: readonly string[]): string[] {
  return miswrittenIn(old)
    .filter((name) => only?.includes(name) ?? true)
    .map(
      (name) =>
        `the old ${name} does not read what it writes (check says where); its data is taken to be what it reads`,
    );
}

function problemFor(name: string, { problems }: LoadedLayouts): ImportProblem | undefined {
  return problems.find(({ component }) => component === name);
}

/** A component that seems absent from a release may be in a file that was not read, or have no layout under another name. */
function hidingPlaceOf(
  layout: Pick<ComponentLayout, "name">,
  release: LoadedLayouts,
  other: LoadedLayouts,
): ImportProblem | undefined {
  const name = shortNameOf(layout);
  return release.problems.find(({ component, file }) => {
    const text = release.sources.find(({ path }) => path === file)?.text;
    if (component === undefined) return text === undefined || wordsOf(text).includes(name);
    if (problemFor(component, other) || other.layouts.some((known) => known.name === component)) return false;
    const formerNames = filesOf(component, release).flatMap((own) => own.match(/FormerlySerializedAs[^\]]*/g) ?? []);
    return shortNameOf({ name: component }) === name || wordsOf(formerNames.join()).includes(name);
  });
}

/** A hash of the files that declare it and the one where following it stopped, without their spacing. */
function digestOf({ component = "", file, digest }: ImportProblem, release: LoadedLayouts): string {
  if (digest) return digest;
  const stop = release.sources.find(({ path }) => path === file)?.text ?? "";
  const source = [...filesOf(component, release), stop]
    .map((text) => text.replace(/\s+/g, " ").trim())
    .sort()
    .join();
  return digestOfText(source);
}

function filesOf(component: string, { sources }: LoadedLayouts): string[] {
  const name = shortNameOf({ name: component });
  const declares = (text: string): boolean =>
    [...text.matchAll(/\b(?:struct|class|record)\s+(?=@?([\p{L}\p{N}_]+))/gu)].some((match) => match[1] === name);
  return sources.map(({ text }) => text).filter((text) => text.includes(name) && declares(text));
}

function wordsOf(text: string): string[] {
  return text.split(/[^\p{L}\p{N}_]+/u);
}

function placeOf({ file, line, within }: ImportProblem): SourcePlace {
  return { file, line, ...(within && { within }) };
}
