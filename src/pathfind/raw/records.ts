// The library's functions for raw PathInformation records, and for the layouts of raw data. The engine does the work.

import { bytesOf, checkArgument, listOf } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import { atField } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { decodeRecords } from "../../layout/from-binary.js";
import { migrateRows } from "../../layout/migrate.js";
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
import { Version } from "../../serialization/version.js";
import type { TextInput } from "../../text/decode-text.js";
import { PathElementLayout, PathInformationLayout } from "../components/layouts.js";
import { type InformationValue, informationOf, informationShapeIn, PathInformation } from "../components/records.js";
import { decodePathBuffers, type EncodeOptions } from "./codec.js";
import type { MigrateOptions, Migration } from "./migrate.js";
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
  return decodePathInformation(concatBytes(rows.flatMap(({ bytes }) => bytes ?? [])));
}
