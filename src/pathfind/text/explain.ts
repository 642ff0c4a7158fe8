import { attempt, PathpackError } from "../../base/errors.js";
import { plural, toHex } from "../../base/wording.js";
import { type TracedField, type TracingReader, tracedValue } from "../../serialization/tracing-reader.js";
import { describeFlags } from "../../text/flag-set.js";
import { pathElementFlagSet, pathFlagSet, pathMethodSet } from "../components/flags.js";
import { DeltaCode } from "../components/path-element.js";

const UNREAD_SHOWN = 16;

const MEANINGS = new Map<string, (value: number) => string>([
  ["codes", (codes) => `x ${codeMeaning(codes & 0xf)}, y ${codeMeaning(codes >> 4)}`],
  ["flags", (flags) => describeFlags(pathElementFlagSet, flags)],
  ["state", (state) => describeFlags(pathFlagSet, state)],
  ["methods", (methods) => describeFlags(pathMethodSet, methods)],
]);

export const EXPLAIN_HEADING = line("offset", "bytes", "field", "value");

/**
 * A line for each field that `steps` reads through `reader`. After an error come the fields before it and the first
 * unread bytes, and then the error is thrown.
 */
export function* explainFields(reader: TracingReader, steps: Iterator<unknown>): Generator<string> {
  for (;;) {
    const step = attempt(() => steps.next());
    for (const field of reader.fields.splice(0)) {
      yield line(`${field.offset}`, toHex(field.bytes, " "), field.path, describe(field));
    }
    if (step instanceof PathpackError) {
      const { offset, remaining } = reader;
      const unread = toHex(reader.readBytes(Math.min(remaining, UNREAD_SHOWN)), " ");
      if (remaining > 0) yield line(`${offset}`, unread, `(${plural(remaining, "byte")} not read)`, "");
      throw step;
    }
    if (step.done) return;
  }
}

function line(offset: string, bytes: string, field: string, value: string): string {
  return `${`${offset.padStart(8)}  ${bytes.padEnd(11)}  ${field.padEnd(34)} ${value}`.trimEnd()}\n`;
}

function describe(field: TracedField): string {
  const value = tracedValue(field);
  if (field.type === "entity" && value === "-1") return "-1 (none)";
  return MEANINGS.get(field.path.slice(field.path.lastIndexOf(".") + 1))?.(Number(value)) ?? value;
}

function codeMeaning(code: number): string {
  if (code === DeltaCode.Stored) return "stored";
  return code < DeltaCode.Stored ? `= ${code}` : `has code ${code} (the game reads 0)`;
}
