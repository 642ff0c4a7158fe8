// What an adapter should reply to a request about paths, and how its reply differs from that.

import { equalBytes } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { formatFloatBits } from "../../base/float.js";
import { hexDigits, plural, toHex } from "../../base/wording.js";
import { DeltaCode, deltaCodeOf, hasElementFlags, type PathElement } from "../../pathfind/components/path-element.js";
import { encodePathBuffers } from "../../pathfind/raw/codec.js";
import { readPathBuffer, readPathElement } from "../../pathfind/raw/plain-buffers.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import { BinaryWriter } from "../../serialization/binary-writer.js";
import { TracingReader } from "../../serialization/tracing-reader.js";
import type { Version } from "../../serialization/version.js";
import type { Fault, FieldDifference, Outcome } from "../adapter/session.js";
import { checkCase, type FuzzCase, formatElements, parseReply } from "./protocol.js";

export type Expected =
  | { group: "encode"; bytes: Uint8Array }
  | { group: "decode"; elements: PathElement[]; mayRefuse: boolean }
  | { group: "damaged"; error: PathpackError };

export type CaseGroup = Expected["group"];

/** What the game makes of a request: its bytes, its elements, or the error. */
export function expectationOf(request: FuzzCase): Expected {
  checkCase(request);
  const { version } = request;
  if (request.verb === "encode") return { group: "encode", bytes: encodePathBuffers([request.elements], { version }) };
  const strict = readOneBuffer(request.bytes, version, false);
  const elements = strict instanceof PathpackError ? readOneBuffer(request.bytes, version, true) : strict;
  if (elements instanceof PathpackError) return { group: "damaged", error: elements };
  return { group: "decode", elements, mayRefuse: elements !== strict };
}

/** The right reply. For delta codes 3 to 15, where `error` also conforms, it is the game's reading. */
export function expectedReply(request: FuzzCase): string {
  const expected = expectationOf(request);
  if (expected.group === "damaged") return `error ${expected.error.message}`;
  return `ok ${expected.group === "encode" ? toHex(expected.bytes) : formatElements(expected.elements)}`;
}

export function judge(request: FuzzCase, expected: Expected, actual: string): Outcome | Fault {
  const reply = attempt(() => parseReply(request.verb, actual));
  if (reply instanceof PathpackError) return { kind: "junk", message: reply.message, actual };
  if (reply.status === "skip") return "skipped";
  if (reply.status === "error") {
    if (expected.group === "damaged" || (expected.group === "decode" && expected.mayRefuse)) return "passed";
    return { kind: "refused-valid", message: "the adapter refused valid input", actual };
  }
  if (expected.group === "encode" && reply.status === "bytes") {
    const difference = firstByteDifference(expected.bytes, reply.bytes, request.version);
    return difference ? { kind: "wrong-bytes", message: "the bytes are not the game's", actual, difference } : "passed";
  }
  if (expected.group === "decode" && reply.status === "elements") {
    const difference = firstElementDifference(expected.elements, reply.elements);
    const message = "the elements are not those that the game reads";
    return difference ? { kind: "wrong-elements", message, actual, difference } : "passed";
  }
  return { kind: "accepted-damaged", message: "the adapter accepted damaged input", actual };
}

function readOneBuffer(bytes: Uint8Array, version: Version, lenient: boolean): PathElement[] | PathpackError {
  return attempt(() => {
    const reader = new BinaryReader(bytes, { version, lenient });
    const elements = readPathBuffer(reader);
    reader.expectEnd();
    return elements;
  });
}

/** As it lies in the bytes. Unlike PathElement, it can hold the forms that the game reads but never writes. */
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

function firstByteDifference(expected: Uint8Array, actual: Uint8Array, version: Version): FieldDifference | undefined {
  if (equalBytes(expected, actual)) return undefined;
  const reader = new TracingReader(expected, { version });
  readPathBuffer(reader);
  for (const { path, offset, bytes } of reader.fields) {
    const found = actual.subarray(offset, offset + bytes.length);
    if (equalBytes(bytes, found)) continue;
    return { field: path, offset, expected: toHex(bytes, " "), actual: toHex(found, " ") || "nothing" };
  }
  const more = plural(actual.length - expected.length, "more byte");
  return { field: "the end", offset: expected.length, expected: "nothing", actual: more };
}

function firstElementDifference(
  expected: readonly PathElement[],
  actual: readonly PathElement[],
): FieldDifference | undefined {
  if (expected.length !== actual.length) {
    return { field: "count", expected: `${expected.length}`, actual: `${actual.length}` };
  }
  for (const [index, element] of expected.entries()) {
    const key = (["target", "xBits", "yBits", "flags"] as const).find((name) => element[name] !== actual[index][name]);
    if (!key) continue;
    const show = key.endsWith("Bits") ? showFloat : String;
    return {
      field: `elements[${index}].${key.replace("Bits", "")}`,
      expected: show(Number(element[key])),
      actual: show(Number(actual[index][key])),
    };
  }
  return undefined;
}

function showFloat(bits: number): string {
  return `${hexDigits(bits, 8)} (${formatFloatBits(bits)})`;
}
