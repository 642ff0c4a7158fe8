import fc from "fast-check";
import {
  encodePathBuffers,
  PathBuffers,
  parseInformationRows,
  parsePathRows,
  toCsv,
  toHex,
  toJson,
  toNdjson,
} from "pathpack";
import { shortPathBuffer } from "pathpack/fuzz";
import { describe, expect, it } from "vitest";

const CSV = `buffer,entity,owner,element,target,x,y,flags,save
0,,,0,70000,0.25,1,PathStart|Leader,
0,,,1,,NaN(0x7fa00001),-Infinity,,
1,,,,,,,,
2,,,0,5,0,0.5,,
`;
const NDJSON = `{"elements":[{"target":70000,"delta":[0.25,1],"flags":["PathStart","Leader"]},{"target":null,"delta":["NaN(0x7fa00001)","-Infinity"],"flags":[]}]}
{"elements":[]}
{"elements":[{"target":5,"delta":[0,0.5],"flags":[]}]}
`;
const HEX =
  "02000000 70110100 12 0000803e 42 ffffffff 22 0100a07f 000080ff 00  00000000  01000000 05000000 20 0000003f 00".replaceAll(
    " ",
    "",
  );
const ROWS = NDJSON.trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const hexOf = async (input) => toHex(encodePathBuffers((await parsePathRows(input)).buffers));
const byLine = (change) => CSV.trim().split("\n").map(change).join("\n").concat("\n");
const byCells = (change, separator = ",") => byLine((line, index) => change(line.split(","), index).join(separator));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const rowsOf = (buffers) => ({ buffers, selected: Array(buffers.length).keys() });

it("writes the documented forms", async () => {
  const { buffers } = await parsePathRows(CSV);
  expect([...toNdjson(rowsOf(buffers))].join("")).toBe(NDJSON);
  expect([...toCsv(rowsOf(buffers))].join("")).toBe(CSV);
});

it.each([toNdjson, toCsv, toJson])("%o keeps every bit, however the text is cut into pieces", async (write) => {
  const property = fc.asyncProperty(fc.array(shortPathBuffer, { maxLength: 5 }), fc.nat(400), async (paths, cut) => {
    const buffers = PathBuffers.from(paths);
    const text = [...write(rowsOf(buffers), { format: "cs2-raw", version: "1.4.2f1" })].join("");
    // Padding moves the reader's 1 MiB boundary to a place inside the rows. A table takes it fastest as a title.
    const padding = (write === toCsv ? "x" : " ").repeat(2 ** 20 - cut - 1);
    const { buffers: back } = await parsePathRows(`${padding}\n${text}`);
    expect([...back]).toEqual([...buffers]);
  });
  await fc.assert(property, { numRuns: 40 });
});

describe("the same rows, as people save them", () => {
  it.each([
    ["a byte order mark and CRLF", `\ufeff${CSV.replaceAll("\n", "\r\n")}`],
    ["CR alone", CSV.replaceAll("\n", "\r")],
    ["UTF-16 from PowerShell", utf16(NDJSON.replaceAll("\n", "\r\n"))],
    ["big-endian UTF-16", utf16(CSV).swap16()],
    [
      "a title, a separator hint and blank lines",
      `sep=,\n"My paths, edited"\n\n${CSV.replaceAll("\n", "\n,,,,,,,,\n\n")}`,
    ],
    [
      "reversed, capitalised columns",
      byCells((cells, row) => cells.reverse().map((cell) => (row ? cell : cell.toUpperCase()))),
    ],
    ["semicolons and decimal commas", byCells((cells) => cells.map((cell) => cell.replace(".", ",")), ";")],
    ["tabs", byCells((cells) => cells, "\t")],
    ["every cell quoted", byCells((cells) => cells.map((cell) => `"${cell}"`))],
    ["a column of notes", byCells((cells, row) => [...cells, row ? '"two\nlines, ""quoted"""' : "notes"])],
    ["trailing empty cells dropped", byLine((line) => line.replace(/,+$/, ""))],
    ["rows sorted another way", byLine((_, row, lines) => lines[row && lines.length - row])],
    ["flags as a number", CSV.replace("PathStart|Leader", "66")],
    ["flags in another case", NDJSON.replace('"PathStart"', '"pathstart"')],
    ["whole numbers with .0", CSV.replace("70000", "70000.0")],
    ["pretty-printed rows", ROWS.map((row) => JSON.stringify(row, null, 2)).join("\n")],
    ["a list of rows", JSON.stringify(ROWS)],
    ["sorted keys", JSON.stringify({ buffers: ROWS, format: "cs2-raw", version: "]}" }, null, 4)],
  ])("%s", async (_, text) => {
    expect(await hexOf(text)).toBe(HEX);
  });
});

describe("errors name their line", () => {
  const pretty = JSON.stringify({ buffers: ROWS }, null, 1);
  it.each([
    ["an unknown flag", CSV.replace("Leader", "Leeder"), 2, "unknown flag"],
    ["flags past a byte", CSV.replace("PathStart|Leader", "256"), 2, "0 to 255"],
    ["a missing cell", CSV.replace("0,0.5", "0,"), 5, "y: the field is missing"],
    ["a missing column", CSV.replace(",x,", ",z,"), 1, "lacks x"],
    ["a target past i32", CSV.replace("70000", "2147483648"), 2, "does not fit"],
    ["a delta past f32", CSV.replace("0.25", "1e39"), 2, "f32"],
    ["a delta past f64", NDJSON.replace("0.5]", "1e999]"), 3, "f32"],
    ["bits that are no NaN", CSV.replace("7fa00001", "3f800000"), 3, "bad value"],
    ["an unquoted decimal comma", CSV.replace("0.25", "0,25"), 2, "needs quotes"],
    ["grouped thousands", CSV.replace("70000", "70.000"), 2, "ambiguous"],
    ["a rounded target", CSV.replace("70000", "7.0E+04"), 2, "ambiguous"],
    ["a doubtful mark", CSV.replace("0.25", '"1,250"'), 2, "ambiguous"],
    ["a repeated element", CSV.replace("0,,,1,", "0,,,0,"), 3, "given twice"],
    ["a cut-off table", CSV.slice(0, -4), 5, "cut short"],
    ["an unclosed quote", CSV.replace("0.5", '"0.5'), 5, "not valid CSV"],
    ["a missing key", NDJSON.replace(',"delta":[0,0.5]', ""), 3, "delta: the field is missing"],
    ["an unclosed row", NDJSON.replace('[]}\n{"elements":[{', '[]\n{"elements":[{'), 2, "not valid JSON"],
    [
      "a row that also looks like a list",
      NDJSON.replace('{"elements":[]}', '{"elements":[],"buffers":[]}'),
      2,
      "could be",
    ],
    ["cut-off JSON", NDJSON.slice(0, -5), 3, "cut short"],
    ["an element deep in a pretty row", pretty.replace('"target": null', '"target": 1.5'), 16, "elements[1].target"],
  ])("%s", async (_, text, line, message) => {
    await expect(parsePathRows(text)).rejects.toMatchObject({ line, message: expect.stringContaining(message) });
  });
});

it("reads PathInformation records", async () => {
  const table = "record;origin;destination;distance;duration;totalCost;methods;state\n0;3;;120,5;2;0;road|parking;4\n";
  expect(await parseInformationRows(table)).toMatchObject([
    { origin: 3, destination: -1, distanceBits: 0x42f10000, durationBits: 0x40000000, methods: 6, state: 4 },
  ]);
});

it("reads a long table in which nearly every line break is inside a cell", async () => {
  const note = `"${"a line\n".repeat(999)}"`;
  const rows = Array.from({ length: 900 }, (_, buffer) => `${buffer},${buffer},0,1,,${note}\n`);
  const { buffers } = await parsePathRows(`buffer,target,x,y,flags,notes\n${rows.join("")}`);
  expect([...buffers.targets]).toEqual([...rows.keys()]);
});
