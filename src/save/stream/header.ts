import { checkMembers, checkOptions } from "../../base/arguments.js";
import { attempt } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import type { IReader, ISerializable, IWriter } from "../../serialization/interfaces.js";
import { Version, type VersionLike } from "../../serialization/version.js";
import { isZstdFrame } from "./codecs.js";

/** How the buffers after the header are stored. */
export const BufferFormat = { Raw: 0, CompressedLZ4: 1, CompressedZStd: 2 } as const;

const VERSION_FORMAT = 1;

/** The first buffer of a stream. Its length, not its version, decides which fields it has. */
export class SaveHeader implements ISerializable {
  version: Version;

  constructor(
    version: VersionLike = Version.current,
    /** Absent in pre-release saves, whose buffers are raw. */
    public bufferFormat?: number,
    /** Absent in saves from before format tags. */
    public formatTags?: string[],
  ) {
    this.version = Version.from(version);
    checkOptions({ bufferFormat, formatTags }, { bufferFormat: "count", formatTags: "array" }, "header");
  }

  get compressed(): boolean {
    return this.bufferFormat !== undefined && this.bufferFormat !== BufferFormat.Raw;
  }

  /** Pre-release saves keep the blocks of all systems in a single buffer. */
  get systemsShareBuffer(): boolean {
    return this.bufferFormat === undefined;
  }

  serialize(writer: IWriter): void {
    checkMembers(writer, { writeByte: "function" }, "a writer", "writer");
    writer.writeByte(VERSION_FORMAT);
    writer.writeInt64(this.version.packed);
    writer.writeInt32(this.version.extra);
    if (this.bufferFormat === undefined) return;
    writer.writeByte(this.bufferFormat);
    if (this.formatTags === undefined) return;
    writer.writeUInt16(this.formatTags.length);
    writer.writeArray(this.formatTags, (tag) => writer.writeString(tag));
  }

  deserialize(reader: IReader): void {
    checkMembers(reader, { readByte: "function" }, "a reader", "reader");
    const versionFormat = reader.readByte("versionFormat");
    if (versionFormat !== VERSION_FORMAT) {
      const reason = versionFormat === 0 ? "the older 4-byte version form is not supported" : "this is not a save";
      const details = { offset: reader.offset - 1, path: "versionFormat", expected: "1", found: `${versionFormat}` };
      throw reader.error(versionFormat === 0 ? "unsupported" : "not-a-save", reason, details);
    }
    this.version = new Version(reader.readInt64("version"), reader.readInt32("versionExtra"));
    this.bufferFormat = reader.remaining > 0 ? reader.readByte("bufferFormat") : undefined;
    this.formatTags =
      reader.remaining > 0
        ? reader.readArray(reader.readUInt16("tagCount"), () => reader.readString(), "formatTags")
        : undefined;
  }
}

/** A stream has no magic number, and raw path buffers can start like its header, so the next buffer must fit too. */
export function looksLikeStream(head: Uint8Array): boolean {
  const fits = attempt(() => {
    const reader = new BinaryReader(head);
    const block = reader.begin();
    const header = reader.read(new SaveHeader());
    reader.end(block);
    if (header.formatTags?.length) return true;
    if (header.version.releaseType < 1 || header.version.releaseType > 3) return false;
    const size = reader.readInt32();
    if (header.compressed) {
      const storedSize = reader.readInt32();
      return header.bufferFormat === BufferFormat.CompressedLZ4
        ? storedSize > 0 && storedSize < size + 64
        : isZstdFrame(reader.readBytes(4));
    }
    // The first entry of the component table: a size, a kind, and a name that fills the rest.
    reader.skip(4);
    const entrySize = reader.readInt32();
    reader.skip(1);
    return reader.readInt32() === entrySize - 5 && entrySize < size;
  });
  return fits === true;
}
