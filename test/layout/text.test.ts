import fc from "fast-check";
import { fromHex } from "pathpack";
import { defineLayout, encodeRows, list, rowsFromText, rowsToText } from "pathpack/layout";
import { expect, it } from "vitest";
import { layoutWithRows } from "./random-layouts.js";
import { TOLL_1, TOLL_2, Toll } from "./toll.js";

const textOf = (...parts) => [...rowsToText(...parts)].join("");
const TOLLS = fromHex(TOLL_1 + TOLL_2);

it("any rows come back from every text form with the same bits", async () => {
  await fc.assert(
    fc.asyncProperty(
      layoutWithRows,
      fc.constantFrom("json", "ndjson", "csv", "tsv"),
      async ({ layout, options, rows }, form) => {
        const bytes = encodeRows(layout, rows, options);
        const text = Buffer.from(textOf(layout, bytes, form, options));
        expect(await rowsFromText(layout, text, options)).toEqual(bytes);
      },
    ),
    { numRuns: Number(process.env.PATHPACK_LAYOUT_RUNS ?? 400) },
  );
});

it("a sheet has a column a value, and keeps text from becoming a formula", () => {
  expect(textOf(Toll, TOLLS, "csv")).toBe(
    "record,version,road,price,exempt\n0,1,7,1.5,Bus\n1,2,,NaN(0x7fa00001),Taxi|0x80\n",
  );
  const layout = defineLayout("Test", { element: "string", ids: list("u8") }, { kind: "buffer" });
  expect(textOf(layout, encodeRows(layout, [[], [{ element: "=1+1", ids: [1, 2] }]]), "csv")).toBe(
    'buffer,element,value.element,ids\n0,,,\n1,0,\'=1+1,"[1,2]"\n',
  );
});

it("a sheet is read as people save it", async () => {
  const sheet =
    "Tolls\r\n\r\nPRICE;Record;Version;Road;Exempt;note\r\nNaN(0x7fa00001);1;2,0;;taxi + 128;x\r\n1,5;0;1;7;BUS;\r\n";
  expect(await rowsFromText(Toll, sheet)).toEqual(TOLLS);
});

it.each([
  ["version,road,price,exempt\n1,7,1,Taxi", "loss", 2, "exempt"],
  ["version,road,price,exempt\n1,7,1,", "loss", 2, "exempt"],
  ["version,road,price,exempt\n2,7,1,Tram", "syntax", 2, "exempt"],
  ["version,road,exempt\n2,7,Bus", "syntax", 2, "price"],
  ["entity,version,road,price,exempt\n5,2,7,1,\n,2,7,1,", "syntax", 3, "entity"],
  ["record,version,road,price,exempt\n0,2,7,1,\n0,2,7,1,", "ambiguous", 3, undefined],
  ['{"value":{"road":7,"price":1,"exempt":[]}}\n{"value":{"road":7,"prize":1,"exempt":[]}}', "syntax", 2, "value"],
  ['{"value":{"road":0.5,"price":1,"exempt":[]}}', "syntax", 1, "value.road"],
])("%j is refused with its line and field", async (text, code, line, path) => {
  const error = await rowsFromText(Toll, text).catch((thrown) => thrown);
  expect([error.code, error.line, error.path]).toEqual([code, line, path]);
});
