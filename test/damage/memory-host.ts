import { posix } from "node:path";
import { sourceOf } from "../../dist/base/byte-source.js";
import { Coverage } from "../../dist/base/coverage.js";
import { PathpackError } from "../../dist/base/errors.js";
import { nodeCodecs } from "../../dist/node/codecs.js";

/** A Host over `files`, a map from paths to bytes. With `portable`, it offers no codecs, like a browser. */
export function memoryHost(files, portable = false) {
  return {
    codecs: portable ? {} : nodeCodecs,
    async open(path) {
      const bytes = files.get(posix.normalize(path));
      if (!bytes) throw new PathpackError("io", "no such file", { file: path });
      return { ...sourceOf(bytes), path };
    },
    async list(path) {
      if (files.has(path)) return undefined;
      const prefix = posix.join(path, "/").replace(/^\.\//, "");
      const below = [...files.keys()].filter((name) => name.startsWith(prefix));
      const names = new Set(below.map((name) => name.slice(prefix.length).split("/")[0]));
      return names.size > 0 ? [...names] : undefined;
    },
    realPath: async (path) => posix.join("/", path),
    coverage: new Coverage(),
    note() {},
    progress: () => () => {},
  };
}
