// Bytes beside fields. The lines come from the real reader, so they cannot drift from it.

import { concatBytes } from "../base/bytes.js";
import { attempt, PathpackError } from "../base/errors.js";
import { plural, printable, toHex } from "../base/wording.js";
import { type TracedField, TracingReader, tracedValue } from "../serialization/tracing-reader.js";
import type { ComponentLayout } from "./definition.js";
import { advancing, type Observer, type RowsOptions, readNode } from "./from-binary.js";
import { describeLeaf } from "./json.js";
import { rowShapeOf } from "./resolve.js";
import { listNameOf, type Node, type RowNode } from "./shape.js";
import type { RecordValue } from "./value.js";

const BYTES_SHOWN = 16;

export const EXPLAIN_HEADING = line("offset", "bytes", "field", "value");

/** Lines of offset, bytes, field and value. For bytes that do not fit, the lines up to the fault come, and then the error. */
export function explainRows(layout: ComponentLayout, bytes: Uint8Array, options: RowsOptions = {}): Generator<string> {
  const reader = new TracingReader(bytes, options);
  return explainNode(rowShapeOf(layout, reader.context), reader, options.count);
}

/** `count` is as for `readRows`. With `one`, just the row at the reader's offset is explained. */
export function explainNode(
  node: RowNode,
  reader: TracingReader,
  count?: number | "one",
  listName: string = listNameOf(node),
): Generator<string> {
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
  return explainFields(reader, stepsOf(node, reader, count, listName, observe), (field) => {
    const meaning = meanings.get(field);
    meanings.delete(field);
    return meaning;
  });
}

/** Pauses after each record, so that a buffer of any length fits the heap. */
function* stepsOf(
  node: RowNode,
  reader: TracingReader,
  count: number | "one" | undefined,
  listName: string,
  observe: Observer,
): Generator<unknown> {
  const rows = count === "one" ? 1 : count;
  for (let row = 0; rows === undefined ? reader.remaining > 0 : row < rows; row++) {
    const inRow = <T>(read: () => T): T =>
      count === "one" ? read() : reader.field(listName, () => reader.field(row, read));
    const readRecord = (record: Node) => () => readNode(record, reader, undefined, undefined, observe);
    if (node.kind === "struct") {
      yield inRow(rows === undefined ? () => advancing(reader, readRecord(node)) : readRecord(node));
      continue;
    }
    const length = inRow(() => reader.readCount(1));
    for (let index = 0; index < length; index++) {
      yield inRow(() =>
        reader.field("elements", () => reader.field(index, () => advancing(reader, readRecord(node.item)))),
      );
    }
  }
  if (count !== "one") reader.expectEnd();
}

/** A line for each field that `steps` reads through `reader`. After an error also come the first unread bytes. */
function* explainFields(
  reader: TracingReader,
  steps: Iterator<unknown>,
  meaningOf: (field: TracedField) => string | undefined,
): Generator<string> {
  for (;;) {
    const step = attempt(() => steps.next());
    for (const field of reader.fields.splice(0)) {
      const value = printable(meaningOf(field) ?? tracedValue(field));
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
