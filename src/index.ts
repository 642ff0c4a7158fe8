export { checkPathBuffers, checkPathInformation, PATH_RULES, type PathRule } from "./pathfind/check.js";
export { type DecodeOptions, decodePathBuffers } from "./pathfind/decode.js";
export { diffPathBuffers, diffPathInformation, type PathDifference } from "./pathfind/diff.js";
export type { ElementEdits, PathChange } from "./pathfind/edit.js";
export { type EncodeOptions, encodePathBuffers } from "./pathfind/encode.js";
export * from "./pathfind/flags.js";
export type { Framing } from "./pathfind/framing.js";
export { routeToElements } from "./pathfind/from-route.js";
export { decodePathInformation, encodePathInformation } from "./pathfind/information-records.js";
export { type DetectedLayout, detectLayout, type Layout, layoutsOf, type RawType } from "./pathfind/layouts.js";
export {
  type Loss,
  type MigrateOptions,
  type Migration,
  migratePathBuffers,
  migratePathInformation,
} from "./pathfind/migrate.js";
export { type PatchReport, patchPathBuffers, type RawPatch } from "./pathfind/patch.js";
export { PathBuffers } from "./pathfind/path-buffers.js";
export { type Delta, PathElement } from "./pathfind/path-element.js";
export { PathInformation, type PathInformationFields, PathInformations } from "./pathfind/path-information.js";
export { PathNode, type PathNodeFields } from "./pathfind/path-node.js";
export { PathOwner } from "./pathfind/path-owner.js";
export { readPathBuffer, readPathBuffers, writePathBuffer, writePathBuffers } from "./pathfind/plain-buffers.js";
export { parseInformationRows } from "./pathfind/text/information-from-text.js";
export { type ParsedRows, parsePathRows, type RowLabel } from "./pathfind/text/paths-from-text.js";
export type { PathRows } from "./pathfind/text/rows.js";
export { toCsv } from "./pathfind/text/to-csv.js";
export { toJson, toNdjson } from "./pathfind/text/to-json.js";
export { BinaryReader } from "./serialization/binary-reader.js";
export { BinaryWriter } from "./serialization/binary-writer.js";
export type { ByteInput, ByteSource } from "./serialization/byte-source.js";
export { fromHex } from "./serialization/bytes.js";
export type { Codecs } from "./serialization/codecs.js";
export * from "./serialization/context.js";
export * from "./serialization/entity.js";
export { type ErrorCode, type ErrorDetails, PathpackError } from "./serialization/errors.js";
export type { Finding, Severity } from "./serialization/finding.js";
export { FlagSet } from "./serialization/flag-set.js";
export { bitsToFloat, floatToBits, formatFloatBits } from "./serialization/float.js";
export type * from "./serialization/interfaces.js";
export { deserialize, serialize } from "./serialization/serialize.js";
export { toHex } from "./serialization/text.js";
export { type TracedField, TracingReader, tracedValue } from "./serialization/tracing-reader.js";
export type * from "./serialization/values.js";
export { Version, type VersionLike, type VersionName } from "./serialization/version.js";
export { FORMAT_TAGS } from "./serialization/version-data.js";
