// An edit gives a new Save that reads through to the old one for every byte that did not change.

import { type ByteSource, spliceSource } from "../base/byte-source.js";
import { equalBytes } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { type Block, joinBlocks } from "./ecs/blocks.js";
import { markIntact, refuseIfDamaged } from "./package/checksums.js";
import type { PackageEntry } from "./package/package.js";
import { replaceEntries } from "./package/package-splice.js";
import { checkSaveArgument, openSave, type Save } from "./save.js";
import { decompressFrames } from "./stream/codecs.js";
import { type BufferLocation, frameBuffer } from "./stream/stream.js";

/** Collects new content for a save's buffers. Each is compressed as it comes, so that few are held uncompressed. */
export class SaveEdit {
  /** Buffers as they will stand in the stream. */
  private readonly framed = new Map<BufferLocation, Uint8Array>();
  private readonly appended: Uint8Array[] = [];

  constructor(private readonly save: Save) {}

  /** `blocks` are all of one archetype's, and `contents` the new ones by component name. */
  replaceBlocks(blocks: readonly Block[], contents: ReadonlyMap<string, Uint8Array>): void {
    const edited = blocks.map(({ type, content }) => contents.get(type.name) ?? content);
    if (blocks.every(({ content }, at) => content === edited[at] || equalBytes(content, edited[at]))) return;
    this.setBuffer(this.save.bufferOf(blocks[0].archetype), joinBlocks(edited));
  }

  /** Without a location it is a new buffer, behind the last. */
  setBuffer(location: BufferLocation | undefined, content: Uint8Array): void {
    if (location) this.framed.set(location, this.frame(content, location.compressed));
    else this.appended.push(this.frame(content, this.save.header.compressed));
  }

  /** The buffer will not be in the stream at all. */
  leaveOut(location: BufferLocation): void {
    this.framed.set(location, new Uint8Array(0));
  }

  /** The same Save, if nothing was set. */
  async finish(): Promise<Save> {
    const { save, framed, appended } = this;
    await refuseIfDamaged(save);
    if (framed.size + appended.length === 0) return save;
    const splices = [...framed].map(([{ offset, end }, replacement]) => ({
      offset,
      length: end - offset,
      replacement,
    }));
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

  private frame(content: Uint8Array, compressed: boolean): Uint8Array {
    const zstd = compressed ? this.save.codecs.zstd : undefined;
    const framed = frameBuffer(content, zstd);
    // The game has no checksum that would catch a bad frame. It stands behind the two sizes.
    if (zstd && content.length > 0 && !equalBytes(decompressFrames(zstd, framed.subarray(8), content.length), content))
      throw notAsIntended();
    return framed;
  }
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

function notAsIntended(): PathpackError {
  return new PathpackError("refused", "the edited save did not read back as intended; please report this");
}
