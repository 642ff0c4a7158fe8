// Reading within bounds. Every offset and size in an assembly comes from the file, so none is trusted.

import { PathpackError } from "../base/errors.js";

export function damaged(reason: string, offset?: number): PathpackError {
  return new PathpackError("corrupt", `this assembly is damaged: ${reason}`, { offset });
}

/** A stretch of the file, and a position in it. Positions count from the start of the file. */
export class Cursor {
  at: number;

  constructor(
    readonly file: DataView,
    /** For messages, such as "a signature". */
    readonly what: string,
    readonly start = 0,
    readonly end = file.byteLength,
  ) {
    this.at = start;
  }

  get left(): number {
    return this.end - this.at;
  }

  /** From `offset` within this stretch. Without a size, it reaches to the end. */
  part(what: string, offset: number, size = this.end - this.start - offset): Cursor {
    const start = this.start + offset;
    if (size < 0 || start + size > this.end)
      throw damaged(`${what} lies outside ${this.what}`, Math.min(start, this.end));
    return new Cursor(this.file, what, start, start + size);
  }

  /** Passes over `size` bytes, and gives their position. */
  take(size: number): number {
    if (size > this.left) throw damaged(`${this.what} ends too early`, this.end);
    this.at += size;
    return this.at - size;
  }

  u8(): number {
    return this.file.getUint8(this.take(1));
  }

  u16(): number {
    return this.file.getUint16(this.take(2), true);
  }

  u32(): number {
    return this.file.getUint32(this.take(4), true);
  }

  u64(): bigint {
    return this.file.getBigUint64(this.take(8), true);
  }

  /** One, two or four bytes, as the top bits of the first say. */
  compressed(): number {
    const first = this.u8();
    if (first < 0x80) return first;
    if (first < 0xc0) return ((first & 0x3f) << 8) | this.u8();
    return ((first & 0x1f) << 24) | (this.u8() << 16) | (this.u8() << 8) | this.u8();
  }

  bytes(size: number): Uint8Array {
    return new Uint8Array(this.file.buffer, this.file.byteOffset + this.take(size), size);
  }

  text(size: number): string {
    return UTF8.decode(this.bytes(size));
  }

  /** UTF-8 up to a zero byte. */
  name(): string {
    let size = 0;
    while (size < this.left && this.file.getUint8(this.at + size) !== 0) {
      if (++size > MAX_NAME) throw damaged("a name is too long", this.at);
    }
    const name = this.text(size);
    this.take(1);
    return name;
  }
}

const UTF8 = new TextDecoder();
/** Four times what the C# compiler allows. */
const MAX_NAME = 4096;
