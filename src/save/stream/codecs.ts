import type { Codecs, Zstd } from "../../base/codecs.js";

export type SaveCodecs = Required<Pick<Codecs, "zstd" | "crc32">>;

let wasmZstd: Promise<Zstd> | undefined;

/** Fills in the portable codecs, loading only those that the host did not pass. */
export async function saveCodecs(given: Codecs = {}): Promise<SaveCodecs> {
  if (!given.zstd) wasmZstd ??= loadWasmZstd();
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
  shared.started ??= isStarted() ? Promise.resolve() : init();
  await shared.started;
  return { compress, decompress: (frame, size) => decompress(frame, { defaultHeapSize: size }) };
}

async function loadCrc32(): Promise<SaveCodecs["crc32"]> {
  const { default: crc } = await import("crc-32");
  return (bytes, previous) => crc.buf(bytes, previous) >>> 0;
}
