// The entry of pathpack/borsh: the second back end of IReader and IWriter, and fields for borsh schemas. The bytes are
// the game's, whose strings are not Borsh's.

import * as borsh from "@dao-xyz/borsh";
import { type BytesLike, bytesOf } from "./base/arguments.js";
import { concatBytes, viewOf } from "./base/bytes.js";
import { readRow } from "./layout/from-binary.js";
import type { LayoutOf } from "./layout/inferred.js";
import { withPlainNaNs } from "./layout/plain-nans.js";
import { rowShapeOf } from "./layout/resolve.js";
import { type LossOptions, writeNode } from "./layout/to-binary.js";
import type { RecordValue } from "./layout/value.js";
import type { PathElement } from "./pathfind/components/path-element.js";
import { readPathBuffer, writePathBuffer } from "./pathfind/raw/plain-buffers.js";
import { BinaryReader } from "./serialization/binary-reader.js";
import { BinaryWriter } from "./serialization/binary-writer.js";
import { Context } from "./serialization/context.js";
import type { IReader, IWriter, ReaderOptions } from "./serialization/interfaces.js";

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
export class BorshWriter extends BinaryWriter {
  private borsh = new borsh.BinaryWriter();
  private finished: Uint8Array = new Uint8Array(0);
  // Borsh only queues its writes, so block sizes are filled in once the bytes exist.
  private readonly blockSizes = new Map<number, number>();

  protected override copyBytes(): Uint8Array {
    this.finished = concatBytes([this.finished, this.borsh.finalize()]);
    this.borsh = new borsh.BinaryWriter();
    const view = viewOf(this.finished);
    for (const [offset, size] of this.blockSizes) view.setInt32(offset, size, true);
    return this.finished.slice();
  }

  protected override putBytes(bytes: Uint8Array): void {
    // A copy, since the caller may reuse the array before the queue runs.
    this.borsh.set(Uint8Array.from(bytes));
    this.length += bytes.length;
  }

  protected override putByte(value: number): void {
    this.borsh.u8(value);
    this.length += 1;
  }
  protected override putUInt16(value: number): void {
    this.borsh.u16(value);
    this.length += 2;
  }
  protected override put32(value: number): void {
    this.borsh.u32(value >>> 0);
    this.length += 4;
  }
  protected override patchInt32(offset: number, value: number): void {
    this.blockSizes.set(offset, value);
  }
}

type FieldOptions = ReaderOptions & LossOptions;

/** For `@field(layoutField(Toll))` on a property of a borsh class. It holds a record, or for a buffer type a list of them. */
export function layoutField<V = RecordValue>(
  layout: LayoutOf<V>,
  options: FieldOptions = {},
): borsh.CustomField<V | V[]> {
  const node = rowShapeOf(layout, new Context(options));
  return borshField(
    (reader) => withPlainNaNs<V | V[]>(node, readRow(node, reader)),
    (writer, row) => writeNode(node, writer, row, options.allowLoss),
    options,
  );
}

/** For `@field(pathBufferField({ version }))` on a `PathElement[]` property of a borsh class. */
export function pathBufferField(options: FieldOptions = {}): borsh.CustomField<PathElement[]> {
  return borshField(readPathBuffer, (writer, elements) => writePathBuffer(writer, elements, options), options);
}

function borshField<T>(
  read: (reader: IReader) => T,
  write: (writer: IWriter, value: T) => void,
  options: FieldOptions,
): borsh.CustomField<T> {
  return {
    serialize(value, output): void {
      const writer = new BorshWriter(options);
      write(writer, value);
      output.set(writer.toBytes());
    },
    deserialize: (input) => read(new BorshReader(input, options)),
  };
}
