import fc from "fast-check";
import {
  deserialize,
  EntityTable,
  fromHex,
  NULL_ENTITY,
  PathOwner,
  serialize,
  TracingReader,
  toHex,
  tracedValue,
  Version,
} from "pathpack";
import { describe, expect, it } from "vitest";
import { BACK_ENDS, errorOf, insideLargerBuffer } from "../support/codecs.js";

const xyz = (x, y, z) => ({ x, y, z });
const [F0, F1, F2, HALF] = ["00000000", "0000803f", "00000040", "0000003f"];

const ENCODINGS = [
  ["Bool", true, "01"],
  ["Bool", false, "00"],
  ["Byte", 255, "ff"],
  ["SByte", -128, "80"],
  ["SByte", 127, "7f"],
  ["Int16", -32768, "0080"],
  ["Int16", 0x1234, "3412"],
  ["UInt16", 0xfffe, "feff"],
  ["Int32", -(2 ** 31), "00000080"],
  ["Int32", 0x12345678, "78563412"],
  ["UInt32", 0xfffffffe, "feffffff"],
  ["Int64", -2n, "feffffffffffffff"],
  ["UInt64", 0xf102030405060708n, "08070605040302f1"],
  ["Float", 0.25, "0000803e"],
  ["Float", -0, "00000080"],
  ["Float", -Infinity, "000080ff"],
  ["FloatBits", 0xffa00001, "0100a0ff"],
  ["Double", -1.5, "000000000000f8bf"],
  ["Char", "\x7f", "7f"],
  ["Char", "\x80", "c280"],
  ["Char", "\u07ff", "dfbf"],
  ["Char", "\u0800", "e0a080"],
  ["String", "", "00000000"],
  ["String", "aé€", "0300000061c3a9e282ac"],
  ["String", "😀", "02000000eda0bdedb880"],
  ["Entity", -1, "ffffffff"],
  ["Float2", { x: 1, y: 2 }, F1 + F2],
  ["Float3", xyz(1, 2, 0.5), F1 + F2 + HALF],
  ["Float4", { x: 1, y: 2, z: 0.5, w: 0 }, F1 + F2 + HALF + F0],
  ["Quaternion", { x: 0, y: 0.5, z: 2, w: 1 }, F0 + HALF + F2 + F1],
  ["Int2", { x: 1, y: -1 }, "01000000ffffffff"],
  ["Int3", xyz(1, -1, 3), "01000000ffffffff03000000"],
  ["Int4", { x: 1, y: -1, z: 3, w: 4 }, "01000000ffffffff0300000004000000"],
  ["Bool2", { x: true, y: false }, "01"],
  ["Bool3", xyz(false, true, true), "06"],
  ["Bool4", { x: false, y: true, z: false, w: true }, "0a"],
  ["Bool4", { x: true, y: false, z: true, w: false }, "05"],
  ["Color", { r: 1, g: 2, b: 0.5, a: 0 }, F1 + F2 + HALF + F0],
  ["Color32", { r: 1, g: 2, b: 3, a: 255 }, "010203ff"],
  ["Hash128", { x: 1, y: 2, z: 3, w: 0xffffffff }, "010000000200000003000000ffffffff"],
  [
    "Bezier",
    { a: xyz(1, 0, 0), b: xyz(0, 2, 0), c: xyz(0, 0, 0.5), d: xyz(2, 1, 0) },
    [F1, F0, F0, F0, F2, F0, F0, F0, HALF, F2, F1, F0].join(""),
  ],
];

const OUT_OF_RANGE = Object.entries({
  Bool: [1],
  Byte: [-1, 256, 0.5, 1n],
  SByte: [-129, 128],
  Int16: [-32769, 32768],
  UInt16: [-1, 65536],
  Int32: [-(2 ** 31) - 1, 2 ** 31, NaN, "1"],
  UInt32: [-1, 2 ** 32],
  Int64: [2n ** 63n, -(2n ** 63n) - 1n, 1],
  UInt64: [-1n, 2n ** 64n, 1],
  Float: [1e39, "1", 1n],
  FloatBits: [-1],
  Double: ["1"],
  Char: ["", "😀", ["a"]],
  String: [null],
  Entity: [2 ** 31, null],
  Color32: [{ r: 256, g: 0, b: 0, a: 0 }],
  Bool2: [{ x: true }],
}).flatMap(([type, values]) => values.map((value) => [type, value]));

describe.each(BACK_ENDS)("the $name back end", ({ Reader, Writer }) => {
  const readerOf = (hex, options = {}) => new Reader(insideLargerBuffer(fromHex(hex)), options);

  it.each(ENCODINGS)("moves %s %o as %s, and notices every cut", (type, value, hex) => {
    const writer = new Writer();
    writer[`write${type}`](value);
    expect(toHex(writer.toBytes())).toBe(hex);
    const reader = readerOf(hex);
    expect(reader[`read${type}`]()).toEqual(value);
    expect(reader.remaining).toBe(0);
    for (let cut = 0; cut < hex.length; cut += 2) {
      expect(errorOf(() => readerOf(hex.slice(0, cut))[`read${type}`]()).code).toBe("truncated");
    }
  });

  it.each(OUT_OF_RANGE)("refuses %s %o and writes nothing", (type, value) => {
    const writer = new Writer();
    writer.writeByte(7);
    expect(errorOf(() => writer[`write${type}`](value))).toMatchObject({ code: "out-of-range", offset: 1 });
    expect(toHex(writer.toBytes())).toBe("07");
  });

  it("reads forms that the game accepts but never writes", () => {
    expect(readerOf("80").readBool()).toBe(true);
    expect(readerOf("01000000 f09f9880").readString()).toBe("\uf600");
  });

  it.each(["80", "c341", "ff"])("refuses the character %s", (hex) => {
    expect(errorOf(() => readerOf(hex).readChar()).code).toBe("bad-string");
  });

  it("keeps any UTF-16 units, lone surrogates too", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(0xffff), { maxLength: 80, size: "max" }), (units) => {
        const writer = new Writer();
        writer.writeString(String.fromCharCode(...units));
        expect(new Reader(writer.toBytes()).readString()).toBe(String.fromCharCode(...units));
      }),
    );
  });

  it("nests blocks, lists, arrays, serializables and bytes", () => {
    const hex = "14000000 06000000 02000000 0102 0304 05000000 0600 aabb 09";
    const writer = new Writer();
    const outer = writer.begin();
    const inner = writer.begin();
    writer.writeList([1, 2], (item) => writer.writeByte(item));
    writer.end(inner);
    writer.writeArray([3, 4], (item) => writer.writeByte(item));
    writer.write(new PathOwner(5, 6));
    writer.writeBytes(fromHex("aabb"));
    writer.end(outer);
    writer.writeByte(9);
    expect(writer.toBytes()).toEqual(fromHex(hex));

    const reader = readerOf(hex);
    const blocks = [reader.begin(), reader.begin()];
    expect(reader.readList(() => reader.readByte())).toEqual([1, 2]);
    reader.end(blocks[1]);
    expect(reader.readArray(2, () => reader.readByte())).toEqual([3, 4]);
    expect(reader.read(new PathOwner())).toEqual(new PathOwner(5, 6));
    reader.skip(1);
    expect(toHex(reader.readBytes(1))).toBe("bb");
    reader.end(blocks[0]);
    expect(reader.readByte()).toBe(9);
  });

  it("holds a reader to its block", () => {
    const reader = readerOf("02000000 01020304");
    const block = reader.begin();
    expect(errorOf(() => reader.readInt32()).code).toBe("truncated");
    reader.skip(1);
    expect(errorOf(() => reader.end(block))).toMatchObject({
      code: "size-mismatch",
      expected: "2 bytes read",
      found: "1",
    });
    expect(errorOf(() => reader.skip(2))).toMatchObject({ code: "truncated", offset: 5, expected: "2 bytes" });
    expect(errorOf(() => reader.skip(-1))).toMatchObject({ code: "bad-count", found: "-1" });
  });

  it("leaves a value's name out of the paths of later errors", () => {
    const reader = readerOf("000000000000");
    reader.read(new PathOwner(), "first");
    expect(errorOf(() => reader.read(new PathOwner(), "second")).path).toBe("second.elementIndex");
  });

  it("gives a copy of its bytes", () => {
    const writer = new Writer();
    writer.writeByte(1);
    writer.toBytes().fill(9);
    writer.writeByte(2);
    expect(toHex(writer.toBytes())).toBe("0102");
  });

  it("maps live entities through a table, and stale or unknown ones to -1", () => {
    const live = [
      { index: 40, version: 2 },
      { index: 7, version: 1 },
    ];
    const entities = new EntityTable(live);
    const writer = new Writer({ entities });
    for (const entity of [live[1], live[0], { index: 40, version: 1 }, { index: 8, version: 1 }])
      writer.writeEntity(entity);
    expect(writer.toBytes()).toEqual(fromHex("01000000 00000000 ffffffff ffffffff"));
    const reader = readerOf("01000000 ffffffff 02000000", { entities });
    expect(reader.readArray(3, () => reader.readEntity())).toEqual([live[1], NULL_ENTITY, NULL_ENTITY]);
    expect(NULL_ENTITY).toEqual({ index: 0, version: 0 });
    expect(entities.add(live[1])).toBe(1);
    expect(entities.add({ index: 8, version: 1 })).toBe(2);
    expect(new EntityTable().size).toBe(0);
    expect(errorOf(() => new Writer().writeEntity(live[0])).code).toBe("usage");
  });

  it("carries a context", () => {
    const { context } = readerOf("", { version: "marriages", formatTags: ["FishResource"] });
    expect(context).toMatchObject({ version: Version.marriages, purpose: "LoadGame" });
    expect([context.hasTag("FishResource"), context.hasTag("Other")]).toEqual([true, false]);
    expect(new Writer().context).toMatchObject({ version: Version.current, purpose: "SaveGame" });
  });
});

it("deserialize takes exactly the bytes of one value", () => {
  expect(deserialize(serialize(new PathOwner(3, 4)), new PathOwner())).toEqual(new PathOwner(3, 4));
  expect(errorOf(() => deserialize(new Uint8Array(7), new PathOwner())).code).toBe("left-over");
});

it("TracingReader lists what a layout read", () => {
  const reader = new TracingReader(fromHex("feffffff 0400"));
  reader.read(new PathOwner(), "owner");
  expect(reader.fields.map((field) => `${field.offset} ${field.path} ${tracedValue(field)}`)).toEqual([
    "0 owner.elementIndex -2",
    "4 owner.state 4",
  ]);
});

it.each([
  ["Bool", "02", "true"],
  ["Byte", "ff", "255"],
  ["SByte", "ff", "-1"],
  ["UInt16", "ffff", "65535"],
  ["Int16", "ffff", "-1"],
  ["UInt32", "ffffffff", "4294967295"],
  ["UInt64", "ffffffffffffffff", "18446744073709551615"],
  ["Int64", "ffffffffffffffff", "-1"],
  ["Float", "cdcccc3d", "0.1"],
  ["Double", "000000000000f8bf", "-1.5"],
  ["Char", "c3a9", '"é"'],
  ["Entity", "ffffffff", "-1"],
])("TracingReader shows the %s %s as %s", (type, hex, text) => {
  const reader = new TracingReader(fromHex(hex));
  reader[`read${type}`]();
  expect(reader.fields.map(tracedValue)).toEqual([text]);
});

it("TracingReader shows the items behind a count that is too large", () => {
  const reader = new TracingReader(fromHex("09000000 0102"));
  expect(errorOf(() => reader.readList(() => reader.readBytes(2), "list")).path).toBe("list[1]");
  expect(reader.fields.map(tracedValue)).toEqual(["9", "2 bytes"]);
});
