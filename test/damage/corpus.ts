import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const CORPUS = fileURLToPath(new URL("../../corpus", import.meta.url));

/** The files below a folder of the corpus, by their paths from it. */
export function corpusFiles(folder) {
  const root = join(CORPUS, folder);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  return new Map(paths.sort().map((path) => [path, new Uint8Array(readFileSync(join(root, path)))]));
}

export const utf8 = (text) => new TextEncoder().encode(text);
export const textOf = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
