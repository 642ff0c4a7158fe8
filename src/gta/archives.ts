// Mods come as ZIP files. One that holds GTA's path files is read as a folder, without being unpacked to the disk.

import CRC32 from "crc-32";
import { messageOf, PathpackError } from "../base/errors.js";
import type { Host, InputFile } from "../base/host.js";
import { entriesEnding, type PackageEntry, readArchive } from "../save/package/package.js";
import { portableInflate } from "./v/ynd/rsc7.js";

const GTA_NAME = /(\.(ynd|ynd\.xml|ipl|ide|rpf)|(^|[\\/])(paths\.xml|gta3\.dat|gta_vc\.dat))$/i;
/** For all that is inflated from one archive. Models and textures never are, and do not count. */
const MAX_INFLATED = 2 ** 30;
/** Deflate makes no more than this of one byte. A larger size is damage, and gets no memory. */
const MAX_EXPANSION = 1032;

/** A host that also sees into this ZIP. Undefined if it holds none of GTA's files. */
export async function withArchive(host: Host, zip: InputFile): Promise<Host | undefined> {
  const archive = await readArchive(zip).catch(() => undefined);
  // What is wrong with a damaged one is told when it is opened as a save.
  if (!archive) return undefined;
  const isSave = entriesEnding(archive, /\.(SaveGameData|MapData)$/i).length > 0;
  if (isSave || entriesEnding(archive, GTA_NAME).length === 0) return undefined;

  const files = new Map<string, PackageEntry>();
  const folders = new Map<string, Set<string>>();
  for (const entry of entriesEnding(archive, /[^\\/]$/)) {
    // Older Windows tools write backslashes. No name may lead out of the archive.
    const steps = entry.name.split(/[\\/]/).filter((step) => !/^\.{0,2}$/.test(step));
    if (files.has(steps.join("/")) || steps.length > 64) {
      const details = { file: zip.path, found: entry.name, hint: "unpack it first" };
      throw new PathpackError("ambiguous", "this ZIP has a name twice, or folders nested over 64 deep", details);
    }
    files.set(steps.join("/"), entry);
    for (const [depth, step] of steps.entries()) {
      const folder = steps.slice(0, depth).join("/");
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(step));
    }
  }
  const inside = (path: string): string | undefined =>
    path.startsWith(zip.path) && /^([\\/]|$)/.test(path.slice(zip.path.length))
      ? path.slice(zip.path.length + 1).replaceAll("\\", "/")
      : undefined;
  let inflated = 0;
  const unpack = async (entry: PackageEntry, file: string): Promise<Uint8Array> => {
    const { stored, inflatedSize, data, crc32 } = entry;
    if (!stored && inflatedSize === undefined) {
      const reason = "this entry is encrypted, or packed by a method other than deflate";
      throw new PathpackError("unsupported", reason, { file, hint: "unpack the ZIP first" });
    }
    inflated += inflatedSize ?? data.size;
    if (inflated > MAX_INFLATED)
      throw new PathpackError("limit", "the path files of this ZIP are over 1 GiB", { file, hint: "unpack it first" });
    const packed = await data.read(0, data.size);
    try {
      const size = inflatedSize ?? packed.length;
      if (size > MAX_EXPANSION * packed.length) throw new Error("its size is wrong");
      const bytes =
        inflatedSize === undefined ? packed : (host.codecs.inflateRaw ?? portableInflate)(packed, inflatedSize);
      if (bytes.length !== size) throw new Error("its size is wrong");
      if (CRC32.buf(bytes) >>> 0 === crc32) return bytes;
      throw new Error("its checksum is wrong");
    } catch (error) {
      throw new PathpackError("corrupt", `this entry of the ZIP is damaged: ${messageOf(error)}`, { file });
    }
  };
  return {
    codecs: host.codecs,
    coverage: host.coverage,
    note: (text) => host.note(text),
    progress: (label) => host.progress(label),
    realPath: (path) => host.realPath(path),
    async list(path) {
      const name = inside(path);
      if (name === undefined) return host.list(path);
      return folders.has(name) ? [...(folders.get(name) ?? [])] : undefined;
    },
    async open(path) {
      const entry = files.get(inside(path) ?? "");
      if (!entry) return host.open(path);
      let content: Promise<Uint8Array> | undefined;
      const read = async (offset: number, length: number): Promise<Uint8Array> => {
        content ??= unpack(entry, path);
        return (await content).subarray(offset, offset + length);
      };
      return { path, size: entry.inflatedSize ?? entry.data.size, read };
    },
  };
}
