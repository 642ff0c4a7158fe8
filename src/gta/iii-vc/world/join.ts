// Open externals that were probably meant to meet, and moving them until they do. Each move is tried on the whole
// world, since a model's line serves all its placements, and the game's tables are nearly full.

import Flatbush from "flatbush";
import { attempt, PathpackError } from "../../../base/errors.js";
import { formatCount, plural } from "../../../base/wording.js";
import type { PathSectionFile } from "../files/read-file.js";
import { transformOf } from "../files/read-file.js";
import type { SourceLine } from "../findings.js";
import { FILE_UNITS } from "../group.js";
import type { GroupGraph, WorldExternal } from "./graph.js";
import { type GroupLimits, measureGroupLimits } from "./limits.js";
import type { GroupWorld } from "./world.js";

/** The input, and how to see what the game would make of an edited one. */
export interface WorldSource {
  /** In load order. A file that is loaded twice is there twice. */
  readonly files: readonly PathSectionFile[];
  readonly limits: GroupLimits;
  build(files: readonly PathSectionFile[]): GroupWorld;
}

type Pair = [WorldExternal, WorldExternal];

/** Each try builds the world. */
const MOST_TRIED_FOR_ADVICE = 12;

/** Gives the world after it. `named` is the line of an open external, or the `inst` line that places it. */
export function joinAt(world: GroupWorld, named: SourceLine, source: WorldSource, allowLoss = false): GroupWorld {
  const text = nameOf(named);
  const tail = (name: string): string =>
    `/${name
      .replaceAll("\\", "/")
      .replace(/^(\.?\/)+/, "")
      .toLowerCase()}`;
  const isNamed = (place?: SourceLine): boolean =>
    place?.line === named.line && tail(place?.file ?? "").endsWith(tail(named.file));
  const isMeant = (external: WorldExternal): boolean => isNamed(external) || isNamed(external.placement);
  const pairs = nearPairs(world).filter(([external]) => isMeant(external));
  if (pairs.length === 0) {
    const isOpen = [world.vehicle, world.pedestrian].some(({ openExternals }) => openExternals.some(isMeant));
    const reason = isOpen
      ? `no other open external lies within ${NEAR_MISS} units of ${text}`
      : `${text} is not an open external`;
    throw new PathpackError("not-found", reason, {
      advice: (spell) => `check ${spell({ option: "all" })} lists them, and names each near miss`,
    });
  }
  if (new Set(pairs.map(([{ file, line }]) => `${file}:${line}`)).size > 1) {
    const lines = pairs.map(([external]) => nameOf(external)).join(", ");
    throw new PathpackError("ambiguous", `${text} could be any of ${lines}`, { hint: "name one of those" });
  }
  return join(world, pairs[0], source, allowLoss);
}

/** The near misses whose join was tried and does no harm, those of the least placed models first. */
export function* joinableExternals(source: WorldSource): Generator<WorldExternal> {
  if (source.files.some(({ findings }) => findings.some(({ severity }) => severity === "error"))) return;
  const world = source.build(source.files);
  const placements = placementCounts(world);
  // A line that is placed several times stands for its first near miss, as in `joinAt`.
  const byLine = new Map<string, WorldExternal>();
  for (const [external] of nearPairs(world)) if (!byLine.has(nameOf(external))) byLine.set(nameOf(external), external);
  const externals = [...byLine.values()].sort((a, b) => placements(a) - placements(b));
  for (const external of externals.slice(0, MOST_TRIED_FOR_ADVICE))
    if (!(attempt(() => joinAt(world, external, source)) instanceof PathpackError)) yield external;
}

export function joinsOf({ vehicle, pedestrian }: GroupWorld): string[] {
  return [...vehicle.links, ...pedestrian.links].flatMap(({ join }) =>
    join ? [joinKey(join.earlier, join.later)] : [],
  );
}

function join(world: GroupWorld, pair: Pair, source: WorldSource, allowLoss: boolean): GroupWorld {
  const before = new Set(joinsOf(world));
  const placements = placementCounts(world);
  // The one that fewer placements share moves, if that does it.
  const [a, b] = pair.toSorted((one, other) => placements(one) - placements(other));
  let best: { result: GroupWorld; broken: number } | undefined;
  for (const [ownShare, otherShare] of sharesFor(a, b)) {
    const result = source.build(movedTowards(movedTowards(world.files, a, b, ownShare), b, a, otherShare));
    const after = new Set(joinsOf(result));
    if (!after.has(joinKey(a, b))) continue;
    const broken = [...before].filter((key) => !after.has(key)).length;
    if (!best || broken < best.broken) best = { result, broken };
    if (broken === 0) break;
  }
  const names = `${nameOf(a)} and ${nameOf(b)}`;
  if (!best)
    throw new PathpackError("refused", `${names} cannot be made to meet`, { hint: "move the placed model instead" });
  if (best.broken > 0 && !allowLoss) {
    const reason = `joining ${names} would break ${plural(best.broken, "other join")}, as a line serves every placement of its model`;
    throw new PathpackError("refused", reason, {
      advice: (spell) => `mend the model's group by hand, or give ${spell({ option: "allowLoss" })}`,
    });
  }
  refusePassedLimit(world, best.result, source.limits);
  return best.result;
}

/** How often an external's line is in the world. */
function placementCounts({ vehicle, pedestrian }: GroupWorld): (external: WorldExternal) => number {
  const counts = new Map<string, number>();
  for (const name of [...vehicle.externals, ...pedestrian.externals].map(nameOf))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return (external) => counts.get(nameOf(external)) ?? 0;
}

function joinKey(...ends: Pair): string {
  return ends
    .map((end) => `${nameOf(end)} ${end.placement ? nameOf(end.placement) : ""}`)
    .sort()
    .join(" ");
}

function refusePassedLimit(before: GroupWorld, after: GroupWorld, limits: GroupLimits): void {
  const earlier = measureGroupLimits(before, limits);
  const passed = measureGroupLimits(after, limits).find(
    ({ used, limit }, index) => used > limit && earlier[index].used <= limit,
  );
  if (!passed) return;
  const { name, counts, used, limit } = passed;
  const reason = `the join would make ${formatCount(used)} ${counts}, and the game holds ${formatCount(limit)}`;
  throw new PathpackError("refused", reason, {
    advice: (spell) => `with a limit adjuster, give ${spell({ option: name, limit: name, value: used })}`,
  });
}

function nearPairs({ vehicle, pedestrian }: GroupWorld): Pair[] {
  return [vehicle, pedestrian].flatMap((graph) =>
    Array.from(nearMissesOf(graph), ([external, { other }]): Pair => [external, other]),
  );
}

const nameOf = ({ file, line }: SourceLine): string => `${file}:${line}`;

/** In world units, on the map. */
const NEAR_MISS = 3;
/** Under the 1 at which the game joins, by more than rounding both sides to whole file units can add. */
const JOINED_GAP = 0.9;

export interface NearMiss {
  readonly other: WorldExternal;
  readonly distance: number;
}

/** For each open external that has one, the nearest other. */
export function nearMissesOf({ openExternals }: GroupGraph): Map<WorldExternal, NearMiss> {
  const misses = new Map<WorldExternal, NearMiss>();
  if (openExternals.length === 0) return misses;
  const index = new Flatbush(openExternals.length);
  for (const { position } of openExternals) index.add(position.x, position.y);
  index.finish();
  for (const external of openExternals) {
    const { x, y } = external.position;
    const [nearest] = index.neighbors(x, y, 1, NEAR_MISS, (at) => openExternals[at] !== external);
    const other = openExternals[nearest];
    if (other) misses.set(external, { other, distance: Math.hypot(other.position.x - x, other.position.y - y) });
  }
  return misses;
}

/**
 * Ways to close a gap, as the share of it that each side moves: all of it, then only what the game needs. A short move
 * leaves the joins of a model's other placements whole.
 */
function sharesFor({ position: a }: WorldExternal, { position: b }: WorldExternal): [number, number][] {
  const least = 1 - JOINED_GAP / Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), JOINED_GAP);
  return [
    [1, 0],
    [0, 1],
    [least / 2, least / 2],
    [least, 0],
    [0, least],
  ];
}

/** The files, with the external's line moved a share of the way to `target`. Every placement of its model moves too. */
function movedTowards(
  files: readonly PathSectionFile[],
  external: WorldExternal,
  target: WorldExternal,
  share: number,
): readonly PathSectionFile[] {
  if (share === 0) return files;
  const fileNamed = (name: string): PathSectionFile => files.find((file) => file.name === name) as PathSectionFile;
  const { placement, position } = external;
  const pose = placement && fileNamed(placement.file).placements.find(({ line }) => line === placement.line)?.pose;
  const shift = { x: share * (target.position.x - position.x), y: share * (target.position.y - position.y), z: 0 };
  const backwards = pose && { x: -pose.rotation.x, y: -pose.rotation.y, z: -pose.rotation.z, w: pose.rotation.w };
  const local = backwards ? transformOf({ position: { x: 0, y: 0, z: 0 }, rotation: backwards })(shift) : shift;
  // Attached groups hold whole numbers. Hundredths are finer than the game keeps of the others.
  const steps = pose ? 1 : 100;
  const moved = (value: number, by: number): number =>
    Math.abs(by) * FILE_UNITS * steps < 0.5 ? value : Math.round((value + by * FILE_UNITS) * steps) / steps;
  const file = fileNamed(external.file);
  const groups = file.groups.map((group) => ({
    ...group,
    nodes: group.nodes.map((node) =>
      node.line === external.line
        ? { ...node, x: moved(node.x, local.x), y: moved(node.y, local.y), z: moved(node.z, local.z) }
        : node,
    ),
  }));
  const edited = { ...file, groups };
  return files.map((other) => (other === file ? edited : other));
}
