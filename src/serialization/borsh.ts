// IReader and IWriter over @dao-xyz/borsh.

import * as borsh from "@dao-xyz/borsh";
import { type BytesLike, bytesOf } from "../base/arguments.js";
import { concatBytes, viewOf } from "../base/bytes.js";
import { BinaryReader } from "./binary-reader.js";
import { BaseWriter } from "./binary-writer.js";
import type { ReaderOptions, WriterOptions } from "./interfaces.js";

/** IReader over @dao-xyz/borsh. Signed integers and floats move as unsigned bits: borsh has none and refuses NaN. */
export class BorshReader extends BinaryReader {
  private readonly borsh: borsh.BinaryReader;

  /** Given borsh's own reader, this one starts at its position and advances it. */
  constructor(input: BytesLike | borsh.BinaryReader, options: ReaderOptions = {}) {
    const own = isBorshReader(input) ? input : new borsh.BinaryReader(bytesOf(input));
    super(own._buf, options);
    this.borsh = own;
    this.offset = own._offset;
  }

  protected override byteAt(offset: number): number {
    return this.at(offset).u8();
  }
  protected override uint16At(offset: number): number {
    return this.at(offset).u16();
  }
  protected override int32At(offset: number): number {
    return this.at(offset).u32() | 0;
  }
  protected override bytesAt(offset: number, length: number): Uint8Array {
    return this.at(offset).buffer(length);
  }

  private at(offset: number): borsh.BinaryReader {
    this.borsh._offset = offset;
    return this.borsh;
  }
}

// Not by its class, since the caller may have another copy of the package.
function isBorshReader(input: unknown): input is borsh.BinaryReader {
  return typeof input === "object" && input !== null && "_buf" in input;
}

/** IWriter over @dao-xyz/borsh, byte-identical to the native one. */
export class BorshWriter extends BaseWriter {
  private borsh = new borsh.BinaryWriter();
  private finished: Uint8Array = new Uint8Array(0);
  // Borsh only queues its writes, so block sizes are filled in once the bytes exist.
  private readonly blockSizes = new Map<number, number>();

  constructor(options: WriterOptions = {}) {
    super(options);
  }

  get length(): number {
    return this.finished.length + this.borsh.totalSize;
  }

  protected copyBytes(): Uint8Array {
    this.finished = concatBytes([this.finished, this.borsh.finalize()]);
    this.borsh = new borsh.BinaryWriter();
    const view = viewOf(this.finished);
    for (const [offset, size] of this.blockSizes) view.setInt32(offset, size, true);
    return this.finished.slice();
  }

  protected putBytes(bytes: Uint8Array): void {
    // A copy, since the caller may reuse the array before the queue runs.
    this.borsh.set(Uint8Array.from(bytes));
  }

  protected putByte(value: number): void {
    this.borsh.u8(value);
  }
  protected putUInt16(value: number): void {
    this.borsh.u16(value);
  }
  protected put32(value: number): void {
    this.borsh.u32(value >>> 0);
  }
  protected patchInt32(offset: number, value: number): void {
    this.blockSizes.set(offset, value);
  }
}
