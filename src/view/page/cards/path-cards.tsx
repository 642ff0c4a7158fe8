// The cards of one traveller, and of a queue of them.

import type { JSX } from "preact";
import { formatCount, plural } from "../../../base/wording.js";
import { namesOfBits, type Point } from "../../../graph/graph.js";
import type { Scene, ScenePaths } from "../../scene.js";
import { elementsOf, pointsOfElement } from "../model/highlights.js";
import { usePage } from "../model/page-context.js";
import { namingOf, pathOfEntity, type Thing } from "../model/subjects.js";
import { Breakdown } from "../parts/breakdown.js";
import { Facts, ListSection, PagedList, SubjectRow } from "../parts/lists.js";
import { OwnFindings } from "./finding-card.js";

const FIRST_STEPS = 6;

export function PathCard({ paths, path, via }: { paths: ScenePaths; path: number; via?: number }): JSX.Element {
  const { scene, extras } = usePage();
  const entity = paths.entities[path];
  const elements = elementsOf(paths, path);
  const lines = elements.map((at) => pointsOfElement(scene, paths, at));
  const lengths = lines.map(lengthOf);
  const legs = legsOf(
    scene,
    elements.map((at) => paths.places[at]),
    lengths,
  );
  const unplaced = lines.filter((line) => line.length === 0).length;
  const traits = Object.entries(paths.traits ?? {}).map(([name, { codes, names }]) => [name, names[codes[path]]]);
  const jam = scene.jams?.findIndex(({ vehicles }) => vehicles.includes(entity)) ?? -1;
  const related: [string, Thing][] = [
    ["origin", { kind: "place", index: paths.origins?.[path] ?? -1 }],
    ["destination", { kind: "place", index: paths.destinations?.[path] ?? -1 }],
    ["held up", { kind: "jam", index: jam }],
  ];
  const facts = {
    ...Object.fromEntries(traits),
    length: inMetres(lengths.reduce((sum, metres) => sum + metres, 0)),
    steps: `${formatCount(elements.length)}${unplaced > 0 ? `, ${unplaced} not placed` : ""}`,
  };
  const stepRow = (at: number, step: number): JSX.Element => {
    const subject: Thing = { kind: "place", index: paths.places[at] };
    const { title, detail } = namingOf(scene, subject);
    const details = [detail, describeElement(paths, at)].filter(Boolean).join(" · ");
    return (
      <SubjectRow subject={subject} title={`${step}: ${title}`} detail={details} current={subject.index === via} />
    );
  };
  return (
    <>
      <Facts of={facts} />
      <OwnFindings where={({ finding }) => finding.entity === entity} />
      <PagedList items={related.filter(([, { index }]) => index >= 0)}>
        {([note, thing]) => <SubjectRow subject={thing} note={note} />}
      </PagedList>
      {legs.length > 0 && (
        <ListSection title="Route">
          <PagedList items={legs} first={FIRST_STEPS}>
            {({ street, metres }) => <SubjectRow subject={{ kind: "street", index: street }} note={inMetres(metres)} />}
          </PagedList>
        </ListSection>
      )}
      <ListSection title="Steps">
        <PagedList items={elements} first={FIRST_STEPS}>
          {stepRow}
        </PagedList>
      </ListSection>
      {extras.Components && <extras.Components entity={entity} />}
    </>
  );
}

export function JamCard({ index }: { index: number }): JSX.Element | null {
  const { scene, counted } = usePage();
  const { paths, jams } = scene;
  if (!paths || !jams) return null;
  const { head, vehicles, cause, gridlock } = jams[index];
  const isCounted = new Set(counted);
  const queue = [head, ...vehicles.filter((entity) => entity !== head)]
    .map((entity) => pathOfEntity(paths, entity))
    .filter((path) => isCounted.has(path));
  const note = gridlock ? "in the ring" : "head";
  return (
    <>
      <Facts of={{ "held up by": cause, head: `entity ${head}` }} />
      <Breakdown paths={paths} counted={queue} withoutTables />
      <ListSection title={plural(queue.length, "vehicle")}>
        <PagedList items={queue}>
          {(path) => (
            <SubjectRow
              subject={{ kind: "path", index: path }}
              note={paths.entities[path] === head ? note : undefined}
            />
          )}
        </PagedList>
      </ListSection>
    </>
  );
}

export function describeElement({ x, y, flags, flagNames }: ScenePaths, at: number): string {
  const delta = [x[at], y[at]].map((value) => +value.toPrecision(4)).join(" → ");
  return [delta, ...namesOfBits(flags[at], flagNames)].join(", ");
}

/** The streets in the order travelled. What lies between two, such as a junction, counts towards the first. */
function legsOf({ roads }: Scene, places: number[], lengths: number[]): { street: number; metres: number }[] {
  const legs: { street: number; metres: number }[] = [];
  for (const [step, place] of places.entries()) {
    const street = roads?.streets[roads.ofLink[place]] ?? -1;
    if (street >= 0 && street !== legs.at(-1)?.street) legs.push({ street, metres: 0 });
    if (legs.length > 0) legs[legs.length - 1].metres += lengths[step];
  }
  return legs;
}

function inMetres(length: number): string {
  return `${formatCount(Math.round(length))} m`;
}

function lengthOf(line: readonly Point[]): number {
  return line.slice(1).reduce((sum, [x, y], at) => sum + Math.hypot(x - line[at][0], y - line[at][1]), 0);
}
