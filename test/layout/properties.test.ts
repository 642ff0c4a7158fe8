import fc from "fast-check";
import { BinaryReader, PathpackError } from "pathpack";
import { BorshReader, BorshWriter } from "pathpack/borsh";
import {
  decodeColumns,
  decodeRows,
  diffValues,
  encodeColumns,
  encodeRows,
  explainRows,
  fromBinary,
  layoutsFromJson,
  layoutsToJson,
  migrateValue,
  toBinary,
  valueFromJson,
  valueToJson,
  writeValue,
} from "pathpack/layout";
import { expect, it } from "vitest";
import { compiledRows } from "../../src/layout/compile.js";
import { readAllRows } from "../../src/layout/from-binary.js";
import { withPlainNaNs } from "../../src/layout/plain-nans.js";
import { rowShapeOf } from "../../src/layout/resolve.js";
import { context, layoutWithRows } from "./random-layouts.js";

const RUNS = { numRuns: Number(process.env.PATHPACK_LAYOUT_RUNS ?? 300) };

function outcome(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof PathpackError)) throw error;
    return { code: error.code, message: error.message, steps: error.steps };
  }
}

function through(Reader, layout, bytes, options) {
  const reader = new Reader(bytes, options);
  const node = rowShapeOf(layout, reader.context);
  const rows = [...readAllRows(node, reader)].map((row) => withPlainNaNs(node, row));
  return layout.kind === "buffer" ? rows : rows.map((record) => [record]);
}

/** With floats as their bits, so that NaNs are compared too. */
function exact({ length, offsets, lists, columns }) {
  const bitsOf = (column) =>
    Array.isArray(column) ? column : [...new Uint8Array(column.buffer, column.byteOffset, column.byteLength)];
  return { length, offsets, lists, columns: Object.entries(columns).map(([path, column]) => [path, bitsOf(column)]) };
}

it("every reader gives back the rows that were written, with keys in the same order", () => {
  fc.assert(
    fc.property(layoutWithRows, ({ layout, options, rows }) => {
      const bytes = encodeRows(layout, rows, options);
      const reader = new BinaryReader(bytes, options);
      const node = rowShapeOf(layout, reader.context);
      const compiled = compiledRows(node, reader, {}).map((row) => withPlainNaNs(node, row));
      expect(compiled.flat()).toEqual(rows.flat());
      const text = (value) => JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? `${inner}` : inner));
      expect(text(compiled.flat())).toBe(text(rows.flat()));
      expect(decodeRows(layout, bytes, options)).toEqual(rows);
      expect(through(BinaryReader, layout, bytes, options)).toEqual(rows);
      expect(through(BorshReader, layout, bytes, options)).toEqual(rows);
    }),
    RUNS,
  );
});

it("the borsh writer, the columns, JSON and the layout file all keep every bit", () => {
  fc.assert(
    fc.property(layoutWithRows, ({ layout, options, rows }) => {
      const bytes = encodeRows(layout, rows, options);
      expect(encodeColumns(layout, decodeColumns(layout, bytes, options), options)).toEqual(bytes);
      const [reloaded] = layoutsFromJson(layoutsToJson({ layouts: [layout] })).layouts;
      expect(reloaded).toEqual(layout);
      for (const record of rows.flat()) {
        const writer = new BorshWriter(options);
        writeValue(layout, writer, record);
        const again = valueFromJson(layout, valueToJson(layout, record, options), options);
        expect(toBinary(layout, again, options)).toEqual(Uint8Array.from(writer.toBytes()));
        expect(diffValues(layout, record, again, options)).toEqual([]);
      }
    }),
    RUNS,
  );
});

it("on damaged bytes, the plain, borsh, compiled and fallback readers agree in values and errors", () => {
  const edits = fc.array(
    fc.tuple(fc.nat(), fc.nat(2), fc.array(fc.constantFrom(0, 1, 2, 3, 0x80, 0xff), { maxLength: 2 })),
    { maxLength: 2 },
  );
  const seen = new Set();
  fc.assert(
    fc.property(layoutWithRows, edits, ({ layout, options, rows }, splices) => {
      const damaged = [...encodeRows(layout, rows, options)];
      for (const [at, removed, added] of splices) damaged.splice(at % (damaged.length + 1), removed, ...added);
      const bytes = Uint8Array.from(damaged);
      const plain = outcome(() => through(BinaryReader, layout, bytes, options));
      seen.add(plain.code);
      expect(outcome(() => through(BorshReader, layout, bytes, options))).toEqual(plain);
      expect(outcome(() => decodeRows(layout, bytes, options))).toEqual(plain);
      const [compiled, fallback] = [true, false].map((compile) =>
        outcome(() => exact(decodeColumns(layout, bytes, { ...options, compile }))),
      );
      expect(compiled).toEqual(fallback);
      expect(compiled.message).toBe(plain.message);
      expect(outcome(() => [...explainRows(layout, bytes, options)]).code !== undefined).toBe(plain.code !== undefined);
    }),
    RUNS,
  );
  expect([...seen]).toEqual(expect.arrayContaining([undefined, "truncated"]));
});

it("a migrated record can be written, and one that reports no loss keeps every value", () => {
  fc.assert(
    fc.property(layoutWithRows, context, ({ layout, options, rows }, to) => {
      for (const record of rows.flat()) {
        const { value, losses, code } = outcome(() => migrateValue(layout, record, { from: options, to }));
        // A list that is new in the other form cannot be made up to match an old count field.
        if (code === "bad-count" && /"(length|bytes)":\{/.test(JSON.stringify(layout))) continue;
        expect(code).toBeUndefined();
        expect(fromBinary(layout, toBinary(layout, value, to), to)).toEqual(value);
        if (losses.length > 0 || JSON.stringify(layout).includes("ownVersion")) continue;
        const isNothing = (text) =>
          ["0", "none", "false", "Zero", '""', '"\\u0000"'].includes(text) || /^(00)+$/.test(text);
        const asNumber = (text) =>
          ({ Zero: 0, none: 0, false: 0, true: 1, One: 1, Two: 2, Four: 4, "One|Four": 5 })[text] ?? Number(text);
        const changed = diffValues(layout, record, value, options, to).filter(
          ({ before, after }) =>
            before !== undefined && (after === undefined ? !isNothing(before) : asNumber(before) !== asNumber(after)),
        );
        expect(changed).toEqual([]);
      }
    }),
    RUNS,
  );
});
