// Finds things by any name that pathpack prints for them.

import { describePlace } from "../../../base/finding.js";
import { nearestNames } from "../../../base/nearest.js";
import { plainSpellings } from "../../../base/spelling.js";
import type { Scene } from "../../scene.js";
import { countOfKind, namingOf, pathOfEntity, subjectOfMark, type Thing, type ThingKind } from "./subjects.js";

/** East and north, from "X,Y" or "X,Y,Z". */
export function parsePosition(query: string): [number, number] | undefined {
  const numbers = normalised(query)
    .replace(/^(near )?[([]?|[)\]]$/g, "")
    .split(",")
    .map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  const isPosition = numbers.length > 1 && numbers.length < 4 && numbers.every(Number.isFinite);
  return isPosition ? [numbers[0], numbers[1]] : undefined;
}

/** The things that have this name; or, if none does, those of whose names it is a part. */
export function search(scene: Scene, text: string): Thing[] {
  const query = normalised(text);
  const spellings = plainSpellings(text);
  const named = [
    ...byEntity(scene, query),
    ...byName(scene, query),
    ...byLabel(scene, (own) => spellings.includes(own)),
  ];
  if (named.length > 0) return named;
  // A finding's place can be pasted whole, with the message after it, or in part.
  const wanted = query.split(": ")[0];
  const found = matching(
    scene.marks.map(({ finding }) => describePlace(finding)),
    (place) => place !== "" && [place, ...place.split(", ")].some(isSameFile(wanted)),
  );
  if (found.length > 0) return found.map((index) => subjectOfMark(scene, index));
  return byLabel(scene, (own) => spellings.some((wanted) => own.includes(wanted)));
}

/** Labels that the text may be a slip for, best first. */
export function suggestions(scene: Scene, text: string): string[] {
  // A description holds coordinates, so it is near to any other.
  const named = labelsOf(scene).filter(({ label }) => !/near -?\d+, -?\d+$/.test(label));
  const bySpelling = new Map(named.flatMap(({ label, spellings }) => spellings.map((own) => [own, label])));
  return [
    ...new Set(nearestNames(plainSpellings(text)[0], bySpelling.keys()).map((own) => bySpelling.get(own) ?? own)),
  ];
}

interface Labelled {
  readonly thing: Thing;
  readonly label: string;
  readonly spellings: readonly string[];
}

/** The kinds whose labels are more than a word and a number. */
const LABELLED_KINDS: readonly ThingKind[] = ["street", "line", "stop", "group", "road", "jam", "removed", "finding"];
const indexes = new WeakMap<Scene, Labelled[]>();

/** Made from the same names as the lists and cards, so that whatever they print is found. */
function labelsOf(scene: Scene): Labelled[] {
  const known = indexes.get(scene);
  if (known) return known;
  const index: Labelled[] = [];
  const add = (thing: Thing, label: string | undefined): unknown =>
    label && index.push({ thing, label, spellings: plainSpellings(label) });
  for (const kind of LABELLED_KINDS) {
    for (let at = 0, count = countOfKind(scene, kind); at < count; at++) {
      const thing = { kind, index: at };
      const { title, detail } = namingOf(scene, thing);
      add(thing, title);
      if (kind === "jam") add(thing, detail);
      if (kind === "finding") add(thing, scene.marks[at].finding.rule);
    }
  }
  for (const [spot, label] of scene.paths?.spotLabels?.entries() ?? [])
    add({ kind: "place", index: scene.graph.links.count + spot }, label);
  indexes.set(scene, index);
  return index;
}

/** A street that is found stands for its roads and their jams. */
function byLabel(scene: Scene, test: (spelling: string) => boolean): Thing[] {
  const found = labelsOf(scene).filter(({ spellings }) => spellings.some(test));
  const { roads } = scene;
  const streets = new Set(found.flatMap(({ thing }) => (thing.kind === "street" ? [thing.index] : [])));
  const isInStreet = ({ kind, index }: Thing): boolean =>
    kind === "road" ? streets.has(roads?.streets[index] ?? -1) : kind === "jam" && streets.size > 0;
  return found.map(({ thing }) => thing).filter((thing) => !isInStreet(thing));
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

function byEntity({ graph: { links }, paths, roads, transit }: Scene, query: string): Thing[] {
  const [, word, digits] = /^(?:([a-z -]+?) ?)?#?(\d+)(?:, element \d+|, near .*)?$/.exec(query) ?? [];
  if (digits === undefined) return [];
  const entity = Number(digits);
  if (!paths) return word === "link" ? things("link", [links.ids.indexOf(entity)]) : [];
  const words = "entity lane target place origin destination road junction street head line stop".split(" ");
  if (word && ![...words, ...paths.ownerNames, ...(paths.kinds?.names ?? [])].includes(word)) return [];
  const spot = paths.spotEntities.indexOf(entity);
  const found = [
    ...things("path", [pathOfEntity(paths, entity)]),
    ...things("line", [transit?.lines.findIndex((line) => line.entity === entity) ?? -1]),
    ...things("stop", [transit?.stops.findIndex((stop) => stop.entity === entity) ?? -1]),
    ...things("road", [roads?.entities.indexOf(entity) ?? -1]),
    ...things("street", [roads?.streetEntities.indexOf(entity) ?? -1]),
    ...things("place", [links.ids.indexOf(entity), spot < 0 ? -1 : links.count + spot]),
  ];
  // They are all the one entity, and the first says most.
  return found.slice(0, 1);
}

function byName({ graph: { nodes }, aliases, paths }: Scene, query: string): Thing[] {
  if (paths) return [];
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
