import type { BytesLike } from "../base/arguments.js";
import { BinaryReader } from "./binary-reader.js";
import { BinaryWriter } from "./binary-writer.js";
import type { ISerializable, IWriter, ReaderOptions, WriterOptions } from "./interfaces.js";

export function written(write: (writer: IWriter) => void, options?: WriterOptions): Uint8Array {
  const writer = new BinaryWriter(options);
  write(writer);
  return writer.toBytes();
}

/**
 * The bytes that `value.serialize` writes.
 * @example
 * const copy = deserialize(serialize(element), new PathElement());
 */
export function serialize(value: Pick<ISerializable, "serialize">, options?: WriterOptions): Uint8Array {
  return written((writer) => writer.write(value), options);
}

/** Fills `value` from exactly these bytes: any left over are an error. */
export function deserialize<T extends Pick<ISerializable, "deserialize">>(
  bytes: BytesLike,
  value: T,
  options?: ReaderOptions,
): T {
  const reader = new BinaryReader(bytes, options);
  reader.read(value);
  reader.expectEnd();
  return value;
}
