import { checkArgument } from "../../../base/arguments.js";
import type { Vector3 } from "../../../serialization/interfaces.js";
import type { SourceLine } from "../findings.js";
import { FILE_UNITS, GROUP_GAMES, type GraphName, type GroupGame, GroupNodeFlags, graphOf } from "../group.js";
import type { GroupGraph, WorldLink, WorldPoint } from "./graph.js";
import { checkWorld, type GroupWorld, isAttached } from "./world.js";

const NONE = Number.POSITIVE_INFINITY;

/** What is counted, and how much of it the unmodified PC games hold: III, then Vice City. */
const LIMITS = {
  nodes: ["graph nodes", 4930, 9650],
  "vehicle-links": ["vehicle links", 2076, 3500],
  connections: ["connections (link ends)", 10260, 20400],
  "vehicle-groups": ["detached road and water groups", NONE, 1024],
  "pedestrian-groups": ["detached pedestrian groups", NONE, 1214],
  externals: ["external nodes in one graph", NONE, 4600],
  joins: ["joins and open externals in one graph", 4000, 5000],
  "placed-objects": ["placed objects with attached groups", 1214, 1],
  "model-ids": ["model ids, counted from 0", 4500, 4500],
  "model-range": ["units from the model's origin", 2048, 2048],
  "world-range": ["units from the world's origin", NONE, 4096],
  lanes: ["lanes in one direction", NONE, 3],
  "node-links": ["links at one node", NONE, 15],
  roadblocks: ["roadblock sites", NONE, 300],
} as const;

export type GroupLimitName = keyof typeof LIMITS;
export type GroupLimits = Record<GroupLimitName, number>;
const NAMES = Object.keys(LIMITS) as GroupLimitName[];

/** Infinity where the game has no such limit. */
export function groupLimitsOf(game: GroupGame): GroupLimits {
  checkArgument(game, GROUP_GAMES, "game");
  return Object.fromEntries(NAMES.map((name) => [name, LIMITS[name][game === "iii" ? 1 : 2]])) as GroupLimits;
}

export interface GroupLimitUse {
  readonly name: GroupLimitName;
  readonly counts: string;
  readonly limit: number;
  readonly used: number;
  /** Of a table, the first entry that does not fit. Of a range, every value outside it. */
  readonly excess: readonly { readonly where: SourceLine; readonly value: number }[];
}

type Measure = (limit: number) => Pick<GroupLimitUse, "used" | "excess">;

/** The use of each limit that the game has. */
export function measureGroupLimits(world: GroupWorld, raised: Partial<GroupLimits> = {}): GroupLimitUse[] {
  checkWorld(world);
  checkArgument(raised, "object", "raised");
  const stock = groupLimitsOf(world.game);
  const measures = measuresOf(world);
  return NAMES.filter((name) => stock[name] !== NONE).map((name) => {
    const limit = raised[name] ?? stock[name];
    return { name, counts: LIMITS[name][0], limit, ...measures[name](limit) };
  });
}

function measuresOf({ game, files, placed, vehicle, pedestrian }: GroupWorld): Record<GroupLimitName, Measure> {
  const nodes = [...vehicle.nodes, ...pedestrian.nodes];
  const detached = (graph: GraphName): SourceLine[] =>
    placed
      .filter(({ placement, group }) => !placement && graphOf(group.kind) === graph)
      .map(({ file, group }) => ({ file, line: group.line }));
  const attached = files.flatMap((file) =>
    file.groups.filter((group) => isAttached(game, file, group)).map((group) => ({ ...group, file: file.name })),
  );
  const attachedNodes = attached.flatMap(({ file, nodes: own }) =>
    own.filter(({ type }) => type !== "null").map((node) => ({ ...node, file })),
  );
  const larger = (list: (graph: GroupGraph) => readonly SourceLine[]): Measure =>
    table([list(vehicle), list(pedestrian)].sort((a, b) => b.length - a.length)[0]);
  const points: WorldPoint[] = [...nodes, ...vehicle.externals, ...pedestrian.externals];
  const linkPlace = ({ join, from }: WorldLink): SourceLine => join?.later ?? vehicle.nodes[from];
  return {
    nodes: table(nodes),
    "vehicle-links": table(vehicle.links.map(linkPlace)),
    connections: table(nodes.flatMap((node) => node.links.map(() => node))),
    "vehicle-groups": table(detached("vehicle")),
    "pedestrian-groups": table(detached("pedestrian")),
    externals: larger((graph) => graph.externals),
    joins: larger((graph) => [...graph.links.flatMap(({ join }) => join?.earlier ?? []), ...graph.openExternals]),
    "placed-objects": table([...new Set(placed.flatMap(({ placement }) => placement ?? []))]),
    "model-ids": range(attached, ({ modelId }) => modelId + 1),
    "model-range": range(attachedNodes, (node) => reach(node, 1 / FILE_UNITS, FILE_UNITS)),
    "world-range": range(points, ({ position }) => reach(position, 1, 8)),
    lanes: range(vehicle.externals, ({ left, right }) => Math.max(left, right)),
    "node-links": range(nodes, ({ links }) => links.length),
    roadblocks: table(
      vehicle.nodes.filter(({ flags, links }) => flags & GroupNodeFlags.Roadblock && links.length === 2),
    ),
  };
}

function table(entries: readonly SourceLine[]): Measure {
  const used = entries.length;
  return (limit) => ({ used, excess: used > limit ? [{ where: entries[limit], value: used }] : [] });
}

function range<T extends SourceLine>(entries: readonly T[], measure: (entry: T) => number): Measure {
  return (limit) => ({
    used: entries.reduce((most, entry) => Math.max(most, measure(entry)), 0),
    excess: entries.filter((entry) => measure(entry) > limit).map((where) => ({ where, value: measure(where) })),
  });
}

/** The whole units that a signed integer needs for the point, at `steps` a unit. It reaches one step further below 0. */
function reach({ x, y, z }: Vector3, scale: number, steps: number): number {
  const needs = (value: number): number => {
    const stored = Math.trunc(value * scale * steps);
    return Math.ceil((stored < 0 ? -stored : stored + 1) / steps);
  };
  return Math.max(needs(x), needs(y), needs(z));
}
