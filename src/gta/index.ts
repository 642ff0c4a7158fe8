// The path files of GTA III and Vice City, and of GTA V, which share little. Start at iii-vc/group.ts or v/model/square.ts.
// In iii-vc/, files/ reads and writes the path sections, world/ joins them as the game does, and export/ has the JSON
// and CSV forms. In v/, each form of the network has a folder (ynd/, xml/, ipl/, json/); check/, edit/, repair/ and
// merge/ work on the model, and layers/ reads mods and servers.

export { convertToViceCity } from "./iii-vc/convert.js";
export { diffPathSections } from "./iii-vc/diff.js";
export { groupsFromText } from "./iii-vc/export/from-text.js";
export { type GroupExport, groupsToCsv, groupsToJson, groupsToNdjson } from "./iii-vc/export/to-text.js";
export { readDynamicModels, readLevelList } from "./iii-vc/files/load.js";
export { type PathSectionFile, readPathSections } from "./iii-vc/files/read-file.js";
export { encodePathSection, writePathSections } from "./iii-vc/files/write-file.js";
export {
  GROUP_NODE_FLAGS,
  type GroupGame,
  type GroupNode,
  GroupNodeFlags,
  nullGroupNode,
  type PathGroup,
} from "./iii-vc/group.js";
export { checkGroupWorld } from "./iii-vc/world/check.js";
export { groupGraphComponents } from "./iii-vc/world/graph.js";
export { type GroupLimits, groupLimitsOf, measureGroupLimits } from "./iii-vc/world/limits.js";
export { summarizeGroupWorld } from "./iii-vc/world/summary.js";
export { groupWorldGraph } from "./iii-vc/world/to-graph.js";
export { buildGroupWorld, type GroupWorld } from "./iii-vc/world/world.js";
export { checkGtaVPathList, checkYndNetwork } from "./v/check/check.js";
export { diffGtaVPaths } from "./v/check/diff.js";
export { GTA_V_RULES } from "./v/check/rules.js";
export { editGtaVPathList } from "./v/edit/edit-path-list.js";
export { YndEditor } from "./v/edit/editor.js";
export type { GtaVSelection } from "./v/edit/selection.js";
export { yndFromPathList, yndPathList, yndToPathsIpl } from "./v/ipl/convert.js";
export { readGtaVPathsIpl, writeGtaVPathsIpl } from "./v/ipl/paths-ipl.js";
export { gtaVFromJson } from "./v/json/from-json.js";
export { gtaVToJson } from "./v/json/to-json.js";
export { diffYndMod, mergeYndMods, type YndMod } from "./v/merge/merge.js";
export {
  GTA_V_SPECIAL_NAMES,
  GTA_V_SPEED_NAMES,
  type GtaVLink,
  GtaVLinkFlags,
  type GtaVNode,
  GtaVNodeFlags,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVNodeKind,
  gtaVStreetHash,
} from "./v/model/fields.js";
export { gtaVFigures } from "./v/model/figures.js";
export { yndLinkFlagBytes, yndNodeFlagBytes } from "./v/model/flag-bytes.js";
export { type GtaVPosition, type GtaVRegion, yndAreaAt, yndAreaBounds } from "./v/model/grid.js";
export { YndNetwork, yndNetworks } from "./v/model/network.js";
export type { GtaVListLink, GtaVListNode, GtaVPathList } from "./v/model/path-list.js";
export {
  type YndAddress,
  type YndContent,
  type YndJunction,
  type YndLink,
  type YndNode,
  YndSquare,
} from "./v/model/square.js";
export { gtaVGraph } from "./v/model/to-graph.js";
export { readGtaVPathsXml } from "./v/xml/from-paths-xml.js";
export { readYndXml } from "./v/xml/from-ynd-xml.js";
export { rewriteYndXml } from "./v/xml/rewrite-ynd-xml.js";
export { writeYndXml } from "./v/xml/to-ynd-xml.js";
export { readYnd } from "./v/ynd/from-ynd.js";
export { writeYnd } from "./v/ynd/to-ynd.js";
