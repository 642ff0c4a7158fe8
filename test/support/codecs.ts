import {
  BinaryReader,
  BinaryWriter,
  decodePathBuffers,
  encodePathBuffers,
  PathpackError,
  readPathBuffers,
  writePathBuffers,
} from "pathpack";
import { BorshReader, BorshWriter } from "pathpack/borsh";

export const BACK_ENDS = [
  { name: "native", Reader: BinaryReader, Writer: BinaryWriter },
  { name: "borsh", Reader: BorshReader, Writer: BorshWriter },
];

/** The three ways between bytes and arrays of PathElement. The first is the reference. */
export const CODECS = [
  ...BACK_ENDS.map(({ name, Reader, Writer }) => ({
    name,
    decode: (bytes, options = {}) => readPathBuffers(new Reader(bytes, options), options),
    encode(buffers, options = {}) {
      const writer = new Writer(options);
      writePathBuffers(writer, buffers, options);
      return writer.toBytes();
    },
  })),
  {
    name: "columnar",
    decode: (bytes, options = {}) => [...decodePathBuffers(bytes, options)],
    encode: encodePathBuffers,
  },
];

export function errorOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof PathpackError) return error;
    throw error;
  }
  throw new Error("expected a PathpackError, but nothing was thrown");
}

/** The same bytes at an odd offset, with other bytes on both sides. */
export function insideLargerBuffer(bytes) {
  const larger = new Uint8Array(bytes.length + 35).fill(0x22);
  larger.set(bytes, 3);
  return larger.subarray(3, 3 + bytes.length);
}
