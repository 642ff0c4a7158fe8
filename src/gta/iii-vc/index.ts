export { checkGroupWorld } from "./check.js";
export { convertToViceCity, type ViceCityConversion } from "./convert.js";
export { type LevelListEntry, readDynamicModels, readLevelList } from "./dat-files.js";
export { diffPathSections, type GroupDifference } from "./diff.js";
export type { SourceLine as GroupSourceLine } from "./findings.js";
export { groupsFromText } from "./from-text.js";
export {
  type GroupGraph,
  groupGraphComponents,
  type WorldExternal as GroupWorldExternal,
  type WorldJoin as GroupWorldJoin,
  type WorldLink as GroupWorldLink,
  type WorldNode as GroupWorldNode,
} from "./graph.js";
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
export {
  type GroupLimitName,
  type GroupLimits,
  type GroupLimitUse,
  groupLimitsOf,
  measureGroupLimits,
} from "./limits.js";
export type { PlacedGroup } from "./place.js";
export type { ModelPlacement } from "./placement-line.js";
export { type PathSectionFile, type PathSectionOptions, readPathSections } from "./read-file.js";
export { type GroupGraphSummary, type GroupWorldSummary, summarizeGroupWorld } from "./summary.js";
export { groupWorldGraph } from "./to-graph.js";
export { type GroupExport, groupsToCsv, groupsToJson, groupsToNdjson } from "./to-text.js";
export { buildGroupWorld, type GroupWorld, type GroupWorldOptions } from "./world.js";
export { encodePathSection, writePathSections } from "./write-file.js";
