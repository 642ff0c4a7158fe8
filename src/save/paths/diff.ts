import { pathViewOf } from "../../pathfind/columnar/path-view.js";
import {
  difference,
  diffPath,
  type PathDifference,
  type Place,
  sameBuffers,
} from "../../pathfind/edit/diff-elements.js";
import { diffFields, type FieldChange, informationFields, ownerFields } from "../../pathfind/edit/diff-records.js";
import type { Archetype } from "../ecs/tables.js";
import type { Save } from "../save.js";
import { checkPathsArgument, type PathDetails, type SavePaths } from "./paths.js";
import { queuedSegments } from "./route-queue.js";

/**
 * Compares paths and their state by entity, and the segments that await a new path. The layouts may differ.
 *
 * @example
 * for (const { message } of await diffSaves(await readPaths(before), await readPaths(after))) console.log(message);
 */
export async function diffSaves(a: SavePaths, b: SavePaths): Promise<Iterable<PathDifference>> {
  checkPathsArgument(a, "a");
  checkPathsArgument(b, "b");
  return withQueues(diffPaths(a, b), await diffQueues(a.save, b.save));
}

/** Whether a number can mean the same entity in both: their archetypes have the same sizes and components. */
export function numberedAlike(a: Save, b: Save): boolean {
  const names = ({ components }: Archetype): string => `${components.map(({ name }) => name).sort()}`;
  const isAlike = (own: Archetype, other = b.archetypes[own.index]): boolean =>
    own.entityCount === other.entityCount && names(own) === names(other);
  return a.archetypes.length === b.archetypes.length && a.archetypes.every((archetype) => isAlike(archetype));
}

/** In runs, each about one entity. */
export function* diffPaths(a: SavePaths, b: SavePaths): Generator<Iterable<PathDifference>> {
  const next = (side: SavePaths, buffer: number): number =>
    buffer < side.length ? side.entityOf(buffer) : Number.POSITIVE_INFINITY;
  for (let inA = 0, inB = 0; inA < a.length || inB < b.length; ) {
    const [entityA, entityB] = [next(a, inA), next(b, inB)];
    const place: Place = ["entity", Math.min(entityA, entityB)];
    if (entityA < entityB) yield diffPath(place, pathViewOf(a.buffers, inA++), undefined);
    else if (entityB < entityA) yield diffPath(place, undefined, pathViewOf(b.buffers, inB++));
    else {
      if (!sameBuffers(a.buffers, inA, b.buffers, inB))
        yield diffPath(place, pathViewOf(a.buffers, inA), pathViewOf(b.buffers, inB));
      const changes = diffDetails(a.detailsOf(inA++), b.detailsOf(inB++));
      if (changes.length > 0) yield changes.map(({ kind, message }) => difference(place, kind, message));
    }
  }
}

export function diffDetails(a: PathDetails, b: PathDetails): FieldChange[] {
  const changes = a.owner === b.owner ? [] : diffFields("owner", { owner: a.owner }, { owner: b.owner });
  if (!sameRecord(a.pathOwner, b.pathOwner))
    changes.push(...diffFields("PathOwner", ownerFields(a.pathOwner), ownerFields(b.pathOwner)));
  if (sameRecord(a.information, b.information)) return changes;
  const information = diffFields("", informationFields(a.information), informationFields(b.information));
  return [...changes, ...information.map(({ kind, message }) => ({ kind, message: `PathInformation ${message}` }))];
}

/** Spares the wording of records that are equal, as nearly all are. */
function sameRecord<T extends object>(a: T | undefined, b: T | undefined): boolean {
  if (!a || !b) return a === b;
  for (const key in a) if (a[key] !== b[key]) return false;
  return true;
}

/** In entity order. */
export async function diffQueues(a: Save, b: Save): Promise<PathDifference[]> {
  const [before, after] = [new Set(await queuedSegments(a)), new Set(await queuedSegments(b))];
  return [...before, ...after]
    .filter((entity) => before.has(entity) !== after.has(entity))
    .sort((first, second) => first - second)
    .map((entity) =>
      difference(["entity", entity], "changed", `${after.has(entity) ? "" : "no longer "}queued for a new path`),
    );
}

/** One sequence, with each difference of the queues after those of the same entity's path. */
export function* withQueues(
  runs: Iterable<Iterable<PathDifference>>,
  queues: readonly PathDifference[],
): Generator<PathDifference> {
  let next = 0;
  for (const run of runs) {
    for (const found of run) {
      while (next < queues.length && Number(queues[next].entity) < Number(found.entity)) yield queues[next++];
      yield found;
    }
  }
  yield* queues.slice(next);
}
