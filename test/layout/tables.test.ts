// The writers that work from columns, against what the same rows are as objects.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { parquetReadObjects } from "hyparquet";
import { defineLayout, encodeRows, enumOf, list, rowsToText, struct, valueToJson } from "pathpack/layout";
import { expect, it } from "vitest";
import { collect } from "../../src/formats/content.js";
import { rowShapeOf } from "../../src/layout/resolve.js";
import { LABEL_TITLES, RowSet } from "../../src/layout/rows/row-set.js";
import { tablesOfRows } from "../../src/layout/rows/rows-to-text.js";
import { recordToCells, sheetColumnsOf } from "../../src/layout/sheet.js";
import { Context } from "../../src/serialization/context.js";
import { unguardText } from "../../src/text/sheet.js";
import { writeTables } from "../../src/text/write/forms.js";
import { valuesOf } from "../../src/text/write/table.js";
import { tablesToBytes } from "../../src/text/write/table-to-text.js";
import { queryDuckDb } from "../support/duckdb.js";
import { layoutWithRows } from "./random-layouts.js";

const RUNS = { numRuns: Number(process.env.PATHPACK_LAYOUT_RUNS ?? 100) };
const rowSetOf = (layout, rows, options = {}, labels = undefined) =>
  new RowSet(rowShapeOf(layout, new Context(options)), encodeRows(layout, rows, options), options, labels);
const recordsOf = (rows) => [...rows].flatMap(({ values }) => values);
const textOf = (rows, form) => Buffer.concat([...tablesToBytes(tablesOfRows(rows, form), form)]).toString();
const parquetOf = (rows) => collect(writeTables(tablesOfRows(rows, "parquet"), "parquet"));

it("the text is the same from the plain reader, and from columns that are not typed arrays", () => {
  const untyped = (column) => ({
    ...column,
    values: column.parts ? column.values : valuesOf({ ...column, meaningOf: undefined }),
    parts: column.parts?.map(untyped),
  });
  fc.assert(
    fc.property(layoutWithRows, fc.constantFrom("json", "ndjson", "csv", "tsv"), ({ layout, options, rows }, form) => {
      const tables = [...tablesOfRows(rowSetOf(layout, rows, { ...options, compile: false }), form)];
      const plain = tables.map(({ length, columns }) => ({ length, columns: columns.map(untyped) }));
      expect(textOf(rowSetOf(layout, rows, options), form)).toBe(
        Buffer.concat([...tablesToBytes(plain, form)]).toString(),
      );
    }),
    RUNS,
  );
});

it("NDJSON has each record as valueToJson gives it, and a sheet each field's text", () => {
  fc.assert(
    fc.property(layoutWithRows, ({ layout, options, rows }) => {
      const set = rowSetOf(layout, rows, options);
      const records = rows.map((row) => row.map((record) => JSON.parse(valueToJson(layout, record, options))));
      expect([...rowsToText(layout, set.data, "ndjson", options)].map((line) => JSON.parse(line))).toEqual(
        records.map((row) => (layout.kind === "buffer" ? { elements: row } : { value: row[0] })),
      );

      const lines = parse(textOf(set, "csv"), { columns: true }).filter(({ element }) => element !== "");
      const fields = sheetColumnsOf(set.record, LABEL_TITLES);
      // Alternatives may stand in another order among the keys of a list's JSON.
      const normal = (text) => (text.startsWith("[{") ? JSON.parse(text) : text);
      expect(lines.map((line) => fields.map(({ title }) => normal(unguardText(line[title]))))).toEqual(
        recordsOf(set).map((record) => {
          const cells = recordToCells(set.record, record);
          return fields.map(({ path }) => normal(cells.get(path)?.text() ?? ""));
        }),
      );
    }),
    RUNS,
  );
});

it("Parquet has a line for each record, with each list as long as it is", async () => {
  await fc.assert(
    fc.asyncProperty(layoutWithRows, async ({ layout, options, rows }) => {
      const set = rowSetOf(layout, rows, options);
      const lines = await parquetReadObjects({ file: (await parquetOf(set)).buffer });
      const records = lines.filter(({ element }) => element !== null);
      expect(records.length).toBe(rows.flat().length);
      for (const [at, record] of recordsOf(set).entries()) {
        const cells = recordToCells(set.record, record);
        for (const { path, title, node } of sheetColumnsOf(set.record, LABEL_TITLES)) {
          const [value, found] = [cells.get(path)?.value, records[at][title] ?? undefined];
          if (Array.isArray(found)) expect(found.length).toBe(value.length);
          else if (value === undefined || (node?.type === "entity" && value === -1)) expect(found).toBeUndefined();
          else if (node && !node.names && typeof value !== "string") expect(found).toBe(value);
        }
      }
    }),
    RUNS,
  );
});

const Line = defineLayout("Line", {
  isOpen: "bool",
  stops: {
    type: list(struct({ stop: "entity", mode: enumOf("u8", { Bus: 0 }), waits: list("f32"), name: "string" })),
    when: { field: "isOpen", is: "==", value: true },
  },
  note: { type: "string", when: { field: "isOpen", is: "==", value: false } },
});

it("DuckDB reads lists in lists, with empty and absent ones told apart", async () => {
  const stops = [
    { stop: 4, mode: 0, waits: [0.5, 2], name: "Mill" },
    { stop: -1, mode: 7, waits: [], name: "" },
  ];
  const rows = [[{ isOpen: true, stops }], [{ isOpen: true, stops: [] }], [{ isOpen: false, note: "shut" }]];
  const folder = mkdtempSync(join(tmpdir(), "pathpack-"));
  try {
    writeFileSync(join(folder, "all.parquet"), await parquetOf(rowSetOf(Line, rows)));
    writeFileSync(join(folder, "open.parquet"), await parquetOf(rowSetOf(Line, rows.slice(1, 2))));
    const named = [
      { ...stops[0], mode: "Bus" },
      { ...stops[1], stop: null, mode: "7" },
    ];
    expect(await queryDuckDb("FROM 'all.parquet'", folder)).toEqual([
      { record: 0, isOpen: true, stops: named, note: null },
      { record: 1, isOpen: true, stops: [], note: null },
      { record: 2, isOpen: false, stops: null, note: "shut" },
    ]);
    expect(await queryDuckDb("FROM 'open.parquet'", folder)).toEqual([
      { record: 0, isOpen: true, stops: [], note: null },
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

it("rows keep their entities and values across batches, where some are disabled or empty", async () => {
  const Counts = defineLayout("Counts", { n: "i32" }, { kind: "buffer" });
  const entities = Int32Array.from({ length: 140_000 }, (_, row) => 10 + row);
  const enabled = Uint8Array.from(entities, (entity) => entity % 7 !== 0);
  const elementsOf = (entity) => Array.from({ length: entity % 3 }, (_, at) => ({ n: entity + at }));
  const stored = [...entities].filter((entity) => entity % 7 !== 0).map(elementsOf);
  const set = rowSetOf(Counts, stored, {}, { entities, enabled, hasData: true, save: "s1" });
  const expected = [...entities].flatMap((entity) =>
    entity % 7 === 0 || entity % 3 === 0
      ? `${entity},${entity % 7 !== 0},,,s1`
      : elementsOf(entity).map(({ n }, at) => `${entity},true,${at},${n},s1`),
  );
  expect(textOf(set, "csv") === `entity,enabled,element,n,save\n${expected.join("\n")}\n`).toBe(true);
  const lines = await parquetReadObjects({ file: (await parquetOf(set)).buffer });
  expect(lines.map((line) => Object.values(line).join()).join("\n") === expected.join("\n")).toBe(true);
  expect(JSON.parse(textOf(set, "json")).rows.at(-1)).toEqual({
    entity: 140_009,
    enabled: true,
    elements: elementsOf(140_009),
    save: "s1",
  });
});
