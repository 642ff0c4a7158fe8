import { BinaryReader } from "@dao-xyz/borsh";
import { BaseReader } from "./base-reader.js";
import type { ReaderOptions } from "./interfaces.js";

/** IReader over @dao-xyz/borsh. Signed integers and floats move as unsigned bits: borsh has none and refuses NaN. */
export class BorshReader extends BaseReader {
  private readonly borsh: BinaryReader;

  /** Given borsh's own reader, this one starts at its position and advances it. */
  constructor(input: Uint8Array | BinaryReader, options: ReaderOptions = {}) {
    const borsh = input instanceof Uint8Array ? new BinaryReader(input) : input;
    super(borsh._buf.length, options);
    this.borsh = borsh;
    this.offset = borsh._offset;
  }

  protected byteAt(offset: number): number {
    return this.at(offset).u8();
  }
  protected uint16At(offset: number): number {
    return this.at(offset).u16();
  }
  protected int32At(offset: number): number {
    return this.at(offset).u32() | 0;
  }
  protected bytesAt(offset: number, length: number): Uint8Array {
    return this.at(offset).buffer(length);
  }

  private at(offset: number): BinaryReader {
    this.borsh._offset = offset;
    return this.borsh;
  }
}
