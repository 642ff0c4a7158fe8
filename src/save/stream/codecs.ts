import type { Codecs, Zstd } from "../../base/codecs.js";
import { messageOf, PathpackError } from "../../base/errors.js";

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
