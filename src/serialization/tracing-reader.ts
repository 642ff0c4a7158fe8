import { checkMembers } from "../base/arguments.js";
import { formatFloatBits } from "../base/float.js";
import { plural } from "../base/wording.js";
import { BinaryReader, type WireType } from "./binary-reader.js";
import type { FieldName, IReader } from "./interfaces.js";

export interface TracedField {
  offset: number;
  bytes: Uint8Array;
  path: string;
  type: WireType;
}

/** Runs any layout and records each value that it reads, so that a dump cannot drift from the real code. */
export class TracingReader extends BinaryReader {
  /** In reading order. After an error, everything that was read before it. */
  readonly fields: TracedField[] = [];

  protected override claim(size: number, type: WireType, name: FieldName | undefined): number {
    const offset = super.claim(size, type, name);
    this.fields.push({ offset, bytes: this.bytesAt(offset, size), path: this.pathTo(name), type });
    return offset;
  }

  /** Goes on past a count that is too large, to show the items that are there. Reading still stops at the end. */
  override readCount(_minItemSize: number, name?: FieldName): number {
    return super.readCount(0, name);
  }
}

const VALUE_READERS: Record<WireType, (reader: IReader) => unknown> = {
  bool: (reader) => reader.readBool(),
  u8: (reader) => reader.readByte(),
  i8: (reader) => reader.readSByte(),
  u16: (reader) => reader.readUInt16(),
  i16: (reader) => reader.readInt16(),
  u32: (reader) => reader.readUInt32(),
  i32: (reader) => reader.readInt32(),
  u64: (reader) => reader.readUInt64(),
  i64: (reader) => reader.readInt64(),
  f32: (reader) => formatFloatBits(reader.readFloatBits()),
  f64: (reader) => reader.readDouble(),
  char: (reader) => JSON.stringify(reader.readChar()),
  entity: (reader) => reader.readInt32(),
  bytes: (reader) => plural(reader.remaining, "byte"),
};

/** The value of a field that a TracingReader recorded, as text. */
export function tracedValue(field: TracedField): string {
  checkMembers(field, { type: Object.keys(VALUE_READERS) }, "a field of a TracingReader", "field");
  const { bytes, type } = field;
  return String(VALUE_READERS[type](new BinaryReader(bytes)));
}
