import { viewOf } from "../base/bytes.js";
import { BaseWriter } from "./base-writer.js";
import type { WriterOptions } from "./interfaces.js";

/**
 * The native IWriter.
 * @example
 * const writer = new BinaryWriter();
 * writer.writeList(["Elm Street"], (name) => writer.writeString(name));
 * const bytes = writer.toBytes();
 */
export class BinaryWriter extends BaseWriter {
  length = 0;
  private bytes = new Uint8Array(64);
  private view = viewOf(this.bytes);

  constructor(options: WriterOptions = {}) {
    super(options);
  }

  protected copyBytes(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }

  protected putBytes(bytes: Uint8Array): void {
    const offset = this.reserve(bytes.length);
    this.bytes.set(bytes, offset);
  }

  protected putByte(value: number): void {
    const offset = this.reserve(1);
    this.view.setUint8(offset, value);
  }
  protected putUInt16(value: number): void {
    const offset = this.reserve(2);
    this.view.setUint16(offset, value, true);
  }
  protected put32(value: number): void {
    const offset = this.reserve(4);
    this.view.setInt32(offset, value, true);
  }
  protected patchInt32(offset: number, value: number): void {
    this.view.setInt32(offset, value, true);
  }

  /** May replace `bytes` and `view`, so call it before reading either. */
  private reserve(size: number): number {
    const offset = this.length;
    this.length = offset + size;
    if (this.length > this.bytes.length) this.grow();
    return offset;
  }

  private grow(): void {
    const grown = new Uint8Array(Math.max(this.length, this.bytes.length * 2));
    grown.set(this.bytes);
    this.bytes = grown;
    this.view = viewOf(grown);
  }
}
