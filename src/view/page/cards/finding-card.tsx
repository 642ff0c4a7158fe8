import type { ComponentChildren, JSX } from "preact";
import { describePlace } from "../../../base/finding.js";
import { formatCount } from "../../../base/wording.js";
import type { Mark } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { subjectOfMark } from "../model/subjects.js";
import { ListSection, PagedList, SubjectRow, withWholePlaces } from "../parts/lists.js";

export function FindingCard({ index }: { index: number }): JSX.Element {
  const { scene, extras } = usePage();
  const { position, otherMap } = scene.marks[index];
  const about = subjectOfMark(scene, index);
  return (
    <>
      <FindingText mark={scene.marks[index]} />
      {otherMap && <OtherMap title={scene.otherMap?.title}>{extras.otherMap}</OtherMap>}
      {!position && !otherMap && <p class="aside">It has no place on the map.</p>}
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

function FindingText({ mark }: { mark: Mark }): JSX.Element {
  const { finding } = mark;
  return (
    <div class={`notice ${finding.severity}`}>
      <b>{finding.rule}</b> <small>{describePlace(finding)}</small>
      <p>{withWholePlaces(finding.message)}</p>
      <Remedy marks={[mark]} />
    </div>
  );
}

/** What to do about some findings of one rule. A command is given only where it is the same for all that have one. */
export function Remedy({ marks }: { marks: readonly Mark[] }): JSX.Element {
  const { scene, extras } = usePage();
  const mendable = marks.filter(patchFlagsOf);
  const [flags, ...others] = new Set(mendable.map(patchFlagsOf));
  const which =
    mendable.length < marks.length
      ? `${formatCount(mendable.length)} of these`
      : marks.length > 1
        ? "these"
        : "this one";
  const how = (): ComponentChildren => {
    if (others.length > 0) return `For ${which}, listed first, the card gives a command that mends it.`;
    if (extras.canRepair && isMendedByRepair(mendable[0])) return `The repaired copy deals with ${which}.`;
    return (
      <>
        The command deals with {which}: <code>pathpack patch INPUT {flags} -o OUT</code>
      </>
    );
  };
  return (
    <p class="remedy">
      {scene.remedies?.[marks[0].finding.rule]} {flags && how()}
    </p>
  );
}

/** The flags of `patch` that mend this one finding, if any do. A save's findings name them as options. */
export function patchFlagsOf({ finding }: Mark): string | undefined {
  return "mend" in finding && finding.mend ? `--${finding.mend}` : finding.mendWith?.replace(/ -o \S+$/, "");
}

export function isMendedByRepair(mark: Mark): boolean {
  return patchFlagsOf(mark) === "--repair";
}

function OtherMap({ title, children }: { title?: string; children: ComponentChildren }): JSX.Element {
  const { network } = usePage().scene.otherMap ?? {};
  return (
    <>
      <p class="aside">It lies on another map: {title}.</p>
      {children ? (
        <div class="buttons">{children}</div>
      ) : (
        <p class="aside">
          The command draws that with <code>--network {network}</code>.
        </p>
      )}
    </>
  );
}
