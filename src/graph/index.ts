// One neutral graph for the roads of every game, and routing on it. Start at graph.ts.

export { pointOnCurve, sampleCurve } from "./curve.js";
export {
  buildPathGraph,
  type GraphLinks,
  type GraphNodes,
  NETWORKS,
  type Network,
  type NewLink,
  type NewNode,
  type PathGraph,
  type Point,
  positionOf,
} from "./graph.js";
export {
  findRoute,
  type MapPoint,
  ROUTE_MODES,
  type Route,
  type RouteMode,
  type RouteOptions,
  type RoutePoint,
  Router,
  type RouteStep,
} from "./route.js";
