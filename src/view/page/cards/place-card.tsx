// The card of a lane, a road, a junction, a street, or a stop or building: who passes there.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount, plural } from "../../../base/wording.js";
import { passing } from "../../draw/usage.js";
import { boundsOf, JUNCTION, type Scene, type ScenePaths, shapeOfPlace } from "../../scene.js";
import { usePage } from "../model/page-context.js";
import { entityOfPlace, namingOf, placesOfSubject, type Thing } from "../model/subjects.js";
import { Breakdown } from "../parts/breakdown.js";
import { Facts, ListSection, PagedList, SubjectRow } from "../parts/lists.js";
import { OwnFindings } from "./finding-card.js";
import { describeElement } from "./path-cards.js";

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
  const before = kind === "road" && roads?.streets[index] !== JUNCTION ? changes?.before[index] : undefined;
  const passers = new Set(through.paths.map((path) => paths.entities[path]));

  const frameJourneys = (): void => {
    const used = new Set<number>();
    for (const path of through.paths)
      for (const place of paths.places.subarray(paths.offsets[path], paths.offsets[path + 1])) used.add(place);
    frame(boundsOf([...used].flatMap((place) => Array.from(shapeOfPlace(scene, place)))));
  };
  const travellerRow = (path: number, at: number): JSX.Element => {
    const element = through.elements[at];
    const subject: Thing = { kind: "path", index: path, via: paths.places[element] };
    const step = `step ${element - paths.offsets[path]}: ${describeElement(paths, element)}`;
    const detail = [namingOf(scene, subject).detail, kind === "place" && step].filter(Boolean).join(" · ");
    return (
      <SubjectRow subject={subject} detail={detail} note={element === paths.offsets[path] ? "here now" : undefined} />
    );
  };
  const ending = (title: string, ends: Int32Array | undefined): JSX.Element | false => {
    const own = kind === "place" && ends ? counted.filter((path) => ends[path] === index) : [];
    return (
      own.length > 0 && (
        <ListSection title={title}>
          <PagedList items={own}>{(path) => <SubjectRow subject={{ kind: "path", index: path }} />}</PagedList>
        </ListSection>
      )
    );
  };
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
      <div class="totals">
        <p>
          <b>{plural(through.paths.length, "trip")}</b> {formatCount(now)} here now
        </p>
        {through.paths.length > 0 && (
          <button type="button" class="link" onClick={frameJourneys}>
            Show whole journeys
          </button>
        )}
      </div>
      {before !== undefined && <Facts of={{ "earlier save": before < 0 ? "no such road" : plural(before, "trip") }} />}
      <Breakdown paths={paths} counted={through.paths} through={entity} withoutTables={isSpot} />
      <OwnFindings where={({ finding: { entity: about = -1 } }) => about === entity || passers.has(about)} />
      {through.paths.length > 0 && (
        <ListSection title="Travellers" action={Download && <Download by="trip" through={entity} />}>
          <PagedList items={through.paths}>{travellerRow}</PagedList>
        </ListSection>
      )}
      {ending("Set off from here", paths.origins)}
      {ending("Bound for here", paths.destinations)}
      {extras.Components && entity !== undefined && entity >= 0 && <extras.Components entity={entity} />}
    </>
  );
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
