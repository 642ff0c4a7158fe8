// Elements as they lie in the bytes. Unlike PathElement, these can hold the forms that the game reads but never writes.

import { attempt, PathpackError } from "../../base/errors.js";
import { DeltaCode, deltaCodeOf, hasElementFlags, type PathElement } from "../../pathfind/components/path-element.js";
import { readPathElement } from "../../pathfind/raw/plain-buffers.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import type { Version } from "../../serialization/version.js";

export interface WireElement {
  target: number;
  xCode: number;
  yCode: number;
  xBits: number;
  yBits: number;
  flags: number;
}

export interface WireBuffer {
  /** Need not be the number of elements. */
  count: number;
  elements: readonly WireElement[];
  /** What follows the last whole element. */
  tail?: Uint8Array;
}

export function wireOf({ target, xBits, yBits, flags }: PathElement): WireElement {
  return { target: Number(target), xCode: deltaCodeOf(xBits), yCode: deltaCodeOf(yBits), xBits, yBits, flags };
}

export function writeWire({ count, elements, tail }: WireBuffer, version: Version): Uint8Array {
  const writer = new BinaryWriter();
  writer.writeInt32(count);
  for (const { target, xCode, yCode, xBits, yBits, flags } of elements) {
    writer.writeInt32(target);
    writer.writeByte(xCode | (yCode << 4));
    if (xCode === DeltaCode.Stored) writer.writeFloatBits(xBits);
    if (yCode === DeltaCode.Stored) writer.writeFloatBits(yBits);
    if (hasElementFlags(version)) writer.writeByte(flags);
  }
  if (tail) writer.writeBytes(tail);
  return writer.toBytes();
}

/** Takes any bytes that hold at least a count. `writeWire` gives them back. */
export function readWire(bytes: Uint8Array, version: Version): Required<WireBuffer> {
  const reader = new BinaryReader(bytes, { version, lenient: true });
  const count = reader.readInt32();
  const elements: WireElement[] = [];
  let start = reader.offset;
  while (elements.length !== count) {
    const element = attempt(() => readPathElement(reader));
    if (element instanceof PathpackError) break;
    const codes = bytes[start + 4];
    elements.push({ ...wireOf(element), xCode: codes & 0xf, yCode: codes >> 4 });
    start = reader.offset;
  }
  return { count, elements, tail: bytes.subarray(start) };
}
