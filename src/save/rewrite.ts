// An edit gives a new Save that reads through to the old one for every byte that did not change.

import type { ByteSource } from "../base/byte-source.js";
import { equalBytes } from "../base/bytes.js";
import { spliceSource } from "../base/splice.js";
import { joinBlocks } from "./ecs/blocks.js";
import type { Archetype } from "./ecs/tables.js";
import { refuseIfDamaged } from "./package/checksums.js";
import type { PackageEntry } from "./package/package.js";
import { replaceEntries } from "./package/package-splice.js";
import { openSave, type Save } from "./save.js";
import { type BufferLocation, frameBuffer } from "./stream/stream.js";

/** New content for buffers, before compression. */
export type BufferEdits = Map<BufferLocation, Uint8Array>;

/** Adds the archetype's buffer with these blocks replaced, by component name, unless that changes nothing. */
export async function editBlocks(
  save: Save,
  archetype: Archetype,
  contents: ReadonlyMap<string, Uint8Array>,
  edits: BufferEdits,
): Promise<void> {
  const blocks = await save.readBlocks(archetype);
  const edited = blocks.map(({ type, content }) => contents.get(type.name) ?? content);
  if (edited.every((content, index) => equalBytes(content, blocks[index].content))) return;
  edits.set(save.archetypeBuffers[archetype.index], joinBlocks(edited));
}

export async function withBuffers(save: Save, edits: BufferEdits): Promise<Save> {
  await refuseIfDamaged(save);
  if (edits.size === 0) return save;
  const splices = [...edits].map(([{ offset, end, compressed }, bytes]) => ({
    offset,
    length: end - offset,
    replacement: frameBuffer(bytes, compressed ? save.codecs.zstd : undefined),
  }));
  const stream = spliceSource(save.stream, splices);
  return save.package ? withEntries(save, new Map([[save.package.dataEntry, stream]])) : reopen(save, stream);
}

export async function withEntries(save: Save, entries: ReadonlyMap<PackageEntry, ByteSource>): Promise<Save> {
  if (!save.package) return save;
  await refuseIfDamaged(save);
  return reopen(save, await replaceEntries(save.source, save.package, entries, save.codecs));
}

async function reopen({ options, origin }: Save, source: ByteSource): Promise<Save> {
  return Object.assign(await openSave(source, options), { origin });
}

/** The whole file. For a large save, `chunksOf(save.source)` streams it instead. */
export async function saveToBytes({ source }: Save): Promise<Uint8Array> {
  return new Uint8Array(await source.read(0, source.size));
}
