import type { JSX } from "preact";
import { describePlace } from "../../../base/finding.js";
import type { Mark } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { subjectOfMark } from "../model/subjects.js";
import { ListSection, PagedList, SubjectRow } from "../parts/lists.js";

export function FindingCard({ index }: { index: number }): JSX.Element {
  const { scene } = usePage();
  const about = subjectOfMark(scene, index);
  return (
    <>
      <FindingText mark={scene.marks[index]} />
      {!scene.marks[index].position && <p class="aside">It has no place on the map.</p>}
      {about.kind !== "finding" && (
        <ListSection title="It is about">
          <SubjectRow subject={about} />
        </ListSection>
      )}
    </>
  );
}

/** The findings of the thing whose card this is in. */
export function OwnFindings({ where }: { where(mark: Mark): boolean }): JSX.Element | null {
  const own = usePage().scene.marks.filter(where);
  if (own.length === 0) return null;
  return (
    <ListSection title="Findings">
      <PagedList items={own} first={5}>
        {(mark) => <FindingText mark={mark} />}
      </PagedList>
    </ListSection>
  );
}

function FindingText({ mark: { finding } }: { mark: Mark }): JSX.Element {
  const remedy = usePage().extras.remedyOf?.(finding.rule);
  return (
    <div class={`notice ${finding.severity}`}>
      <b>{finding.rule}</b> <small>{describePlace(finding)}</small>
      <p>{finding.message}</p>
      {remedy && <p class="remedy">{remedy}</p>}
    </div>
  );
}
