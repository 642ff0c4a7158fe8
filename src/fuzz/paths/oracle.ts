// What the game does with a request, and whether a reply agrees.

import { attempt, PathpackError } from "../../base/errors.js";
import { toHex } from "../../base/wording.js";
import type { PathElement } from "../../pathfind/components/path-element.js";
import { encodePathBuffers } from "../../pathfind/raw/codec.js";
import { readPathBuffer } from "../../pathfind/raw/plain-buffers.js";
import { BinaryReader } from "../../serialization/binary-reader.js";
import type { Version } from "../../serialization/version.js";
import type { Fault, Outcome } from "../adapter/fault.js";
import { firstByteDifference, firstElementDifference } from "./difference.js";
import { checkCase, type FuzzCase, formatElements, parseReply } from "./protocol.js";

export type Expectation =
  | { group: "encode"; bytes: Uint8Array }
  | { group: "decode"; elements: PathElement[]; mayRefuse: boolean }
  | { group: "damaged"; error: PathpackError };

export type CaseGroup = Expectation["group"];

/** What the game makes of a request: its bytes, its elements, or the error. */
export function expectationOf(request: FuzzCase): Expectation {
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

export function judge(request: FuzzCase, expected: Expectation, actual: string): Outcome | Fault {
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
