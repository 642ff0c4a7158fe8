// One neutral graph for the roads of every game, and routing on it. Start at graph.ts.

export { pointOnCurve, sampleCurve } from "./curve.js";
export { buildPathGraph, NETWORKS, type Network, type PathGraph, type Point, positionOf } from "./graph.js";
export { findRoute, ROUTE_MODES, type Route, type RouteMode, Router } from "./route.js";
