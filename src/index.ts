// The entry of pathpack: path components and raw buffers. It loads three small packages, and the others on demand.

export * from "./base/index.js";
export * from "./pathfind/index.js";
export * from "./serialization/index.js";
export * from "./text/index.js";
