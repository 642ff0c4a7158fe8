// The things that a card can be about, and how each is named.

import { describePlace } from "../../../base/finding.js";
import { lastAtMost } from "../../../base/search.js";
import { formatCount, plural } from "../../../base/wording.js";
import { NETWORKS } from "../../../graph/graph.js";
import { legsOfLine } from "../../draw/draw-transit.js";
import { JUNCTION, type Scene, type ScenePaths, type SceneRoads, type SceneTransit, type Trait } from "../../scene.js";

/**
 * A `place` is a lane, or another target such as a building. A `road` can be a junction. A `group` is the travellers
 * who share an owner, a purpose, a job or a destination.
 */
export type ThingKind =
  "place" | "road" | "street" | "path" | "group" | "jam" | "line" | "stop" | "node" | "link" | "finding" | "removed";

export interface Thing {
  readonly kind: ThingKind;
  /** Its position among the scene's things of that kind. */
  readonly index: number;
  /** The place that led here. */
  readonly via?: number;
}

export type CardSubject =
  Thing | { readonly kind: "choice"; readonly title: string; readonly things: readonly Thing[] };

export function countOfKind({ graph, paths, roads, jams, marks, changes, transit }: Scene, kind: string): number {
  const counts: Record<ThingKind, number | undefined> = {
    place: paths && graph.links.count + paths.spotEntities.length,
    road: roads?.entities.length,
    street: roads?.streetEntities.length,
    path: paths?.entities.length,
    group: paths && groupsOf(paths).length,
    jam: jams?.length,
    line: transit?.lines.length,
    stop: transit?.stops.length,
    node: paths ? 0 : graph.nodes.count,
    link: paths ? 0 : graph.links.count,
    finding: marks.length,
    removed: changes?.removed.length,
  };
  return counts[kind as ThingKind] ?? 0;
}

/** The one thing, or a choice among several. */
export function thingOrChoice(things: readonly Thing[], title: string): CardSubject | undefined {
  const distinct = [...new Map(things.map((thing) => [`${thing.kind} ${thing.index}`, thing])).values()];
  return distinct.length > 1 ? { kind: "choice", title, things: distinct } : distinct[0];
}

export function subjectOfLink({ paths, roads }: Scene, link: number): Thing {
  const road = roads?.ofLink[link] ?? -1;
  return road >= 0 ? { kind: "road", index: road, via: link } : { kind: paths ? "place" : "link", index: link };
}

/** What a finding is about, whose card lists it with any others. */
export function subjectOfMark({ marks, paths, transit }: Scene, index: number): Thing {
  const { node, finding } = marks[index];
  if (node !== undefined) return { kind: "node", index: node };
  const line = transit?.lines.findIndex(({ entity }) => entity === finding.entity) ?? -1;
  if (line >= 0) return { kind: "line", index: line };
  const path = pathOfEntity(paths, finding.entity);
  return path >= 0 ? { kind: "path", index: path } : { kind: "finding", index };
}

/** −1 if the entity has no path. */
export function pathOfEntity(paths: ScenePaths | undefined, entity = -1): number {
  if (!paths) return -1;
  const path = lastAtMost(paths.entities.length, (index) => paths.entities[index], entity);
  return paths.entities[path] === entity ? path : -1;
}

export function entityOfPlace({ graph: { links }, paths }: Scene, place: number): number {
  return place < links.count ? links.ids[place] : (paths?.spotEntities[place - links.count] ?? -1);
}

/** The places that make up a lane, a road or a street. None for other things. */
export function placesOfSubject({ roads }: Scene, subject: CardSubject | undefined): number[] {
  if (subject?.kind === "place") return [subject.index];
  if (!roads || (subject?.kind !== "road" && subject?.kind !== "street")) return [];
  const { ofLink, streets } = roads;
  const places: number[] = [];
  for (let link = 0; link < ofLink.length; link++) {
    const road = ofLink[link];
    if (road >= 0 && (subject.kind === "road" ? road : streets[road]) === subject.index) places.push(link);
  }
  return places;
}

export interface TravellerGroup extends Trait {
  /** The heading of its trait, such as "purpose". */
  readonly heading: string;
  readonly code: number;
}

/** The owners and the other traits, by heading. */
export function traitsOfPaths({ owners, ownerNames, traits }: ScenePaths): [heading: string, Trait][] {
  return Object.entries({ owner: { codes: owners, names: ownerNames }, ...traits });
}

export function groupsOf(paths: ScenePaths): TravellerGroup[] {
  return traitsOfPaths(paths).flatMap(([heading, trait]) =>
    [...trait.names.keys(), -1].map((code) => ({ ...trait, heading, code })),
  );
}

/** A player would take "job" for what a citizen does for a living. */
export function wordFor(heading: string): string {
  return heading === "job" ? "kind of vehicle" : heading;
}

/** Those of the counted paths that are in a group. */
export function membersOfGroup(paths: ScenePaths, group: number, counted: readonly number[]): number[] {
  const { codes, code } = groupsOf(paths)[group];
  return counted.filter((path) => codes[path] === code);
}

export function labelOfGroup({ names, code, absent = "unknown" }: TravellerGroup): string {
  return names[code] ?? absent;
}

/** Such as "bus". */
export function kindOfPath({ kinds, owners, ownerNames }: ScenePaths, path: number): string {
  return kinds?.names[kinds.codes[path]] ?? ownerNames[owners[path]];
}

/** The road of a lane, or the name of a building. */
export function labelOfScenePlace({ graph: { links }, paths, roads }: Scene, place: number): string | undefined {
  return (
    (place < links.count ? roads?.labels[roads.ofLink[place]] : paths?.spotLabels?.[place - links.count]) || undefined
  );
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const MOST_LINES_NAMED = 3;

export interface Naming {
  readonly title: string;
  readonly detail?: string;
}

export function namingOf(scene: Scene, subject: CardSubject): Naming {
  if (subject.kind === "choice") return { title: subject.title, detail: `${subject.things.length} matches` };
  const { graph, paths, roads, jams = [], marks, changes } = scene;
  const { nodes, links } = graph;
  const { index } = subject;
  const nodeName = (node: number): string => nodes.names[node] ?? String(node);
  switch (subject.kind) {
    case "place": {
      const entity = entityOfPlace(scene, index);
      const label = labelOfScenePlace(scene, index);
      if (index < links.count) return { title: `Lane ${entity}`, detail: label ?? NETWORKS[links.networks[index]] };
      if (entity < 0) return { title: "No target" };
      return label ? { title: capitalised(label), detail: `Place ${entity}` } : { title: `Place ${entity}` };
    }
    case "road": {
      const { labels, streets, entities, middles } = roads as SceneRoads;
      if (streets[index] === JUNCTION)
        return { title: capitalised(labels[index]), detail: `Junction ${entities[index]}` };
      // The roads of a named street have one label, so their places tell them apart.
      const place = `near ${middles[2 * index]}, ${middles[2 * index + 1]}`;
      return {
        title: labels[index],
        detail: `Road ${entities[index]}${labels[index].endsWith(place) ? "" : `, ${place}`}`,
      };
    }
    case "street":
      return { title: roads?.streetNames[index] ?? "" };
    case "path": {
      const own = paths as ScenePaths;
      const kind = kindOfPath(own, index);
      const { purpose, destination } = own.traits ?? {};
      const [why, where] = [purpose, destination].map((trait) => trait?.names[trait.codes[index]]);
      const aboard = own.occupants?.[index] ?? 0;
      const { lines = [], stops = [], lineOfPath, rides, stateNames = [] } = scene.transit ?? {};
      const [ride] = ridesOfPath(scene, index);
      const alightsAt = rides && stateNames[rides.state[ride]] === "aboard" ? stops[rides.to[ride]].label : undefined;
      const line = lines[lineOfPath?.[index] ?? -1]?.label ?? (alightsAt && `alights at ${alightsAt}`);
      const details = [
        line,
        why,
        !line && where && (where.startsWith("off ") ? `bound ${where}` : `to ${where}`),
        aboard > 1 && `${formatCount(aboard)} aboard`,
      ];
      return { title: `${capitalised(kind)} ${own.entities[index]}`, detail: details.filter(Boolean).join(" · ") };
    }
    case "group": {
      const group = groupsOf(paths as ScenePaths)[index];
      return { title: capitalised(labelOfGroup(group)), detail: `Travellers by ${wordFor(group.heading)}` };
    }
    case "jam": {
      const { gridlock, vehicles, where } = jams[index];
      return {
        title: `${gridlock ? "Gridlock" : "Jam"} of ${plural(vehicles.length, "vehicle")}`,
        detail: capitalised(where),
      };
    }
    case "line": {
      const { label, mode, stops, broken } = (scene.transit as SceneTransit).lines[index];
      return { title: label, detail: [mode, plural(stops, "stop"), broken && "broken"].filter(Boolean).join(" · ") };
    }
    case "stop": {
      const { lines, stops, legs } = scene.transit as SceneTransit;
      const calling = new Set(legs.filter(({ from }) => from === index).map(({ line }) => lines[line].label));
      return {
        title: capitalised(stops[index].label),
        detail: calling.size > MOST_LINES_NAMED ? plural(calling.size, "line") : [...calling].join(", "),
      };
    }
    case "node":
      return { title: `Node ${nodeName(index)}`, detail: NETWORKS[nodes.networks[index]] };
    case "link":
      return {
        title: `Link ${links.ids[index]}`,
        detail: `${nodeName(links.from[index])} to ${nodeName(links.to[index])}`,
      };
    case "finding": {
      const { finding, asset } = marks[index];
      if (asset) return { title: asset.name, detail: `a missing asset, used by ${plural(asset.count, "thing")}` };
      return { title: `${capitalised(finding.severity)}: ${finding.rule}`, detail: describePlace(finding) };
    }
    case "removed":
      return { title: changes?.removed[index].name ?? "", detail: `removed ${changes?.removed[index].kind}` };
  }
}

/** The rides that are still in a traveller's path, in order. */
export function ridesOfPath({ transit }: Scene, path: number): number[] {
  const rides: number[] = [];
  const [entities, entity] = [transit?.rides.entities, transit?.partyOfPath[path] ?? -1];
  for (let at = entities?.indexOf(entity) ?? -1; at >= 0 && entities?.[at] === entity; at++) rides.push(at);
  return rides;
}

/** The legs of a line, of the lines that call at a stop, of a vehicle's line or of a passenger's rides. Undefined for anything else. */
export function legsOfSubject(scene: Scene, subject: CardSubject | undefined): number[] | undefined {
  if (!scene.transit || !subject || subject.kind === "choice") return undefined;
  const { lines, legs, rides } = scene.transit;
  const { kind, index } = subject;
  if (kind === "line") return legsOfLine(lines[index]);
  if (kind === "stop") {
    const calling = new Set(legs.filter(({ from }) => from === index).map(({ line }) => line));
    return [...calling].flatMap((line) => legsOfLine(lines[line]));
  }
  const served = kind === "path" ? lines[scene.transit.lineOfPath[index]] : undefined;
  if (served) return legsOfLine(served);
  const own = kind === "path" ? ridesOfPath(scene, index) : [];
  if (own.length === 0) return undefined;
  return own.flatMap((ride) => legsOfLine(lines[rides.line[ride]], rides.firstLeg[ride], rides.legCount[ride]));
}
