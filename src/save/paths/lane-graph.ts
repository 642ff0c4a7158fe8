import { checkArgument } from "../../base/arguments.js";
import type { GraphNodes, PathGraph } from "../../graph/graph.js";
import { hasComponent } from "../ecs/tables.js";
import { ColumnReader, type ColumnReaderOptions } from "../lanes/column-reader.js";
import { EntityRows } from "../lanes/entity-rows.js";
import { END, LANE_NODES, NodeNumbers, START } from "../lanes/lane-nodes.js";
import { LaneFlags, type Lanes, readLanes } from "../lanes/lanes.js";
import { checkSaveArgument, type Save } from "../save.js";
import { archetypesOf, SaveGeometry } from "./geometry.js";
import { CURVE, LANE } from "./names.js";

/**
 * A link for each lane, and for any other curve in an archetype that `targets` names, by ascending entity. Lanes share
 * a node where their PathNodes are equal, and are one-way where the save says so. A banned turn runs neither way. Joins in
 * the middle of a lane are not represented.
 *
 * So that a route starts and ends where it can go on, a node is `disabled` if it lies only on lanes inside
 * a building's lot, or on lanes that a master lane stands for.
 *
 * @example
 * const { graph } = await readLaneGraph(save);
 * findRoute(graph, [-600, -500], [400, 300], { mode: "foot" });
 */
export async function readLaneGraph(
  save: Save,
  targets: Int32Array = new Int32Array(0),
): Promise<{ graph: PathGraph; geometry: SaveGeometry }> {
  checkSaveArgument(save);
  checkArgument(targets, "iterable", "targets");
  const geometry = await SaveGeometry.read(save, targets, save.archetypesWith(LANE));
  const { graph, problems } = await laneGraphOf(save, targets);
  const isNew = ({ component }: { component: string }): boolean =>
    geometry.problems.every((known) => known.component !== component);
  geometry.problems.push(...problems.filter(isNew));
  return { graph, geometry };
}

/** The graph of `readLaneGraph` alone. */
export async function laneGraphOf(
  save: Save,
  targets: Iterable<number> = [],
  options?: ColumnReaderOptions,
): Promise<{ graph: PathGraph; problems: ColumnReader["problems"] }> {
  const reader = await ColumnReader.open(save, options);
  const named = archetypesOf(save, targets);
  const archetypes = save.archetypesWith(CURVE).filter((each) => named.has(each) || hasComponent(each, LANE));
  const lanes = await readLanes(reader, archetypes);
  const { pathNodes } = await reader.read("lanes", reader.rowsOf(archetypes), { pathNodes: LANE_NODES });
  const placed = lanes.entities.map((_, lane) => lane).filter((lane) => !Number.isNaN(lanes.curves[12 * lane]));

  const numbers = new NodeNumbers(pathNodes);
  const from = new Int32Array(placed.length);
  const to = new Int32Array(placed.length);
  const curves = new Float32Array(12 * placed.length);
  for (const [link, lane] of placed.entries()) {
    from[link] = numbers.of(lane, START);
    to[link] = numbers.of(lane, END);
    for (let at = 0; at < 12; at++) curves[12 * link + at] = lanes.curves[12 * lane + at];
  }
  const byLink = (valueAt: (lane: number) => number): Uint8Array => Uint8Array.from(placed, valueAt);
  const links = {
    count: placed.length,
    ids: placed.map((lane) => lanes.entities[lane]),
    from,
    to,
    networks: byLink((lane) => lanes.networks[lane]),
    forward: byLink((lane) => (lanes.flags[lane] & LaneFlags.Forbidden ? 0 : 1)),
    backward: byLink((lane) => (lanes.flags[lane] & (LaneFlags.OneWay | LaneFlags.Forbidden) ? 0 : 1)),
    shortcut: new Uint8Array(placed.length),
    notForNavigation: new Uint8Array(placed.length),
    flags: new Uint32Array(placed.length),
    flagNames: [],
    curves,
  };
  const nodes = nodesOf(links, numbers.count, byLink(isOpenTest(save, lanes)));
  return { graph: { nodes, links }, problems: reader.problems };
}

function isOpenTest(save: Save, { owners, flags }: Lanes): (lane: number) => number {
  const lots = new EntityRows(save.archetypesWith("Game.Buildings.Building"));
  return (lane) => Number(!(flags[lane] & LaneFlags.Slave) && lots.rowOf(owners[lane]) < 0);
}

function nodesOf({ from, to, curves, networks }: PathGraph["links"], count: number, isOpen: Uint8Array): GraphNodes {
  const nodes = {
    count,
    names: [],
    positions: new Float64Array(3 * count),
    networks: new Uint8Array(count),
    disabled: new Uint8Array(count).fill(1),
    flags: new Uint32Array(count),
    flagNames: [],
    numbers: {},
  };
  const place = (node: number, link: number, point: number): void => {
    for (let axis = 0; axis < 3; axis++) nodes.positions[3 * node + axis] = curves[12 * link + point + axis];
    // A road outranks what else ends at the same node, such as a link to the world outside.
    if (networks[link] <= nodes.networks[node]) nodes.networks[node] = networks[link];
    if (isOpen[link]) nodes.disabled[node] = 0;
  };
  nodes.networks.fill(0xff);
  // Backwards, so that a node lies where its first lane has it.
  for (let link = from.length - 1; link >= 0; link--) {
    place(to[link], link, 9);
    place(from[link], link, 0);
  }
  return nodes;
}
