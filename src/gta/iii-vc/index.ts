// GTA III and Vice City: files/ reads and writes the path sections, world/ joins them as the game does, and export/ has
// the JSON and CSV forms. Start at group.ts.

export { convertToViceCity, type ViceCityConversion } from "./convert.js";
export { diffPathSections, type GroupDifference } from "./diff.js";
export { groupsFromText } from "./export/from-text.js";
export { type GroupExport, groupsToCsv, groupsToJson, groupsToNdjson } from "./export/to-text.js";
export { type LevelListEntry, readDynamicModels, readLevelList } from "./files/load.js";
export type { ModelPlacement } from "./files/read-file.js";
export { type PathSectionFile, type PathSectionOptions, readPathSections } from "./files/read-file.js";
export { encodePathSection, writePathSections } from "./files/write-file.js";
export type { SourceLine as GroupSourceLine } from "./findings.js";
export {
  GROUP_NODE_FLAGS,
  type GroupGame,
  type GroupKind,
  type GroupNode,
  GroupNodeFlags,
  type GroupNodeType,
  nullGroupNode,
  type PathGroup,
} from "./group.js";
export { checkGroupWorld } from "./world/check.js";
export type { PlacedGroup } from "./world/graph.js";
export {
  type GroupGraph,
  groupGraphComponents,
  type WorldExternal as GroupWorldExternal,
  type WorldJoin as GroupWorldJoin,
  type WorldLink as GroupWorldLink,
  type WorldNode as GroupWorldNode,
} from "./world/graph.js";
export {
  type GroupLimitName,
  type GroupLimits,
  type GroupLimitUse,
  groupLimitsOf,
  measureGroupLimits,
} from "./world/limits.js";
export { type GroupGraphSummary, type GroupWorldSummary, summarizeGroupWorld } from "./world/summary.js";
export { groupWorldGraph } from "./world/to-graph.js";
export { buildGroupWorld, type GroupWorld, type GroupWorldOptions } from "./world/world.js";
