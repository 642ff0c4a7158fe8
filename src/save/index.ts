// Cities: Skylines II saves, from the outside in: package/ is the ZIP, stream/ its compressed buffers, and ecs/ and
// systems/ the data in those. paths/ and lanes/ say what the path components mean; check/, inspect/, mods/ and
// self-test/ work on any component. Start at save.ts.

export { RULE_REMEDIES } from "../pathfind/rules.js";
export { type ComponentRow, readComponent } from "./ecs/component.js";
export { writeRecords } from "./ecs/put-rows.js";
export { readColumns, readRecords } from "./ecs/records.js";
export { type Archetype, ComponentKind, type ComponentType } from "./ecs/tables.js";
export { writeComponent } from "./ecs/write-component.js";
export { type InspectedEntity, inspectEntity } from "./inspect/inspect.js";
export { describeMigration, type MigratedSave, migrateSave, type SaveMigration } from "./migrate/migrate-save.js";
export { addComponent } from "./mods/add.js";
export { installedLayouts } from "./mods/installed.js";
export { listMods, type SaveMod } from "./mods/list.js";
export { removeFromSave } from "./mods/remove.js";
export { readMetadata, withFreshIds } from "./package/ids.js";
export { checkSave } from "./paths/check.js";
export type { SaveFinding } from "./paths/check-paths.js";
export { diffSaves } from "./paths/diff.js";
export { readGeometry, SaveGeometry } from "./paths/geometry.js";
export type { SavePatch } from "./paths/group-editor.js";
export { readLaneGraph } from "./paths/lane-graph.js";
export { OWNER_KINDS, type OwnerKind } from "./paths/names.js";
export { patchSave } from "./paths/patch.js";
export { readPaths, type SavedPath, SavePaths } from "./paths/paths.js";
export { readRouteQueue } from "./paths/route-queue.js";
export { type PathSelection, selectPaths } from "./paths/select.js";
export { saveToBytes } from "./rewrite.js";
export { openSave, Save } from "./save.js";
export { selfTestSave } from "./self-test/self-test.js";
export { BufferFormat, SaveHeader } from "./stream/header.js";
export { applyStrideFilter, undoStrideFilter } from "./stream/stride-filter.js";
export { type SaveSummary, summarizeSave } from "./summary.js";
export { readNames } from "./systems/names.js";
