import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { describePlace } from "../../../base/finding.js";
import { formatCount } from "../../../base/wording.js";
import type { Mark } from "../../scene.js";
import { patchFlagsOf, Remedy } from "../cards/finding-card.js";
import { usePage } from "../model/page-context.js";
import { namingOf, subjectOfMark } from "../model/subjects.js";
import { PagedList, SubjectRow } from "../parts/lists.js";
import { UnfilteredNote } from "../parts/notes.js";

/** With no more findings than this, all are listed at once. */
const FEW = 20;

export function FindingsPanel(): JSX.Element {
  const { scene, extras } = usePage();
  const { marks } = scene;
  const groups = useMemo(() => byRule(marks), [marks]);
  const findingRow = (index: number): JSX.Element => {
    const { finding, otherMap, asset } = marks[index];
    const about = subjectOfMark(scene, index);
    const isNamed = asset || about.kind === "path" || about.kind === "line";
    const title = isNamed
      ? namingOf(scene, about).title
      : describePlace(finding) || finding.component || "The whole file";
    return (
      <SubjectRow
        subject={{ kind: "finding", index }}
        title={title}
        detail={finding.message}
        note={otherMap ? scene.otherMap?.title : undefined}
      />
    );
  };
  return (
    <>
      {extras.aboveFindings}
      {marks.length > 0 && <UnfilteredNote what="this list, only to the rings on the map" />}
      {groups.map(([key, own]) => {
        const { severity, rule } = marks[own[0]].finding;
        return (
          <div key={key} class="rule">
            <details open={marks.length <= FEW}>
              <summary>
                <span class={`tag ${severity}`}>{severity}</span> <span class="name">{rule}</span>{" "}
                <span class="value">{formatCount(own.length)}</span>
              </summary>
              <PagedList items={own}>{findingRow}</PagedList>
            </details>
            <Remedy marks={own.map((index) => marks[index])} />
          </div>
        );
      })}
    </>
  );
}

/** Errors first, and within a rule those that a command mends. */
function byRule(marks: readonly Mark[]): [key: string, marks: number[]][] {
  const groups = new Map<string, number[]>();
  for (const [index, { finding }] of marks.entries()) {
    const key = `${finding.severity} ${finding.rule}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(index);
  }
  const rank = (index: number): number => (patchFlagsOf(marks[index]) ? 0 : 1);
  for (const own of groups.values()) own.sort((a, b) => rank(a) - rank(b));
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
}
