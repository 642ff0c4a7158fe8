import { BinaryReader, fromHex, PathpackError, parsePathRows, pathElementFlagSet, toHex } from "pathpack";
import { describe, expect, it } from "vitest";
import { errorOf } from "../support/codecs.js";

describe("hex text", () => {
  it.each(["0aff10", "0x0A, 0XFF;0x10", "0a-ff-10", "0a:ff:10", "0a: ff: 10", "0aff:10", "\t0a\r\nff 10\n"])(
    "%j is read",
    (text) => {
      expect(toHex(fromHex(text))).toBe("0aff10");
    },
  );

  it.each([
    ["0a f\n10", "syntax", 1, '"f"'],
    ["0a\r0x\r10", "syntax", 2, '"0x"'],
    ["0a0xff", "syntax", 1, '"0a0xff"'],
    ["00000000: 0aff 10", "ambiguous", 1, '"00000000:"'],
    ["0a\n  0x0010: ff\n10", "ambiguous", 2, '"0x0010:"'],
  ])("%j is refused", (text, code, line, found) => {
    expect(errorOf(() => fromHex(text))).toMatchObject({ code, line, found });
  });
});

it.each([
  ["little-endian", (bytes) => bytes],
  ["big-endian", (bytes) => bytes.swap16()],
])("%s UTF-16 is known without a byte order mark", async (_, order) => {
  const { labels } = await parsePathRows(order(Buffer.from('{"owner":"é","elements":[]}', "utf16le")));
  expect(labels).toMatchObject([{ owner: "é" }]);
});

it("text is taken from an ArrayBuffer or a Blob, and a character that is cut off is not dropped", async () => {
  const bytes = new TextEncoder().encode('{"elements":[]}');
  for (const input of [bytes.buffer, new Blob([bytes])]) expect((await parsePathRows(input)).buffers.length).toBe(1);
  await expect(parsePathRows(Uint8Array.of(...bytes, 0xc3))).rejects.toMatchObject({ code: "syntax" });
  await expect(parsePathRows(null)).rejects.toMatchObject({ code: "usage" });
});

it("flags are whole numbers that fit their field", () => {
  expect([255, " none | 0xfF ", "2.00"].map((flags) => pathElementFlagSet.parse(flags))).toEqual([255, 255, 2]);
  for (const flags of [-1, 0.5, 256]) expect(errorOf(() => pathElementFlagSet.parse(flags)).code).toBe("out-of-range");
});

describe("an error", () => {
  it("names its place from the outside in", () => {
    const details = { file: "a.cok", line: 1, offset: 0, within: "the table", row: 0, entity: 0, path: "x" };
    expect(new PathpackError("corrupt", "bad", details).message).toBe(
      "a.cok: line 1, byte 0 of the table, row 0, entity 0, x: bad",
    );
  });

  it("takes from an outer layer only the details that it lacks", () => {
    const inner = new PathpackError("corrupt", "bad", { offset: 0, line: undefined });
    expect(inner.with({ offset: 9, line: 2 })).toMatchObject({ code: "corrupt", offset: 0, line: 2 });
  });

  it("groups the thousands of a count", () => {
    expect(errorOf(() => new BinaryReader(new Uint8Array(1234567)).expectEnd()).found).toBe("1,234,567 more bytes");
  });

  it("quotes at most 60 characters of the input", () => {
    const foundIn = (length) => errorOf(() => fromHex("z".repeat(length))).found;
    expect([foundIn(60), foundIn(61)]).toEqual([`"${"z".repeat(60)}"`, `"${"z".repeat(57)}..."`]);
  });
});
