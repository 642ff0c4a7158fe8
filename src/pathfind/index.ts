// PathElement and its kin. Start at components/path-element.ts for the bytes, and at raw/codec.ts for whole buffers.
// columnar/ is the fast path, edit/ checks, compares and patches, and text/ has the JSON and CSV forms.

export type { Framing } from "../layout/definition.js";
export { PathBuffers } from "./columnar/path-buffers.js";
export {
  complementFlags,
  DEFAULT_ELEMENT_FLAGS,
  PathElementFlags,
  PathFlags,
  PathMethod,
  pathElementFlagSet,
  pathFlagSet,
  pathMethodSet,
} from "./components/flags.js";
export {
  PathElementLayout,
  PathInformationLayout,
  PathInformationsLayout,
  PathNodeLayout,
  PathOwnerLayout,
} from "./components/layouts.js";
export { PathElement, routeToElements } from "./components/path-element.js";
export { PathInformation, PathInformations, PathNode, PathOwner } from "./components/records.js";
export { checkPathBuffers, checkPathInformation } from "./edit/check.js";
export { diffPathBuffers, diffPathInformation, type PathDifference } from "./edit/diff.js";
export { patchPathBuffers } from "./edit/patch.js";
export { decodePathBuffers, encodePathBuffers } from "./raw/codec.js";
export { readPathBuffer, readPathBuffers, writePathBuffer, writePathBuffers } from "./raw/plain-buffers.js";
export {
  decodePathInformation,
  detectLayout,
  encodePathInformation,
  layoutsOf,
  migratePathBuffers,
  migratePathInformation,
  parseInformationRows,
} from "./raw/records.js";
export { PATH_RULES, type PathRule } from "./rules.js";
export { type ParsedRows, parsePathRows } from "./text/paths-from-text.js";
export { type PathRows, toCsv, toJson, toNdjson } from "./text/to-tables.js";
