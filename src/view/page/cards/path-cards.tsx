// The cards of one traveller, and of a queue of them.

import type { JSX } from "preact";
import { formatCount, plural } from "../../../base/wording.js";
import { namesOfBits, type Point } from "../../../graph/graph.js";
import type { Scene, ScenePaths, SceneTransit } from "../../scene.js";
import { elementsOf, pointsOfElement } from "../model/highlights.js";
import { usePage } from "../model/page-context.js";
import {
  labelOfScenePlace,
  namingOf,
  pathOfEntity,
  ridesOfPath,
  subjectOfLink,
  type Thing,
} from "../model/subjects.js";
import { Breakdown } from "../parts/breakdown.js";
import { Facts, ListSection, PagedList, SubjectRow } from "../parts/lists.js";
import { FilterNote } from "../parts/notes.js";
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
  const jam = scene.jams?.findIndex(({ vehicles }) => vehicles.includes(entity)) ?? -1;
  const [vehicle, aboard] = [paths.vehicles?.[path] ?? -1, paths.occupants?.[path] ?? 0];
  const riders = aboard > 0 ? [...paths.entities.keys()].filter((other) => paths.vehicles?.[other] === path) : [];
  const onRoads = elements.map((at) => paths.places[at]).filter((place) => labelOfScenePlace(scene, place));
  const [origin, destination] = [paths.origins?.[path] ?? -1, paths.destinations?.[path] ?? -1];
  const { transit } = scene;
  const rides = ridesOfPath(scene, path);
  const nextStop = transit?.stopOfPath[path] ?? -1;
  const related: [string, Thing][] = [
    ["from", thingAt(scene, origin)],
    vehicle >= 0
      ? ["now in", { kind: "path", index: vehicle }]
      : ["now at", thingAt(scene, isTraveller(paths, path) ? (onRoads[0] ?? paths.places[elements[0]]) : -1)],
    [
      "to",
      nextStop >= 0
        ? { kind: "stop", index: nextStop }
        : thingAt(scene, destination >= 0 ? destination : onRoads.at(-1)),
    ],
    ["line", { kind: "line", index: transit?.lineOfPath[path] ?? -1 }],
    ["held up in", { kind: "jam", index: jam }],
  ];
  const { purpose, destination: district } = paths.traits ?? {};
  const facts = {
    purpose: purpose?.names[purpose.codes[path]],
    "bound for": district?.names[district.codes[path]],
    aboard: aboard > 0 && plural(aboard, "person", "people"),
    [!isTraveller(paths, path) ? "stored path" : rides.length > 0 ? "way left, without rides" : "way left"]: inMetres(
      lengths.reduce((sum, metres) => sum + metres, 0),
    ),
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
      <ul class="journey">
        {related.map(
          ([word, thing]) =>
            thing.index >= 0 && (
              <li key={word}>
                <small>{word}</small> <SubjectRow subject={thing} />
              </li>
            ),
        )}
      </ul>
      <Facts of={facts} />
      {origin < 0 && isTraveller(paths, path) && <p class="aside">The save does not keep where this trip began.</p>}
      <OwnFindings where={({ finding }) => finding.entity === entity} />
      {transit && <RideList transit={transit} rides={rides} />}
      <PathList title="Riders" paths={riders} first={FIRST_STEPS} />
      {legs.length > 0 && (
        <ListSection title="Route">
          <PagedList items={legs} first={FIRST_STEPS}>
            {({ thing, metres }) => <SubjectRow subject={thing} detail={undefined} note={inMetres(metres)} />}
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

function RideList({ transit, rides: own }: { transit: SceneTransit; rides: readonly number[] }): JSX.Element | null {
  const { stops, rides, stateNames } = transit;
  if (own.length === 0) return null;
  const rideRow = (ride: number): JSX.Element => {
    const party = rides.people[ride] > 1 ? ` · ${formatCount(rides.people[ride])} people` : "";
    const detail = `from ${stops[rides.from[ride]].label} to ${stops[rides.to[ride]].label}${party}`;
    return (
      <SubjectRow
        subject={{ kind: "line", index: rides.line[ride] }}
        detail={detail}
        note={stateNames[rides.state[ride]]}
      />
    );
  };
  return (
    <ListSection title="Rides">
      <PagedList items={own}>{rideRow}</PagedList>
    </ListSection>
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
      <FilterNote />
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

export function PathList({
  title,
  paths,
  first,
}: {
  title: string;
  paths: readonly number[];
  first?: number;
}): JSX.Element | null {
  if (paths.length === 0) return null;
  return (
    <ListSection title={title}>
      <PagedList items={paths} first={first}>
        {(index) => <SubjectRow subject={{ kind: "path", index }} />}
      </PagedList>
    </ListSection>
  );
}

/** Other paths, such as those of a line's segments, belong to nobody who is on the way. */
function isTraveller({ hiddenOwners, ownerNames, owners }: ScenePaths, path: number): boolean {
  return !hiddenOwners?.includes(ownerNames[owners[path]]);
}

/** A building, or the road of a lane. */
function thingAt(scene: Scene, place = -1): Thing {
  return place >= 0 && place < scene.graph.links.count ? subjectOfLink(scene, place) : { kind: "place", index: place };
}

/**
 * The streets in the order travelled. What lies between two, such as a junction, counts towards the first. A street
 * without a name is told by the road where the traveller joins it, since its own label can be of a place far from there.
 */
function legsOf({ roads }: Scene, places: number[], lengths: number[]): { thing: Thing; metres: number }[] {
  const legs: { street: number; thing: Thing; metres: number }[] = [];
  for (const [step, place] of places.entries()) {
    const road = roads?.ofLink[place] ?? -1;
    const street = roads?.streets[road] ?? -1;
    if (street >= 0 && street !== legs.at(-1)?.street) {
      const isNamed = roads?.labels[road] === roads?.streetNames[street];
      legs.push({
        street,
        thing: isNamed ? { kind: "street", index: street } : { kind: "road", index: road, via: place },
        metres: 0,
      });
    }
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
