import { checkOptions, type Shape } from "../base/arguments.js";
import type { Codecs } from "../base/bytes.js";
import { toHex } from "../base/wording.js";
import type { Framing } from "../layout/definition.js";
import { checkFraming } from "../layout/raw.js";
import { PathBuffers } from "../pathfind/columnar/path-buffers.js";
import type { PathInformation } from "../pathfind/components/records.js";
import { encodePathBuffers } from "../pathfind/raw/codec.js";
import { encodePathInformation, type RawType } from "../pathfind/raw/records.js";
import { gameLayouts } from "../save/game-layouts.js";
import { type SaveCodecs, saveCodecs } from "../save/stream/codecs.js";
import { planCity } from "./city.js";
import { GENERATE_OPTIONS, type GenerateOptions, type Settings, settingsFrom } from "./options.js";
import { Random } from "./random.js";
import { checkTerrain, headerFor, streamOf } from "./stream.js";

export interface GenerateSaveOptions extends GenerateOptions {
  /** A `.cok` package, which is the default, or a bare `.SaveGameData` stream. */
  container?: "package" | "stream";
  /** There is no choice of zstd: its versions compress differently, so the bundled one is always used. */
  codecs?: Pick<Codecs, "crc32">;
}

/** The file's bytes in pieces, made as they are read. */
export interface GeneratedSave extends AsyncIterable<Uint8Array> {
  /** The content of the `.cok.cid` file that belongs beside a package. */
  readonly packageId: string;
}

/** `entities` and `archetypes` do not change the paths. */
export interface GenerateRawOptions extends Omit<GenerateOptions, "terrainBytes"> {
  type?: RawType;
  /** With `elements`, a file of path elements holds one path. */
  framing?: Framing;
}

// One object can serve all three functions, so that they make the same city.
const OPTIONS: Shape<GenerateSaveOptions & GenerateRawOptions> = {
  ...GENERATE_OPTIONS,
  container: ["package", "stream"],
  codecs: "object",
  type: ["path-element", "path-information"],
  framing: "string",
};

/**
 * A synthetic city without faults. It is test data: it lacks most of what the game needs to load it.
 *
 * @example
 * await writeFile("town.cok", generateSave({ seed: 7, paths: 2000 }));
 */
export function generateSave(options: GenerateSaveOptions = {}): GeneratedSave {
  checkOptions(options, OPTIONS);
  const settings = settingsFrom(options);
  checkTerrain(settings, headerFor(settings.version));
  return {
    packageId: assetId(settings, "package"),
    async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
      const { zstd, crc32 } = await saveCodecs({ crc32: options.codecs?.crc32 });
      const layouts = await gameLayouts();
      const data = streamOf(planCity(settings), settings, layouts, zstd, options.progress);
      yield* options.container === "stream" ? data() : packageOf(data, settings, crc32);
    },
  };
}

/** The paths of the city that `generateSave` makes from the same options, with every flag and field. */
export function generatePaths(options: Omit<GenerateOptions, "terrainBytes" | "version"> = {}): {
  buffers: PathBuffers;
  information: PathInformation[];
} {
  checkOptions(options, OPTIONS);
  const settings = settingsFrom(options);
  const { cohorts } = planCity(settings);
  const buffers = new PathBuffers();
  buffers.reserve(settings.paths, settings.elements);
  const information = cohorts.flatMap(({ paths, information: records }, index) => {
    for (let buffer = 0; buffer < paths.length; buffer++) buffers.addBufferFrom(paths, buffer);
    options.progress?.(index + 1, cohorts.length);
    return records;
  });
  return { buffers, information };
}

/** The same paths as a raw file, without what the version's layout has no place for. */
export function generateRaw(options: GenerateRawOptions = {}): Uint8Array {
  checkOptions(options, OPTIONS);
  const { type = "path-element", framing = "buffers" } = options;
  const onePath = type === "path-element" && framing === "elements";
  const settings = settingsFrom({ ...options, paths: options.paths ?? (onePath ? 1 : undefined) });
  checkFraming(framing, onePath ? settings.paths : 0);
  const { buffers, information } = generatePaths({ ...settings, progress: options.progress });
  const layout = { version: settings.version, framing, allowLoss: true };
  return type === "path-element" ? encodePathBuffers(buffers, layout) : encodePathInformation(information, layout);
}

/** Bytes that can be made again. */
type Remake = () => Iterable<Uint8Array>;

const CITY_NAME = "Pathpack Falls";
// 1 January 2024 in the ZIP's own form: a Date would be converted by the local time zone.
const DOS_DATE = (((2024 - 1980) << 9) | (1 << 5) | 1) << 16;
const MAX_KEPT_SIZE = 2 ** 27;

/** The game finds assets by id, so cities that differ in any setting get different ones. */
function assetId({ seed, version, ...sizes }: Settings, asset: string): string {
  const id = new Random(seed, [asset, ...Object.values(sizes), version.packed].join());
  return toHex(id.bytes(16));
}

/** A `.cok` around the save data. */
export async function* packageOf(
  data: Remake,
  settings: Settings,
  crc32: SaveCodecs["crc32"],
): AsyncGenerator<Uint8Array> {
  const dataId = assetId(settings, "data");
  const metadata = { cityName: CITY_NAME, population: 4 * settings.paths, autoSave: false, saveGameData: dataId };
  const text =
    (content: string): Remake =>
    () => [new TextEncoder().encode(content)];
  const entries: [suffix: string, content: Remake][] = [
    ["SaveGameData", data],
    ["SaveGameData.cid", text(dataId)],
    ["SaveGameMetadata", text(`\ufeff${JSON.stringify(metadata, null, 2)}`)],
    ["SaveGameMetadata.cid", text(assetId(settings, "metadata"))],
  ];

  const { ZipWriter } = await import("@zip.js/zip.js/lib/zip-core-writer.js");
  const pipe = new TransformStream<Uint8Array, Uint8Array>();
  const output = pipe.readable.getReader();
  const zip = new ZipWriter(pipe.writable, {
    passThrough: true,
    compressionMethod: 0,
    rawLastModDate: DOS_DATE,
    extendedTimestamp: false,
    useUnicodeFileNames: true,
    useWebWorkers: false,
  });
  const writeAll = async (): Promise<void> => {
    for (const [suffix, content] of entries) {
      const { size, checksum, pieces } = measure(content, crc32);
      const reader = { size, readable: readableOf(pieces) };
      await zip.add(`${CITY_NAME}.${suffix}`, reader, { uncompressedSize: size, crc32: checksum });
    }
    await zip.close();
  };
  const writing = writeAll();
  // Ends the reading below, after which the failure is thrown.
  writing.catch(() => output.cancel().catch(() => {}));
  try {
    for (let piece = await output.read(); !piece.done; piece = await output.read()) yield piece.value;
    await writing;
  } finally {
    await output.cancel();
  }
}

/** An entry's header needs its size and checksum. Content too large to keep meanwhile is made a second time. */
function measure(
  content: Remake,
  crc32: SaveCodecs["crc32"],
): { size: number; checksum: number; pieces: Iterable<Uint8Array> } {
  const kept: Uint8Array[] = [];
  let size = 0;
  let checksum = 0;
  for (const piece of content()) {
    size += piece.length;
    checksum = crc32(piece, checksum);
    if (size <= MAX_KEPT_SIZE) kept.push(piece);
  }
  return { size, checksum, pieces: size <= MAX_KEPT_SIZE ? kept : content() };
}

function readableOf(pieces: Iterable<Uint8Array>): ReadableStream<Uint8Array> {
  const iterator = pieces[Symbol.iterator]();
  const pull = (controller: ReadableStreamDefaultController<Uint8Array>): void => {
    const next = iterator.next();
    if (next.done) controller.close();
    else controller.enqueue(next.value);
  };
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}
