import { checkMembers } from "../base/arguments.js";
import { type ByteInput, type ByteSource, sourceOf } from "../base/byte-source.js";
import type { Codecs } from "../base/codecs.js";
import { PathpackError, withDetails } from "../base/errors.js";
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
  readArchetypeTable,
  readComponentTable,
  readSystemTable,
  shortName,
} from "./ecs/tables.js";
import { checkTotalSize, SAVE_LIMITS, type SaveLimits, saveLimitsOf } from "./limits.js";
import { isZip, readPackage, type SavePackage } from "./package/package.js";
import { type SaveCodecs, saveCodecs } from "./stream/codecs.js";
import { BufferFormat, SaveHeader } from "./stream/header.js";
import { type BufferLocation, loadBuffer, locateBuffer } from "./stream/stream.js";

export interface OpenOptions extends Partial<SaveLimits> {
  codecs?: Codecs;
  /** Read delta codes 3 to 15 as the game does, instead of refusing them. */
  lenient?: boolean;
}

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
  archetypes: readonly Archetype[] = [];
  archetypeBuffers: readonly BufferLocation[] = [];
  systemBuffers: readonly BufferLocation[] = [];
  /** Of the header and tables. Saving the city again almost always changes it; editing with pathpack does not. */
  hash = "";
  /** Bytes after the last buffer, which the game ignores. */
  trailingSize = 0;
  readonly limits: SaveLimits;

  private constructor(
    readonly source: ByteSource,
    readonly codecs: SaveCodecs,
    readonly options: OpenOptions,
  ) {
    this.stream = source;
    this.origin = source;
    this.limits = saveLimitsOf(SAVE_LIMITS, options);
  }

  static async open(input: ByteInput, options: OpenOptions = {}): Promise<Save> {
    const source = sourceOf(input);
    const [codecs, savePackage] = await Promise.all([
      saveCodecs(options.codecs),
      source.read(0, 4).then((head) => (isZip(head) ? readPackage(source) : undefined)),
    ]);
    const save = new Save(source, codecs, options);
    save.package = savePackage;
    save.stream = savePackage?.dataEntry.data ?? source;
    await save.readIndex();
    return save;
  }

  get version(): Version {
    return this.header.version;
  }

  get entityCount(): number {
    const last = this.archetypes.at(-1);
    return last ? last.firstEntity + last.entityCount : 0;
  }

  archetypeOf(entity: number): Archetype | undefined {
    const { archetypes } = this;
    if (entity >= this.entityCount) return undefined;
    return archetypes[lastAtMost(archetypes.length, (index) => archetypes[index].firstEntity, entity)];
  }

  archetypesWith(component: string): Archetype[] {
    return this.archetypes.filter((archetype) => hasComponent(archetype, component));
  }

  readBuffer(location: BufferLocation): Promise<Uint8Array> {
    return loadBuffer(this.stream, location, this.codecs.zstd, {
      name: "buffer-size",
      option: "maxBufferSize",
      bytes: this.limits.maxBufferSize,
    });
  }

  /** A buffer of which every few bytes become an object. */
  readTable(location: BufferLocation): Promise<Uint8Array> {
    if (this.limits.maxBufferSize < this.limits.maxTableSize) return this.readBuffer(location);
    return loadBuffer(this.stream, location, this.codecs.zstd, {
      name: "table-size",
      option: "maxTableSize",
      bytes: this.limits.maxTableSize,
    });
  }

  async readBlocks(archetype: Archetype): Promise<Block[]> {
    return splitBlocks(archetype, await this.readBuffer(this.archetypeBuffers[archetype.index]));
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
      const bytes = await this.readTable(await locate(name));
      checksum = this.codecs.crc32(bytes, checksum);
      try {
        return parse(new BinaryReader(bytes));
      } catch (error) {
        throw withDetails(error, { within: name });
      }
    };

    this.header = await read("the header", readHeader).catch((error: unknown) => {
      throw offset === 0 ? notASave(error) : error;
    });
    this.context = new Context(this.header);
    this.components = await read("the component table", readComponentTable);
    this.systems = (await read("the system table", readSystemTable)).map(shortName);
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
    checkTotalSize(this);
  }
}

/** Opens a `.cok` package, or a bare `.SaveGameData` or `.MapData` stream. */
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
