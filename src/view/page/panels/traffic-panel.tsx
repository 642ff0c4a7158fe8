import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../../../base/wording.js";
import { largestOf } from "../../draw/strokes.js";
import { linkUsage, roadUsage, usageOf } from "../../draw/usage.js";
import type { SceneChanges, SceneJam, ScenePaths } from "../../scene.js";
import { shownJams } from "../model/drawing.js";
import { usePage } from "../model/page-context.js";
import { capitalised, namingOf, type Thing } from "../model/subjects.js";
import { Breakdown } from "../parts/breakdown.js";
import { ListSection, PagedList, ranked, SubjectRow } from "../parts/lists.js";
import { FilterNote } from "../parts/notes.js";

const FIRST_SHOWN = 5;

export function TrafficPanel({ paths }: { paths: ScenePaths }): JSX.Element {
  const { scene, extras, counted, settings } = usePage();
  const { graph, roads, jams, changes } = scene;
  const streetOfLink = useMemo(() => roads?.ofLink.map((road) => (road < 0 ? -1 : roads.streets[road])), [roads]);
  const streets = useMemo(
    () => streetOfLink && usageOf(paths, counted, roads?.streetNames.length ?? 0, streetOfLink),
    [counted],
  );
  // The junctions come after the roads.
  const [onRoads, onJunctions] = useMemo(() => {
    const trips = roads && roadUsage(paths, counted, roads);
    const first = (roads?.middles.length ?? 0) / 2;
    return [trips?.subarray(0, first), trips?.slice().fill(0, 0, first)];
  }, [counted]);
  const lanes = linkUsage(paths, counted, graph.links.count);
  const jammed = useMemo(() => shownJams(scene, settings.hiddenOwners), [jams, counted]);
  const jamRow = ({ index, shown }: (typeof jammed)[number], all: readonly SceneJam[]): JSX.Element => {
    const { where, cause, vehicles } = all[index];
    const note = shown < vehicles.length ? `${formatCount(shown)} counted` : undefined;
    return (
      <SubjectRow subject={{ kind: "jam", index }} detail={`${capitalised(where)} · held up by ${cause}`} note={note} />
    );
  };
  return (
    <>
      <FilterNote />
      {extras.aboveTraffic}
      {paths.entities.length === 0 && <p class="aside">Nobody is travelling in this save.</p>}
      {changes && <Changes changes={changes} />}
      {streets && <Busiest title="Busiest streets" by="street" kind="street" trips={streets} />}
      {jams && (
        <ListSection title="Jams" action={extras.Download && jammed.length > 0 && <extras.Download by="jam" />}>
          {jammed.length === 0 && (
            <p class="aside">{jams.length > 0 ? "None of those counted is in a jam." : "No jams were found."}</p>
          )}
          <PagedList items={jammed} first={FIRST_SHOWN}>
            {(jam) => jamRow(jam, jams)}
          </PagedList>
        </ListSection>
      )}
      {onRoads && <Busiest title="Busiest roads" by="road" kind="road" trips={onRoads} />}
      {onJunctions && <Busiest title="Busiest junctions" by="junction" kind="road" trips={onJunctions} />}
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

function Changes({ changes }: { changes: SceneChanges }): JSX.Element {
  const { scene, extras } = usePage();
  const [kind, setKind] = useState<"street" | "road">("street");
  const { before, after } = changes[`${kind}s`];
  const lists = useMemo(() => {
    const change = after.map((trips, row) => (before[row] < 0 ? 0 : trips - before[row]));
    const most = largestOf(after.map((trips, row) => Math.abs(trips - Math.max(before[row], 0))));
    // A street without roads is left over from some that were demolished.
    const exists = new Set(kind === "street" ? scene.roads?.streets : after.keys());
    const added = ranked(after.map((trips, row) => (before[row] < 0 && exists.has(row) ? trips + 1 : 0)));
    const removed = ranked(
      changes.removedTrips.map((trips, at) => (changes.removed[at].kind === kind ? trips + 1 : 0)),
    );
    return { most, added, removed, gains: ranked(change), losses: ranked(change.map((each) => -each)) };
  }, [changes, kind]);
  const changeRow = (index: number): JSX.Element => {
    const subject: Thing = { kind, index };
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
  const removedRow = (index: number): JSX.Element => (
    <SubjectRow subject={{ kind: "removed", index }} value={`−${formatCount(changes.removedTrips[index])}`} />
  );
  const sections = [
    { title: `New ${kind}s`, rows: lists.added, rowOf: changeRow },
    { title: "Gains", rows: lists.gains, rowOf: changeRow },
    { title: "Losses", rows: lists.losses, rowOf: changeRow },
    { title: `Removed ${kind}s`, rows: lists.removed, rowOf: removedRow },
  ].filter(({ rows }) => rows.length > 0);
  return (
    <div class="changes">
      <div class="choices">
        <div class="segments">
          {(["street", "road"] as const).map((each) => (
            <button type="button" key={each} aria-pressed={each === kind} onClick={() => setKind(each)}>
              {capitalised(each)}s
            </button>
          ))}
        </div>
        {extras.Download && <extras.Download by={kind} isComparison />}
      </div>
      {sections.length === 0 && <p class="aside">No {kind} has gained or lost a trip.</p>}
      {sections.map(({ title, rows, rowOf }) => (
        <ListSection key={`${kind} ${title}`} title={title}>
          <PagedList items={rows} first={FIRST_SHOWN}>
            {rowOf}
          </PagedList>
        </ListSection>
      ))}
    </div>
  );
}
