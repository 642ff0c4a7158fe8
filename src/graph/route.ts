import FlatQueue from "flatqueue";
import { checkOptions, describeValue, type Shape } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
import { curveLength, pointsOfLink } from "./curve.js";
import { checkGraph, checkPoint, NETWORKS, type Network, type PathGraph, type Point, positionOf } from "./graph.js";

/** The ways to travel. */
export const ROUTE_MODES = ["car", "boat", "foot"] as const;
export type RouteMode = (typeof ROUTE_MODES)[number];

export interface RouteOptions {
  /** Default: car. */
  mode?: RouteMode;
  /** Also use nodes that are closed to ordinary traffic. */
  includeDisabled?: boolean;
  /** Use not-for-navigation links. Default: true, since in GTA V they lead into most city junctions. */
  includeNotForNavigation?: boolean;
}

export interface RouteStep {
  readonly link: number;
  /** Whether it goes from the link's `from` to its `to`. */
  readonly forward: boolean;
}

export interface Route {
  /** In three dimensions, along the links' curves where they have any. */
  readonly length: number;
  readonly nodes: readonly number[];
  readonly points: readonly Point[];
  readonly steps: readonly RouteStep[];
}

export type MapPoint = readonly [x: number, y: number];
/** A height tells a bridge from the road below it. */
export type RoutePoint = MapPoint | Readonly<Point>;

const OPTIONS: Shape<RouteOptions> = {
  mode: "string",
  includeDisabled: "boolean",
  includeNotForNavigation: "boolean",
};

const NETWORK_OF_MODE: Record<RouteMode, Network> = { car: "vehicle", boat: "water", foot: "pedestrian" };

/** Shortest legal routes for one mode. Making it takes one pass over the graph, so keep it for many routes. */
export class Router {
  private readonly usable: Uint8Array;
  // An arc is a link in one direction: twice its number, plus 1 if backward. Those of a node form a chain.
  private readonly firstArc: Int32Array;
  private readonly nextArc: Int32Array;

  constructor(
    private readonly graph: PathGraph,
    options: RouteOptions = {},
  ) {
    checkGraph(graph);
    checkOptions(options, OPTIONS);
    const { mode = "car", includeDisabled = false, includeNotForNavigation = true } = options;
    const { nodes, links } = graph;
    const network = NETWORKS.indexOf(NETWORK_OF_MODE[mode]);
    if (network < 0)
      throw new PathpackError("usage", "there is no such mode", { expected: ROUTE_MODES.join(", "), found: mode });
    this.usable = nodes.networks.map((own, node) =>
      Number(own === network && (includeDisabled || !nodes.disabled[node])),
    );
    this.firstArc = new Int32Array(nodes.count).fill(-1);
    this.nextArc = new Int32Array(2 * links.count);
    const addArc = (node: number, arc: number): void => {
      this.nextArc[arc] = this.firstArc[node];
      this.firstArc[node] = arc;
    };
    for (let link = 0; link < links.count; link++) {
      if (links.shortcut[link] || (links.notForNavigation[link] && !includeNotForNavigation)) continue;
      if (!this.usable[links.from[link]] || !this.usable[links.to[link]]) continue;
      if (mode === "foot" || links.forward[link] > 0) addArc(links.from[link], 2 * link);
      if (mode === "foot" || links.backward[link] > 0) addArc(links.to[link], 2 * link + 1);
    }
  }

  /** The nearest usable node, if there is one. Height counts only if the point has one. */
  nearest(point: RoutePoint): number | undefined {
    checkPoint(point, [2, 3], "point");
    const [x, y, z] = point;
    const { positions, count } = this.graph.nodes;
    let nearest: number | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (let node = 0; node < count; node++) {
      const climb = z === undefined ? 0 : positions[3 * node + 2] - z;
      const squared = (positions[3 * node] - x) ** 2 + (positions[3 * node + 1] - y) ** 2 + climb ** 2;
      if (this.usable[node] && squared < least) [nearest, least] = [node, squared];
    }
    return nearest;
  }

  /** A*: the straight line to the goal never overestimates, so the first arrival is the shortest. */
  between(start: number, goal: number): Route | undefined {
    const { nodes, links } = this.graph;
    for (const node of [start, goal])
      if (!Number.isInteger(node) || this.usable[node] === undefined)
        throw new PathpackError("out-of-range", `the graph has no node ${describeValue(node)}`);
    const lengths = new Float64Array(nodes.count).fill(Number.POSITIVE_INFINITY);
    const arrivedBy = new Int32Array(nodes.count);
    const settled = new Uint8Array(nodes.count);
    const queue = new FlatQueue<number>();
    lengths[start] = 0;
    for (let node: number | undefined = start; node !== undefined; node = queue.pop()) {
      if (node === goal) return this.retrace(start, goal, arrivedBy, lengths[goal]);
      if (settled[node]) continue;
      settled[node] = 1;
      for (let arc = this.firstArc[node]; arc >= 0; arc = this.nextArc[arc]) {
        const next = (arc & 1 ? links.from : links.to)[arc >> 1];
        // A curve can stop short of its nodes, and the search relies on no link being shorter than the straight line.
        const along = links.curves.length > 0 ? curveLength(links.curves, arc >> 1) : 0;
        const length = lengths[node] + Math.max(along, this.distance(node, next));
        if (settled[next] || !(length < lengths[next])) continue;
        lengths[next] = length;
        arrivedBy[next] = arc;
        queue.push(next, length + this.distance(next, goal));
      }
    }
    return undefined;
  }

  private retrace(start: number, goal: number, arrivedBy: Int32Array, length: number): Route {
    const { links } = this.graph;
    const nodes = [goal];
    const steps: RouteStep[] = [];
    for (let node = goal; node !== start; nodes.push(node)) {
      const step = { link: arrivedBy[node] >> 1, forward: (arrivedBy[node] & 1) === 0 };
      steps.push(step);
      node = (step.forward ? links.from : links.to)[step.link];
    }
    nodes.reverse();
    return { length, nodes, points: nodes.map((node) => positionOf(this.graph, node)), steps: steps.reverse() };
  }

  private distance(a: number, b: number): number {
    const at = this.graph.nodes.positions;
    return Math.sqrt(
      (at[3 * a] - at[3 * b]) ** 2 + (at[3 * a + 1] - at[3 * b + 1]) ** 2 + (at[3 * a + 2] - at[3 * b + 2]) ** 2,
    );
  }
}

/**
 * The shortest legal route between the usable nodes nearest to two points, if there is one.
 * @example
 * findRoute(gtaVGraph(yndPathList(mainland)), [195, -934], [-1037, -2737, 20])?.length
 */
export function findRoute(
  graph: PathGraph,
  from: RoutePoint,
  to: RoutePoint,
  options?: RouteOptions,
): Route | undefined {
  const router = new Router(graph, options);
  const [start, goal] = [router.nearest(from), router.nearest(to)];
  return start === undefined || goal === undefined ? undefined : router.between(start, goal);
}

/** A route's `points`, with those between them that follow each link's curve. */
export function lineOfRoute(graph: PathGraph, { points, steps }: Route): Point[] {
  const later = steps.flatMap(({ link, forward }, at) => {
    const between = pointsOfLink(graph, link).slice(1, -1);
    return [...(forward ? between : between.reverse()), points[at + 1]];
  });
  return [points[0], ...later];
}
