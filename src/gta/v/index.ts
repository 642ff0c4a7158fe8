export { checkGtaVPathList } from "./check-list.js";
export { checkYndNetwork, GTA_V_RULES, type GtaVRule } from "./check-network.js";
export { diffGtaVPaths, type GtaVDifference } from "./diff.js";
export { editGtaVPathList, type GtaVListEdits } from "./edit-path-list.js";
export { type YndEditOptions, YndEditor } from "./editor.js";
export {
  type GtaVLink,
  GtaVLinkFlags,
  type GtaVNode,
  GtaVNodeFlags,
  type GtaVNodeKind,
  gtaVLinkFlagSet,
  gtaVNodeFlagSet,
  gtaVNodeKind,
} from "./fields.js";
export { type GtaVFigures, gtaVFigures } from "./figures.js";
export { yndLinkFlagBytes, yndNodeFlagBytes } from "./flag-bytes.js";
export { type GtaVJsonOptions, gtaVFromJson } from "./from-json.js";
export { type CompiledYnd, yndFromPathList } from "./from-path-list.js";
export { readGtaVPathsIpl } from "./from-paths-ipl.js";
export { type GtaVPathsXml, type ReadPathsXmlOptions, readGtaVPathsXml } from "./from-paths-xml.js";
export { type ReadYndOptions, readYnd } from "./from-ynd.js";
export { type ReadYndXmlOptions, readYndXml } from "./from-ynd-xml.js";
export { type GtaVPosition, type GtaVRegion, yndAreaAt, yndAreaBounds } from "./grid.js";
export { type YndLinkState, YndNetwork, yndNetworks } from "./network.js";
export type { NewGtaVNode } from "./new-records.js";
export type { GtaVListLink, GtaVListNode, GtaVOtherSection, GtaVPathList } from "./path-list.js";
export type { YndEditResult } from "./renumber.js";
export {
  type YndAddress,
  type YndContent,
  type YndJunction,
  type YndLink,
  type YndNode,
  type YndReference,
  YndSquare,
} from "./square.js";
export { gtaVStreetHash } from "./street-hash.js";
export { gtaVGraph } from "./to-graph.js";
export { type GtaVPaths, gtaVToJson } from "./to-json.js";
export { yndPathList, yndToPathsIpl } from "./to-path-list.js";
export { writeGtaVPathsIpl } from "./to-paths-ipl.js";
export { writeYnd } from "./to-ynd.js";
export { writeYndXml } from "./to-ynd-xml.js";
