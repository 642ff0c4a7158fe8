// Weighted, because a uniform float is practically never 0 or 1, and those have codes of their own.

import fc, { type Arbitrary } from "fast-check";
import { type BytesLike, bytesOf, checkMembers, listOf } from "../base/arguments.js";
import { bitsToFloat, floatToBits, ONE_BITS } from "../base/float.js";
import { PathElement } from "../pathfind/components/path-element.js";
import { PathInformation } from "../pathfind/components/records.js";
import { NO_ENTITY } from "../serialization/entity.js";
import { Version } from "../serialization/version.js";
import { EDGE_FLAGS, EDGE_FLOATS, EDGE_TARGETS, GATE_VERSIONS, versionsAround } from "./edges.js";

/** Values shrink toward the first choice. */
export function weighted<T>(...choices: [weight: number, arbitrary: Arbitrary<T>][]): Arbitrary<T> {
  return fc.oneof({ withCrossShrink: true }, ...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

const byte = fc.nat(0xff);
const u16 = fc.nat(0xffff);

/** The bits of an f32. */
export const floatBits: Arbitrary<number> = weighted(
  [5, fc.constantFrom(0, ONE_BITS)],
  [3, fc.integer({ min: 1, max: 999 }).map((step) => floatToBits(step / 1000))],
  [3, fc.constantFrom(...Object.values(EDGE_FLOATS))],
  [1, fc.nat(0xffffffff)],
);

/** The same as numbers, which do not keep a NaN's payload. */
export const float: Arbitrary<number> = floatBits.map(bitsToFloat);

/** The two floats of a path element, as bits. */
export const deltaBits: Arbitrary<[xBits: number, yBits: number]> = fc.tuple(floatBits, floatBits);

/** An entity as a save numbers it, none, or a number at the end of an integer type. */
export const entityNumber: Arbitrary<number> = weighted(
  [4, fc.nat(2_000_000)],
  [1, fc.constant(NO_ENTITY)],
  [2, fc.constantFrom(...EDGE_TARGETS)],
  [1, fc.integer()],
);

/** A path element's flags: none, each alone, and mixed. */
export const elementFlags: Arbitrary<number> = weighted(
  [1, fc.constant(0)],
  [1, fc.constantFrom(...EDGE_FLAGS)],
  [1, byte],
);

/** Any element, also with floats that the game would never store. */
export const pathElement: Arbitrary<PathElement> = fc
  .tuple(entityNumber, deltaBits, elementFlags)
  .map(([target, [xBits, yBits], flags]) => PathElement.fromBits(target, xBits, yBits, flags));

/** Up to 8 elements. */
export const shortPathBuffer: Arbitrary<PathElement[]> = fc.array(pathElement, { maxLength: 8 });

/** Mostly short; one in fifty has more than 255 elements. */
export const pathBuffer: Arbitrary<PathElement[]> = weighted(
  [47, shortPathBuffer],
  [2, fc.array(pathElement, { minLength: 9, maxLength: 140, size: "max" })],
  [1, fc.array(pathElement, { minLength: 256, maxLength: 300, size: "max" })],
);

/** Any record of the newest layout. */
export const pathInformation: Arbitrary<PathInformation> = fc
  .record({
    origin: entityNumber,
    destination: entityNumber,
    distanceBits: floatBits,
    durationBits: floatBits,
    totalCostBits: floatBits,
    methods: u16,
    state: u16,
  })
  .map((fields) => Object.assign(new PathInformation(), fields));

/** Both sides of the path gates and their very edges, the named constants and the released builds. */
export const gameVersion: Arbitrary<Version> = weighted(
  [2, fc.constantFrom(...Version.builds)],
  [5, fc.constantFrom(...versionsAround(Version.taxiDispatchCenter))],
  [1, fc.constantFrom(...GATE_VERSIONS)],
  [1, fc.constantFrom(...Object.values(Version.constants))],
  [1, fc.bigInt(Version.MS9_0.packed, Version.taxiDispatchCenter.packed).map(Version.from)],
);

export interface Splice {
  /** Taken modulo the length. */
  at: number;
  remove: number;
  insert: number[];
}

/** Up to three splices: they overwrite, insert, delete or cut off. */
export const damage: Arbitrary<Splice[]> = fc.array(
  fc.record({
    at: fc.nat(5000),
    remove: fc.constantFrom(0, 1, 1, 4, Infinity),
    insert: fc.array(fc.oneof(fc.constantFrom(0, 1, 2, 3, 0x22, 0x7f, 0xff), byte), { maxLength: 2 }),
  }),
  { maxLength: 3 },
);

/** A copy of the bytes, with splices from `damage`. */
export function applyDamage(bytes: BytesLike, splices: readonly Splice[]): Uint8Array {
  const damaged = [...bytesOf(bytes)];
  for (const splice of listOf(splices, "object", "splices")) {
    checkMembers(splice, { at: "number", remove: "number", insert: "array" }, "a splice", "splices");
    damaged.splice(splice.at % (damaged.length + 1), splice.remove, ...splice.insert);
  }
  return Uint8Array.from(damaged);
}

/** Those bytes cut short, made longer or spliced. A splice can leave them valid. */
export function damagedBytes(valid: Arbitrary<Uint8Array>): Arbitrary<Uint8Array> {
  checkMembers(valid, { generate: "function" }, "an arbitrary", "valid");
  const extra = fc.array(fc.oneof(fc.constant(0), byte), { minLength: 1, maxLength: 6 });
  return weighted<Uint8Array>(
    [1, fc.tuple(valid, fc.integer({ min: 1, max: 14 })).map(([bytes, cut]) => bytes.slice(0, -cut))],
    [1, fc.tuple(valid, extra).map(([bytes, more]) => Uint8Array.from([...bytes, ...more]))],
    [2, fc.tuple(valid, damage).map(([bytes, splices]) => applyDamage(bytes, splices))],
  );
}
