// `patch --join`: closes one near miss. Each way to do it is tried on the whole world, since a model's line serves all
// its placements, and the game's tables are nearly full.

import { attempt, PathpackError } from "../../../base/errors.js";
import { formatCount, plural } from "../../../base/wording.js";
import type { PathSectionFile } from "../../../gta/iii-vc/files/read-file.js";
import type { SourceLine } from "../../../gta/iii-vc/findings.js";
import type { WorldExternal } from "../../../gta/iii-vc/world/graph.js";
import { type GroupLimits, measureGroupLimits } from "../../../gta/iii-vc/world/limits.js";
import { movedTowards, NEAR_MISS, nearMissesOf, sharesFor } from "../../../gta/iii-vc/world/near-miss.js";
import type { GroupWorld } from "../../../gta/iii-vc/world/world.js";
import { badValue } from "../../options.js";

/** The input, and how to see what the game would make of an edited one. */
export interface Site {
  /** In load order. A file that is loaded twice is there twice. */
  readonly files: readonly PathSectionFile[];
  readonly limits: GroupLimits;
  build(files: readonly PathSectionFile[]): GroupWorld;
}

type Pair = [WorldExternal, WorldExternal];

/** Each try builds the world. */
const MOST_TRIED_FOR_ADVICE = 4;

/** Gives the world after it. `text` is the line of an open external, or the `inst` line that places it. */
export function joinAt(world: GroupWorld, text: string, site: Site, allowLoss = false): GroupWorld {
  const [, path, line] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (line === undefined) throw badValue("join", text, "FILE:LINE, as check gives it");
  const tail = (name: string): string =>
    `/${name
      .replaceAll("\\", "/")
      .replace(/^(\.?\/)+/, "")
      .toLowerCase()}`;
  const isNamed = (place?: SourceLine): boolean =>
    place?.line === Number(line) && tail(place.file).endsWith(tail(path));
  const isMeant = (external: WorldExternal): boolean => isNamed(external) || isNamed(external.placement);
  const pairs = nearPairs(world).filter(([external]) => isMeant(external));
  if (pairs.length === 0) {
    const isOpen = [world.vehicle, world.pedestrian].some(({ openExternals }) => openExternals.some(isMeant));
    const reason = isOpen
      ? `no other open external lies within ${NEAR_MISS} units of ${text}`
      : `${text} is not an open external`;
    throw new PathpackError("not-found", reason, { hint: "check --all lists them, and names each near miss" });
  }
  if (new Set(pairs.map(([{ file, line }]) => `${file}:${line}`)).size > 1) {
    const lines = pairs.map(([external]) => nameOf(external)).join(", ");
    throw new PathpackError("ambiguous", `${text} could be any of ${lines}`, { hint: "name one of those" });
  }
  return join(world, pairs[0], site, allowLoss);
}

/** The flags for the first near miss that can be joined. */
export function joinAdvice(site: Site): string | undefined {
  if (site.files.some(({ findings }) => findings.some(({ severity }) => severity === "error"))) return undefined;
  const world = site.build(site.files);
  const placements = placementCounts(world);
  const externals = nearPairs(world)
    .map(([external]) => external)
    .sort((a, b) => placements(a) - placements(b));
  const names = [...new Set(externals.map(nameOf))].slice(0, MOST_TRIED_FOR_ADVICE);
  const name = names.find((text) => !(attempt(() => joinAt(world, text, site)) instanceof PathpackError));
  return name && `--join ${/^[\w./:-]+$/.test(name) ? name : `"${name}"`} -o OUT`;
}

export function joinsOf({ vehicle, pedestrian }: GroupWorld): string[] {
  return [...vehicle.links, ...pedestrian.links].flatMap(({ join }) =>
    join ? [joinKey(join.earlier, join.later)] : [],
  );
}

function join(world: GroupWorld, pair: Pair, site: Site, allowLoss: boolean): GroupWorld {
  const before = new Set(joinsOf(world));
  const placements = placementCounts(world);
  // The one that fewer placements share moves, if that does it.
  const [a, b] = pair.toSorted((one, other) => placements(one) - placements(other));
  let best: { result: GroupWorld; broken: number } | undefined;
  for (const [ownShare, otherShare] of sharesFor(a, b)) {
    const result = site.build(movedTowards(movedTowards(world.files, a, b, ownShare), b, a, otherShare));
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
    throw new PathpackError("refused", reason, { hint: "mend the model's group by hand, or give --allow-loss" });
  }
  refusePassedLimit(world, best.result, site.limits);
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
