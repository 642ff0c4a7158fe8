import { checkArgument } from "../../base/arguments.js";
import { floatBitsToJson, isFiniteBits } from "../../base/float.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import type { FlagSet } from "../../text/flag-set.js";
import { jsonText } from "../../text/write/cell-text.js";
import { CLOSE_JSON, openJson } from "../../text/write/table-to-text.js";
import { asStrings, Snippet, TextBytes } from "../../text/write/text-bytes.js";
import { pathFlagSet, pathMethodSet } from "../components/flags.js";
import type { PathInformation } from "../components/path-information.js";
import { ElementEndings } from "./element-endings.js";
import { checkPathRows, type Heading, type PathRows, type RowDetails } from "./rows.js";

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
export function* jsonBytes(rows: PathRows, heading?: Heading, out = new TextBytes()): Generator<Uint8Array> {
  const { targets, xBits, yBits, flags } = rows.buffers;
  const [opening, none, delta] = ['{"target":', "null", ',"delta":['].map((text) => new Snippet(text));
  const endings = new ElementEndings(
    (x, y) => `,"delta":[${x},${y}`,
    (names) => `],"flags":${JSON.stringify(names)}}`,
  );
  const float = (bits: number): void => (isFiniteBits(bits) ? out.float(bits) : out.text(floatBitsToJson(bits)));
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
        float(xBits[at]);
        out.character(COMMA);
        float(yBits[at]);
      }
      out.put(ending ?? endings.ofFlags(flags[at]));
    }
    return at;
  }

  const rowEnd = `${rows.save ? `,"save":${jsonText(rows.save)}` : ""}}${heading ? "" : "\n"}`;
  let before = heading ? "\n" : "";
  if (heading) out.text(openJson(heading, "buffers"));
  for (const buffer of rows.selected) {
    const [start, end] = rows.buffers.range(buffer);
    const details = rows.detailsOf?.(buffer);
    const label = details ? `"entity":${details.entity},"owner":${JSON.stringify(details.owner)},` : "";
    out.text(`${before}{${label}"elements":[`);
    if (heading) before = ",\n";
    for (let at = start; at < end || out.isFull; at = writeElements(start, at, end)) if (out.isFull) yield out.take();
    out.text(`]${details ? stateToJson(details) : ""}${rowEnd}`);
  }
  if (heading) out.text(CLOSE_JSON);
  yield out.take();
}

export { openJson };

export function informationToJson(record: PathInformation): string {
  return (
    `{"origin":${entityToJson(record.origin)},"destination":${entityToJson(record.destination)},` +
    `"distance":${floatBitsToJson(record.distanceBits)},"duration":${floatBitsToJson(record.durationBits)},` +
    `"totalCost":${floatBitsToJson(record.totalCostBits)},` +
    `"methods":${namesToJson(pathMethodSet, record.methods)},` +
    `"state":${namesToJson(pathFlagSet, record.state)}}`
  );
}

function stateToJson({ pathOwner, information }: RowDetails): string {
  const owner = pathOwner && `{"index":${pathOwner.elementIndex},"state":${namesToJson(pathFlagSet, pathOwner.state)}}`;
  return (
    (owner ? `,"pathOwner":${owner}` : "") + (information ? `,"information":${informationToJson(information)}` : "")
  );
}

function entityToJson(entity: EntityRef): string {
  if (typeof entity !== "number") return JSON.stringify(entity);
  return entity === NO_ENTITY ? "null" : `${entity}`;
}

function namesToJson(flagSet: FlagSet<string>, flags: number): string {
  return flags === 0 ? "[]" : `["${flagSet.names(flags).join('","')}"]`;
}
