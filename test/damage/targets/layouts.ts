// Layout files, and the code that is compiled from a layout, which must do just what the plain reader does.

import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { concatBytes } from "../../../dist/base/bytes.js";
import { attempt, PathpackError } from "../../../dist/base/errors.js";
import {
  decodeColumns,
  decodeRows,
  encodeRows,
  explainRows,
  layoutsFromJson,
  layoutsToJson,
} from "../../../dist/layout/index.js";
import { decodeText } from "../../../dist/text/decode-text.js";
import { layoutWithRows } from "../../layout/random-layouts.js";
import { utf8 } from "../corpus.js";
import { damageBytes, repeatedly } from "../damage-bytes.js";
import { damageJson, inFile } from "../damage-text.js";
import { expectPrintable, Violation } from "../inert-text.js";
import { libraryTarget } from "./target.js";

const SAMPLES = fc
  .sample(layoutWithRows, { seed: 1, numRuns: 160 })
  .map(({ layout, options, rows }) => ({ layout, options, bytes: encodeRows(layout, rows, options) }))
  .filter(({ bytes }) => bytes.length > 0 && bytes.length < 600);

/** Gives what both ways of reading give, or throws what both throw. */
function readBothWays(decode, layout, bytes, options) {
  const [compiled, plain] = [true, false].map((compile) =>
    attempt(() => decode(layout, bytes, { ...options, compile })),
  );
  const failed = [compiled, plain].some((result) => result instanceof PathpackError);
  if (failed ? compiled.message !== plain.message : !isDeepStrictEqual(compiled, plain)) {
    throw new Violation(
      `${decode.name}: compiled code and the plain reader differ: ${compiled.message} | ${plain.message}`,
    );
  }
  if (failed) throw plain;
  return plain;
}

/** The first byte chooses the layout, and the second what is done with the others. */
function readRecords(input) {
  const { layout, options } = SAMPLES[input[0] % SAMPLES.length];
  const bytes = input.subarray(2);
  if (input[1] < 128) return readBothWays(decodeColumns, layout, bytes, options);
  if (input[1] < 240) return readBothWays(decodeRows, layout, bytes, options);
  for (const line of explainRows(layout, bytes, options)) expectPrintable(line);
}

function damageRecords(input, random) {
  return concatBytes([Uint8Array.of(input[0], random.below(256)), repeatedly(damageBytes)(input.subarray(2), random)]);
}

/** A file that is accepted must survive being written, and its layouts must be safe to run. */
function useLayoutFile(file) {
  const set = layoutsFromJson(decodeText(file));
  const text = layoutsToJson(set);
  const again = attempt(() => layoutsToJson(layoutsFromJson(text)));
  if (again !== text) throw new Violation(`a layout file does not read back: ${again.message ?? "it differs"}`);
  for (const layout of set.layouts) {
    const { bytes, options } = SAMPLES[Number(layout.name.slice(6))] ?? SAMPLES[0];
    for (const decode of [decodeColumns, decodeRows]) attempt(() => readBothWays(decode, layout, bytes, options));
  }
}

export async function layoutTargets() {
  const records = SAMPLES.map(({ bytes }, index) => concatBytes([Uint8Array.of(index, 0), bytes]));
  const layoutFiles = SAMPLES.map(({ layout }, index) =>
    layoutsToJson({ layouts: [{ ...layout, name: `Sample${index}` }] }),
  );
  return [
    libraryTarget("layout-compiled", 100, records, damageRecords, readRecords),
    libraryTarget(
      "layout-file",
      30,
      layoutFiles.filter(({ length }) => length < 1500).map(utf8),
      inFile(damageJson),
      useLayoutFile,
    ),
  ];
}
