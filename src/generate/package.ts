import { toHex } from "../base/wording.js";
import type { SaveCodecs } from "../save/stream/codecs.js";
import type { Settings } from "./options.js";
import { Random } from "./random.js";

/** Bytes that can be made again. */
type Remake = () => Iterable<Uint8Array>;

const CITY_NAME = "Pathpack Falls";
// 1 January 2024 in the ZIP's own form: a Date would be converted by the local time zone.
const DOS_DATE = (((2024 - 1980) << 9) | (1 << 5) | 1) << 16;
const MAX_KEPT_SIZE = 2 ** 27;

/** The game finds assets by id, so cities that differ in any setting get different ones. */
export function assetId({ seed, version, ...sizes }: Settings, asset: string): string {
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
