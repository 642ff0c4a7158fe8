// Zstandard and CRC-32 for a save. A buffer is one frame from the game, and perhaps several from another tool.

import { type Codecs, concatBytes, viewOf, type Zstd } from "../../base/bytes.js";
import { messageOf, PathpackError } from "../../base/errors.js";
import { formatCount, plural, toHex } from "../../base/wording.js";

export type SaveCodecs = Required<Pick<Codecs, "zstd" | "crc32">>;

const LOAD_TIMEOUT_SECONDS = 20;

let wasmZstd: Promise<Zstd> | undefined;

/** Fills in the portable codecs, loading only those that the host did not pass. */
export async function saveCodecs(given: Codecs = {}): Promise<SaveCodecs> {
  if (!given.zstd) wasmZstd ??= loadWasmZstd().catch(cannotLoad);
  const [zstd, crc32] = await Promise.all([given.zstd ?? (wasmZstd as Promise<Zstd>), given.crc32 ?? loadCrc32()]);
  return { zstd, crc32 };
}

async function loadWasmZstd(): Promise<Zstd> {
  const { init, compress, decompress } = await import("@bokuweb/zstd-wasm");
  // A second init() swaps the module's memory under its users, who then get zeros. The program may have started it
  // already, and two copies of pathpack can share it, so the promise is kept on what they share.
  const isStarted = (): boolean => {
    try {
      return compress(new Uint8Array(1)).length > 0;
    } catch {
      return false;
    }
  };
  const shared: typeof init & { started?: Promise<void> } = init;
  shared.started ??= isStarted() ? Promise.resolve() : unlessItHangs(init());
  await shared.started;
  return { compress, decompress: (frame, size) => decompress(frame, { defaultHeapSize: size }) };
}

/**
 * In a browser, the package's `init` never settles if its .wasm does not load. All that shows is a rejection that nobody
 * handles, and in some cases not even that.
 */
function unlessItHangs(starting: Promise<void>): Promise<void> {
  if (typeof globalThis.addEventListener !== "function") return starting;
  const done = new AbortController();
  const failure = new Promise<never>((_, reject) => {
    const timer = setTimeout(reject, LOAD_TIMEOUT_SECONDS * 1000, `no answer in ${LOAD_TIMEOUT_SECONDS} seconds`);
    done.signal.onabort = () => clearTimeout(timer);
    const watch = ({ reason }: PromiseRejectionEvent): void => {
      if (/wasm|webassembly|fetch|load failed/i.test(messageOf(reason))) reject(reason);
    };
    globalThis.addEventListener("unhandledrejection", watch, { signal: done.signal });
  });
  return Promise.race([starting, failure]).finally(() => done.abort());
}

function cannotLoad(error: unknown): never {
  throw new PathpackError("io", "the Zstandard decoder, zstd.wasm, could not be loaded", {
    found: messageOf(error),
    advice: (spell) =>
      `serve that file of @bokuweb/zstd-wasm beside your bundle, or pass a decoder in ${spell({ option: "codecs" })}`,
  });
}

async function loadCrc32(): Promise<SaveCodecs["crc32"]> {
  const { default: crc } = await import("crc-32");
  return (bytes, previous) => crc.buf(bytes, previous) >>> 0;
}

const MAGIC = 0xfd2fb528;
/** Any value of its lowest four bits marks a frame that holds no content. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const MAX_BLOCK_SIZE = 2 ** 17;
const RUN_BLOCK = 1;
const MAX_FRAMES = 2 ** 16;

interface Frame {
  readonly bytes: Uint8Array;
  /** A frame need not state its size. */
  readonly statedSize: number | undefined;
  /** The most that its blocks can hold. */
  readonly capacity: number;
}

export function isZstdFrame(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === MAGIC;
}

/** Checks the sizes first, because the decoder allocates whatever a frame claims. */
export function decompressFrames(zstd: Zstd, stored: Uint8Array, size: number): Uint8Array {
  const frames = splitFrames(stored);
  const stated = frames.reduce((sum, { statedSize = 0 }) => sum + statedSize, 0);
  if (frames.every(({ statedSize }) => statedSize !== undefined) ? stated !== size : stated > size) {
    throw corrupt("the frame and its buffer disagree on the size", `${size}`, `${stated}`);
  }
  if (size > frames.reduce((sum, { capacity }) => sum + capacity, 0)) {
    throw corrupt(`${plural(stored.length, "compressed byte")} cannot hold ${plural(size, "byte")}`);
  }
  let found = 0;
  const parts = frames.map(({ bytes, statedSize, capacity }) => {
    try {
      const part = zstd.decompress(bytes, statedSize ?? Math.min(capacity, Math.max(size - found, 0)));
      found += part.length;
      return part;
    } catch {
      throw corrupt("the compressed data is damaged");
    }
  });
  if (found !== size) throw corrupt("the buffer has the wrong size", plural(size, "byte"), `${found}`);
  return parts.length === 1 ? parts[0] : concatBytes(parts);
}

function splitFrames(stored: Uint8Array): Frame[] {
  const frames: Frame[] = [];
  for (let start = 0, count = 0; start < stored.length || count === 0; count++) {
    if (count === MAX_FRAMES) {
      throw new PathpackError("unsupported", `the buffer has more than ${formatCount(MAX_FRAMES)} Zstandard frames`);
    }
    const rest = stored.subarray(start);
    const view = viewOf(rest);
    if (rest.length >= 8 && (view.getUint32(0, true) & ~0xf) === SKIPPABLE_MAGIC) {
      start += 8 + view.getUint32(4, true);
    } else if (isZstdFrame(rest)) {
      frames.push(frameAtStartOf(rest));
      start += frames[frames.length - 1].bytes.length;
    } else {
      throw corrupt("this is not a Zstandard frame", "28 b5 2f fd", toHex(rest.subarray(0, 4), " ") || "nothing");
    }
    if (start > stored.length) throw corrupt("the compressed data is damaged");
  }
  return frames;
}

/** Walks the headers of RFC 8878, section 3.1.1, without decoding anything. */
function frameAtStartOf(bytes: Uint8Array): Frame {
  let at = 4;
  const take = (length: number): number => {
    at += length;
    if (at > bytes.length) throw corrupt("the compressed data is damaged");
    return at - length;
  };
  const readNumber = (length: number): number => {
    let value = 0;
    for (let start = take(length), byte = at - 1; byte >= start; byte--) value = value * 256 + bytes[byte];
    return value;
  };
  const descriptor = readNumber(1);
  const singleSegment = (descriptor & 0x20) !== 0;
  take((singleSegment ? 0 : 1) + [0, 1, 2, 4][descriptor & 3]);
  const sizeWidth = [singleSegment ? 1 : 0, 2, 4, 8][descriptor >> 6];
  const statedSize = sizeWidth === 0 ? undefined : readNumber(sizeWidth) + (sizeWidth === 2 ? 256 : 0);
  let capacity = 0;
  for (let header = 0; (header & 1) === 0; capacity += MAX_BLOCK_SIZE) {
    header = readNumber(3);
    take(((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3);
  }
  const hasChecksum = (descriptor & 4) !== 0;
  if (hasChecksum) take(4);
  return { bytes: bytes.subarray(0, at), statedSize, capacity };
}

function corrupt(reason: string, expected?: string, found?: string): PathpackError {
  return new PathpackError("corrupt", reason, { expected, found });
}
