import { type BytesLike, bytesOf } from "./arguments.js";
import { PathpackError, raiseLimit } from "./errors.js";
import { plural } from "./wording.js";

/** Bytes that can be read by ranges, so that a large file need not be loaded whole. */
export interface ByteSource {
  readonly size: number;
  /** Gives fewer bytes only at the end of the source. The caller must not change them. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Bytes in any usual form, a Blob or File, or a source that is read by ranges. */
export type ByteInput = ByteSource | BytesLike | Blob;

const CHUNK_SIZE = 1 << 18;

export function sourceOf(input: ByteInput): ByteSource {
  if (typeof input === "string") {
    throw new PathpackError("usage", "this is not bytes", {
      expected: "a Uint8Array, an ArrayBuffer, a Blob or a ByteSource",
      hint: "pathpack/node opens a file by its name",
    });
  }
  if (hasSizeAnd<ByteSource>(input, "read")) return input;
  if (hasSizeAnd<Blob>(input, "slice")) {
    return {
      size: input.size,
      read: async (offset, length) => new Uint8Array(await input.slice(offset, offset + length).arrayBuffer()),
    };
  }
  const bytes = bytesOf(input, []);
  return { size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

function hasSizeAnd<T extends { size: number }>(input: unknown, method: keyof T): input is T {
  const candidate = input as T | undefined;
  return typeof candidate?.size === "number" && typeof candidate[method] === "function";
}

export function sliceSource(source: ByteSource, start: number, size: number): ByteSource {
  return { size, read: (offset, length) => source.read(start + offset, Math.max(0, Math.min(length, size - offset))) };
}

export async function* chunksOf(source: ByteSource): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < source.size; offset += CHUNK_SIZE) yield await source.read(offset, CHUNK_SIZE);
}

/** A size limit in bytes, with its name in the manual and the option that raises it. */
export interface SizeLimit {
  name: string;
  option?: string;
  bytes: number;
}

export function checkLimit(what: string, size: number, limit: SizeLimit): void {
  if (size <= limit.bytes) return;
  throw new PathpackError("limit", `${what} is over the size limit`, {
    expected: `at most ${plural(limit.bytes, "byte")}`,
    found: plural(size, "byte"),
    advice: raiseLimit({ option: limit.option ?? limit.name, limit: limit.name, value: size }),
  });
}

export async function readWhole(source: ByteSource, limit: SizeLimit): Promise<Uint8Array> {
  checkLimit("the input", source.size, limit);
  return source.read(0, source.size);
}
