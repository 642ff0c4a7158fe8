import { viewOf } from "../base/bytes.js";
import { BaseReader } from "./base-reader.js";
import type { ReaderOptions } from "./interfaces.js";

/** The native IReader. */
export class BinaryReader extends BaseReader {
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    options: ReaderOptions = {},
  ) {
    super(bytes.length, options);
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
