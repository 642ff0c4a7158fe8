import { type BytesLike, bytesOf } from "../base/arguments.js";
import { viewOf } from "../base/bytes.js";
import { BaseReader } from "./base-reader.js";
import type { ReaderOptions } from "./interfaces.js";

/**
 * The native IReader. It reads the caller's memory, not a copy.
 * @example
 * const reader = new BinaryReader(bytes, { version: "1.4.2f1" });
 * const names = reader.readList((item) => item.readString(), "names");
 */
export class BinaryReader extends BaseReader {
  private readonly bytes: Uint8Array;
  private readonly view: DataView;

  constructor(input: BytesLike, options: ReaderOptions = {}) {
    const bytes = bytesOf(input);
    super(bytes.length, options);
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }

  protected byteAt(offset: number): number {
    return this.view.getUint8(offset);
  }
  protected uint16At(offset: number): number {
    return this.view.getUint16(offset, true);
  }
  protected int32At(offset: number): number {
    return this.view.getInt32(offset, true);
  }
  protected bytesAt(offset: number, length: number): Uint8Array {
    return this.bytes.subarray(offset, offset + length);
  }
}
