// The card of a lane, a road, a junction, a street, or a stop or building: who passes there.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, plural } from "../../../base/wording.js";
import { passing, roadUsage } from "../../draw/usage.js";
import {
  type Bounds,
  boundsOf,
  JUNCTION,
  type Scene,
  type ScenePaths,
  type SceneRoads,
  shapeOfPlace,
} from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { entityOfPlace, groupsOf, membersOfGroup, namingOf, placesOfSubject, type Thing } from "../model/subjects.js";
import { Breakdown } from "../parts/breakdown.js";
import { Facts, ListSection, PagedList, SubjectRow } from "../parts/lists.js";
import { FilterNote } from "../parts/notes.js";
import { OwnFindings } from "./finding-card.js";
import { describeElement, PathList } from "./path-cards.js";

export function PlaceCard({ paths, thing }: { paths: ScenePaths; thing: Thing }): JSX.Element {
  const { scene, extras, counted, turnTo, frame } = usePage();
  const { graph, roads, changes } = scene;
  const { kind, index } = thing;
  const through = useMemo(() => passing(paths, counted, placesOfSubject(scene, thing)), [counted, thing]);
  const entity =
    kind === "place"
      ? entityOfPlace(scene, index)
      : (kind === "road" ? roads?.entities : roads?.streetEntities)?.[index];
  const isSpot = kind === "place" && index >= graph.links.count;
  const scopes = scopesOf(scene, thing);
  const now = through.paths.filter((path, at) => through.elements[at] === paths.offsets[path]).length;
  const compared = kind === "road" || kind === "street" ? changes?.[`${kind}s`] : undefined;
  const [before, after] = [compared?.before[index], compared?.after[index] ?? 0];
  const passers = new Set(through.paths.map((path) => paths.entities[path]));

  const travellerRow = (path: number, at: number): JSX.Element => {
    const element = through.elements[at];
    const subject: Thing = { kind: "path", index: path, via: paths.places[element] };
    const step = `step ${element - paths.offsets[path]}: ${describeElement(paths, element)}`;
    const detail = [namingOf(scene, subject).detail, kind === "place" && step].filter(Boolean).join(" · ");
    return (
      <SubjectRow subject={subject} detail={detail} note={element === paths.offsets[path] ? "here now" : undefined} />
    );
  };
  const ending = (ends: Int32Array | undefined): number[] =>
    kind === "place" && ends ? counted.filter((path) => ends[path] === index) : [];
  const Download = isSpot ? undefined : extras.Download;
  return (
    <>
      {scopes.length > 1 && (
        <div class="segments">
          {scopes.map(([name, scope]) => (
            <button type="button" key={name} aria-pressed={scope.kind === kind} onClick={() => turnTo(scope)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <FilterNote />
      {(!isSpot || through.paths.length > 0) && (
        <div class="totals">
          <p>
            <b>{plural(through.paths.length, "trip")}</b> {formatCount(now)} here now
          </p>
          {through.paths.length > 0 && (
            <button type="button" class="link" onClick={() => frame(boundsOfPaths(scene, paths, through.paths))}>
              Show whole journeys
            </button>
          )}
        </div>
      )}
      {before !== undefined && (
        <Facts
          of={{
            "earlier save": before < 0 ? `no such ${kind}` : plural(before, "trip"),
            "later save": plural(after, "trip"),
          }}
        />
      )}
      {kind === "street" && roads && <RoadsOfStreet paths={paths} roads={roads} street={index} />}
      <Breakdown paths={paths} counted={through.paths} through={entity} withoutTables={isSpot} />
      <OwnFindings where={({ finding: { entity: about = -1 } }) => about === entity || passers.has(about)} />
      {through.paths.length > 0 && (
        <ListSection title="Travellers" action={Download && <Download by="trip" through={entity} />}>
          <PagedList items={through.paths}>{travellerRow}</PagedList>
        </ListSection>
      )}
      <PathList title="Set off from here" paths={ending(paths.origins)} />
      <PathList title="Bound for here" paths={ending(paths.destinations)} />
      {extras.Components && entity !== undefined && entity >= 0 && <extras.Components entity={entity} />}
    </>
  );
}

/** Travellers who share an owner, a purpose, a job or a destination. */
export function GroupCard({ paths, index }: { paths: ScenePaths; index: number }): JSX.Element {
  const { counted } = usePage();
  const { heading } = groupsOf(paths)[index];
  const members = useMemo(() => membersOfGroup(paths, index, counted), [counted, index]);
  return (
    <>
      <FilterNote />
      <p class="totals">
        <span>
          <b>{plural(members.length, "trip")}</b> {heading === "destination" && "bound for here"}
        </span>
      </p>
      <Breakdown paths={paths} counted={members} except={heading} withoutTables />
      <PathList title="Travellers" paths={members} />
    </>
  );
}

function RoadsOfStreet({
  paths,
  roads,
  street,
}: {
  paths: ScenePaths;
  roads: SceneRoads;
  street: number;
}): JSX.Element {
  const trips = roadUsage(paths, usePage().counted, roads);
  const own = [...roads.streets.keys()]
    .filter((road) => roads.streets[road] === street)
    .sort((a, b) => trips[b] - trips[a]);
  return (
    <ListSection title="Roads">
      <PagedList items={own} first={3}>
        {(index) => (
          <SubjectRow
            subject={{ kind: "road", index }}
            value={trips[index]}
            share={trips[index] / (trips[own[0]] || 1)}
          />
        )}
      </PagedList>
    </ListSection>
  );
}

function boundsOfPaths(scene: Scene, { places, offsets }: ScenePaths, chosen: readonly number[]): Bounds {
  const used = new Set<number>();
  for (const path of chosen) for (const place of places.subarray(offsets[path], offsets[path + 1])) used.add(place);
  return boundsOf([...used].flatMap((place) => Array.from(shapeOfPlace(scene, place))));
}

/** The lane that was picked, its road and its street, as far as they are known. */
function scopesOf({ roads }: Scene, { kind, index, via }: Thing): [string, Thing][] {
  const lane = kind === "place" ? index : via;
  const road = kind === "road" ? index : (roads?.ofLink[lane ?? -1] ?? -1);
  const street = roads?.streets[road] ?? -1;
  const scopes: [string, Thing][] = [
    ["Lane", { kind: "place", index: lane ?? -1 }],
    [street === JUNCTION ? "Junction" : "Road", { kind: "road", index: road, via: lane }],
    ["Street", { kind: "street", index: street, via: lane ?? roads?.ofLink.indexOf(road) }],
  ];
  return scopes.filter(([, scope]) => scope.index >= 0);
}
