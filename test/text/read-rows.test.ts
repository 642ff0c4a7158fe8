import { describe, expect, it } from "vitest";
import { parseBigInt, parseBoolean, parseIntegerCell } from "../../src/text/read/cells.js";
import { hasFields } from "../../src/text/read/field-names.js";
import { FloatReader } from "../../src/text/read/floats.js";
import { readRows } from "../../src/text/read/read-rows.js";
import { RowReader, readRowsSync } from "../../src/text/read/row-reader.js";

/** Each row as its line, `id` and `at.x`. */
function collector() {
  const floats = new FloatReader();
  const rows = [];
  const add = (line, id, x) => rows.push([line, parseIntegerCell(id, "id"), floats.number(x, ["at", "x"])]);
  const sink = {
    listName: "rows",
    requiredColumns: ["id", "at.x"],
    floats,
    addJson: ({ value, line }) => add(line, value.id, value.at?.x),
    addCsv: (row, line) => add(line, row("id"), row("at.x")),
  };
  return { sink, rows };
}
function read(text) {
  const { sink, rows } = collector();
  readRowsSync(text, sink);
  return rows;
}
const ROW = '{"id":1,"at":{"x":2}}';
const atLines = (...lines) => lines.map((line) => [line, 1, 2]);

const READABLE = [
  ["an inch mark in an unused column", 'id,at.x,note\n1,2,5" kerb\n1,2,6" kerb\n', atLines(2, 3)],
  ["a cell of two lines", 'id,note,at.x\n1,"a\n""b""",2\n1,c,2', atLines(2, 4)],
  ["quoted titles with a separator in one", '"ID";"a;b";"At.X"\n"1";"";"2"\n', atLines(2)],
  ["two unused columns of one name", "id,note,note,at.x\n1,a,b,2\n", atLines(2)],
  ["Excel's line that names the separator", "sep=;\nid;at.x\n1;2\n", atLines(3)],
  ["NDJSON with blank lines", `\n${ROW}\n\n${ROW}`, atLines(2, 4)],
  ["rows that share a line", `${ROW} ${ROW}\n`, atLines(1, 1)],
  ["a document with a row a line", `{"a":1,"rows":[\n${ROW},\n${ROW}\n],"b":[]}`, atLines(2, 3)],
  ["a document on one line", `{"rows":[${ROW},${ROW}]}\n`, atLines(1, 1)],
  ["commas at the start of lines", `[\n${ROW}\n,${ROW}\n]`, atLines(2, 3)],
  ["pretty-printed rows", JSON.stringify([JSON.parse(ROW), JSON.parse(ROW)], null, 1), atLines(2, 8)],
];

it.each(READABLE)("%s is read, wherever the text is cut into pieces", (_, text, expected) => {
  expect(read(text)).toEqual(expected);
  for (let cut = 2; cut < text.length; cut++) {
    const { sink, rows } = collector();
    const reader = new RowReader(sink);
    for (const piece of [text.slice(0, cut), text.slice(cut)]) reader.push(piece);
    reader.end();
    expect(rows).toEqual(expected);
  }
});

it.each([
  ["a missing comma between rows", `{"rows":[${ROW} ${ROW}]}`, 1, "not valid JSON"],
  ["the same on lines of their own", `{"rows":[\n${ROW}\n${ROW}\n]}`, 2, "not valid JSON"],
  ["commas after the last row", `{"rows":[\n${ROW},,,]}`, 2, "not valid JSON"],
  ["one comma after the last row", `[\n${ROW},\n]`, 2, "not valid JSON"],
  ["commas between NDJSON rows", `${ROW},\n${ROW}`, 1, "this is not a row"],
  ["a bad value deep in a row", '{\n"id":1,\n"at":{\n"x":"east"}}', 3, "at.x"],
  ["endless nesting", `{"a":${"[".repeat(100_000)}`, 1, "nested more than 200"],
  ["two stray quotes that would swallow rows", 'id,at.x,note\n1,2,"5 kerb\n1,2,\n1,2,6"\n', 2, "quote not closed"],
  ["a quote that never closes", 'id,at.x,note\n1,2,\n1,2,"5 kerb\n1,2,\n', 3, "quote not closed"],
  ["text after a closing quote", 'id,at.x,note\n1,2,"the" kerb\n', 2, "invalid closing quote"],
  ["a Parquet file", Buffer.from("PAR1\x15\x04"), undefined, "Parquet is written, but not read"],
])("%s is refused", (_, text, line, message) => {
  const error = { name: "PathpackError", message: expect.stringContaining(message), ...(line && { line }) };
  expect(() => read(text)).toThrow(expect.objectContaining(error));
});

it("a document on one line too long to hold is streamed", async () => {
  const row = JSON.stringify({ id: 1, at: { x: 2 }, note: "x".repeat(2 ** 18) });
  const { sink, rows } = collector();
  await readRows(`{"rows":[${Array(72).fill(row)}]}\n${ROW}\n`, sink);
  expect(rows).toEqual(atLines(...Array(72).fill(1), 2));
});

describe.each(["\t", ";", "|"])("with the separator %j", (separator) => {
  const sheet = (...cells) => `id${separator}at.x\n${cells.map((cell) => `1${separator}${cell}\n`).join("")}`;

  it("a decimal comma is read", () => expect(read(sheet("648,5"))).toEqual([[2, 1, 648.5]]));
  it("1.600 alone is ambiguous", () => expect(() => read(sheet("1.600"))).toThrow(/line 2, at.x: .*ambiguous/));
  it("1.600 is decimal beside 0.5", () => expect(read(sheet("1.600", "0.5"))[0][2]).toBe(1.6));
});

describe("a sheet as long as a spreadsheet can hold", () => {
  const sheet = (lines) => `id,at.x\n${"1,2\n".repeat(lines - 1)}`;

  it.each([65_536, 1_048_576])("is refused at %i lines", (lines) => {
    expect(() => read(sheet(lines))).toThrow(expect.objectContaining({ code: "truncated", line: lines }));
  });

  it("is refused without its last line ending, and where a cell has two lines", () => {
    expect(() => read(sheet(65_536).trimEnd())).toThrow("where spreadsheets cut");
    expect(() => read(`id,at.x,note\n1,2,"a\nb"\n${"1,2,\n".repeat(65_534)}`)).toThrow("where spreadsheets cut");
  });

  it("is read with a row more or less, or with the empty line that the error asks for", () => {
    const lengths = [sheet(65_535), sheet(65_537), `${sheet(65_536)}\n`].map((text) => read(text).length);
    expect(lengths).toEqual([65_534, 65_536, 65_535]);
  });
});

describe("cells", () => {
  it.each([
    ["-9223372036854775808", -(2n ** 63n)],
    ["'9007199254740993", 2n ** 53n + 1n],
    ["12.0", 12n],
    [12, 12n],
  ])("%j is the i64 %s", (cell, value) => expect(parseBigInt(cell, "id")).toBe(value));

  it.each([
    ["9223372036854775808", "out-of-range"],
    ["9.00720E+15", "ambiguous"],
    [2 ** 53, "ambiguous"],
    [1.5, "syntax"],
    [null, "syntax"],
  ])("%j is no i64: %s", (cell, code) => {
    expect(() => parseBigInt(cell, "id")).toThrow(expect.objectContaining({ code, path: "id" }));
  });

  it("give truth values as spreadsheets and pandas spell them", () => {
    expect(["TRUE", "True", "1", true, "FALSE", "0.0", 0].map((cell) => parseBoolean(cell, "on"))).toEqual(
      [1, 1, 1, 1, 0, 0, 0].map(Boolean),
    );
    expect(() => parseBoolean("2", "on")).toThrow("true or false");
  });
});

it("a set of fields is found only whole, as keys or in one line of titles", () => {
  const has = (text) => hasFields(text, ["speed", "density"]);
  expect(['{"a":{"Speed":1},"density":2', 'title\n"Density";x;speed\n'].map(has)).toEqual([true, true]);
  expect(['{"density":2,"a":"speed"}', "density,x\nspeed,1\n"].map(has)).toEqual([false, false]);
});
