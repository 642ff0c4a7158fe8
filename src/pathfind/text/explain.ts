// What the fields of the path components mean, for `explain`.

import { explainFields as explainWith } from "../../layout/explain.js";
import { type TracedField, type TracingReader, tracedValue } from "../../serialization/tracing-reader.js";
import { describeFlags } from "../../text/flag-set.js";
import { pathElementFlagSet, pathFlagSet, pathMethodSet } from "../components/flags.js";
import { DeltaCode } from "../components/path-element.js";

export { EXPLAIN_HEADING } from "../../layout/explain.js";

const MEANINGS = new Map<string, (value: number) => string>([
  ["codes", (codes) => `x ${codeMeaning(codes & 0xf)}, y ${codeMeaning(codes >> 4)}`],
  ["flags", (flags) => describeFlags(pathElementFlagSet, flags)],
  ["state", (state) => describeFlags(pathFlagSet, state)],
  ["methods", (methods) => describeFlags(pathMethodSet, methods)],
]);

export function explainFields(reader: TracingReader, steps: Iterator<unknown>): Generator<string> {
  return explainWith(reader, steps, meaningOf);
}

function meaningOf(field: TracedField): string | undefined {
  return MEANINGS.get(field.path.slice(field.path.lastIndexOf(".") + 1))?.(Number(tracedValue(field)));
}

function codeMeaning(code: number): string {
  if (code === DeltaCode.Stored) return "stored";
  return code < DeltaCode.Stored ? `= ${code}` : `has code ${code} (the game reads 0)`;
}
