// Requests about paths: random ones, and smaller forms of one that failed. fast-check shrinks only what it generated, but
// these steps also apply to corpus cases, saved cases and histories.

import fc, { type Arbitrary } from "fast-check";
import { concatBytes } from "../../base/bytes.js";
import { ONE_BITS } from "../../base/float.js";
import { DeltaCode, hasElementFlags, PathElement } from "../../pathfind/components/path-element.js";
import { Version } from "../../serialization/version.js";
import { shorter } from "../adapter/campaign.js";
import { damagedBytes, gameVersion, pathBuffer, pathElement, shortPathBuffer, weighted } from "../arbitraries.js";
import { EDGE_COUNTS } from "../edges.js";
import { readWire, type WireElement, wireOf, writeWire } from "./oracle.js";
import type { FuzzCase } from "./protocol.js";

const BATCH = 250;

function bytesOf(elements: readonly WireElement[], version: Version, count = elements.length): Uint8Array {
  return writeWire({ count, elements }, version);
}

function decoding(version: Version, bytes: Uint8Array): FuzzCase {
  return { verb: "decode", version, bytes };
}

const encodeCase = fc.tuple(gameVersion, pathBuffer).map(([version, buffer]): FuzzCase => {
  const fit = (e: PathElement): PathElement => PathElement.fromBits(e.target, e.xBits, e.yBits, 0);
  return { verb: "encode", version, elements: hasElementFlags(version) ? buffer : buffer.map(fit) };
});

const decodeCase = fc
  .tuple(gameVersion, pathBuffer)
  .map(([version, buffer]) => decoding(version, bytesOf(buffer.map(wireOf), version)));

// Floats stored although they have a code of their own, and codes that the game never writes.
const code = weighted([6, fc.constant(DeltaCode.Stored)], [3, fc.nat(1)], [1, fc.nat(15)]);
const unusualElement = fc.tuple(pathElement, code, code).map(([e, xCode, yCode]) => ({ ...wireOf(e), xCode, yCode }));
const unusualCase = fc
  .tuple(gameVersion, fc.array(unusualElement, { minLength: 1, maxLength: 3 }))
  .map(([version, elements]) => decoding(version, bytesOf(elements, version)));

const damagedCase = gameVersion.chain((version) =>
  damagedBytes(shortPathBuffer.map((buffer) => bytesOf(buffer.map(wireOf), version))).map((bytes) =>
    decoding(version, bytes),
  ),
);

const miscountedCase = fc
  .tuple(gameVersion, shortPathBuffer, fc.constantFrom(1, ...EDGE_COUNTS))
  .map(([version, buffer, error]) =>
    decoding(version, bytesOf(buffer.map(wireOf), version, (buffer.length + error) | 0)),
  );

const otherLayoutCase = fc
  .tuple(gameVersion, gameVersion, shortPathBuffer)
  .map(([version, writtenIn, buffer]) => decoding(version, bytesOf(buffer.map(wireOf), writtenIn)));

/** A request of the adapter protocol. */
export const fuzzCase: Arbitrary<FuzzCase> = weighted(
  [8, encodeCase],
  [5, decodeCase],
  [2, unusualCase],
  [5, damagedCase],
  [1, miscountedCase],
  [1, otherLayoutCase],
);

/** In batches, so that a run of any length takes the same memory. */
export function* generateCases(seed: number, runs: number): Generator<FuzzCase> {
  for (let done = 0; done < runs; done += BATCH) {
    const batchSeed = (seed + Math.imul(done / BATCH, 0x9e3779b9)) | 0;
    yield* fc.sample(fuzzCase, { seed: batchSeed, numRuns: Math.min(BATCH, runs - done), unbiased: true });
  }
}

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
