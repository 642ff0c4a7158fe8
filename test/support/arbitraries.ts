import fc from "fast-check";
import { floatToBits, PathElement, PathInformation, Version } from "pathpack";

export const justBefore = (gate) => Version.from(gate.packed - 1n);

const gates = [
  Version.taxiDispatchCenter,
  Version.totalPathfindCost,
  Version.usedPathfindMethods,
  Version.pathfindState,
];

/** Both sides of every path gate, and the released builds. */
export const GATE_VERSIONS = [...gates.flatMap((gate) => [justBefore(gate), gate]), ...Version.builds];

const u32 = fc.integer({ min: 0, max: 0xffffffff });
const u16 = fc.integer({ min: 0, max: 0xffff });
const byte = fc.integer({ min: 0, max: 0xff });

/** Weighted, because a uniform float is practically never 0 or 1, and those have codes of their own. */
export const floatBits = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(0, 0x3f800000) },
  { weight: 3, arbitrary: fc.integer({ min: 1, max: 999 }).map((step) => floatToBits(step / 1000)) },
  // −0, −1, the neighbours of 0 and 1, the infinities, and quiet, signalling and negative NaNs.
  { weight: 2, arbitrary: fc.constantFrom(0x80000000, 0xbf800000, 1, 0x80000001, 0x3f7fffff, 0x3f800001) },
  { weight: 1, arbitrary: fc.constantFrom(0x7f800000, 0xff800000, 0x7fc00000, 0x7fa00001, 0xffffffff) },
  { weight: 1, arbitrary: u32 },
);

export const entityNumber = fc.oneof(fc.nat(100_000), fc.constant(-1), fc.integer());

export const pathElement = fc
  .tuple(entityNumber, floatBits, floatBits, fc.oneof(fc.constant(0), byte))
  .map((fields) => PathElement.fromBits(...fields));

export const pathBuffer = fc.array(pathElement, { maxLength: 8 });

/** Buffers that the framing can hold: without counts there is exactly one. */
export const pathBuffersFor = (framing) =>
  fc.array(pathBuffer, framing === "elements" ? { minLength: 1, maxLength: 1 } : { maxLength: 5 });

export const pathInformation = fc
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

/** Up to three splices: they overwrite, insert, delete or cut off. */
export const damage = fc.array(
  fc.record({
    at: fc.nat(1000),
    remove: fc.constantFrom(0, 1, 1, 4, Infinity),
    insert: fc.array(fc.oneof(fc.constantFrom(0, 1, 2, 3, 0x22, 0x7f, 0xff), byte), { maxLength: 2 }),
  }),
  { maxLength: 3 },
);

export function applyDamage(bytes, splices) {
  const damaged = [...bytes];
  for (const { at, remove, insert } of splices) damaged.splice(at % (damaged.length + 1), remove, ...insert);
  return Uint8Array.from(damaged);
}
