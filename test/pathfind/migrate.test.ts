import fc from "fast-check";
import {
  checkPathBuffers,
  fromHex,
  migratePathBuffers,
  migratePathInformation,
  patchPathBuffers,
  toHex,
} from "pathpack";
import { describe, expect, it } from "vitest";

const int32 = (value) => [value, value >> 8, value >> 16, value >> 24].map((byte) => byte & 0xff);
const pairs = (layouts) => layouts.flatMap((from) => layouts.map((to) => [from, to]));

describe("path buffers", () => {
  // Built as bytes by the format's rules. A stored float here is never 0 or 1, so the game would store it too.
  const stored = fc.integer().filter((bits) => bits << 1 !== 0 && bits !== 0x3f800000);
  const axis = fc.oneof(
    fc.constantFrom([0], [1]),
    stored.map((bits) => [2, ...int32(bits)]),
  );
  const element = fc.record({ target: fc.integer(), x: axis, y: axis, flags: fc.oneof(fc.constant(0), fc.nat(255)) });
  const bytesOf = (buffers, flagsOf) =>
    Uint8Array.from(
      buffers.flatMap((elements) => [
        ...int32(elements.length),
        ...elements.flatMap(({ target, x, y, flags }) => [
          ...int32(target),
          x[0] | (y[0] << 4),
          ...x.slice(1),
          ...y.slice(1),
          ...flagsOf(flags),
        ]),
      ]),
    );
  const LAYOUTS = [
    ["0.10.0a1", false],
    ["49558292154051844", false],
    ["taxiDispatchCenter", true],
    ["1.4.2f1", true],
  ];

  it.each(pairs(LAYOUTS))("from %j to %j", ([from, had], [to, has]) => {
    const property = fc.property(fc.array(fc.array(element, { maxLength: 3 }), { maxLength: 3 }), (buffers) => {
      const input = bytesOf(buffers, (flags) => (had ? [flags] : []));
      const lossy = had && !has && buffers.flat().some(({ flags }) => flags !== 0);
      if (lossy) expect(() => migratePathBuffers(input, { from, to })).toThrow("would lose flag");
      const { bytes, losses } = migratePathBuffers(input, { from, to, allowLoss: lossy });
      expect(bytes).toEqual(bytesOf(buffers, (flags) => (has ? [had ? flags : 0] : [])));
      expect(losses.length > 0).toBe(lossy);
    });
    fc.assert(property, { numRuns: 50 });
  });

  it("counts each flag that is lost", () => {
    const input = fromHex("01000000 09000000 10 00  02000000 01000000 10 02 02000000 10 42");
    expect(migratePathBuffers(input, { from: "1.4.2f1", to: "0.10.0a1", allowLoss: true }).losses).toEqual([
      { field: "flag PathStart", count: 2, first: "buffers[1].elements[0]" },
      { field: "flag Leader", count: 1, first: "buffers[1].elements[1]" },
    ]);
  });
});

describe("PathInformation records", () => {
  const LAYOUTS = [
    ["taxiDispatchCenter", 16],
    ["totalPathfindCost", 20],
    ["usedPathfindMethods", 22],
    ["pathfindState", 24],
  ];
  const record = fc
    .tuple(fc.uint8Array({ minLength: 24, maxLength: 24 }), fc.constantFrom(16, 20, 22, 24))
    .map(([bytes, zeroFrom]) => [...bytes].fill(0, zeroFrom));

  it.each(pairs(LAYOUTS))("from %j to %j", ([from, fromSize], [to, toSize]) => {
    const property = fc.property(fc.array(record, { maxLength: 3 }), (records) => {
      const old = records.map((bytes) => bytes.slice(0, fromSize));
      const lossy = old.some((bytes) => bytes.slice(toSize).some(Boolean));
      const input = Uint8Array.from(old.flat());
      if (lossy) expect(() => migratePathInformation(input, { from, to })).toThrow("would be lost");
      const expected = old.flatMap((bytes) => [...bytes, ...Array(8).fill(0)].slice(0, toSize));
      expect([...migratePathInformation(input, { from, to, allowLoss: lossy }).bytes]).toEqual(expected);
    });
    fc.assert(property, { numRuns: 50 });
  });
});

describe("forms that the game reads but never writes", () => {
  const ODD = "01000000 07000000 22 00000080 0000803f 00";
  const two = fromHex(`${ODD} 01000000 08000000 10 00`);

  it("are reported", () => {
    expect(checkPathBuffers(two)).toMatchObject([
      { rule: "non-canonical", severity: "warning", buffer: 0, element: 0 },
    ]);
    expect(checkPathBuffers(fromHex("01000000 07000000 13 00"), { lenient: true })).toMatchObject([
      { rule: "non-canonical" },
    ]);
  });

  it("are rewritten and counted by a migration", () => {
    const old = fromHex("12000000 02000000 08000000 10 07000000 12 00000000");
    expect(migratePathBuffers(old, { from: "0.10.0a1", to: "1.4.2f1", framing: "block" })).toMatchObject({
      bytes: fromHex("10000000 02000000 08000000 10 00 07000000 10 00"),
      canonicalized: 1,
    });
  });

  it("survive an edit to another buffer", () => {
    const { bytes } = patchPathBuffers(two, { retarget: new Map([[8, 9]]) });
    expect(toHex(bytes)).toBe(toHex(fromHex(`${ODD} 01000000 09000000 10 00`)));
  });

  it("are rewritten on request, with the block's size", () => {
    const { bytes } = patchPathBuffers(fromHex(`12000000 ${ODD}`), { canonicalize: true }, { framing: "block" });
    expect(toHex(bytes)).toBe("0a000000" + "01000000" + "07000000" + "1000");
  });
});
