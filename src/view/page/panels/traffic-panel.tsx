import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount } from "../../../base/wording.js";
import { largestOf } from "../../draw/strokes.js";
import { linkUsage, usageOf } from "../../draw/usage.js";
import type { SceneChanges, ScenePaths } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { namingOf, type Thing } from "../model/subjects.js";
import { Breakdown } from "../parts/breakdown.js";
import { ListSection, PagedList, ranked, SubjectRow } from "../parts/lists.js";
import { Notes } from "../parts/notes.js";

const FIRST_SHOWN = 5;

export function TrafficPanel({ paths }: { paths: ScenePaths }): JSX.Element {
  const { scene, extras, counted } = usePage();
  const { graph, roads, jams, changes } = scene;
  const streetOfLink = useMemo(() => roads?.ofLink.map((road) => (road < 0 ? -1 : roads.streets[road])), [roads]);
  const streets = useMemo(
    () => streetOfLink && usageOf(paths, counted, roads?.streetNames.length ?? 0, streetOfLink),
    [counted],
  );
  const lanes = linkUsage(paths, counted, graph.links.count);
  return (
    <>
      <Notes notes={scene.notes} />
      {extras.aboveTraffic}
      {changes && <Changes changes={changes} />}
      {streets && <Busiest title="Busiest streets" by="street" kind="street" trips={streets} />}
      {jams && (
        <ListSection title="Jams" action={extras.Download && jams.length > 0 && <extras.Download by="jam" />}>
          {jams.length === 0 && <p class="aside">No jams were found.</p>}
          <PagedList items={jams} first={FIRST_SHOWN}>
            {({ where, cause }, index) => (
              <SubjectRow subject={{ kind: "jam", index }} detail={`${where} · held up by ${cause}`} />
            )}
          </PagedList>
        </ListSection>
      )}
      <Busiest title="Busiest lanes" by="lane" kind="place" trips={lanes} />
      <Breakdown paths={paths} counted={counted} />
      <p class="aside">The figures count the journeys under way when the game was saved, not a day's traffic.</p>
    </>
  );
}

function Busiest(props: { title: string; by: string; kind: Thing["kind"]; trips: Int32Array }): JSX.Element | null {
  const { title, by, kind, trips } = props;
  const { Download } = usePage().extras;
  const order = useMemo(() => ranked(trips), [trips]);
  if (order.length === 0) return null;
  return (
    <ListSection title={title} action={Download && <Download by={by} />}>
      <PagedList items={order} first={FIRST_SHOWN}>
        {(index) => (
          <SubjectRow subject={{ kind, index }} value={trips[index]} share={trips[index] / trips[order[0]]} />
        )}
      </PagedList>
    </ListSection>
  );
}

function Changes({ changes: { before, after, removed } }: { changes: SceneChanges }): JSX.Element {
  const { scene } = usePage();
  const lists = useMemo(() => {
    const change = after.map((trips, road) => (before[road] < 0 ? 0 : trips - before[road]));
    const most = largestOf(after.map((trips, road) => Math.abs(trips - Math.max(before[road], 0))));
    const added = ranked(after.map((trips, road) => (before[road] < 0 ? trips + 1 : 0)));
    return { most, added, gains: ranked(change), losses: ranked(change.map((each) => -each)) };
  }, [before, after]);
  const roadRow = (index: number): JSX.Element => {
    const subject: Thing = { kind: "road", index };
    const change = after[index] - Math.max(before[index], 0);
    const figures = before[index] < 0 ? "new" : `${formatCount(before[index])} → ${formatCount(after[index])}`;
    return (
      <SubjectRow
        subject={subject}
        detail={[namingOf(scene, subject).detail, figures].filter(Boolean).join(" · ")}
        value={`${change < 0 ? "−" : "+"}${formatCount(Math.abs(change))}`}
        share={Math.abs(change) / lists.most}
        tone={change < 0 ? "loss" : "gain"}
      />
    );
  };
  const sections = Object.entries({ "New roads": lists.added, Gains: lists.gains, Losses: lists.losses });
  return (
    <>
      {sections.every(([, roads]) => roads.length === 0) && <p class="aside">No road has gained or lost a trip.</p>}
      {sections.map(
        ([title, roads]) =>
          roads.length > 0 && (
            <ListSection key={title} title={title}>
              <PagedList items={roads} first={FIRST_SHOWN}>
                {roadRow}
              </PagedList>
            </ListSection>
          ),
      )}
      {removed.length > 0 && (
        <ListSection title="Removed roads">
          <PagedList items={removed} first={FIRST_SHOWN}>
            {({ trips }, index) => <SubjectRow subject={{ kind: "removed", index }} value={`−${formatCount(trips)}`} />}
          </PagedList>
        </ListSection>
      )}
    </>
  );
}
