import { BinaryReader } from "@dao-xyz/borsh";
import { type BytesLike, bytesOf } from "../base/arguments.js";
import { BaseReader } from "./base-reader.js";
import type { ReaderOptions } from "./interfaces.js";

/** IReader over @dao-xyz/borsh. Signed integers and floats move as unsigned bits: borsh has none and refuses NaN. */
export class BorshReader extends BaseReader {
  private readonly borsh: BinaryReader;

  /** Given borsh's own reader, this one starts at its position and advances it. */
  constructor(input: BytesLike | BinaryReader, options: ReaderOptions = {}) {
    const borsh = isBorshReader(input) ? input : new BinaryReader(bytesOf(input));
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

// Not by its class, since the caller may have another copy of the package.
function isBorshReader(input: unknown): input is BinaryReader {
  return typeof input === "object" && input !== null && "_buf" in input;
}
