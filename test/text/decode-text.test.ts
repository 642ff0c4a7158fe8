import { parsePathRows } from "pathpack";
import { expect, it } from "vitest";
import { decodeText } from "../../src/text/decode-text.js";

const latin1 = (text) => Buffer.from(text, "latin1");
const declared = (label) => `<?xml version="1.0" encoding="${label}"?>\n`;

it.each([
  ["UTF-8", Buffer.from("Straße €")],
  ["UTF-8 with a mark", Buffer.from("\ufeffStraße €")],
  ["UTF-16 LE", Buffer.from("\ufeffStraße €", "utf16le")],
  ["UTF-16 BE", Buffer.from("\ufeffStraße €", "utf16le").swap16()],
  ["declared Windows-1252", latin1(`${declared("Windows-1252")}Stra\xdfe \x80`)],
  ["UTF-8 that declares UTF-16", Buffer.from(`${declared("utf-16")}Straße €`)],
  ["UTF-8 whose mark overrules its declaration", Buffer.from(`\ufeff${declared("Windows-1252")}Straße €`)],
])("%s is decoded", (_, bytes) => {
  expect(decodeText(bytes).split("\n").at(-1)).toBe("Straße €");
});

it.each([
  ["undeclared Windows-1252", latin1("a\nb\nStra\xdfe\n"), "syntax", 3],
  ["a character that is cut off", Buffer.from("a\n€").subarray(0, -1), "syntax", 2],
  ["half a UTF-16 character", Buffer.from("\ufeffa\n\ud800b", "utf16le"), "syntax", 2],
  ["an unknown encoding", latin1(declared("klingon")), "unsupported", 1],
])("%s is refused", (_, bytes, code, line) => {
  expect(() => decodeText(bytes)).toThrow(expect.objectContaining({ code, line, hint: "save the file as UTF-8" }));
});

it("a bad byte far into a streamed text is given its line", async () => {
  const rows = `{"elements":[],"note":"${"x".repeat(1000)}"}\n`.repeat(1500);
  await expect(parsePathRows(latin1(`${rows}{"note":"\xdf"}\n`))).rejects.toMatchObject({
    code: "syntax",
    line: 1501,
  });
});
