// Bytes beside fields. The lines come from the real reader, so they cannot drift from it.

import { concatBytes } from "../../base/bytes.js";
import { attempt, PathpackError } from "../../base/errors.js";
import { plural, toHex } from "../../base/wording.js";
import { type TracedField, TracingReader, tracedValue } from "../../serialization/tracing-reader.js";
import type { ComponentLayout } from "../definition.js";
import { describeLeaf } from "../text/to-json.js";
import type { RecordValue } from "../values/value.js";
import type { RowsOptions } from "./binary.js";
import type { Observer } from "./read.js";
import { type RowNode, readRows, rowShapeOf } from "./rows.js";

const BYTES_SHOWN = 16;

export const EXPLAIN_HEADING = line("offset", "bytes", "field", "value");

/** Lines of offset, bytes, field and value. For bytes that do not fit, the lines up to the fault come, and then the error. */
export function explainRows(layout: ComponentLayout, bytes: Uint8Array, options: RowsOptions = {}): Generator<string> {
  const reader = new TracingReader(bytes, options);
  return explainNode(rowShapeOf(layout, reader.context), reader, options.count);
}

export function explainNode(node: RowNode, reader: TracingReader, count?: number): Generator<string> {
  const meanings = new Map<TracedField, string>();
  const observe: Observer = (leaf, start, value) => {
    const { fields } = reader;
    // Text was read a character at a time, and is shown as one value.
    const [field, ...rest] = fields.splice(fields.findLastIndex(({ offset }) => offset === start));
    const path = leaf.kind === "scalar" && leaf.type === "string" ? field.path.slice(0, -".count".length) : field.path;
    const whole = { ...field, path, bytes: concatBytes([field, ...rest].map(({ bytes }) => bytes)) };
    fields.push(whole);
    if (leaf.kind === "bits")
      meanings.set(whole, leaf.parts.map(({ name }) => `${name} ${(value as RecordValue)[name]}`).join(", "));
    else if (leaf.kind === "scalar" && leaf.type !== "entity") meanings.set(whole, describeLeaf(leaf, value));
  };
  return explainFields(reader, readRows(node, reader, count, observe), (field) => {
    const meaning = meanings.get(field);
    meanings.delete(field);
    return meaning;
  });
}

/** A line for each field that `steps` reads through `reader`. After an error also come the first unread bytes. */
export function* explainFields(
  reader: TracingReader,
  steps: Iterator<unknown>,
  meaningOf: (field: TracedField) => string | undefined,
): Generator<string> {
  for (;;) {
    const step = attempt(() => steps.next());
    for (const field of reader.fields.splice(0)) {
      const value = meaningOf(field) ?? tracedValue(field);
      const shown = `${toHex(field.bytes.subarray(0, BYTES_SHOWN), " ")}${field.bytes.length > BYTES_SHOWN ? " ..." : ""}`;
      yield line(`${field.offset}`, shown, field.path, field.type === "entity" && value === "-1" ? "-1 (none)" : value);
    }
    if (step instanceof PathpackError) {
      const { offset, remaining } = reader;
      const unread = toHex(reader.readBytes(Math.min(remaining, BYTES_SHOWN)), " ");
      if (remaining > 0) yield line(`${offset}`, unread, `(${plural(remaining, "byte")} not read)`, "");
      throw step;
    }
    if (step.done) return;
  }
}

function line(offset: string, bytes: string, field: string, value: string): string {
  return `${`${offset.padStart(8)}  ${bytes.padEnd(11)}  ${field.padEnd(34)} ${value}`.trimEnd()}\n`;
}
