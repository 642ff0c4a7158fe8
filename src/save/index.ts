export type { Block } from "./blocks.js";
export { checkSave } from "./check.js";
export { type ComponentOptions, type ComponentRow, readComponent } from "./component.js";
export { diffSaves } from "./diff.js";
export {
  type GeneratedSave,
  type GenerateRawOptions,
  type GenerateSaveOptions,
  generatePaths,
  generateRaw,
  generateSave,
} from "./generate/generate.js";
export type { GenerateOptions } from "./generate/options.js";
export { type PlacedPath, readGeometry, SaveGeometry } from "./geometry.js";
export { BufferFormat, SaveHeader } from "./header.js";
export { type SaveCopy, withFreshIds } from "./ids.js";
export { readLaneGraph } from "./lane-graph.js";
export type { SaveLimits } from "./limits.js";
export { readMetadata } from "./metadata.js";
export { OWNER_KINDS, type OwnerKind } from "./owners.js";
export type { PackageEntry, SavePackage } from "./package.js";
export { patchSave, type SavePatch } from "./patch.js";
export { type ReadPathsOptions, readPaths, type SavedPath, SavePaths } from "./paths.js";
export type { ComponentProblem } from "./problems.js";
export { saveToBytes } from "./rewrite.js";
export { type RouteQueue, readRouteQueue } from "./route-queue.js";
export { type OpenOptions, openSave, Save } from "./save.js";
export { type PathSelection, selectPaths } from "./select.js";
export { type SelfTestStep, selfTestSave } from "./self-test.js";
export { applyStrideFilter, undoStrideFilter } from "./stride-filter.js";
export { type SaveSummary, summarizeSave } from "./summary.js";
export { type Archetype, ComponentKind, type ComponentType } from "./tables.js";
export { writeComponent } from "./write-component.js";
