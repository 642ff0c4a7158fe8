// PathElement and its kin. Start at components/path-element.ts for the bytes, and at raw/decode.ts for whole buffers.
// columnar/ is the fast path, edit/ checks, compares and patches, and text/ has the JSON and CSV forms.

export type { Framing } from "../layout/raw.js";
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
export { type Delta, PathElement } from "./components/path-element.js";
export { PathInformation, type PathInformationFields, PathInformations } from "./components/path-information.js";
export { PathNode, type PathNodeFields } from "./components/path-node.js";
export { PathOwner } from "./components/path-owner.js";
export { checkPathBuffers, checkPathInformation } from "./edit/check.js";
export { diffPathBuffers, diffPathInformation, type PathDifference } from "./edit/diff.js";
export type { ElementEdits, PathChange } from "./edit/edit.js";
export { routeToElements } from "./edit/from-route.js";
export { type PatchReport, patchPathBuffers, type RawPatch } from "./edit/patch.js";
export { type DecodeOptions, decodePathBuffers } from "./raw/decode.js";
export { type EncodeOptions, encodePathBuffers } from "./raw/encode.js";
export { type MigrateOptions, type Migration, migratePathBuffers } from "./raw/migrate.js";
export { readPathBuffer, readPathBuffers, writePathBuffer, writePathBuffers } from "./raw/plain-buffers.js";
export {
  decodePathInformation,
  detectLayout,
  encodePathInformation,
  layoutsOf,
  migratePathInformation,
  parseInformationRows,
  type RawType,
} from "./raw/records.js";
export { PATH_RULES, type PathRule } from "./rules.js";
export { type ParsedRows, parsePathRows, type RowLabel } from "./text/paths-from-text.js";
export { type PathRows, toCsv, toJson, toNdjson } from "./text/to-tables.js";
