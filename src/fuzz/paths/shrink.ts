// fast-check shrinks only what it generated. These steps also apply to corpus cases, saved cases and histories.

import { concatBytes } from "../../base/bytes.js";
import { ONE_BITS } from "../../base/float.js";
import { DeltaCode, hasElementFlags, PathElement } from "../../pathfind/components/path-element.js";
import { Version } from "../../serialization/version.js";
import { shorter } from "../adapter/minimize.js";
import type { FuzzCase } from "./protocol.js";
import { readWire, type WireElement, wireOf, writeWire } from "./wire.js";

const MOST_BYTES_CUT_BLINDLY = 120;
const HALF_BITS = 0x3f000000;
const BLANK: WireElement = { target: 0, xCode: 0, yCode: 0, xBits: 0, yBits: 0, flags: 0 };

export function* simplerCases(request: FuzzCase): Generator<FuzzCase> {
  if (request.verb === "encode") {
    for (const simpler of simplerLists(request.elements.map(wireOf))) {
      yield { ...request, elements: simpler.map((e) => PathElement.fromBits(e.target, e.xBits, e.yBits, e.flags)) };
    }
  } else {
    for (const bytes of simplerBytes(request.bytes, request.version)) yield { ...request, bytes };
  }
  if (hasElementFlags(request.version)) yield { ...request, version: Version.current };
}

function* simplerBytes(bytes: Uint8Array, version: Version): Generator<Uint8Array> {
  if (bytes.length < 4) return yield* simplerTails(bytes);
  const { count, elements, tail } = readWire(bytes, version);
  for (const simpler of simplerLists(elements)) {
    // Keeping the gap between count and content keeps damaged input damaged in the same way.
    yield writeWire({ count: (count - elements.length + simpler.length) | 0, elements: simpler, tail }, version);
    if (count !== elements.length) yield writeWire({ count, elements: simpler, tail }, version);
  }
  if (count > elements.length + 1) yield writeWire({ count: elements.length + 1, elements, tail }, version);
  for (const simpler of simplerTails(tail)) yield writeWire({ count, elements, tail: simpler }, version);
  // A faulty reader may see the elements at other offsets than we do.
  if (bytes.length > MOST_BYTES_CUT_BLINDLY || count < 2) return;
  for (const size of [14, 13, 10, 9, 6, 5]) {
    for (let start = 4; start + size <= bytes.length; start++) {
      const rest = concatBytes([bytes.subarray(4, start), bytes.subarray(start + size)]);
      yield writeWire({ count: count - 1, elements: [], tail: rest }, version);
    }
  }
}

function* simplerTails(tail: Uint8Array): Generator<Uint8Array> {
  for (const bytes of shorter([...tail])) yield Uint8Array.from(bytes);
  yield new Uint8Array(tail.length);
}

function* simplerLists(elements: readonly WireElement[]): Generator<WireElement[]> {
  yield elements.map(() => BLANK);
  yield* shorter(elements);
  for (const [index, element] of elements.entries()) {
    for (const change of simplifications(element)) yield elements.with(index, { ...element, ...change });
  }
}

function* simplifications(element: WireElement): Generator<Partial<WireElement>> {
  yield BLANK;
  if (element.target !== 0) yield* [{ target: 0 }, { target: 1 }];
  for (const [code, bits] of [
    ["xCode", "xBits"],
    ["yCode", "yBits"],
  ] as const) {
    yield { [code]: DeltaCode.Zero, [bits]: 0 };
    if (element[code] === DeltaCode.Stored && element[bits] !== ONE_BITS) yield { [bits]: HALF_BITS };
  }
  for (let bit = 0x80; bit > 0; bit >>= 1) if (element.flags & bit) yield { flags: element.flags & ~bit };
}
