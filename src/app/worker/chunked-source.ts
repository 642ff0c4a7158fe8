// In a browser each read of a file is a trip to another process, and a save has thousands of small buffers in a row.

import type { ByteSource } from "../../base/byte-source.js";
import { concatBytes } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";

const CHUNK_SIZE = 2 ** 20;
/** A save is gone through several times, so the chunks last used are kept. */
const KEPT = 64;

/** Reads whole chunks, and has the next on its way while one is worked on. `path` is for errors. */
export function chunkedSource(content: Blob, path: string): ByteSource {
  const chunks = new Map<number, Promise<Uint8Array | undefined>>();
  const chunkAt = (index: number): Promise<Uint8Array | undefined> => {
    const chunk = chunks.get(index) ?? bytesOf(content.slice(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE));
    chunks.delete(index);
    chunks.set(index, chunk);
    if (chunks.size > KEPT) chunks.delete(chunks.keys().next().value as number);
    return chunk;
  };
  return {
    size: content.size,
    async read(offset, length) {
      const end = Math.min(offset + length, content.size);
      const parts: Uint8Array[] = [];
      for (let index = Math.floor(offset / CHUNK_SIZE); index * CHUNK_SIZE < end; index++) {
        const [start, reading] = [index * CHUNK_SIZE, chunkAt(index)];
        if (start + CHUNK_SIZE < content.size) chunkAt(index + 1);
        const chunk = await reading;
        if (!chunk)
          throw new PathpackError("io", "the file has changed or gone", { file: path, hint: "choose it again" });
        parts.push(chunk.subarray(Math.max(offset - start, 0), end - start));
      }
      return parts.length === 1 ? parts[0] : concatBytes(parts);
    },
  };
}

/** Undefined once another program has written to the file, as the game does when it saves. */
function bytesOf(range: Blob): Promise<Uint8Array | undefined> {
  return range.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
}
