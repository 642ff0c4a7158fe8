// An edit gives a new Save that reads through to the old one for every byte that did not change.

import { type ByteSource, spliceSource } from "../base/byte-source.js";
import { equalBytes } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { type Block, joinBlocks } from "./ecs/blocks.js";
import type { Archetype } from "./ecs/tables.js";
import { markIntact, refuseIfDamaged } from "./package/checksums.js";
import type { PackageEntry } from "./package/package.js";
import { replaceEntries } from "./package/package-splice.js";
import { checkSaveArgument, openSave, type Save } from "./save.js";
import { decompressFrames, type SaveCodecs } from "./stream/codecs.js";
import { type BufferLocation, GAME_ZSTD_LEVEL, withSizes } from "./stream/stream.js";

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
  if (edited.every((content, index) => content === blocks[index].content || equalBytes(content, blocks[index].content)))
    return;
  edits.set(save.bufferOf(blocks[0].archetype), joinBlocks(edited));
}

/** Hands the edits to the framer, and empties them. */
export function frameEdits(edits: BufferEdits, framer: Framer): void {
  for (const [location, content] of edits) framer.add(location, content);
  edits.clear();
}

/** `framer` may hold further edits. */
export async function withBuffers(save: Save, edits: BufferEdits, framer = new Framer(save.codecs)): Promise<Save> {
  await refuseIfDamaged(save);
  frameEdits(edits, framer);
  const { framed, appended } = framer;
  if (framed.size + appended.length === 0) return save;
  const splices = [...framed].map(([{ offset, end }, replacement]) => ({ offset, length: end - offset, replacement }));
  const { end: offset } = buffersOf(save).at(-1) as BufferLocation;
  splices.push(...appended.map((replacement) => ({ offset, length: 0, replacement })));
  const stream = spliceSource(save.stream, splices);
  const source = save.package
    ? await replaceEntries(save.source, save.package, new Map([[save.package.dataEntry, stream]]), save.codecs)
    : stream;
  const edited = markIntact(Object.assign(await openSave(source, save.options), { origin: save.origin }));
  const intended = buffersOf(save).map((location) => framed.get(location)?.length ?? location.end - location.offset);
  intended.push(...appended.map(({ length }) => length));
  const found = buffersOf(edited).map(({ offset, end }) => end - offset);
  if (`${found}` !== `${intended.filter((length) => length > 0)}`) throw notAsIntended();
  return edited;
}

/** For entries other than the stream's. */
export async function withEntries(save: Save, entries: ReadonlyMap<PackageEntry, ByteSource>): Promise<Save> {
  if (!save.package) return save;
  await refuseIfDamaged(save);
  return markIntact(await save.repackaged(await replaceEntries(save.source, save.package, entries, save.codecs)));
}

function buffersOf({ tableBuffers, archetypeBuffers, systemBuffers }: Save): BufferLocation[] {
  return [...tableBuffers, ...archetypeBuffers, ...systemBuffers];
}

/** The whole file. For a large save, `chunksOf(save.source)` streams it instead. */
export async function saveToBytes(save: Save): Promise<Uint8Array> {
  checkSaveArgument(save);
  const { source } = save;
  return new Uint8Array(await source.read(0, source.size));
}

/** Compresses edited buffers as they come, so that few are held uncompressed. */
export class Framer {
  /** Buffers as they will stand in the stream. */
  readonly framed = new Map<BufferLocation, Uint8Array>();
  /** New ones, behind the last. */
  readonly appended: Uint8Array[] = [];

  constructor(private readonly codecs: SaveCodecs) {}

  add(location: BufferLocation, content: Uint8Array): void {
    this.framed.set(location, this.frame(content, location.compressed));
  }

  append(content: Uint8Array, compressed: boolean): void {
    this.appended.push(this.frame(content, compressed));
  }

  /** The buffer will not be in the stream at all. */
  leaveOut(location: BufferLocation): void {
    this.framed.set(location, new Uint8Array(0));
  }

  private frame(content: Uint8Array, compressed: boolean): Uint8Array {
    // The game writes an empty buffer as two zero sizes, with no frame.
    if (!compressed || content.length === 0) return withSizes(content, compressed ? 0 : undefined);
    const { zstd } = this.codecs;
    const frame = zstd.compress(content, GAME_ZSTD_LEVEL);
    // The game has no checksum that would catch a bad frame.
    if (!equalBytes(decompressFrames(zstd, frame, content.length), content)) throw notAsIntended();
    return withSizes(frame, content.length);
  }
}

function notAsIntended(): PathpackError {
  return new PathpackError("refused", "the edited save did not read back as intended; please report this");
}
