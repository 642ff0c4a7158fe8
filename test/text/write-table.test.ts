import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { formatFloatBits } from "pathpack";
import { describe, expect, it } from "vitest";
import { collect } from "../../src/formats/content.js";
import { FloatReader } from "../../src/text/read/floats.js";
import { readRowsSync } from "../../src/text/read/row-reader.js";
import { unguardText } from "../../src/text/sheet.js";
import { tableToGeoJson } from "../../src/text/write/features.js";
import { writeTables } from "../../src/text/write/forms.js";
import { LONGEST_NUMBER, putCoordinate, putFixed, putFloat, putInteger } from "../../src/text/write/number-bytes.js";
import { tableOfRows } from "../../src/text/write/table.js";
import { tablesToBytes, tableToText } from "../../src/text/write/table-to-text.js";
import { TextBytes } from "../../src/text/write/text-bytes.js";

const TYPES = { road: "entity", id: "u64", flow: "f32", at: "f64", open: "bool", name: "text", flags: "names" };
const ROWS = [
  { road: 7, id: 2n ** 64n - 1n, flow: 0.1, at: 648.125, open: true, name: "=1+1", flags: ["A", "B"], lanes: [1, 2] },
  { road: -1, id: 5n, flow: "NaN(0x7fa00001)", at: -0, open: false, name: 'a, "b"\x1b', flags: [], lanes: null },
];
const TABLE = tableOfRows(ROWS, { ...TYPES, lanes: "json" });
const JSON_ROWS = [
  '{"road":7,"id":"18446744073709551615","flow":0.1,"at":648.125,"open":true,"name":"=1+1","flags":["A","B"],"lanes":[1,2]}',
  '{"road":null,"id":"5","flow":"NaN(0x7fa00001)","at":-0,"open":false,"name":"a, \\"b\\"\\u001b","flags":[],"lanes":null}',
];
const textOf = (...parameters) => [...tableToText(...parameters)].join("");
const parquetRows = async (table) =>
  parquetReadObjects({ file: (await collect(writeTables([table], "parquet"))).buffer });

it.each([
  ["ndjson", JSON_ROWS],
  ["json", ['{"by":"road","rows":[', `${JSON_ROWS[0]},`, JSON_ROWS[1], "]}"]],
  [
    "csv",
    [
      "road,id,flow,at,open,name,flags,lanes",
      `7,'18446744073709551615,0.1,648.125,true,'=1+1,A|B,"[1,2]"`,
      `,5,NaN(0x7fa00001),-0,false,"'a, ""b""\\u001b",,`,
    ],
  ],
  [
    "tsv",
    [
      "road\tid\tflow\tat\topen\tname\tflags\tlanes",
      `7\t'18446744073709551615\t0.1\t648.1250\ttrue\t'=1+1\tA|B\t"[1,2]"`,
      `\t5\tNaN(0x7fa00001)\t-0\tfalse\t"'a, ""b""\\u001b"\t\t`,
    ],
  ],
  [
    "table",
    [
      "road                    id             flow       at  open   name          flags  lanes",
      "   7  18446744073709551615              0.1  648.125  true   =1+1          A|B    [1,2]",
      '                         5  NaN(0x7fa00001)       -0  false  a, "b"\\u001b',
    ],
  ],
])("a table as %s", (form, lines) => {
  expect(textOf(TABLE, form, { heading: { by: "road" } })).toBe(`${lines.join("\n")}\n`);
});

it("a table as GeoJSON", async () => {
  const places = [{ type: "LineString", coordinates: [[1.000004, -0.5, 1e10]] }, undefined];
  const { features } = JSON.parse(Buffer.from(await collect(tableToGeoJson(TABLE, (row) => places[row]))).toString());
  expect(features.map(({ properties }) => properties)).toEqual(JSON_ROWS.map((row) => JSON.parse(row)));
  expect(features.map(({ geometry }) => geometry?.coordinates)).toEqual([Array(2).fill([1, -0.5, 1e10]), undefined]);
});

describe("Parquet", () => {
  it("keeps types, gaps and text as it is", async () => {
    expect(await parquetRows(TABLE)).toEqual([
      { ...ROWS[0], flow: Math.fround(0.1), flags: "A|B", lanes: "[1,2]" },
      { ...ROWS[1], road: null, flow: Number.NaN, flags: "" },
    ]);
  });

  it.each([0, 150_000])("holds %i rows", async (length) => {
    const numbers = Array.from({ length }, (_, row) => 2 ** 32 - 1 - row);
    const rows = await parquetRows({ length, columns: [{ name: "n", type: "u32", values: numbers }] });
    expect(rows.length === length && rows.every(({ n }, row) => n === numbers[row])).toBe(true);
  });
});

describe.each(["csv", "tsv"])("text in %s", (form) => {
  const tricky = fc.constantFrom(..."=+-@'\\u0041 \t\n\r\",;|.e7\x1b\u202e\ud800é", "\\u0041", "null", "TRUE");
  const sheetOf = (names) =>
    textOf(
      tableOfRows(
        names.map((name, id) => ({ id, name })),
        { id: "i32", name: "text" },
      ),
      form,
    );

  it("reads back as it was, and is inert", () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: tricky, maxLength: 6 })), (names) => {
        const sheet = Buffer.from(sheetOf(names));
        const read = [];
        const addCsv = (row) => read.push(unguardText(row("name")));
        readRowsSync(sheet, { requiredColumns: ["id", "name"], floats: new FloatReader(), addCsv });
        expect(read).toEqual(names);
        for (const [, cell] of parse(sheet, { delimiter: form === "csv" ? "," : "\t" })) {
          expect(cell).not.toMatch(/^\s*[=+\-@]|[\p{Cc}\u202e]/u);
        }
      }),
    );
  });

  it("is guarded only where a spreadsheet or pandas would change it", () => {
    const cells = (names) => parse(sheetOf(names), { delimiter: [",", "\t"], from: 2 }).map(([, cell]) => cell);
    const [changed, kept] = [
      ["007", "1e5", "1/2", "None", "NA", "true"],
      ["66", "5th Avenue", "Nonesuch", "a\\b"],
    ];
    expect(cells([...changed, ...kept])).toEqual([...changed.map((name) => `'${name}`), ...kept]);
  });
});

it.each([
  [65_534, undefined, "7\n"],
  [65_535, ".xls keeps only 65,536", "\n\n"],
  [1_048_576, "a spreadsheet keeps only 1,048,576", "7\n"],
])("a sheet of %i rows gets the warning %s", (length, warning, ending) => {
  const notes = [];
  const table = { length, columns: [{ name: "n", type: "i32", values: () => 7 }] };
  expect(textOf(table, "csv", { note: (text) => notes.push(text) }).slice(-2)).toBe(ending);
  expect(notes).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

it("lines up names that are twice as wide in a terminal, or have combining accents", () => {
  const rows = ["東京", "e\u0301a", "abcde"].map((name) => ({ name, trips: 1 }));
  const lines = textOf(tableOfRows(rows, { name: "text", trips: "i32" }), "table").split("\n");
  expect(lines.slice(1, 4)).toEqual(["東京       1", "e\u0301a         1", "abcde      1"]);
});

it("refuses a number that its Parquet column cannot hold, and names the place", async () => {
  const table = tableOfRows([{ density: 1 }, { density: 2 ** 31 }], { density: "i32" });
  await expect(writeTables([table], "parquet").next()).rejects.toMatchObject({
    code: "out-of-range",
    row: 1,
    path: "density",
  });
});

describe("numbers put straight into bytes", () => {
  const written = (write) => {
    const view = new DataView(new ArrayBuffer(LONGEST_NUMBER));
    return Buffer.from(view.buffer, 0, write(view)).toString();
  };
  const edges = Array.from({ length: 10 }, (_, power) => [10 ** power - 1, 10 ** power, -(10 ** power)]).flat();

  it("are the integers of String", () => {
    for (const value of [...edges, 2 ** 32 - 1, 2 ** 31 - 1, -(2 ** 31), ...fc.sample(fc.noBias(fc.integer()), 1000)]) {
      expect(written((view) => putInteger(view, 0, value))).toBe(String(value));
    }
  });

  it("are the floats of formatFloatBits", () => {
    const everyday = fc.noBias(fc.integer({ min: 0x38000000, max: 0x4a000000 }));
    const powersOfTwo = Array.from({ length: 256 }, (_, exponent) =>
      [0, 1, 0x7fffff].map((low) => exponent * 2 ** 23 + low),
    );
    for (const bits of [...fc.sample(everyday, 5000), ...powersOfTwo.flat()].flatMap((size) => [
      size,
      size + 2 ** 31,
    ])) {
      expect(written((view) => putFloat(view, 0, bits | 0, false))).toBe(formatFloatBits(bits));
    }
  });

  it("are rounded as Math.round does", () => {
    const units = fc.sample(fc.noBias(fc.integer()), 2000);
    const round = [...edges, 19_999.999999, -19_999.999999, 10_001.1, -0.000004, 0.00001, 0.1];
    for (const value of [...round, ...[14, 17, 27].flatMap((shift) => units.map((unit) => unit / 2 ** shift))]) {
      const expected = JSON.stringify(Math.round(value * 1e5) / 1e5);
      expect(written((view) => putFixed(view, 0, value, 5))).toBe(expected);
      expect(written((view) => putCoordinate(view, 0, value))).toBe(expected);
    }
  });
});

it("cells that a line shares with the line before are whole, however long, and wherever a piece ends", () => {
  const name = fc.stringMatching(/^[a-zé]{0,200}$/, { size: "max" });
  const groups = fc.array(fc.tuple(name, fc.integer({ min: 1, max: 5 })), { minLength: 1 });
  fc.assert(
    fc.property(groups, fc.integer({ min: 1, max: 600 }), (groups, pieceSize) => {
      const positions = Int32Array.from(groups.flatMap(([, lines], group) => Array(lines).fill(group)));
      const columns = [
        { name: "group", type: "i32", values: Int32Array.from(groups.keys()), positions },
        { name: "name", type: "text", values: groups.map(([name]) => name), positions },
        { name: "line", type: "i32", values: Int32Array.from(positions.keys()) },
      ];
      const pieces = tablesToBytes([{ length: positions.length, columns }], "csv", {}, new TextBytes(pieceSize));
      const lines = Array.from(positions, (group, line) => `${group},${groups[group][0]},${line}\n`);
      expect(Buffer.concat([...pieces]).toString()).toBe(`group,name,line\n${lines.join("")}`);
    }),
  );
});
