// The paths of two saves, compared by entity. A save and its edited copy are compared an archetype at a time.

import { equalBytes } from "../../base/bytes.js";
import { PathBuffers } from "../../pathfind/columnar/path-buffers.js";
import {
  type DifferencePlace,
  difference,
  diffPath,
  diffRecord,
  PART_SIZE,
  type PathDifference,
  type RecordChange,
  sameSpans,
  spanOf,
} from "../../pathfind/edit/diff.js";
import { type BlockDifference, BlockDigest, diffBlocks } from "../diff-blocks.js";
import { splitBlocks } from "../ecs/blocks.js";
import type { FixedRecords } from "../ecs/layout-block.js";
import { type Archetype, hasComponent } from "../ecs/tables.js";
import { checkHeldTogether } from "../limits.js";
import type { Save } from "../save.js";
import { type ArchetypePaths, checkPathsArgument, type PathDetails, pathsInBlocks, type SavePaths } from "./paths.js";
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
  const queues = await diffQueues(a.save, b.save);
  return (function* () {
    for (const part of diffPaths(a, b)) yield* withQueues(part, queues);
    yield* queues;
  })();
}

/** Whether a number can mean the same entity in both: their archetypes agree, but for components that one side lacks. */
export function numberedAlike(a: Save, b: Save): boolean {
  const isWithin = ({ components }: Archetype, other: Archetype): boolean =>
    components.every(({ name }) => hasComponent(other, name));
  const isAlike = (own: Archetype, other = b.archetypes[own.index]): boolean =>
    own.entityCount === other.entityCount && (isWithin(own, other) || isWithin(other, own));
  return a.archetypes.length === b.archetypes.length && a.archetypes.every((archetype) => isAlike(archetype));
}

/** In entity order, a part at a time. */
function* diffPaths(a: SavePaths, b: SavePaths): Generator<PathDifference[]> {
  const next = (side: SavePaths, buffer: number): number =>
    buffer < side.length ? side.entityOf(buffer) : Number.POSITIVE_INFINITY;
  const detailsAreSame =
    a.save.hash === b.save.hash &&
    a.groups.length === b.groups.length &&
    a.groups.every((group, at) => sameDetails(group, b.groups[at]));
  const part: PathDifference[] = [];
  for (let inA = 0, inB = 0; inA < a.length || inB < b.length; ) {
    const entityA = next(a, inA);
    const entityB = next(b, inB);
    const place: DifferencePlace = ["entity", Math.min(entityA, entityB)];
    const before = entityA <= entityB ? spanOf(a.buffers, inA++) : undefined;
    const after = entityB <= entityA ? spanOf(b.buffers, inB++) : undefined;
    if (!before || !after || !sameSpans(before, after)) yield* diffPath(place, before, after, part);
    if (!before || !after || detailsAreSame) continue;
    for (const { kind, message } of diffDetails(a.detailsOf(inA - 1), b.detailsOf(inB - 1)))
      part.push(difference(place, kind, message));
    if (part.length >= PART_SIZE) yield part.splice(0);
  }
  if (part.length > 0) yield part;
}

/** By their stored bytes, for saves with the same tables. */
function sameDetails(a: ArchetypePaths, b: ArchetypePaths): boolean {
  const none = new Uint8Array(0);
  const same = (own?: FixedRecords, other?: FixedRecords): boolean =>
    own && other ? equalBytes(own.data, other.data) && equalBytes(own.mask ?? none, other.mask ?? none) : own === other;
  return (
    a.archetype.index === b.archetype.index && same(a.pathOwners, b.pathOwners) && same(a.information, b.information)
  );
}

export function diffDetails(a: PathDetails, b: PathDetails): RecordChange[] {
  const information = diffRecord("", a.information, b.information);
  return [
    ...(a.owner === b.owner ? [] : [{ kind: "changed", message: `owner ${a.owner} -> ${b.owner}` } as const]),
    ...diffRecord("PathOwner", a.pathOwner, b.pathOwner),
    ...information.map(({ kind, message }) => ({ kind, message: `PathInformation ${message}` })),
  ];
}

/** In entity order. */
async function diffQueues(a: Save, b: Save): Promise<PathDifference[]> {
  const [before, after] = [new Set(await queuedSegments(a)), new Set(await queuedSegments(b))];
  return [...before, ...after]
    .filter((entity) => before.has(entity) !== after.has(entity))
    .sort((first, second) => first - second)
    .map((entity) =>
      difference(["entity", entity], "changed", `${after.has(entity) ? "" : "no longer "}queued for a new path`),
    );
}

/** The part, with the differences in `queues` about entities before its last. Those are taken out of `queues`. */
function withQueues(part: PathDifference[], queues: PathDifference[]): PathDifference[] {
  const last = Number(part.at(-1)?.entity);
  const later = queues.findIndex(({ entity }) => Number(entity) >= last);
  const due = queues.splice(0, later < 0 ? queues.length : later);
  // The sort is stable, so each comes after those about the same entity's path.
  return due.length === 0 ? part : [...part, ...due].sort((a, b) => Number(a.entity) - Number(b.entity));
}

export interface ComparedSave {
  readonly save: Save;
  /** Wraps the reading of each archetype, to report its problems and say which file an error is about. */
  reading(read: () => SavePaths): SavePaths;
}

/** `diffSaves` in parts and then `diffBlocks`, for saves that are `numberedAlike`. Archetypes with the same compressed bytes are not decompressed. */
export async function* diffCopies(
  first: ComparedSave,
  second: ComparedSave,
): AsyncGenerator<(PathDifference | BlockDifference)[]> {
  const [a, b] = [first.save, second.save];
  const queues = await diffQueues(a, b);
  const columns = [new PathBuffers(), new PathBuffers()];
  const digests = [new BlockDigest(a), new BlockDigest(b)];
  for (const { index } of a.archetypes) {
    const stored = [await a.readStored(a.archetypeBuffers[index]), await b.readStored(b.archetypeBuffers[index])];
    const isSameSize = a.archetypeBuffers[index].size === b.archetypeBuffers[index].size;
    if (a.hash === b.hash && isSameSize && equalBytes(stored[0], stored[1])) continue;
    const [before, after] = [first, second].map(({ save, reading }, side) =>
      reading(() => {
        const archetype = save.archetypes[index];
        checkHeldTogether(save, [archetype], "paths");
        const blocks = splitBlocks(archetype, save.unpack(save.archetypeBuffers[index], stored[side]));
        digests[side].add(archetype, blocks);
        return pathsInBlocks(save, blocks, columns[side]);
      }),
    );
    for (const part of diffPaths(before, after)) yield withQueues(part, queues);
  }
  if (queues.length > 0) yield queues;
  yield await diffBlocks(digests[0], digests[1]);
}
