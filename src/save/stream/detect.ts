import { attempt } from "../../base/errors.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { isZstdFrame } from "./codecs.js";
import { BufferFormat, SaveHeader } from "./header.js";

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
