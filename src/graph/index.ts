export { pointOnCurve, sampleCurve } from "./curve.js";
export * from "./graph.js";
export * from "./route.js";
