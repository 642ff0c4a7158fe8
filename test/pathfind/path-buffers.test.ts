import { deserialize, field, serialize } from "@dao-xyz/borsh";
import { decodePathBuffers, detectLayout, encodePathBuffers, fromHex, PathBuffers, PathElement, toHex } from "pathpack";
import { layoutField, pathBufferField } from "pathpack/borsh";
import { defineLayout } from "pathpack/layout";
import { describe, expect, it } from "vitest";
import { CODECS, errorOf } from "../support/codecs.js";

// The worked example of spec/wire-format.md.
const BLOCK = fromHex(
  "2a000000 02000000 0a000000 12 0000003f 02 01020000 01 00 00000000 01000000 ffffffff 22 0000803e 0000403f 24",
);
const BYTES = BLOCK.subarray(4);
const PATHS = [
  [new PathElement(10, [0.5, 1], 2), new PathElement(513, [1, 0])],
  [],
  [new PathElement(null, [0.25, 0.75], 0x24)],
];

it.each(CODECS)("the $name path reads and writes the worked example", ({ decode, encode }) => {
  expect(decode(BLOCK, { framing: "block" })).toEqual(PATHS);
  expect(encode(PATHS, { framing: "block" })).toEqual(BLOCK);
  expect(encode([PATHS[0]], { framing: "elements" })).toEqual(BYTES.subarray(4, 20));
});

describe("PathBuffers", () => {
  it("shows columns", () => {
    const { offsets, targets, x, y, xBits, flags } = decodePathBuffers(BYTES);
    expect([offsets, targets, x, y, xBits, flags].map((column) => [...column])).toEqual([
      [0, 2, 2, 3],
      [10, 513, -1],
      [0.5, 1, 0.25],
      [1, 0, 0.75],
      [0x3f000000, 0x3f800000, 0x3e800000],
      [2, 0, 0x24],
    ]);
  });

  it("encodes edits made through a column", () => {
    const buffers = decodePathBuffers(BYTES);
    buffers.x[0] = 0;
    expect(toHex(encodePathBuffers(buffers))).toMatch(/^020000000a0000001002/);
  });

  it("encodes into memory of its own each time", () => {
    const first = encodePathBuffers(PATHS);
    encodePathBuffers([PATHS[2]]);
    expect(new Uint8Array(first.buffer)).toEqual(BYTES);
  });

  it("grows by appending and copying", () => {
    const buffers = new PathBuffers();
    const elements = Array.from({ length: 100 }, (_, index) => new PathElement(index, [index / 8, 1], index));
    for (const element of elements) buffers.add(element);
    buffers.addBufferFrom(decodePathBuffers(BYTES), 2);
    buffers.addBufferFrom(buffers, 0);
    expect([...buffers]).toEqual([elements, PATHS[2], elements]);
    expect([...buffers.elements()]).toEqual([...elements, ...PATHS[2], ...elements]);
  });

  it("reuses its memory, keeps nothing stale, and is empty after an error", () => {
    const into = decodePathBuffers(BYTES);
    const memory = into.targets.buffer;
    expect(decodePathBuffers(fromHex("01000000 05000000 00"), { version: "marriages", into })).toBe(into);
    expect(into.targets.buffer).toBe(memory);
    expect([...into]).toEqual([[new PathElement(5)]]);
    errorOf(() => decodePathBuffers(BYTES.subarray(0, -1), { into }));
    expect([into.length, into.elementCount]).toEqual([0, 0]);
  });

  it("refuses what does not fit", () => {
    const buffers = decodePathBuffers(BYTES);
    for (const action of [
      () => buffers.at(3),
      () => buffers.element(-1),
      () => buffers.addBits(2 ** 31, 0, 0, 0),
      () => buffers.addBits(0, -1, 0, 0),
      () => buffers.addBits(0, 0, 0.5, 0),
      () => buffers.addBits(0, 0, 0, ~0xff),
    ]) {
      expect(errorOf(action).code).toBe("out-of-range");
    }
    expect(errorOf(() => buffers.add(new PathElement({ index: 1, version: 1 }))).code).toBe("usage");
    expect([...buffers]).toEqual(PATHS);
    expect(buffers.addBuffer()).toBe(3);
  });
});

it("detectLayout finds the one layout that fits", () => {
  expect(detectLayout(BYTES).description).toBe("from taxiDispatchCenter on");
  expect(detectLayout(fromHex("01000000 05000000 10")).description).toBe("before taxiDispatchCenter");
  expect(detectLayout(new Uint8Array(8)).immaterial).toBe(true);
  expect(errorOf(() => detectLayout(new Uint8Array(30), { framing: "elements" })).code).toBe("ambiguous");
});

it("detectLayout says whether the layout is the newest, and why none fits", () => {
  expect([BYTES, fromHex("01000000 05000000 10")].map((bytes) => detectLayout(bytes).newest)).toEqual([true, false]);
  expect(errorOf(() => detectLayout(fromHex("01000000 05")))).toMatchObject({ code: "truncated", offset: 0 });
  expect(errorOf(() => detectLayout(new Uint8Array(30), { framing: "elements" })).hint).toContain(
    "transportMaintenance for",
  );
});

it.each([
  [16, "before totalPathfindCost"],
  [20, "from totalPathfindCost to before usedPathfindMethods"],
  [22, "from usedPathfindMethods to before pathfindState"],
  [24, "from pathfindState on"],
])("detectLayout knows a PathInformation record of %i bytes", (size, description) => {
  const block = Uint8Array.of(size, ...new Uint8Array(3 + size));
  expect(detectLayout(block, { type: "path-information", framing: "block" }).description).toBe(description);
});

it.each(CODECS)("the $name path refuses an unknown framing", ({ decode, encode }) => {
  expect(errorOf(() => decode(BYTES, { framing: "blocks" })).code).toBe("usage");
  expect(errorOf(() => encode(PATHS, { framing: "blocks" })).code).toBe("usage");
});

it("pathBufferField sits between the other fields of a borsh class", () => {
  class Trip {}
  field({ type: "u16" })(Trip.prototype, "id");
  field(pathBufferField())(Trip.prototype, "path");
  field({ type: "u8" })(Trip.prototype, "tail");
  const trip = Object.assign(new Trip(), { id: 0x0102, path: [PathElement.fromBits(-1, 0x7fa00001, 0, 2)], tail: 9 });
  const bytes = serialize(trip);
  expect(toHex(bytes, " ")).toBe("02 01 01 00 00 00 ff ff ff ff 02 01 00 a0 7f 02 09");
  expect(deserialize(bytes, Trip)).toEqual(trip);
  expect(errorOf(() => deserialize(bytes.subarray(0, 13), Trip))).toMatchObject({ code: "truncated", offset: 11 });
});

it("any layout is a field of a borsh class, with the game's strings", () => {
  class Line {}
  field(layoutField(defineLayout("Name", { text: "string" })))(Line.prototype, "name");
  field(layoutField(defineLayout("Stop", { lane: "entity" }, { kind: "buffer" })))(Line.prototype, "stops");
  field({ type: "string" })(Line.prototype, "own");
  const line = Object.assign(new Line(), { name: { text: "é" }, stops: [{ lane: 7 }], own: "é" });
  const bytes = serialize(line);
  expect(toHex(bytes)).toBe("01000000c3a9" + "0100000007000000" + "02000000c3a9");
  expect(deserialize(bytes, Line)).toEqual(line);
});
