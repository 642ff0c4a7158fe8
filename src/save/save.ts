import { checkArgument, checkMembers, checkOptions, type Shape, wrongArgument } from "../base/arguments.js";
import { type ByteInput, type ByteSource, type SizeLimit, sourceOf } from "../base/byte-source.js";
import type { Codecs } from "../base/bytes.js";
import { located, PathpackError } from "../base/errors.js";
import { lastAtMost } from "../base/search.js";
import { hexDigits } from "../base/wording.js";
import { BinaryReader } from "../serialization/binary-reader.js";
import { Context } from "../serialization/context.js";
import type { IReader } from "../serialization/interfaces.js";
import type { Version } from "../serialization/version.js";
import { type Block, splitBlocks } from "./ecs/blocks.js";
import {
  type Archetype,
  type ComponentType,
  hasComponent,
  holdsSystems,
  readArchetypeTable,
  readComponentTable,
  readSystemTable,
  shortName,
  systemArchetypesOf,
} from "./ecs/tables.js";
import { checkDataSize, SAVE_LIMITS, type SaveLimits, saveLimitsOf, sizeLimit } from "./limits.js";
import { isZip, readPackage, type SavePackage } from "./package/package.js";
import { type SaveCodecs, saveCodecs } from "./stream/codecs.js";
import { BufferFormat, SaveHeader } from "./stream/header.js";
import { type BufferLocation, locateBuffer, readingAhead, readStored, unpackStored } from "./stream/stream.js";

export interface OpenOptions extends Partial<SaveLimits> {
  codecs?: Codecs;
  /** Read delta codes 3 to 15 as the game does, instead of refusing them. */
  lenient?: boolean;
}

const OPEN_OPTIONS: Shape<OpenOptions> = {
  codecs: "object",
  lenient: "boolean",
  maxBufferSize: "number",
  maxTableSize: "number",
  maxTotalSize: "number",
  maxEntities: "number",
  maxColumnRows: "number",
};

/** An open save: its header and tables, and where its other buffers are. Those are read only when asked for. */
export class Save {
  /** Absent for a bare stream. */
  package: SavePackage | undefined;
  stream: ByteSource;
  /** The source that was first opened. An edited save still reads from it. */
  origin: ByteSource;
  header = new SaveHeader();
  context = new Context();
  components: readonly ComponentType[] = [];
  /** Names without their assembly. */
  systems: readonly string[] = [];
  /** The same as stored, with their assembly. */
  qualifiedSystems: readonly string[] = [];
  archetypes: readonly Archetype[] = [];
  /** The systems, in a form that all code for components takes. @internal */
  systemArchetypes: readonly Archetype[] = [];
  /** The header, and the tables of components, systems and archetypes. */
  tableBuffers: readonly BufferLocation[] = [];
  archetypeBuffers: readonly BufferLocation[] = [];
  systemBuffers: readonly BufferLocation[] = [];
  /** Of the header and tables. Saving the city again almost always changes it; editing paths or rows does not. */
  hash = "";
  /** Bytes after the last buffer, which the game ignores. */
  trailingSize = 0;
  readonly limits: SaveLimits;

  private constructor(
    readonly source: ByteSource,
    readonly codecs: SaveCodecs,
    readonly options: OpenOptions,
  ) {
    checkOptions(options, OPEN_OPTIONS);
    this.stream = source;
    this.origin = source;
    this.limits = saveLimitsOf(SAVE_LIMITS, options);
  }

  static async open(input: ByteInput, options: OpenOptions = {}): Promise<Save> {
    checkOptions(options, OPEN_OPTIONS);
    const source = sourceOf(input);
    if (source.size === 0) {
      const hint = "a full disk or a crash during saving leaves such a file; look for a backup or an autosave";
      throw new PathpackError("not-a-save", "this is not a save: it is empty", { offset: 0, hint });
    }
    const [codecs, savePackage] = await Promise.all([
      saveCodecs(options.codecs),
      source.read(0, 4).then((head) => (isZip(head) ? readPackage(source) : undefined)),
    ]);
    const save = new Save(source, codecs, options);
    save.package = savePackage;
    save.stream = readingAhead(savePackage?.dataEntry.data ?? source);
    await save.readIndex();
    return save;
  }

  /** The same stream in another package, which spares finding its buffers again. @internal */
  async repackaged(source: ByteSource): Promise<Save> {
    const save = new Save(source, this.codecs, this.options);
    return Object.assign(save, this, { source, package: await readPackage(source) });
  }

  get version(): Version {
    return this.header.version;
  }

  get entityCount(): number {
    const last = this.archetypes.at(-1);
    return last ? last.firstEntity + last.entityCount : 0;
  }

  /** The components, then the systems. @internal */
  get types(): ComponentType[] {
    return [...this.components, ...this.systemArchetypes.flatMap(({ components }) => components)];
  }

  archetypeOf(entity: number): Archetype | undefined {
    const { archetypes } = this;
    if (!Number.isInteger(entity)) checkArgument(entity, "integer", "entity");
    if (entity >= this.entityCount) return undefined;
    return archetypes[lastAtMost(archetypes.length, (index) => archetypes[index].firstEntity, entity)];
  }

  archetypesWith(component: string): Archetype[] {
    checkArgument(component, "string", "component");
    return this.archetypes.filter((archetype) => hasComponent(archetype, component));
  }

  async readBuffer(location: BufferLocation): Promise<Uint8Array> {
    return this.unpack(location, await this.readStored(location));
  }

  /** A buffer of which every few bytes become an object. */
  async readTable(location: BufferLocation): Promise<Uint8Array> {
    const { maxBufferSize, maxTableSize } = this.limits;
    const limit = sizeLimit(this, maxBufferSize < maxTableSize ? "maxBufferSize" : "maxTableSize");
    return this.unpack(location, await this.readStored(location, limit));
  }

  /** A buffer as it stands in the file. @internal */
  async readStored(location: BufferLocation, limit: SizeLimit = sizeLimit(this, "maxBufferSize")): Promise<Uint8Array> {
    checkMembers(location, { end: "count" }, "a buffer's location", "location");
    return readStored(this.stream, location, limit);
  }

  /** Decompresses what `readStored` gave. @internal */
  unpack(location: BufferLocation, stored: Uint8Array): Uint8Array {
    return unpackStored(location, stored, this.codecs.zstd);
  }

  async readBlocks(archetype: Archetype): Promise<Block[]> {
    const location = archetype && this.bufferOf(archetype);
    if (!location) throw wrongArgument(archetype, "an archetype of this save", "archetype");
    return splitBlocks(archetype, await this.readBuffer(location));
  }

  /** @internal */
  bufferOf(archetype: Archetype): BufferLocation {
    return (holdsSystems(archetype) ? this.systemBuffers : this.archetypeBuffers)[archetype.index];
  }

  /** A reader with this save's version and tags. */
  readerFor(bytes: Uint8Array): BinaryReader {
    return new BinaryReader(bytes, { ...this.context, purpose: "LoadGame", lenient: this.options.lenient });
  }

  private async readIndex(): Promise<void> {
    let offset = 0;
    let checksum = 0;
    const locate = async (name: string): Promise<BufferLocation> => {
      const location = await locateBuffer(this.stream, offset, this.header.compressed, name);
      offset = location.end;
      return location;
    };
    const read = async <T>(name: string, parse: (reader: IReader) => T): Promise<T> => {
      const location = await locate(name);
      this.tableBuffers = [...this.tableBuffers, location];
      const bytes = await this.readTable(location);
      checksum = this.codecs.crc32(bytes, checksum);
      return located({ within: name }, () => parse(new BinaryReader(bytes)));
    };

    this.header = await read("the header", readHeader).catch((error: unknown) => {
      throw this.tableBuffers[0]?.size ? error : notASave(error);
    });
    this.context = new Context(this.header);
    this.components = await read("the component table", readComponentTable);
    this.qualifiedSystems = await read("the system table", readSystemTable);
    this.systems = this.qualifiedSystems.map(shortName);
    this.systemArchetypes = systemArchetypesOf(this.qualifiedSystems, this.header.systemsShareBuffer);
    this.archetypes = await read("the archetype table", (reader) => readArchetypeTable(reader, this.components));
    // The letter keeps a spreadsheet from reading the hash as a number.
    this.hash = `s${hexDigits(checksum, 8)}`;

    const locateAll = async (names: readonly string[]): Promise<BufferLocation[]> => {
      const locations: BufferLocation[] = [];
      for (const name of names) locations.push(await locate(name));
      return locations;
    };
    this.archetypeBuffers = await locateAll(this.archetypes.map(({ index }) => `archetype ${index}`));
    this.systemBuffers = await locateAll(this.header.systemsShareBuffer ? ["the system data"] : this.systems);
    this.trailingSize = this.stream.size - offset;
    checkDataSize(this);
  }
}

/**
 * Opens a `.cok` package, or a bare `.SaveGameData` or `.MapData` stream. The input is not copied but read as it is
 * needed, so it must not change while the save is in use.
 *
 * @example
 * const save = await openSave(fileInput.files[0]);
 * console.log(`${save.version}`, save.entityCount);
 */
export function openSave(input: ByteInput, options?: OpenOptions): Promise<Save> {
  return Save.open(input, options);
}

export function checkSaveArgument(save: Save, name = "save"): void {
  // By its members, so that a save from another copy of this package counts too.
  checkMembers(save, { archetypes: "array", readBlocks: "function" }, "a save from openSave", name);
}

function readHeader(reader: IReader): SaveHeader {
  const header = reader.read(new SaveHeader());
  reader.expectEnd();
  const { bufferFormat = BufferFormat.Raw } = header;
  if (bufferFormat === BufferFormat.Raw || bufferFormat === BufferFormat.CompressedZStd) return header;
  const reason =
    bufferFormat === BufferFormat.CompressedLZ4
      ? "this stream is compressed with LZ4, which no known build writes and pathpack does not read"
      : "unknown buffer format";
  const details = { offset: 13, path: "bufferFormat", expected: "0 (raw) or 2 (zstd)", found: `${bufferFormat}` };
  throw reader.error("unsupported", reason, details);
}

function notASave(error: unknown): unknown {
  if (!(error instanceof PathpackError) || error.code === "io") return error;
  return new PathpackError("not-a-save", "this is not a save, or its start is damaged", {
    offset: 0,
    expected: "a ZIP archive or a save's header",
  });
}
