import { type ByteSource, sliceSource, sourceOf } from "./byte-source.js";
import { concatBytes } from "./bytes.js";
import { PathpackError } from "./errors.js";
import { lastAtMost } from "./search.js";

export interface Splice {
  readonly offset: number;
  readonly length: number;
  readonly replacement: ByteSource | Uint8Array;
}

/** The source with these ranges replaced. Nothing is copied until it is read. */
export function spliceSource(source: ByteSource, splices: readonly Splice[]): ByteSource {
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
