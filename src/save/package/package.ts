// A .cok is a ZIP archive of stored entries, so each entry is a plain range of the file.

import { type ByteSource, sliceSource } from "../../base/byte-source.js";
import { startsWithAscii } from "../../base/bytes.js";
import { messageOf, PathpackError } from "../../base/errors.js";
import { listSome, quote } from "../../base/wording.js";
import { BinaryReader } from "../../serialization/binary-reader.js";

/** One file inside a `.cok`. */
export interface PackageEntry {
  readonly name: string;
  readonly stored: boolean;
  /** Its size once inflated, if it is deflated and not encrypted. */
  readonly inflatedSize?: number;
  readonly crc32: number;
  /** Its bytes as they stand in the archive. */
  readonly data: ByteSource;
  /** Offsets in the archive of its local header, its data and its central directory record. */
  readonly headerOffset: number;
  readonly dataOffset: number;
  readonly recordOffset: number;
}

/** The ZIP archive around a save. */
export interface SavePackage {
  readonly entries: readonly PackageEntry[];
  /** The `.SaveGameData` or `.MapData` entry. */
  readonly dataEntry: PackageEntry;
  readonly metadataEntry: PackageEntry | undefined;
  /** Where the central directory's records start and end. */
  readonly directoryOffset: number;
  readonly directoryEnd: number;
}

const LOCAL_HEADER_SIZE = 30;
const RECORD_SIZE = 46;

export function isZip(head: Uint8Array): boolean {
  return startsWithAscii(head, "PK\x03\x04") || startsWithAscii(head, "PK\x05\x06");
}

/** Without the attribute files that macOS adds under the same names, when it packs an archive. */
export function entriesEnding({ entries }: Pick<SavePackage, "entries">, suffix: RegExp): PackageEntry[] {
  const matching = entries.filter(({ name }) => suffix.test(name) && !/(^|\/)__MACOSX\//.test(name));
  const names = new Set(matching.map(({ name }) => name));
  const isBesideItsFile = (name: string): boolean => {
    const file = name.replace(/(^|\/)\._([^/]*)$/, "$1$2");
    return file !== name && names.has(file);
  };
  return matching.filter(({ name }) => !isBesideItsFile(name));
}

export async function readPackage(source: ByteSource): Promise<SavePackage> {
  const archive = await readArchive(source);
  const bySuffix = (suffix: RegExp): PackageEntry[] => entriesEnding(archive, suffix);
  const [dataEntry, second] = bySuffix(/\.(SaveGameData|MapData)$/i);
  if (!dataEntry) {
    const names = archive.entries.filter(({ name }) => !name.endsWith(".cid")).map(({ name }) => quote(name));
    throw new PathpackError("not-a-save", "this is an asset package or another ZIP archive, and holds no city", {
      expected: "a .SaveGameData or .MapData entry",
      found: listSome(names, 3) || "no entries",
    });
  }
  if (second) {
    const found = `${quote(dataEntry.name)} and ${quote(second.name)}`;
    throw new PathpackError("ambiguous", "the package holds more than one city", { found, hint: "extract one" });
  }
  if (!dataEntry.stored) {
    throw new PathpackError("unsupported", `${quote(dataEntry.name)} is compressed or encrypted by ZIP`, {
      hint: "the game stores its entries, so another tool repacked this; extract the entry and open that",
    });
  }
  return { ...archive, dataEntry, metadataEntry: bySuffix(/\.(SaveGame|Map)Metadata$/i)[0] };
}

export async function readArchive(source: ByteSource): Promise<Omit<SavePackage, "dataEntry" | "metadataEntry">> {
  const { ZipReader } = await import("@zip.js/zip.js/lib/zip-core-reader.js");
  const zip = new ZipReader({
    size: source.size,
    // A copy: zip.js makes views on the whole underlying buffer.
    readUint8Array: async (offset: number, length: number) =>
      new Uint8Array(await source.read(Math.max(offset, 0), length)),
  } as unknown as ConstructorParameters<typeof ZipReader>[0]);
  // Names are only matched and shown, never used as paths.
  const listed = await zip.getEntries({ filenameValidation: "tolerant" }).catch((error: unknown) => {
    throw error instanceof PathpackError ? error : damaged(source.size, messageOf(error).toLowerCase());
  });

  const directoryOffset = zip.directoryOffset ?? 0;
  const entries: PackageEntry[] = [];
  let recordOffset = directoryOffset;
  let total = 0;
  for (const entry of listed) {
    const dataOffset = await dataOffsetOf(source, entry.offset);
    if (dataOffset + entry.compressedSize > directoryOffset) {
      throw damaged(entry.offset, `${quote(entry.filename)} runs past the end of the entries`);
    }
    // Many records that name the same bytes would have them checked and copied again and again.
    total += entry.compressedSize;
    if (total > directoryOffset) throw damaged(entry.offset, `${quote(entry.filename)} overlaps other entries`);
    entries.push({
      name: entry.filename,
      stored: entry.compressionMethod === 0 && !entry.encrypted,
      inflatedSize: entry.compressionMethod === 8 && !entry.encrypted ? entry.uncompressedSize : undefined,
      crc32: (entry.signature ?? 0) >>> 0,
      data: sliceSource(source, dataOffset, entry.compressedSize),
      headerOffset: entry.offset,
      dataOffset,
      recordOffset,
    });
    recordOffset += RECORD_SIZE + entry.rawFilename.length + entry.rawExtraField.length + entry.rawComment.length;
  }
  return { entries, directoryOffset, directoryEnd: recordOffset };
}

async function dataOffsetOf(source: ByteSource, headerOffset: number): Promise<number> {
  const header = headerOffset < 0 ? new Uint8Array(0) : await source.read(headerOffset, LOCAL_HEADER_SIZE);
  if (header.length < LOCAL_HEADER_SIZE || !startsWithAscii(header, "PK\x03\x04")) {
    throw damaged(headerOffset, "an entry's local header is missing");
  }
  const reader = new BinaryReader(header.subarray(LOCAL_HEADER_SIZE - 4));
  return headerOffset + LOCAL_HEADER_SIZE + reader.readUInt16("nameLength") + reader.readUInt16("extraLength");
}

function damaged(offset: number, detail: string): PathpackError {
  return new PathpackError("corrupt", `the ZIP archive is damaged: ${detail}`, {
    offset,
    hint: "the file may have been cut short while it was saved or copied",
  });
}
