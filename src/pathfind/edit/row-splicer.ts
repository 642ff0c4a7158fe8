import { BinaryWriter } from "../../serialization/binary-writer.js";

/** Copies bytes with some ranges replaced. The ranges must come in ascending order. */
export class RowSplicer {
  private readonly writer = new BinaryWriter();
  private kept = 0;

  constructor(private readonly original: Uint8Array) {}

  replace(start: number, end: number, replacement: Uint8Array): void {
    this.writer.writeBytes(this.original.subarray(this.kept, start));
    this.writer.writeBytes(replacement);
    this.kept = end;
  }

  finish(): Uint8Array {
    this.replace(this.original.length, this.original.length, new Uint8Array(0));
    return this.writer.toBytes();
  }
}
