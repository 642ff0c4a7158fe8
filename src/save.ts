// The entry of pathpack/save: the save format, and the generator that builds on it.

export * from "./generate/index.js";
export * from "./save/index.js";
