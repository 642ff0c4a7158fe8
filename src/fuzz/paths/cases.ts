import fc, { type Arbitrary } from "fast-check";
import { DeltaCode, hasElementFlags, PathElement } from "../../pathfind/components/path-element.js";
import type { Version } from "../../serialization/version.js";
import { damagedBytes, gameVersion, pathBuffer, pathElement, shortPathBuffer, weighted } from "../arbitraries.js";
import { EDGE_COUNTS } from "../edges.js";
import type { FuzzCase } from "./protocol.js";
import { type WireElement, wireOf, writeWire } from "./wire.js";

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
