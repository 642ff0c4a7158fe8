import { PathBuffers, PathElement, PathInformation, PathOwner, parsePathRows, toCsv, toJson, toNdjson } from "pathpack";
import { describe, expect, it } from "vitest";

const PIECE = 2 ** 20;
const HEADER = "buffer,entity,element,target,x,y,flags,save";
const table = (...rows) => `${[HEADER, ...rows].join("\n")}\n`;
const targetsOf = async (text, options = {}) =>
  [...(await parsePathRows(text, options)).buffers].map((path) => path.map(({ target }) => target));
const ROW = '{"elements":[{"target":5,"delta":[0,1],"flags":[]}]}';

describe("what a save knows about its rows", () => {
  const details = [
    {
      entity: 7,
      owner: "car",
      pathOwner: new PathOwner(2, 0x44),
      information: new PathInformation({ origin: 1, distance: 0.5, duration: 2, totalCost: 3, methods: 6, state: 1 }),
    },
    { entity: 9, owner: "train" },
  ];
  const buffers = PathBuffers.from([[new PathElement(5, [0, 1])], []]);
  const rows = { buffers, selected: [0, 1], save: "ab12", detailsOf: (buffer) => details[buffer] };
  const LINES = [
    '{"entity":7,"owner":"car","elements":[{"target":5,"delta":[0,1],"flags":[]}],"pathOwner":{"index":2,"state":["Obsolete","Stuck"]},"information":{"origin":1,"destination":null,"distance":0.5,"duration":2,"totalCost":3,"methods":["Road","Parking"],"state":["Pending"]},"save":"ab12"}',
    '{"entity":9,"owner":"train","elements":[],"save":"ab12"}',
  ];
  const CSV = "buffer,entity,owner,element,target,x,y,flags,save\n0,7,car,0,5,0,1,,ab12\n1,9,train,,,,,,ab12\n";

  it("is written in each form", () => {
    expect([...toNdjson(rows)].join("")).toBe(`${LINES.join("\n")}\n`);
    expect([...toJson(rows, { format: "f", version: "v" })].join("")).toBe(
      `{"format":"f","version":"v","buffers":[\n${LINES.join(",\n")}\n]}\n`,
    );
    expect([...toCsv(rows)].join("")).toBe(CSV);
  });

  it("is read back as labels, unless those are not wanted", async () => {
    expect((await parsePathRows(LINES.join("\n"))).labels).toEqual(
      details.map((row, index) => ({ ...row, line: index + 1, save: "ab12" })),
    );
    expect((await parsePathRows(CSV.toUpperCase())).labels).toEqual([
      { line: 2, buffer: 0, entity: 7, owner: "car", save: "ab12" },
      { line: 3, buffer: 1, entity: 9, owner: "train", save: "ab12" },
    ]);
    for (const text of [LINES.join("\n"), CSV, table("1,,0,5,0,1,,", "0,,1,5,0,1,,", "0,,0,5,0,1,,")])
      expect((await parsePathRows(text, { labels: false })).labels).toEqual([]);
  });
});

it.each([
  ["one long path", [Array(5000).fill(new PathElement(5))]],
  ["many empty paths", Array(20000).fill([])],
])("JSON for %s comes in pieces of a bounded size", (_, paths) => {
  const pieces = [...toNdjson({ buffers: PathBuffers.from(paths), selected: paths.keys() })];
  const lines = paths.map((path) =>
    JSON.stringify({ elements: path.map(() => ({ target: 5, delta: [0, 0], flags: [] })) }),
  );
  expect(pieces.join("") === `${lines.join("\n")}\n`).toBe(true);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(2 ** 16);
});

describe("a table", () => {
  it.each([
    ["with gaps in its numbers", table("4,,7,1,0,1,,", "4,,2,2,0,1,,", "0,,5,3,0,1,,"), [[3], [2, 1]]],
    ["with buffers interleaved", table("0,,0,1,0,1,,", "1,,1,2,0,1,,", "0,,1,3,0,1,,"), [[1, 3], [2]]],
    ["without element numbers", "buffer,target,x,y,flags\n0,1,0,1,\n0,2,0,1,\n1,3,0,1,\n", [[1, 2], [3]]],
    ["keyed by entity", "entity,target,x,y,flags\n9,1,0,1,\n9,2,0,1,\n4,3,0,1,\n", [[3], [1, 2]]],
    ["with its header repeated", table("0,,0,1,0,1,,", HEADER.toUpperCase(), "1,,0,2,0,1,,"), [[1], [2]]],
    ["with unnamed columns and padded cells", "Buffer_|| target |x|y|flags|\n0|| 1 |0|1||\n | | \n", [[1]]],
    ["with quotes and a short row", table('"0",,0,1,0,1,,', "0,,1,2,0,1"), [[1, 2]]],
    ["with quotes and padding", 'buffer,target,x,y,flags\n0, "1" ,0,1,\n', [[1]]],
    ["with quotes, tabs and an empty cell", 'buffer\ttarget\tx\ty\tflags\n"0"\t\t0\t1\t\n', [[-1]]],
    ["without a last line ending", table("0,,0,1,0,1", "0,,1,2,0,1,,").trimEnd(), [[1, 2]]],
    ["that is only a header", HEADER, []],
    ["under a title in brackets", `[paths] {1}\n${table("0,,0,1,0,1,,")}`, [[1]]],
    ["under 99 title lines", "title\n".repeat(99) + table("0,,0,1,0,1,,"), [[1]]],
  ])("%s is read", async (_, text, targets) => {
    expect(await targetsOf(text)).toEqual(targets);
    expect(await targetsOf(text, { labels: false })).toEqual(targets);
  });

  it("gives its labels the order of its buffers", async () => {
    const { labels } = await parsePathRows(table("1,8,0,1,0,1,,", "0,9,1,2,0,1,,", "0,9,0,3,0,1,,"));
    expect(labels.map(({ entity }) => entity)).toEqual([9, 8]);
  });

  it.each([
    ["an empty path with an element", table("0,,,,,,,", "0,,0,1,0,1,,"), "ambiguous", 3, "marks it as empty"],
    ["an element inside a run", table("0,,4,1,0,1,,", "0,,5,1,0,1,,", "0,,5,1,0,1,,"), "ambiguous", 4, "element 5"],
    ["two entities for a buffer", table("0,7,0,1,0,1,,", "0,8,1,1,0,1,,"), "ambiguous", 3, "see also line 2"],
    ["two saves for a buffer", table("0,7,0,1,0,1,,a", "0,7,1,1,0,1,,b"), "ambiguous", 3, "different"],
    ["only an element number", table("0,,0,,,,,"), "syntax", 2, "x: the field is missing"],
    ["only a target", table("0,,,1,,,,"), "syntax", 2, "element: the field is missing"],
    ["only flags", table("0,,,,,,Leader,"), "syntax", 2, "element: the field is missing"],
    ["a negative element number", table("0,,-1,1,0,1,,"), "out-of-range", 2, "0 to 2147483647"],
    ["no column to group by", "target,x,y,flags\n1,0,1,\n", "syntax", 2, "buffer: the field is missing"],
    ["a column named twice", "title\nbuffer,target,x,y,flags,X\n", "ambiguous", 2, 'named "x"'],
    ["a header that lacks columns", "title\ntarget;x\nx;y\n", "syntax", 2, "the header lacks y, flags"],
    ["no header", "0,1,0,1,\n", "syntax", 1, "no header was found"],
    ["100 title lines", "title\n".repeat(100) + table(), "syntax", 1, "no header was found"],
    ["a bad cell among quoted ones", table('"0",,0,1,0,1,,', '"0",,1,z,0,1,,'), "syntax", 3, "target"],
    ["a stray quote in its first row", table('0,,0,1"2",0,1,,'), "syntax", 2, "target"],
  ])("with %s is refused", async (_, text, code, line, message) => {
    await expect(parsePathRows(text)).rejects.toMatchObject({ code, line, message: expect.stringContaining(message) });
  });

  it("with an endless line is refused", async () => {
    await expect(parsePathRows(table("0,,0,1,0,1,,") + "x".repeat(4 * PIECE + 1))).rejects.toMatchObject({
      code: "limit",
      line: 3,
    });
  });
});

describe("JSON", () => {
  it.each([
    ["with escapes and brackets in its strings", `{"a":"\\"}]\\\\","b":"\\\\\\"{",${ROW.slice(1)}`, [[5]]],
    ["with capitalised keys", '{"Buffers":[{"Elements":[{"Target":5,"Delta":[0,1],"Flags":[]}]}]}', [[5]]],
    ["with other lists around its rows", `{"a":[1],"b":{"buffers":[2]},"buffers" : [${ROW}],"c":[{}]}`, [[5]]],
    ["of several documents", `{"buffers":[${ROW}]}\n${ROW}\n[${ROW}]\n${ROW}`, [[5], [5], [5], [5]]],
    ["that is an empty list", " [ \n ] ", []],
    ["that is blank", " \n\n", []],
  ])("%s is read", async (_, text, targets) => {
    expect(await targetsOf(text)).toEqual(targets);
  });

  it.each([
    ["text between rows", `${ROW}\noops\n${ROW}`, 2, 'this is not a row (expected {, found "oops")'],
    ["a stray bracket", `${ROW}\n]`, 2, "this is not a row"],
    ["a list in a list", `[${ROW},\n[${ROW}]]`, 2, "this is not a row"],
    ["an unclosed string", `${ROW}\n{"elements\n${ROW}`, 2, "a string is not closed"],
    ["an unclosed list", `[\n${ROW},\n${ROW}`.concat("\n"), 4, "cut short"],
    ["an unclosed long row", `${ROW}\n{\n"elements":\n[`, 2, "cut short"],
    ["a fault inside a long row", `${ROW}\n{\n"a":1\n"elements":[]\n}`, 4, "not valid JSON"],
    ["a fault after its list", `{\n"a":1,\n"buffers":[\n${ROW}\n],\n"b" 2\n}`, 6, "not valid JSON"],
    ["no elements", `${ROW}\n{}`, 2, "elements: the field is missing"],
    ["elements that are no list", '{"elements":5}', 1, "elements: the field has a bad value"],
    ["an element that is null", '{"elements":[null]}', 1, "elements[0].delta: the field is missing"],
    ["an owner that is no text", '{"owner":5,"elements":[]}', 1, "owner: the field has a bad value"],
    ["an entity past i32", '{"entity":2147483648,"elements":[]}', 1, "entity: the value does not fit"],
    ["a negative entity", '{"entity":-1,"elements":[]}', 1, "entity: the value does not fit"],
    [
      "a bad element after nested objects",
      '{"a":{},\n"Elements":[\n{"target":5,"delta":{"x":0,"y":1},"flags":[]},\n{}\n]}',
      4,
      "elements[1].delta",
    ],
  ])("with %s is refused", async (_, text, line, message) => {
    await expect(parsePathRows(text)).rejects.toMatchObject({ line, message: expect.stringContaining(message) });
  });
});

it.each(["PK\x03\x04 a spreadsheet", "abc\0def"])("%j is not taken for text", async (text) => {
  await expect(parsePathRows(text)).rejects.toMatchObject({ reason: "this is not text", offset: 0 });
});

describe("across the edge of a piece", () => {
  it("a CRLF is one line ending, after a piece that is all blank", async () => {
    await expect(parsePathRows(`\n${" ".repeat(PIECE - 2)}\r\n{}`)).rejects.toMatchObject({ line: 3 });
    await expect(parsePathRows(`${" ".repeat(PIECE - 1)}\r{}`)).rejects.toMatchObject({ line: 2, path: "elements" });
    await expect(parsePathRows(`${" ".repeat(PIECE)}\n{}`)).rejects.toMatchObject({ line: 2 });
  });

  it("a character stays whole, and progress is told", async () => {
    const text = `${" ".repeat(PIECE - 11)}{"owner":"é","elements":[]}`;
    const calls = [];
    const { labels } = await parsePathRows(text, { progress: (...call) => calls.push(call) });
    expect(labels[0].owner).toBe("é");
    expect(calls.at(-1)).toEqual([text.length + 1, text.length + 1]);
  });

  it("the name of the list is found wherever it is cut", async () => {
    for (const cut of [3, 6, 10])
      expect(await targetsOf(`${" ".repeat(PIECE - cut)}{"buffers":[${ROW}]}`)).toEqual([[5]]);
  });
});
