// Bytes that are read by ranges: from memory, from a Blob, or from another source with some ranges replaced.

import { type BytesLike, bytesOf } from "./arguments.js";
import { concatBytes } from "./bytes.js";
import { PathpackError, raiseLimit } from "./errors.js";
import { lastAtMost } from "./search.js";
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

export interface ByteSplice {
  readonly offset: number;
  readonly length: number;
  readonly replacement: ByteSource | Uint8Array;
}

/** The source with these ranges replaced. Nothing is copied until it is read. */
export function spliceSource(source: ByteSource, splices: readonly ByteSplice[]): ByteSource {
  const parts: { start: number; source: ByteSource }[] = [];
  let size = 0;
  let kept = 0;
  const append = (part: ByteSource): void => {
    if (part.size > 0) parts.push({ start: size, source: part });
    size += part.size;
  };
  for (const { offset, length, replacement } of splices.toSorted((a, b) => a.offset - b.offset)) {
    if (offset < kept) throw new PathpackError("corrupt", "two parts of the file overlap", { offset });
    append(sliceSource(source, kept, offset - kept));
    append(sourceOf(replacement));
    kept = offset + length;
  }
  append(sliceSource(source, kept, source.size - kept));

  async function read(offset: number, length: number): Promise<Uint8Array> {
    const pieces: Uint8Array[] = [];
    const first = lastAtMost(parts.length, (index) => parts[index].start, offset);
    for (let index = first; parts[index]?.start < offset + length; index++) {
      const { start, source: part } = parts[index];
      const from = Math.max(offset, start);
      pieces.push(await part.read(from - start, offset + length - from));
    }
    return pieces.length === 1 ? pieces[0] : concatBytes(pieces);
  }
  return { size, read };
}
