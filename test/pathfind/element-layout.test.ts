import fc from "fast-check";
import {
  BinaryReader,
  decodePathBuffers,
  encodePathBuffers,
  PathBuffers,
  PathElementLayout,
  PathpackError,
  readPathBuffers,
} from "pathpack";
import { shortPathBuffer } from "pathpack/fuzz";
import { decodeColumns, encodeColumns } from "pathpack/layout";
import { expect, it } from "vitest";

function outcome(action) {
  try {
    return action().map((column) => [...column]);
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    return [error.code, error.reason, error.offset, error.steps];
  }
}

const columnsOf = ({ offsets, targets, xBits, yBits, flags }) => [offsets, targets, xBits, yBits, flags];
const bitsOf = (floats) => new Uint32Array(floats.buffer, floats.byteOffset, floats.length);

it("PathElement's class, kernel and layout agree in values and in errors", () => {
  const options = fc.record({ version: fc.constantFrom("0.10.0a1", "1.4.2f1"), lenient: fc.boolean() });
  const edits = fc.array(
    fc.tuple(fc.nat(), fc.nat(1), fc.array(fc.constantFrom(0, 2, 0x13, 0x22, 0xff), { maxLength: 1 })),
    { maxLength: 2 },
  );
  const codes = new Set();
  fc.assert(
    fc.property(fc.array(shortPathBuffer, { maxLength: 3 }), options, edits, (paths, context, splices) => {
      const whole = encodePathBuffers(PathBuffers.from(paths), { version: context.version, allowLoss: true });
      expect(
        encodeColumns(PathElementLayout, decodeColumns(PathElementLayout, whole, context), {
          version: context.version,
        }),
      ).toEqual(whole);
      const damaged = [...whole];
      for (const [at, removed, added] of splices) damaged.splice(at % (damaged.length + 1), removed, ...added);
      const bytes = Uint8Array.from(damaged);
      const byClass = outcome(() => columnsOf(PathBuffers.from(readPathBuffers(new BinaryReader(bytes, context)))));
      codes.add(byClass[0]);
      expect(outcome(() => columnsOf(decodePathBuffers(bytes, context)))).toEqual(byClass);
      const byLayout = outcome(() => {
        const { offsets, columns } = decodeColumns(PathElementLayout, bytes, context);
        return [offsets, columns.target, bitsOf(columns.x), bitsOf(columns.y), columns.flags];
      });
      expect(byLayout).toEqual(byClass);
    }),
    { numRuns: 500 },
  );
  expect([...codes]).toEqual(expect.arrayContaining(["bad-delta-code", "truncated"]));
});
