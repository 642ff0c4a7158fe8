import fc from "fast-check";
import {
  decodePathInformation,
  encodePathInformation,
  PathElement,
  PathInformation,
  PathpackError,
  Version,
} from "pathpack";
import { applyDamage, damage, GATE_VERSIONS, justBefore, pathInformation, shortPathBuffer } from "pathpack/fuzz";
import { describe, expect, it } from "vitest";
import { CODECS, insideLargerBuffer } from "../support/codecs.js";

const [reference, ...others] = CODECS;
const eitherLayout = fc.constantFrom(justBefore(Version.taxiDispatchCenter), Version.taxiDispatchCenter);
const withoutNegativeZero = (bits) => (bits === 0x80000000 ? 0 : bits);
/** Buffers that the framing can hold: without counts there is exactly one. */
const pathBuffersFor = (framing) =>
  fc.array(shortPathBuffer, framing === "elements" ? { minLength: 1, maxLength: 1 } : { maxLength: 5 });

/** Leaves out the hint: only the columnar path can afford to try other layouts for one. */
function outcome(action) {
  try {
    return { value: action() };
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    const { code, reason, offset, path, expected, found } = error;
    return { code, reason, offset, path, expected, found };
  }
}

describe.each(["buffers", "block", "elements"])("with the %s framing", (framing) => {
  it.each(GATE_VERSIONS)("paths come back as the game would load them in %s", (version) => {
    const keepsFlags = version.packed >= 49558292154051845n;
    const options = { version, framing, allowLoss: !keepsFlags };
    const loaded = ({ target, xBits, yBits, flags }) =>
      PathElement.fromBits(target, withoutNegativeZero(xBits), withoutNegativeZero(yBits), keepsFlags ? flags : 0);
    fc.assert(
      fc.property(pathBuffersFor(framing), (buffers) => {
        for (const { encode, decode } of CODECS) {
          expect(decode(insideLargerBuffer(encode(buffers, options)), options)).toEqual(
            buffers.map((path) => path.map(loaded)),
          );
        }
      }),
      { numRuns: 30 },
    );
  });

  it("the three paths write the same bytes or the same refusal", () => {
    fc.assert(
      fc.property(pathBuffersFor(framing), eitherLayout, fc.boolean(), (buffers, version, allowLoss) => {
        const run = ({ encode }) => outcome(() => encode(buffers, { version, framing, allowLoss }));
        for (const codec of others) expect(run(codec)).toEqual(run(reference));
      }),
      { numRuns: 300 },
    );
  });

  it("the three paths read damaged input to the same values or the same error", () => {
    const seen = new Set();
    const reading = fc.record({
      version: eitherLayout,
      lenient: fc.boolean(),
      count: fc.option(fc.nat(5), { nil: undefined, freq: 2 }),
    });
    fc.assert(
      fc.property(pathBuffersFor(framing), eitherLayout, damage, reading, (buffers, version, splices, options) => {
        const bytes = insideLargerBuffer(
          applyDamage(reference.encode(buffers, { version, framing, allowLoss: true }), splices),
        );
        const run = ({ decode }) => outcome(() => decode(bytes, { ...options, framing }));
        const expected = run(reference);
        seen.add(expected.code ?? "read");
        for (const codec of others) expect(run(codec)).toEqual(expected);
      }),
      { numRuns: 1000 },
    );
    expect([...seen]).toEqual(expect.arrayContaining(["read", "truncated", "bad-delta-code"]));
  });
});

it.each(GATE_VERSIONS)("PathInformation keeps the fields of %s", (version) => {
  const loaded = (record) =>
    Object.assign(
      new PathInformation(),
      record,
      version < Version.totalPathfindCost && { totalCostBits: 0 },
      version < Version.usedPathfindMethods && { methods: 0 },
      version < Version.pathfindState && { state: 0 },
    );
  fc.assert(
    fc.property(fc.array(pathInformation), fc.constantFrom("buffers", "block"), (records, framing) => {
      const options = { version, framing, allowLoss: true };
      expect(decodePathInformation(encodePathInformation(records, options), options)).toEqual(records.map(loaded));
    }),
    { numRuns: 30 },
  );
});
