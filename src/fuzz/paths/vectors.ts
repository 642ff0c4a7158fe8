// The fixed cases. corpus/vectors/ is this list as files.

import { checkArgument } from "../../base/arguments.js";
import { concatBytes } from "../../base/bytes.js";
import { plural } from "../../base/wording.js";
import { DeltaCode, hasElementFlags, PathElement } from "../../pathfind/components/path-element.js";
import { Version } from "../../serialization/version.js";
import { EDGE_COUNTS, EDGE_FLAGS, EDGE_FLOATS, EDGE_TARGETS, justBefore, versionsAround } from "../edges.js";
import { type WireElement, wireOf, writeWire } from "./oracle.js";
import type { FuzzCase } from "./protocol.js";

export interface Vector {
  name: string;
  version: Version;
  bytes: Uint8Array;
  /** What encodes to these bytes. Absent for bytes that the game never writes. */
  written?: PathElement[];
}

const QUARTER = 0x3e800000;
const THREE_QUARTERS = 0x3f400000;
const GATE = Version.taxiDispatchCenter;

/** The published vectors of one layout. Small cases come first, so that the first failure is already a simple one. */
export function pathElementVectors(layout: "newest" | "before-taxiDispatchCenter"): Vector[] {
  checkArgument(layout, ["newest", "before-taxiDispatchCenter"], "layout");
  const version = layout === "newest" ? Version.current : justBefore(GATE);
  return [...writtenVectors(version), ...readOnlyVectors(version), ...damagedVectors(version)];
}

/** The fixed cases that every run of `fuzzAdapter` starts with. */
export function corpusCases(): FuzzCase[] {
  const vectors = [...pathElementVectors("newest"), ...pathElementVectors("before-taxiDispatchCenter")];
  return vectors.flatMap(({ version, bytes, written }): FuzzCase[] => {
    const decode: FuzzCase = { verb: "decode", version, bytes };
    return written ? [{ verb: "encode", version, elements: written }, decode] : [decode];
  });
}

/** An element for each of the nine code bytes in turn, no two alike. */
function mixed(length: number, version: Version): PathElement[] {
  return Array.from({ length }, (_, index) => {
    const x = [QUARTER, 0, EDGE_FLOATS[1]][index % 3];
    const y = [THREE_QUARTERS, 0, EDGE_FLOATS[1]][Math.floor(index / 3) % 3];
    return PathElement.fromBits(300 + index, x, y, hasElementFlags(version) ? (index + 2) & 0xff : 0);
  });
}

function vector(name: string, version: Version, written: PathElement[]): Vector {
  return {
    name,
    version,
    written,
    bytes: writeWire({ count: written.length, elements: written.map(wireOf) }, version),
  };
}

function* writtenVectors(version: Version): Generator<Vector> {
  const one = (name: string, ...fields: Parameters<typeof PathElement.fromBits>): Vector =>
    vector(name, version, [PathElement.fromBits(...fields)]);
  yield vector("an empty buffer", version, []);
  for (const element of mixed(9, version)) {
    const { xCode, yCode } = wireOf(element);
    yield vector(`code byte ${yCode}${xCode}`, version, [element]);
  }
  for (const [name, bits] of Object.entries(EDGE_FLOATS)) {
    yield one(`x is ${name}`, 7, bits, THREE_QUARTERS, 0);
    yield one(`y is ${name}`, 7, QUARTER, bits, 0);
    yield one(`x and y are ${name}`, 7, bits, bits, 0);
  }
  for (const target of EDGE_TARGETS) yield one(`target ${target}`, target, QUARTER, EDGE_FLOATS[1], 0);
  if (hasElementFlags(version)) for (const flags of EDGE_FLAGS) yield one(`flags ${flags}`, 7, 0, 0, flags);
  for (const other of [...versionsAround(GATE), Version.MS9_0, ...Version.builds]) {
    if (hasElementFlags(other) === hasElementFlags(version)) yield vector(`version ${other}`, other, mixed(1, other));
  }
  yield vector("the same element twice", version, [...mixed(1, version), ...mixed(1, version)]);
  // The last takes more than 8 KiB, which outgrows the usual fixed buffers.
  for (const length of [2, 9, 128, 255, 256, 257, 1100]) {
    yield vector(`${length} elements`, version, mixed(length, version));
  }
}

function* readOnlyVectors(version: Version): Generator<Vector> {
  const one = (name: string, change: Partial<WireElement>): Vector => {
    const elements = [{ ...wireOf(mixed(1, version)[0]), ...change }];
    return { name, version, bytes: writeWire({ count: 1, elements }, version) };
  };
  for (const name of ["0", "-0", "1"]) {
    yield one(`x is ${name}, stored`, { xBits: EDGE_FLOATS[name] });
    yield one(`y is ${name}, stored`, { yBits: EDGE_FLOATS[name] });
  }
  for (let code = DeltaCode.Stored + 1; code < 16; code++) {
    yield one(`x has code ${code}`, { xCode: code });
    yield one(`y has code ${code}`, { yCode: code });
  }
}

function* damagedVectors(version: Version): Generator<Vector> {
  const holding = (length: number, writtenIn = version): Uint8Array =>
    vector("", writtenIn, mixed(length, writtenIn)).bytes;
  const two = holding(2);
  for (let length = 0; length < two.length; length++) {
    yield { name: `two elements cut to ${plural(length, "byte")}`, version, bytes: two.slice(0, length) };
  }
  for (const length of [0, 1]) {
    for (const extra of [[0], [0xff], [0, 0, 0, 0]]) {
      const name = `${plural(length, "element")}, then ${plural(extra.length, "byte")} of ${extra[0]}`;
      yield { name, version, bytes: concatBytes([holding(length), Uint8Array.from(extra)]) };
    }
    for (const count of new Set([1 - length, ...EDGE_COUNTS.map((error) => (length + error) | 0)])) {
      const bytes = writeWire({ count, elements: mixed(length, version).map(wireOf) }, version);
      yield { name: `${plural(length, "element")} behind a count of ${count}`, version, bytes };
    }
  }
  const otherSide = hasElementFlags(version) ? justBefore(GATE) : GATE;
  yield { name: "an element of the other layout", version, bytes: holding(1, otherSide) };
}
