// An edit gives a new Save that reads through to the old one for every byte that did not change.

import type { ByteSource } from "../base/byte-source.js";
import { equalBytes } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { type Splice, spliceSource } from "../base/splice.js";
import { type Block, joinBlocks } from "./ecs/blocks.js";
import type { Archetype } from "./ecs/tables.js";
import { markIntact, refuseIfDamaged } from "./package/checksums.js";
import type { PackageEntry } from "./package/package.js";
import { replaceEntries } from "./package/package-splice.js";
import { checkSaveArgument, openSave, type Save } from "./save.js";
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
  replaceBlocks(save, await save.readBlocks(archetype), contents, edits);
}

/** The same, for a caller that has read the archetype's blocks. */
export function replaceBlocks(
  save: Save,
  blocks: readonly Block[],
  contents: ReadonlyMap<string, Uint8Array>,
  edits: BufferEdits,
): void {
  const edited = blocks.map(({ type, content }) => contents.get(type.name) ?? content);
  if (edited.every((content, index) => content === blocks[index].content || equalBytes(content, blocks[index].content))) return;
  edits.set(save.archetypeBuffers[blocks[0].archetype.index], joinBlocks(edited));
}

/** `dropped` are buffers to leave out, which the edited tables must no longer call for. */
export async function withBuffers(save: Save, edits: BufferEdits, dropped: readonly BufferLocation[] = []): Promise<Save> {
  await refuseIfDamaged(save);
  if (edits.size === 0) return save;
  const splice = ({ offset, end }: BufferLocation, replacement: Uint8Array): Splice => ({ offset, length: end - offset, replacement });
  const stream = spliceSource(save.stream, [
    ...[...edits].map(([location, bytes]) => splice(location, frameBuffer(bytes, location.compressed ? save.codecs.zstd : undefined))),
    ...dropped.map((location) => splice(location, new Uint8Array(0))),
  ]);
  const edited = await (save.package ? withEntries(save, new Map([[save.package.dataEntry, stream]])) : reopen(save, stream));
  await verify(edited, edits, buffersOf(save).filter((location) => !dropped.includes(location)));
  return edited;
}

/** Nobody gets an edited save before its new buffers have been found and read back. */
async function verify(edited: Save, edits: BufferEdits, before: readonly BufferLocation[]): Promise<void> {
  const after = buffersOf(edited);
  for (const [index, location] of before.entries()) {
    const intended = edits.get(location);
    if (after.length === before.length && (!intended || equalBytes(await edited.readBuffer(after[index]), intended))) continue;
    throw new PathpackError("refused", "the edited save did not read back as intended; please report this");
  }
}

function buffersOf({ tableBuffers, archetypeBuffers, systemBuffers }: Save): BufferLocation[] {
  return [...tableBuffers, ...archetypeBuffers, ...systemBuffers];
}

export async function withEntries(save: Save, entries: ReadonlyMap<PackageEntry, ByteSource>): Promise<Save> {
  if (!save.package) return save;
  await refuseIfDamaged(save);
  return reopen(save, await replaceEntries(save.source, save.package, entries, save.codecs));
}

async function reopen({ options, origin }: Save, source: ByteSource): Promise<Save> {
  return markIntact(Object.assign(await openSave(source, options), { origin }));
}

/** The whole file. For a large save, `chunksOf(save.source)` streams it instead. */
export async function saveToBytes(save: Save): Promise<Uint8Array> {
  checkSaveArgument(save);
  const { source } = save;
  return new Uint8Array(await source.read(0, source.size));
}
