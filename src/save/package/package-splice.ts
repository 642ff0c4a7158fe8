// Replaces entries of a package and updates only the sizes, offsets and checksums that follow from that.
// A ZIP library writes its own headers, so it could not keep every other byte of the archive.

import { type ByteSource, type ByteSplice, spliceSource } from "../../base/byte-source.js";
import { viewOf } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import type { SaveCodecs } from "../stream/codecs.js";
import { checksumOf } from "./checksums.js";
import type { PackageEntry, SavePackage } from "./package.js";

const IN_ZIP64 = 0xffffffff;
const ZIP64_EXTRA = 1;
const HAS_DESCRIPTOR = 8;
const SIGNATURE = { descriptor: 0x08074b50, end: 0x06054b50, end64: 0x06064b50, locator64: 0x07064b50 };
const LOCAL = { flags: 6, crc: 14, sizes: [22, 18], nameLength: 26, name: 30 };
// The ZIP64 extra field lists its values in this order: uncompressed size, compressed size, offset.
const CENTRAL = { crc: 16, sizes: [24, 20], offset: 42, nameLength: 28, name: 46 };

interface Field {
  offset: number;
  wide: boolean;
}

interface Change {
  data: ByteSource;
  crc32: number;
  growth: number;
}

export async function replaceEntries(
  source: ByteSource,
  { entries, directoryOffset, directoryEnd }: SavePackage,
  replacements: ReadonlyMap<PackageEntry, ByteSource>,
  codecs: SaveCodecs,
): Promise<ByteSource> {
  const splices: ByteSplice[] = [];
  const edit = async (offset: number, end: number, change: (view: DataView) => number | undefined): Promise<void> => {
    const bytes = new Uint8Array(await source.read(offset, end - offset));
    try {
      const length = change(viewOf(bytes)) ?? bytes.length;
      splices.push({ offset, length, replacement: bytes.subarray(0, length) });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new PathpackError("corrupt", "a ZIP record is not laid out as expected, so it cannot be updated", {
        offset,
      });
    }
  };

  const changes = new Map<PackageEntry, Change>();
  for (const [entry, data] of replacements) {
    const change = { data, crc32: await checksumOf(data, codecs), growth: data.size - entry.data.size };
    changes.set(entry, change);
    splices.push({ offset: entry.dataOffset, length: entry.data.size, replacement: data });
    let described = false;
    await edit(entry.headerOffset, entry.dataOffset, (view) => {
      described = (view.getUint16(LOCAL.flags, true) & HAS_DESCRIPTOR) !== 0;
      updateLocalHeader(view, change, described);
      return undefined;
    });
    const dataEnd = entry.dataOffset + entry.data.size;
    if (described) await edit(dataEnd, dataEnd + 24, (view) => updateDescriptor(view, entry, change));
  }

  const growthBefore = (offset: number): number =>
    [...changes].reduce((sum, [entry, { growth }]) => sum + (entry.headerOffset < offset ? growth : 0), 0);
  for (const [index, entry] of entries.entries()) {
    await edit(entry.recordOffset, entries[index + 1]?.recordOffset ?? directoryEnd, (view) => {
      updateRecord(view, changes.get(entry), growthBefore(entry.headerOffset));
      return undefined;
    });
  }
  await edit(directoryEnd, directoryEnd + 2 ** 16, (view) => updateEnd(view, growthBefore(directoryOffset)));
  return spliceSource(source, splices);
}

function updateLocalHeader(view: DataView, { crc32, growth }: Change, described: boolean): void {
  // With a data descriptor, these fields are normally zero, and stay so.
  if (!described || view.getUint32(LOCAL.crc, true) !== 0) view.setUint32(LOCAL.crc, crc32, true);
  for (const field of resolve(view, LOCAL.sizes, LOCAL))
    if (!described || read(view, field) !== 0) add(view, field, growth);
}

function updateDescriptor(view: DataView, entry: PackageEntry, { crc32, growth }: Change): number {
  const crc = view.getUint32(0, true) === SIGNATURE.descriptor ? 4 : 0;
  for (const width of [4, 8]) {
    const sizes = [crc + 4, crc + 4 + width].map((offset) => ({ offset, wide: width === 8 }));
    if (!sizes.every((field) => read(view, field) === entry.data.size)) continue;
    view.setUint32(crc, crc32, true);
    for (const field of sizes) add(view, field, growth);
    return crc + 4 + 2 * width;
  }
  throw new RangeError("no data descriptor");
}

function updateRecord(view: DataView, change: Change | undefined, shift: number): void {
  const [size, storedSize, offset] = resolve(view, [...CENTRAL.sizes, CENTRAL.offset], CENTRAL);
  add(view, offset, shift);
  if (!change) return;
  view.setUint32(CENTRAL.crc, change.crc32, true);
  add(view, size, change.growth);
  add(view, storedSize, change.growth);
}

function updateEnd(view: DataView, shift: number): number {
  let at = 0;
  if (view.getUint32(at, true) === SIGNATURE.end64) {
    add(view, { offset: 48, wide: true }, shift);
    at = 12 + read(view, { offset: 4, wide: true });
  }
  if (view.getUint32(at, true) === SIGNATURE.locator64) {
    add(view, { offset: at + 8, wide: true }, shift);
    at += 20;
  }
  if (view.getUint32(at, true) !== SIGNATURE.end) throw new RangeError("no end record");
  if (view.getUint32(at + 16, true) !== IN_ZIP64) add(view, { offset: at + 16, wide: false }, shift);
  return at + 20;
}

/** Where each of these 32-bit fields really is: in place, or in the ZIP64 extra field. */
function resolve(view: DataView, offsets: number[], layout: { nameLength: number; name: number }): Field[] {
  let extra: number | undefined;
  return offsets.map((offset) => {
    if (view.getUint32(offset, true) !== IN_ZIP64) return { offset, wide: false };
    if (extra === undefined) {
      extra = layout.name + view.getUint16(layout.nameLength, true);
      while (view.getUint16(extra, true) !== ZIP64_EXTRA) extra += 4 + view.getUint16(extra + 2, true);
      extra += 4;
    } else extra += 8;
    return { offset: extra, wide: true };
  });
}

function read(view: DataView, { offset, wide }: Field): number {
  return wide ? Number(view.getBigUint64(offset, true)) : view.getUint32(offset, true);
}

function add(view: DataView, field: Field, amount: number): void {
  const value = read(view, field) + amount;
  if (field.wide) view.setBigUint64(field.offset, BigInt(value), true);
  else if (value < IN_ZIP64) view.setUint32(field.offset, value, true);
  else throw new PathpackError("limit", "the edit would take a package without ZIP64 records past 4 GiB");
}
