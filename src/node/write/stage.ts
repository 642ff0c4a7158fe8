import { createHash } from "node:crypto";
import { chunksOf } from "../../base/byte-source.js";
import { PathpackError } from "../../base/errors.js";
import { bytesOf } from "../../formats/content.js";
import type { OutputFile } from "../../formats/format.js";
import { openFile } from "../files/input-file.js";
import { createFile, type Ownership } from "./create-file.js";

/** Writes a temporary file, flushes it, reads it back and compares. Gives the content's SHA-256. */
export async function stage(file: OutputFile, staged: string, like: Ownership | undefined): Promise<string> {
  const written = createHash("sha256");
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for await (const bytes of bytesOf(file.content)) {
      written.update(bytes);
      yield bytes;
    }
  }
  await createFile(staged, pieces(), like);

  const source = await openFile(staged);
  const read = createHash("sha256");
  for await (const bytes of chunksOf(source)) read.update(bytes);
  const digest = written.digest("hex");
  if (read.digest("hex") !== digest) {
    throw new PathpackError("io", "the file did not read back as it was written", {
      file: file.path,
      hint: "nothing was replaced; the disk may be failing",
    });
  }
  await file.verify?.(source);
  return digest;
}
