// Cities: Skylines II saves, from the outside in: package/ is the ZIP, stream/ its compressed buffers, and ecs/ and
// systems/ the data in those. paths/ and lanes/ say what the path components mean; check/, inspect/, mods/ and
// self-test/ work on any component. Start at save.ts.

export { RULE_REMEDIES } from "../pathfind/rules.js";
export type { Block } from "./ecs/blocks.js";
export { type ComponentOptions, type ComponentRow, readComponent } from "./ecs/component.js";
export type { ComponentProblem } from "./ecs/problems.js";
export { writeRecords } from "./ecs/put-rows.js";
export { readColumns, readRecords } from "./ecs/records.js";
export { type Archetype, ComponentKind, type ComponentType } from "./ecs/tables.js";
export { writeComponent } from "./ecs/write-component.js";
export type { InspectedComponent, InspectedField } from "./inspect/components.js";
export { type InspectedEntity, type InspectOptions, inspectEntity } from "./inspect/inspect.js";
export type { Referrer } from "./inspect/referrers.js";
export type { SaveLimits } from "./limits.js";
export {
  describeMigration,
  type MigratedSave,
  type MigratedType,
  migrateSave,
  type SaveMigration,
} from "./migrate/migrate-save.js";
export { type Addition, addComponent } from "./mods/add.js";
export { type InstalledLayouts, installedLayouts } from "./mods/installed.js";
export { listMods, type SaveMod } from "./mods/list.js";
export { type Removal, type RemovedData, removeFromSave } from "./mods/remove.js";
export { type SaveCopy, withFreshIds } from "./package/ids.js";
export { readMetadata } from "./package/metadata.js";
export type { PackageEntry, SavePackage } from "./package/package.js";
export { type CheckOptions, checkSave } from "./paths/check.js";
export type { SaveFinding } from "./paths/check-paths.js";
export { diffSaves } from "./paths/diff.js";
export type { SavePatch } from "./paths/edit/save-patch.js";
export { type PlacedPath, readGeometry, SaveGeometry } from "./paths/geometry.js";
export { readLaneGraph } from "./paths/lane-graph.js";
export { OWNER_KINDS, type OwnerKind } from "./paths/owners.js";
export { patchSave } from "./paths/patch.js";
export { type ReadPathsOptions, readPaths, type SavedPath, SavePaths } from "./paths/paths.js";
export { type RouteQueue, readRouteQueue } from "./paths/route-queue.js";
export { type PathSelection, selectPaths } from "./paths/select.js";
export { saveToBytes } from "./rewrite.js";
export { type OpenOptions, openSave, Save } from "./save.js";
export { type SelfTestStep, selfTestSave } from "./self-test/self-test.js";
export { BufferFormat, SaveHeader } from "./stream/header.js";
export { applyStrideFilter, undoStrideFilter } from "./stream/stride-filter.js";
export { type SaveSummary, summarizeSave } from "./summary.js";
export { type PrefabId, readNames, type SaveNames } from "./systems/names.js";
