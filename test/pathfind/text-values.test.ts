import { parseInformationRows, parsePathRows } from "pathpack";
import { describe, expect, it } from "vitest";

const GOOD = { target: "5", x: "0", y: "1", flags: "" };
/** A table with a row for each object of cells. */
const table = (rows, separator = "\t") =>
  [["buffer", ...Object.keys(GOOD)], ...rows.map((cells) => [0, ...Object.values({ ...GOOD, ...cells })])]
    .map((cells) => `${cells.join(separator)}\n`)
    .join("");
const json = (fields) => JSON.stringify({ elements: [{ target: 5, delta: [0, 1], flags: [], ...fields }] });
const elementOf = async (text) => (await parsePathRows(text)).buffers.element(0);

describe("a cell", () => {
  const cases = (byColumn) =>
    Object.entries(byColumn).flatMap(([column, cells]) => Object.entries(cells).map((pair) => [column, ...pair]));
  const all = (cells, outcome) => Object.fromEntries(cells.split(" ").map((cell) => [cell, outcome]));

  it.each(
    cases({
      target: {
        "-2147483648": -(2 ** 31),
        2147483647: 2 ** 31 - 1,
        ...all("+12 12,00 12.0 1.2e1 +1,2E+01", 12),
        "1.234567890e9": 1234567890,
        "7e0": 7,
        ...all("None NULL", -1),
      },
      x: {
        ...all(".25 +0.25 0,25 ,25 25e-2 2.5E-01 0.025e+1 0.250", 0.25),
        ...all("12. 12 12.0000", 12),
        "1234,500": 1234.5,
        "-0": -0,
        ...all("inf +Infinity ∞", Infinity),
        ...all("-INF -∞", -Infinity),
      },
      flags: { ...all("66 0x42 66.00 66,0 2|64 leader+PathStart Leader,2,0 0,2,Leader", 66), 255: 255, None: 0, 0: 0 },
    }),
  )("%s of %s is %d", async (column, cell, value) => {
    expect((await elementOf(table([{ [column]: cell }])))[column]).toBe(value);
  });

  it.each(
    cases({
      target: {
        ...all("-2147483649 2147483648", "out-of-range"),
        ...all("1.5 x5 5x nonesuch anone 1.25e1 x1e0 1e0x 0x10 1x000 x1,000 1,000x", "syntax"),
        ...all("1,000 -12'345'678 1.234.567 1,234.56 1e1 1.2e2 1.23e10", "ambiguous"),
      },
      x: {
        ...all("x1 1x 1e . xinf infx xnan nanx NaN(0x7fc0) 1..2", "syntax"),
        ...all("1,234.5 1.234.567 +1'234", "ambiguous"),
        "-3.5e38": "out-of-range",
      },
      flags: { ...all("2,5 12,50 -1 0x100", "out-of-range"), ...all("2.5 x2 2x 0x", "syntax") },
    }),
  )("%s of %s is refused as %s", async (path, cell, code) => {
    await expect(parsePathRows(table([{}, { [path]: cell }]))).rejects.toMatchObject({ code, path, line: 3 });
  });

  it("of NaN alone is the quiet NaN", async () => {
    expect(await elementOf(table([{ x: "nan", y: "NaN(0xFFC00001)" }]))).toMatchObject({
      xBits: 0x7fc00000,
      yBits: 0xffc00001,
    });
  });
});

describe("a mark that could group thousands", () => {
  const read = (separator, ...cells) =>
    parsePathRows(
      table(
        cells.map((x) => ({ x })),
        separator,
      ),
    );

  it.each([
    [",", ["1.250"]],
    ["\t", ["1.250", "0.5"]],
    [";", ["1,250"]],
    ["\t", ["1,250", "0,5", "1"]],
    [";", ["1.250", "0.5"]],
  ])("is decimal with the separator %j and the cells %j", async (separator, cells) => {
    expect((await read(separator, ...cells)).buffers.x[0]).toBe(1.25);
  });

  it.each([
    ["\t", ["1,250", "2,250"]],
    [";", ["1.250"]],
    ["\t", ["1.250"]],
    ["\t", ["1.250", "0,5"]],
    ["\t", ["1.250", "0.5", "0,5"]],
  ])("is refused with the separator %j and the cells %j", async (separator, cells) => {
    await expect(read(separator, ...cells)).rejects.toMatchObject({ code: "ambiguous", line: 2, path: "x" });
  });
});

describe("a JSON value", () => {
  it.each([
    [{ delta: { X: 0.5, y: "0.25" } }, { x: 0.5, y: 0.25 }],
    [{ flags: [2, "Leader"] }, { flags: 66 }],
    [{ flags: 66 }, { flags: 66 }],
    [{ flags: null }, { flags: 0 }],
    [{ target: "7" }, { target: 7 }],
  ])("%j is read", async (fields, expected) => {
    expect(await elementOf(json(fields))).toMatchObject(expected);
  });

  it.each([
    [{ target: undefined }, "target", undefined],
    [{ target: true }, "target", '"true"'],
    [{ target: [] }, "target", "a list or an object"],
    [{ delta: [0, null] }, "y", undefined],
    [{ delta: [true, 1] }, "x", '"true"'],
    [{ delta: [[1], 1] }, "x", "a list or an object"],
    [{ delta: [0, 1, 0] }, "delta", "a list or an object"],
    [{ delta: "01" }, "delta", '"01"'],
    [{ flags: undefined }, "flags", undefined],
    [{ flags: ["Leader", true] }, "flags", "a list or an object"],
  ])("%j is refused", async (fields, field, found) => {
    await expect(parsePathRows(json(fields))).rejects.toMatchObject({
      code: "syntax",
      reason: found ? "the field has a bad value" : "the field is missing",
      path: `elements[0].${field}`,
      ...(found && { found }),
    });
  });
});

describe("PathInformation records", () => {
  const HEADER = "origin,destination,distance,duration,totalCost,methods,state";
  const numbered = (...numbers) =>
    `record,${HEADER}\n${numbers.map((n, origin) => `${n},${origin},,0,0,0,,\n`).join("")}`;
  const originsOf = async (text) => (await parseInformationRows(text)).map(({ origin }) => origin);

  it("are read from JSON", async () => {
    const record = { origin: 1, destination: 2, distance: 3, duration: 4, totalCost: 5, methods: 6, state: 7 };
    const records = [record, { ...record, origin: 8 }];
    expect(await parseInformationRows(JSON.stringify({ records }))).toMatchObject(records);
    await expect(parseInformationRows(JSON.stringify({ ...record, records }))).rejects.toThrow("could be a row");
    await expect(parsePathRows(JSON.stringify(record))).rejects.toThrow('need the option type: "path-information"');
  });

  it("are ordered by their numbers, or else by their lines", async () => {
    expect(await originsOf(numbered(10, 0, 9))).toEqual([1, 2, 0]);
    expect(await originsOf(`${HEADER}\n4,,0,0,0,,\n3,,0,0,0,,\n`)).toEqual([4, 3]);
    await expect(originsOf(numbered(1, 1))).rejects.toMatchObject({ code: "ambiguous", line: 3 });
    await expect(originsOf(numbered(-1))).rejects.toMatchObject({ code: "out-of-range", path: "record" });
  });
});
