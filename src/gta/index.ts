export * from "./iii-vc/index.js";
export * from "./v/index.js";
