// The library's functions for the versions of raw data, and for raw PathInformation records. The layout engine does the
// work, except that the kernel migrates path buffers, which can lose nothing but flags.

import { bytesOf, checkArgument, listOf } from "../../base/arguments.js";
import { ALLOW_LOSS, atField, PathpackError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { plural } from "../../base/wording.js";
import type { Framing } from "../../layout/definition.js";
import { decodeRecords } from "../../layout/from-binary.js";
import { migrateRows, type RowLoss } from "../../layout/migrate.js";
import {
  type Era,
  erasOf,
  framed,
  type GuessedEra,
  guessEra,
  type RawOptions,
  rawRowsOf,
  unframed,
} from "../../layout/raw.js";
import { readTextRows } from "../../layout/rows/rows-from-text.js";
import type { IWriter } from "../../serialization/interfaces.js";
import { written } from "../../serialization/serialize.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import type { TextInput } from "../../text/decode-text.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet } from "../components/flags.js";
import { PathElementLayout, PathInformationLayout } from "../components/layouts.js";
import { hasElementFlags } from "../components/path-element.js";
import { type InformationValue, informationOf, informationShapeIn, PathInformation } from "../components/records.js";
import { decodePathBuffers, type EncodeOptions, encodePathBuffers, scanStored, wholeFile } from "./codec.js";
import { checkRawOptions } from "./plain-buffers.js";

export const RAW_LAYOUTS = { "path-element": PathElementLayout, "path-information": PathInformationLayout };
export type RawType = keyof typeof RAW_LAYOUTS;

/** Every layout that a type has had, newest first. */
export function layoutsOf(type: RawType): Era[] {
  checkArgument(type, Object.keys(RAW_LAYOUTS), "type");
  return erasOf(RAW_LAYOUTS[type]);
}

/** The one layout that the bytes fit exactly. It is a guess: new data that was cut off can fit an old layout. */
export function detectLayout(bytes: Uint8Array, options: RawOptions & { type?: RawType } = {}): GuessedEra {
  checkRawOptions(options);
  const { type = "path-element", framing, lenient } = options;
  return guessEra(layoutsOf(type), (version) =>
    type === "path-element"
      ? decodePathBuffers(bytes, { version, framing, lenient }).elementCount
      : rawRowsOf(PathInformationLayout, bytesOf(bytes), { version, framing }).count,
  );
}

/** Raw PathInformation records, back to back, in the layout of that version. */
export function decodePathInformation(bytes: Uint8Array, options: RawOptions = {}): PathInformation[] {
  checkRawOptions(options);
  const read = (rows: Uint8Array): InformationValue[] => decodeRecords(PathInformationLayout, rows, options);
  return unframed(PathInformationLayout, bytesOf(bytes), options, read).map((value) => informationOf(value));
}

/** The reverse of `decodePathInformation`. A field that the version has no place for is refused, unless that is allowed. */
export function encodePathInformation(records: Iterable<PathInformation>, options: EncodeOptions = {}): Uint8Array {
  checkRawOptions(options);
  const all = listOf(records, PathInformation, "records");
  const write = (writer: IWriter): void => {
    for (const [index, record] of all.entries())
      atField(["records", index], () => record.serializeVersioned(writer, options.allowLoss));
  };
  return framed(PathInformationLayout, written(write, options), all.length, options.framing);
}

/** The same as `migratePathBuffers`, for PathInformation records. */
export function migratePathInformation(bytes: Uint8Array, options: MigrateOptions): Migration {
  checkArgument(options, "object", "options");
  checkRawOptions(options);
  const [from, to] = [options.from, options.to].map((version) => ({ version: Version.from(version) }));
  const migrated = unframed(PathInformationLayout, bytesOf(bytes), { framing: options.framing }, (rows) =>
    migrateRows(PathInformationLayout, rows, { from, to, allowLoss: options.allowLoss }),
  );
  return { ...migrated, bytes: framed(PathInformationLayout, migrated.bytes, 0, options.framing), canonicalized: 0 };
}

/** PathInformation records from JSON, NDJSON or CSV. A table is ordered by its `record` column, if it has one. */
export async function parseInformationRows(input: TextInput, progress?: Progress): Promise<PathInformation[]> {
  const { rows } = await readTextRows(informationShapeIn(Version.current), input, { progress });
  return decodePathInformation(rows.data);
}

export interface MigrateOptions {
  from: VersionLike;
  to: VersionLike;
  framing?: Framing;
  lenient?: boolean;
  allowLoss?: boolean;
}

export interface Migration {
  bytes: Uint8Array;
  /** Elements or records. */
  count: number;
  /** Each flag or field that the new layout has no place for. */
  losses: Omit<RowLoss, "reason">[];
  /** Elements that were stored in a form that the game never writes, and now have the game's. */
  canonicalized: number;
}

/**
 * Raw path buffers in another version's layout, with a report of what that loses. A loss is refused unless it is allowed.
 * @example migratePathBuffers(old, { from: "0.10.0a1", to: Version.current }).bytes
 */
export function migratePathBuffers(bytes: Uint8Array, options: MigrateOptions): Migration {
  checkArgument(options, "object", "options");
  checkRawOptions(options);
  const { from, to, framing, lenient, allowLoss } = options;
  const buffers = decodePathBuffers(bytes, { version: from, framing, lenient });
  const losses = lostFlagsOf(buffers, Version.from(to), allowLoss);
  let canonicalized = 0;
  scanStored(buffers, wholeFile(bytesOf(bytes), buffers, { version: from, framing }), () => canonicalized++);
  const migrated = encodePathBuffers(buffers, { version: to, framing, allowLoss });
  return { bytes: migrated, count: buffers.elementCount, losses, canonicalized };
}

/** An error if there are any, unless that is allowed. */
export function lostFlagsOf(buffers: PathBuffers, version: Version, allowLoss = false): Migration["losses"] {
  const losses = new Map<string, Migration["losses"][number]>();
  const { offsets, flags } = buffers;
  for (let at = hasElementFlags(version) ? flags.length : 0, buffer = 0; at < flags.length; at++) {
    while (offsets[buffer + 1] <= at) buffer++;
    for (const name of flags[at] === 0 ? [] : pathElementFlagSet.names(flags[at])) {
      const first = `buffers[${buffer}].elements[${at - offsets[buffer]}]`;
      const loss = losses.get(name) ?? { field: `flag ${name}`, count: 0, first };
      losses.set(name, { ...loss, count: loss.count + 1 });
    }
  }
  if (losses.size === 0 || allowLoss) return [...losses.values()];
  const reason = `the older layout would lose ${[...losses.values()].map(describeLostFlag).join(", ")}`;
  throw new PathpackError("loss", reason, { advice: ALLOW_LOSS });
}

export function describeLostFlag({ field, count, first }: Migration["losses"][number]): string {
  return `${field} on ${plural(count, "element")} (first: ${first})`;
}
