export { checkGtaVPathList } from "./check-list.js";
export { checkYndNetwork, GTA_V_RULES, type GtaVRule } from "./check-network.js";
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
export { type ReadYndOptions, readYnd } from "./from-ynd.js";
export { type GtaVPosition, type GtaVRegion, yndAreaAt, yndAreaBounds } from "./grid.js";
export { GTA_V_SIZE_LIMITS } from "./limits.js";
export { type YndLinkState, YndNetwork, yndNetworks } from "./network.js";
export type { GtaVListLink, GtaVListNode, GtaVOtherSection, GtaVPathList } from "./path-list.js";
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
export { writeYnd } from "./to-ynd.js";
