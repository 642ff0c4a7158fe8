export type { ByteInput, ByteSource } from "./base/byte-source.js";
export { fromHex } from "./base/bytes.js";
export type { Codecs } from "./base/codecs.js";
export { type ErrorCode, type ErrorDetails, PathpackError } from "./base/errors.js";
export type { Finding, Severity } from "./base/finding.js";
export { bitsToFloat, floatToBits, formatFloatBits } from "./base/float.js";
export { toHex } from "./base/wording.js";
export { PathBuffers } from "./pathfind/columnar/path-buffers.js";
export * from "./pathfind/components/flags.js";
export { type Delta, PathElement } from "./pathfind/components/path-element.js";
export {
  PathInformation,
  type PathInformationFields,
  PathInformations,
} from "./pathfind/components/path-information.js";
export { PathNode, type PathNodeFields } from "./pathfind/components/path-node.js";
export { PathOwner } from "./pathfind/components/path-owner.js";
export { checkPathBuffers, checkPathInformation, PATH_RULES, type PathRule } from "./pathfind/edit/check.js";
export { diffPathBuffers, diffPathInformation, type PathDifference } from "./pathfind/edit/diff.js";
export type { ElementEdits, PathChange } from "./pathfind/edit/edit.js";
export { routeToElements } from "./pathfind/edit/from-route.js";
export { type PatchReport, patchPathBuffers, type RawPatch } from "./pathfind/edit/patch.js";
export { type DecodeOptions, decodePathBuffers } from "./pathfind/raw/decode.js";
export { type EncodeOptions, encodePathBuffers } from "./pathfind/raw/encode.js";
export type { Framing } from "./pathfind/raw/framing.js";
export { decodePathInformation, encodePathInformation } from "./pathfind/raw/information-records.js";
export { type DetectedLayout, detectLayout, type Layout, layoutsOf, type RawType } from "./pathfind/raw/layouts.js";
export {
  type Loss,
  type MigrateOptions,
  type Migration,
  migratePathBuffers,
  migratePathInformation,
} from "./pathfind/raw/migrate.js";
export { readPathBuffer, readPathBuffers, writePathBuffer, writePathBuffers } from "./pathfind/raw/plain-buffers.js";
export { parseInformationRows } from "./pathfind/text/information-from-text.js";
export { type ParsedRows, parsePathRows, type RowLabel } from "./pathfind/text/paths-from-text.js";
export type { PathRows } from "./pathfind/text/rows.js";
export { toCsv } from "./pathfind/text/to-csv.js";
export { toJson, toNdjson } from "./pathfind/text/to-json.js";
export { BinaryReader } from "./serialization/binary-reader.js";
export { BinaryWriter } from "./serialization/binary-writer.js";
export * from "./serialization/context.js";
export * from "./serialization/entity.js";
export type * from "./serialization/interfaces.js";
export { deserialize, serialize } from "./serialization/serialize.js";
export { type TracedField, TracingReader, tracedValue } from "./serialization/tracing-reader.js";
export type * from "./serialization/values.js";
export { Version, type VersionLike, type VersionName } from "./serialization/version.js";
export { FORMAT_TAGS } from "./serialization/version-data.js";
export { FlagSet } from "./text/flag-set.js";
