import { BinaryWriter } from "@dao-xyz/borsh";
import { concatBytes, viewOf } from "../base/bytes.js";
import { BaseWriter } from "./base-writer.js";
import type { WriterOptions } from "./interfaces.js";

/** IWriter over @dao-xyz/borsh, byte-identical to the native one. */
export class BorshWriter extends BaseWriter {
  private borsh = new BinaryWriter();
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
    this.borsh = new BinaryWriter();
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
