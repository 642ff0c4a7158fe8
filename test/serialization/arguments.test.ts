import { toHex } from "pathpack";
import { describe, expect, it } from "vitest";
import { BorshReader, BorshWriter } from "../../src/borsh.js";
import { BinaryReader } from "../../src/serialization/binary-reader.js";
import { BinaryWriter } from "../../src/serialization/binary-writer.js";
import { Context } from "../../src/serialization/context.js";
import { Version } from "../../src/serialization/version.js";

describe.each([
  [BinaryWriter, BinaryReader],
  [BorshWriter, BorshReader],
])("%o", (Writer, Reader) => {
  const { buffer } = Uint8Array.of(1, 2);

  it("takes bytes in any form", () => {
    const writer = new Writer();
    writer.writeByte(9);
    for (const bytes of [buffer, new DataView(buffer, 1), [3]]) writer.writeBytes(bytes);
    expect(toHex(writer.toBytes().buffer)).toBe("0901020203");
    expect(new Reader(buffer).readUInt16()).toBe(0x0201);
  });

  it("gives no bytes while a block is open, and ends a block once", () => {
    const writer = new Writer();
    const block = writer.begin();
    writer.writeByte(7);
    expect(() => writer.toBytes()).toThrow("byte 0: a block is still open");
    writer.end(block);
    expect(() => writer.end(block)).toThrow("an open block of this writer");
    expect(toHex(writer.toBytes())).toBe("0100000007");
  });

  it("forgets the field path of an error that was caught", () => {
    const reader = new Reader(buffer);
    const tooLong = { deserialize: () => reader.readArray(1, () => reader.readInt32(), "items") };
    expect(() => reader.field("outer", () => reader.read(tooLong, "inner"))).toThrow("outer.inner.items[0]: ");
    expect(() => reader.readInt32("next")).toThrow("byte 0, next: ");
  });

  it("refuses a mistyped option, but not the options of other functions", () => {
    expect(() => new Reader(buffer, { verison: "1.1.0f1" })).toThrow("did you mean version?");
    expect(() => new Writer({ formatTags: "TripPriority" })).toThrow("options.formatTags: ");
    expect(new Writer({ version: "1.1.0f1", framing: "block" }).context.version.label).toBe("1.1.0f1");
  });
});

it("takes a version in any form, and refuses a number", () => {
  expect(() => Version.parse(2)).toThrow("this is not a game version");
  expect(Version.current.isAtLeast("taxiDispatchCenter")).toBe(true);
  expect(Version.current.compare(Version.current.packed)).toBe(0);
  expect(() => new Context({ purpose: "Load" })).toThrow("expected one of SaveGame");
});
