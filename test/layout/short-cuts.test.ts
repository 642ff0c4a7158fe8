// The routes from text to bytes, and from given rows to an edit, that make no object for a row: against those that do.
import fc from "fast-check";
import { defineLayout, encodeRows, flags } from "pathpack/layout";
import { expect, it, vi } from "vitest";
import { rowShapeOf } from "../../src/layout/resolve.js";
import { editRows } from "../../src/layout/rows/edit-rows.js";
import { GivenRowsBuilder } from "../../src/layout/rows/given-rows.js";
import { RowPairs } from "../../src/layout/rows/row-pairs.js";
import { RowSet } from "../../src/layout/rows/row-set.js";
import { readTextRows } from "../../src/layout/rows/rows-from-text.js";
import { tablesOfRows } from "../../src/layout/rows/rows-to-text.js";
import { Context } from "../../src/serialization/context.js";
import { tablesToBytes } from "../../src/text/write/table-to-text.js";
import { layoutWithRows, numberLayoutWithRows } from "./random-layouts.js";

const RUNS = { numRuns: Number(process.env.PATHPACK_LAYOUT_RUNS ?? 200) };
const ENTITY_COUNT = 1000;

/** As in a save: entities from 10, and if it can be disabled, a disabled one after the first. */
function storedRows({ layout, options, rows }, canBeDisabled = false) {
  const bits = rows.flatMap((_, row) => (canBeDisabled && row === 0 ? [1, 0] : [1]));
  const entities = Int32Array.from(bits, (_, row) => 10 + row);
  const labels = { entities, enabled: canBeDisabled ? Uint8Array.from(bits) : undefined, hasData: true, save: "s1" };
  return new RowSet(rowShapeOf(layout, new Context(options)), encodeRows(layout, rows, options), options, labels);
}
const textOf = (rows, form) => Buffer.concat([...tablesToBytes(tablesOfRows(rows, form), form)]).toString();

async function patched(stored, text, shortCuts = true) {
  try {
    const reading = { ...stored.options, needsEntity: true, stored: () => stored, shortCuts };
    const { rows, ...notes } = await readTextRows(stored.node, text, reading);
    const given = Array.from(rows.numbers, (_, row) => rows.at(row));
    const matches = stored.labels.entities.map((entity) => rows.numbers.indexOf(entity));
    const edited = editRows(stored, rows, {
      matches,
      entityCount: ENTITY_COUNT,
      shortCuts,
      placeOf: (row) => ({ row }),
    });
    const result = edited && { data: edited.rows.data, enabled: edited.rows.labels.enabled };
    return { given, notes, result, changes: [...(edited?.changes() ?? [])].map(({ description }) => description) };
  } catch (error) {
    if (error.name !== "PathpackError") throw error;
    return { error: error.message };
  }
}

const CELLS = [
  ...["", "0", "1", "2", "3", "-1", "-0", "255", "256", "999", "1000", "65536", "2147483648", "9007199254740993"],
  ...["0.5", "0,5", "2.0", "2.", "1.600", "1e-7", "1e39", "007", " 2", '"2"', '"a', "'2", "NA", "NaN", "-", "x"],
  ...["true", "false", "null", "Two", "One|Four", "[]", '["One"]', '"Two"', "0.1234567890123456", "s2", "é", "2\u00a0"],
];
const cellEdits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...CELLS)), { maxLength: 2 });

function editedSheet(text, { separator, edits, withoutColumn, lineMove }) {
  let lines = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  const width = lines[0].length;
  for (const [at, cell] of lines.length > 1 ? edits : [])
    lines[1 + (Math.floor(at / width) % (lines.length - 1))][at % width] = cell;
  if (withoutColumn !== undefined) lines = lines.map((cells) => cells.toSpliced(1 + (withoutColumn % (width - 1)), 1));
  const [header, ...body] = lines;
  const moved = { none: body, reverse: body.toReversed(), drop: body.slice(1), repeat: [...body, ...body.slice(-1)] };
  return [header, ...moved[lineMove]].map((cells) => `${cells.join(separator)}\n`).join("");
}

const anyLayout = fc.oneof({ arbitrary: numberLayoutWithRows, weight: 5 }, layoutWithRows);

it("an edited sheet gives the same rows, edits and errors either way", () => {
  const how = fc.record({
    separator: fc.constantFrom("\t", ",", ";"),
    edits: cellEdits,
    withoutColumn: fc.option(fc.nat(), { nil: undefined, freq: 2 }),
    lineMove: fc.constantFrom("none", "none", "reverse", "drop", "repeat"),
  });
  return fc.assert(
    fc.asyncProperty(anyLayout, fc.boolean(), how, async (sample, canBeDisabled, edit) => {
      const stored = storedRows(sample, canBeDisabled);
      const text = editedSheet(textOf(stored, "tsv"), edit);
      expect(await patched(stored, text)).toEqual(await patched(stored, text, false));
    }),
    RUNS,
  );
});

it("edited JSON does too", () =>
  fc.assert(
    fc.asyncProperty(
      anyLayout,
      fc.boolean(),
      fc.constantFrom("json", "ndjson"),
      cellEdits,
      async (sample, canBeDisabled, form, edits) => {
        const stored = storedRows(sample, canBeDisabled);
        const parts = textOf(stored, form).split(/(?<=":)([^,{}]+)/);
        for (const [at, value] of parts.length > 1 ? edits : []) parts[1 + 2 * (at % (parts.length >> 1))] = value;
        expect(await patched(stored, parts.join(""))).toEqual(await patched(stored, parts.join(""), false));
      },
    ),
    RUNS,
  ));

it("so do whole rows that take each other's place, and an untouched export changes nothing", () =>
  fc.assert(
    fc.asyncProperty(anyLayout, fc.constantFrom("csv", "ndjson"), async (sample, form) => {
      const stored = storedRows(sample);
      const text = textOf(storedRows({ ...sample, rows: sample.rows.toReversed() }), form);
      expect(await patched(stored, text)).toEqual(await patched(stored, text, false));
      expect(await patched(stored, textOf(stored, form))).toMatchObject({ result: undefined, changes: [] });
    }),
    RUNS,
  ));

const Stop = defineLayout(
  "Stop",
  { road: "entity", wait: "f32", modes: flags("u8", { Bus: 1, Tram: 2 }) },
  { kind: "buffer" },
);
const stops = (...waits) =>
  storedRows({ layout: Stop, options: {}, rows: [waits.map((wait) => ({ road: 7, wait, modes: 1 }))] });

it.each(["csv", "ndjson"])("ordinary %s does take the short cuts", async (form) => {
  const [plainRead, quickEdit] = [
    vi.spyOn(GivenRowsBuilder.prototype, "addBytes"),
    vi.spyOn(RowPairs.prototype, "describe"),
  ];
  const { changes } = await patched(stops(0.5, 2), textOf(stops(0.5, 3.25, 1), form));
  expect(changes).toEqual(["2 -> 3 elements; element 1: wait 2 -> 3.25"]);
  expect([plainRead.mock.calls.length, quickEdit.mock.calls.length]).toEqual([0, 1]);
  vi.restoreAllMocks();
});

it("a float that a spreadsheet rounded is kept beside one that was edited, and an unknown entity is refused", async () => {
  const sheet = (road) => `entity,element,road,wait,modes\n10,0,${road},1.23E-07,Bus\n10,1,7,4,Bus\n`;
  const { result, changes } = await patched(stops(1.2345678e-7, 2), sheet(7));
  expect([result.data, changes]).toEqual([stops(1.2345678e-7, 4).data, ["element 1: wait 2 -> 4"]]);
  expect((await patched(stops(1, 2), sheet(ENTITY_COUNT))).error).toContain("an entity that the save does not have");
});
