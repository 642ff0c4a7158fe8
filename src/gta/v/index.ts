// GTA V: model/ is the network, with a folder for each form of it (ynd/, xml/, ipl/, json/), and check/, edit/,
// repair/ and merge/ work on the model. Start at model/square.ts.

export { checkGtaVPathList, checkYndNetwork } from "./check/check.js";
export { diffGtaVPaths, type GtaVDifference } from "./check/diff.js";
export { GTA_V_RULES, type GtaVRule } from "./check/rules.js";
export type { YndEditResult } from "./edit/draft.js";
export { editGtaVPathList, type GtaVListEdits } from "./edit/edit-path-list.js";
export { type YndEditOptions, YndEditor } from "./edit/editor.js";
export type { GtaVNodeChange, GtaVSelection } from "./edit/selection.js";
export { type CompiledYnd, yndFromPathList, yndPathList, yndToPathsIpl } from "./ipl/convert.js";
export { readGtaVPathsIpl, writeGtaVPathsIpl } from "./ipl/paths-ipl.js";
export { type GtaVJsonOptions, gtaVFromJson } from "./json/from-json.js";
export { type GtaVPaths, gtaVToJson } from "./json/to-json.js";
export type { YndClash } from "./merge/merge.js";
export { diffYndMod, mergeYndMods, type YndMerge, type YndMergeOptions, type YndMod } from "./merge/merge.js";
export {
  GTA_V_SPECIAL_NAMES,
  GTA_V_SPEED_NAMES,
  type GtaVLink,
  GtaVLinkFlags,
  type GtaVNode,
  GtaVNodeFlags,
  type GtaVNodeKind,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVNodeKind,
  gtaVStreetHash,
} from "./model/fields.js";
export { type GtaVFigures, gtaVFigures } from "./model/figures.js";
export { yndLinkFlagBytes, yndNodeFlagBytes } from "./model/flag-bytes.js";
export { type GtaVPosition, type GtaVRegion, yndAreaAt, yndAreaBounds } from "./model/grid.js";
export { type YndLinkState, YndNetwork, yndNetworks } from "./model/network.js";
export type { GtaVListLink, GtaVListNode, GtaVOtherSection, GtaVPathList } from "./model/path-list.js";
export type { NewGtaVNode } from "./model/square.js";
export {
  type YndAddress,
  type YndContent,
  type YndJunction,
  type YndLink,
  type YndNode,
  type YndReference,
  YndSquare,
} from "./model/square.js";
export { gtaVGraph } from "./model/to-graph.js";
export { type GtaVPathsXml, type ReadPathsXmlOptions, readGtaVPathsXml } from "./xml/from-paths-xml.js";
export { type ReadYndXmlOptions, readYndXml } from "./xml/from-ynd-xml.js";
export { rewriteYndXml } from "./xml/rewrite-ynd-xml.js";
export { type WriteYndXmlOptions, writeYndXml } from "./xml/to-ynd-xml.js";
export { type ReadYndOptions, readYnd } from "./ynd/from-ynd.js";
export { writeYnd } from "./ynd/to-ynd.js";
