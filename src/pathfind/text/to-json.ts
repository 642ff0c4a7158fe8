import { checkArgument } from "../../base/arguments.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { jsonText } from "../../text/write/cell-text.js";
import { Snippet, snippetsOf } from "../../text/write/snippet.js";
import { CLOSE_JSON, openJson } from "../../text/write/table-to-text.js";
import { asStrings, TextBytes } from "../../text/write/text-bytes.js";
import { pathFlagSet } from "../components/flags.js";
import { ElementEndings } from "./element-endings.js";
import { informationToJson } from "./information-to-text.js";
import { writeJsonFloat } from "./record-json.js";
import { checkPathRows, type Heading, type PathRows, type RowDetails, type StoredRows } from "./rows.js";

const COMMA = 0x2c;

/**
 * Paths as NDJSON, one buffer a line, in pieces.
 * @example [...toNdjson({ buffers, selected: [0, 1] })].join("")
 */
export function toNdjson(rows: PathRows): Generator<string> {
  checkPathRows(rows);
  return asStrings((out) => jsonBytes(rows, undefined, out));
}

/** Paths as one JSON document, in pieces: the heading's keys, then the rows under `buffers`. */
export function toJson(rows: PathRows, heading: Heading): Generator<string> {
  checkPathRows(rows);
  checkArgument(heading, "object", "heading");
  return asStrings((out) => jsonBytes(rows, heading, out));
}

/** A document if there is a heading, otherwise NDJSON. */
export function* jsonBytes(rows: StoredRows, heading?: Heading, out = new TextBytes()): Generator<Uint8Array> {
  const { targets, xBits, yBits, flags } = rows.buffers;
  const [opening, none, delta, entityKey] = ['{"target":', "null", ',"delta":[', '{"entity":'].map(
    (text) => new Snippet(text),
  );
  const endings = new ElementEndings(
    (x, y) => `,"delta":[${x},${y}`,
    (names) => `],"flags":${JSON.stringify(names)}}`,
  );
  /** Stops when a piece is full, and gives the next position. */
  function writeElements(start: number, from: number, end: number): number {
    let at = from;
    for (; at < end && !out.isFull; at++) {
      if (at > start) out.character(COMMA);
      out.put(opening);
      if (targets[at] === NO_ENTITY) out.put(none);
      else out.integer(targets[at]);
      const ending = endings.of(xBits[at], yBits[at], flags[at]);
      if (!ending) {
        out.put(delta);
        writeJsonFloat(out, xBits[at]);
        out.character(COMMA);
        writeJsonFloat(out, yBits[at]);
      }
      out.put(ending ?? endings.ofFlags(flags[at]));
    }
    return at;
  }

  const rowEnd = new Snippet(`${rows.save ? `,"save":${jsonText(rows.save)}` : ""}}${heading ? "" : "\n"}`);
  const afterEntity = snippetsOf((owner: string) => `,"owner":${jsonText(owner)},"elements":[`);
  let before = "\n";
  if (heading) out.text(openJson(heading, "buffers"));
  for (const buffer of rows.selected) {
    const [start, end] = rows.buffers.range(buffer);
    const details = (rows.labelOf ?? rows.detailsOf)?.(buffer);
    if (heading) out.text(before);
    before = ",\n";
    if (details) {
      out.put(entityKey);
      out.integer(details.entity);
      out.put(afterEntity(details.owner));
    } else out.text('{"elements":[');
    for (let at = start; at < end || out.isFull; at = writeElements(start, at, end)) if (out.isFull) yield out.take();
    out.text("]");
    if (rows.writeState) rows.writeState(out, buffer);
    else if (details) out.text(stateToJson(details));
    out.put(rowEnd);
  }
  if (heading) out.text(CLOSE_JSON);
  yield out.take();
}

function stateToJson({ pathOwner, information }: RowDetails): string {
  const owner = pathOwner && { index: pathOwner.elementIndex, state: pathFlagSet.names(pathOwner.state) };
  return (
    (owner ? `,"pathOwner":${JSON.stringify(owner)}` : "") +
    (information ? `,"information":${informationToJson(information)}` : "")
  );
}
