// The things that a card can be about, and how each is named.

import { describePlace } from "../../../base/finding.js";
import { lastAtMost } from "../../../base/search.js";
import { plural } from "../../../base/wording.js";
import { NETWORKS } from "../../../graph/graph.js";
import { JUNCTION, type Scene, type ScenePaths } from "../../scene.js";

/** A `place` is a lane, or another target such as a stop. A `road` can be a junction. */
export type ThingKind = "place" | "road" | "street" | "path" | "jam" | "node" | "link" | "finding" | "removed";

export interface Thing {
  readonly kind: ThingKind;
  /** Its position among the scene's things of that kind. */
  readonly index: number;
  /** The place that led here. */
  readonly via?: number;
}

export type CardSubject =
  Thing | { readonly kind: "choice"; readonly title: string; readonly things: readonly Thing[] };

export function countOfKind({ graph, paths, roads, jams, marks, changes }: Scene, kind: string): number {
  const counts: Record<ThingKind, number | undefined> = {
    place: paths && graph.links.count + paths.spotEntities.length,
    road: roads?.entities.length,
    street: roads?.streetEntities.length,
    path: paths?.entities.length,
    jam: jams?.length,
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
export function subjectOfMark({ marks, paths }: Scene, index: number): Thing {
  const { node, finding } = marks[index];
  if (node !== undefined) return { kind: "node", index: node };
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

function streetNameOf({ roads }: Scene, road: number): string | undefined {
  return roads?.streetNames[roads.streets[road]];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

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
      if (index >= links.count) return { title: entity < 0 ? "No target" : `Place ${entity}` };
      const road = roads?.ofLink[index] ?? -1;
      const street = roads?.streets[road] === JUNCTION ? "junction" : streetNameOf(scene, road);
      return { title: `Lane ${entity}`, detail: street ?? NETWORKS[links.networks[index]] };
    }
    case "road": {
      const own = `${roads?.streets[index] === JUNCTION ? "Junction" : "Road"} ${roads?.entities[index]}`;
      const street = streetNameOf(scene, index);
      return street === undefined ? { title: own } : { title: street, detail: own };
    }
    case "street":
      return { title: roads?.streetNames[index] ?? "" };
    case "path": {
      const traits = Object.values(paths?.traits ?? {}).map(({ codes, names }) => names[codes[index]]);
      const title = `${capitalised(paths?.ownerNames[paths.owners[index]] ?? "")} ${paths?.entities[index]}`;
      return { title, detail: traits.filter(Boolean).join(" · ") };
    }
    case "jam": {
      const { gridlock, vehicles, where } = jams[index];
      return { title: `${gridlock ? "Gridlock" : "Jam"} of ${plural(vehicles.length, "vehicle")}`, detail: where };
    }
    case "node":
      return { title: `Node ${nodeName(index)}`, detail: NETWORKS[nodes.networks[index]] };
    case "link":
      return {
        title: `Link ${links.ids[index]}`,
        detail: `${nodeName(links.from[index])} to ${nodeName(links.to[index])}`,
      };
    case "finding": {
      const { finding } = marks[index];
      return { title: `${capitalised(finding.severity)}: ${finding.rule}`, detail: describePlace(finding) };
    }
    case "removed":
      return { title: changes?.removed[index].name ?? "", detail: "removed road" };
  }
}
