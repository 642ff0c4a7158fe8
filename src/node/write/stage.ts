import { crc32 } from "node:zlib";
import { type ByteSource, chunksOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { bytesOf } from "../../formats/content.js";
import type { OutputFile } from "../../formats/format.js";
import { openFile } from "../files/input-file.js";
import { createFile, type Ownership } from "./create-file.js";

/** Writes a temporary file, flushes it, and reads it back to compare its size and checksum. */
export async function stage(file: OutputFile, staged: string, like: Ownership | undefined): Promise<ByteSource> {
  let [size, written, read] = [0, 0, 0];
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for await (const bytes of bytesOf(file.content)) {
      // Given no bytes, zlib answers with the starting value and not the running one.
      if (bytes.length === 0) continue;
      size += bytes.length;
      written = crc32(bytes, written);
      yield bytes;
    }
  }
  await createFile(staged, pieces(), like);

  const source = await openFile(staged);
  for await (const bytes of chunksOf(source)) read = crc32(bytes, read);
  if (source.size !== size || read !== written) {
    throw new PathpackError("io", "the file did not read back as it was written", {
      file: file.path,
      hint: "nothing was replaced; the disk may be failing",
    });
  }
  await file.verify?.(source);
  return source;
}
