import { type GraphName, type GroupGame, graphOf } from "../group.js";
import { type GroupGraph, groupGraphComponents } from "./graph.js";
import { type GroupLimitName, type GroupLimits, measureGroupLimits } from "./limits.js";
import { checkWorld, type GroupWorld } from "./world.js";

export interface GroupGraphSummary {
  placedGroups: number;
  nodes: number;
  links: number;
  joins: number;
  openExternals: number;
  components: number;
}

export interface GroupWorldSummary {
  game: GroupGame;
  files: number;
  /** In the files, placed or not. */
  groups: number;
  vehicle: GroupGraphSummary & { waterNodes: number; deadEnds: number; oneWayLinks: number; lanelessLinks: number };
  pedestrian: GroupGraphSummary & { removedNodes: number };
  limits: { name: GroupLimitName; counts: string; used: number; limit: number; headroom: number }[];
}

/** The figures that `info` shows. `raised` holds the limits that a limit adjuster has changed. */
export function summarizeGroupWorld(world: GroupWorld, raised: Partial<GroupLimits> = {}): GroupWorldSummary {
  checkWorld(world);
  const { game, files, vehicle, pedestrian } = world;
  const figures = (name: GraphName, graph: GroupGraph): GroupGraphSummary => ({
    placedGroups: count(world.placed, ({ group }) => graphOf(group.kind) === name),
    nodes: graph.nodes.length,
    links: graph.links.length,
    joins: count(graph.links, ({ join }) => join !== undefined),
    openExternals: graph.openExternals.length,
    components: groupGraphComponents(graph).length,
  });
  return {
    game,
    files: files.length,
    groups: files.reduce((sum, file) => sum + file.groups.length, 0),
    vehicle: {
      ...figures("vehicle", vehicle),
      waterNodes: count(vehicle.nodes, ({ kind }) => kind === "water"),
      deadEnds: count(vehicle.nodes, ({ deadEnd }) => deadEnd),
      oneWayLinks: count(vehicle.links, (link) => (link.lanesForward === 0) !== (link.lanesBackward === 0)),
      lanelessLinks: count(vehicle.links, (link) => link.lanesForward === 0 && link.lanesBackward === 0),
    },
    pedestrian: { ...figures("pedestrian", pedestrian), removedNodes: pedestrian.removedNodes.length },
    limits: measureGroupLimits(world, raised).map(({ name, counts, used, limit }) => ({
      name,
      counts,
      used,
      limit,
      headroom: limit - used,
    })),
  };
}

function count<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.filter(test).length;
}
