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
export * from "./route.js";
