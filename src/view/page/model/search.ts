// Finds things by any name that pathpack prints for them.

import { describePlace } from "../../../base/finding.js";
import type { Scene } from "../../scene.js";
import { pathOfEntity, subjectOfMark, type Thing } from "./subjects.js";

/** East and north, from "X,Y" or "X,Y,Z". */
export function parsePosition(query: string): [number, number] | undefined {
  const numbers = normalised(query)
    .replace(/^[([]|[)\]]$/g, "")
    .split(",")
    .map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  const isPosition = numbers.length > 1 && numbers.length < 4 && numbers.every(Number.isFinite);
  return isPosition ? [numbers[0], numbers[1]] : undefined;
}

/** The things that have this name; or, if none does, those of whose names it is a part. */
export function search(scene: Scene, text: string): Thing[] {
  const query = normalised(text);
  const named = [...byEntity(scene, query), ...byName(scene, query)];
  if (named.length > 0) return named;
  // A finding's place can be pasted whole, with the message after it, or in part.
  const wanted = query.split(": ")[0];
  const found = matching(
    scene.marks.map(({ finding }) => describePlace(finding)),
    (place) => place !== "" && [place, ...place.split(", ")].some(isSameFile(wanted)),
  );
  if (found.length > 0) return found.map((index) => subjectOfMark(scene, index));
  const streets = matching(scene.roads?.streetNames ?? [], (name) => name.includes(query));
  const rules = [...scene.marks.keys()].filter((index) => scene.marks[index].finding.rule === query);
  return [...things("street", streets), ...things("finding", rules)];
}

function normalised(text: string): string {
  return text.trim().toLowerCase().replaceAll("−", "-").replaceAll("\\", "/").replace(/\s+/g, " ");
}

/** The command prints a file with its folders, and the page has dropped most of them. */
const isSameFile =
  (query: string) =>
  (place: string): boolean =>
    place === query || query.endsWith(`/${place}`) || place.endsWith(`/${query}`);

const things = (kind: Thing["kind"], indices: number[]): Thing[] =>
  indices.filter((index) => index >= 0).map((index) => ({ kind, index }));

function matching(names: readonly string[], test: (name: string) => boolean): number[] {
  return [...names.keys()].filter((index) => test(normalised(names[index])));
}

function byEntity({ graph: { links }, paths, roads }: Scene, query: string): Thing[] {
  const [, word, digits] = /^(?:([a-z -]+?) ?)?#?(\d+)(?:, element \d+)?$/.exec(query) ?? [];
  if (digits === undefined) return [];
  const entity = Number(digits);
  if (!paths) return word === "link" ? things("link", [links.ids.indexOf(entity)]) : [];
  const words = "entity lane target place origin destination road junction street head".split(" ");
  if (word && ![...words, ...paths.ownerNames].includes(word)) return [];
  const spot = paths.spotEntities.indexOf(entity);
  const found = [
    ...things("path", [pathOfEntity(paths, entity)]),
    ...things("road", [roads?.entities.indexOf(entity) ?? -1]),
    ...things("street", [roads?.streetEntities.indexOf(entity) ?? -1]),
    ...things("place", [links.ids.indexOf(entity), spot < 0 ? -1 : links.count + spot]),
  ];
  // They are all the one entity, and the first says most.
  return found.slice(0, 1);
}

function byName({ graph: { nodes }, aliases, roads, paths }: Scene, query: string): Thing[] {
  if (paths) {
    const streets = matching(roads?.streetNames ?? [], (name) => name === query);
    return things("street", streets);
  }
  const wanted = query.replace(/^(node|line) /, "");
  const nodesWhere = (test: (name: string) => boolean): number[] => [
    ...matching(nodes.names, test),
    ...matching(aliases?.names ?? [], test).map((alias) => aliases?.nodes[alias] ?? -1),
  ];
  const exact = nodesWhere(isSameFile(wanted));
  // A whole part of a name: a line or an id alone, or an attached node without its placement.
  const isPart = (part: string): boolean => isSameFile(wanted)(part) || part.endsWith(`:${wanted}`);
  return things("node", exact.length > 0 ? exact : nodesWhere((name) => name.split(" at ").some(isPart)));
}
