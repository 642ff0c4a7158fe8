import { floatBitsToJson } from "../../base/float.js";
import { type EntityRef, NO_ENTITY } from "../../serialization/entity.js";
import { pathElementFlagSet, pathFlagSet, pathMethodSet } from "../components/flags.js";
import type { PathInformation } from "../components/path-information.js";
import { type Heading, type PathRows, PIECE_LENGTH, type RowDetails } from "./rows.js";

/** One buffer a line. */
export function toNdjson(rows: PathRows): Generator<string> {
  return jsonRows(rows, "", "", "\n");
}

export function* toJson(rows: PathRows, heading: Heading): Generator<string> {
  yield openJson(heading, "buffers");
  yield* jsonRows(rows, "\n", ",\n", "");
  yield "\n]}\n";
}

export function openJson(heading: Heading, listName: string): string {
  return `${JSON.stringify(heading).slice(0, -1)},"${listName}":[`;
}

export function informationToJson(record: PathInformation): string {
  return (
    `{"origin":${entityToJson(record.origin)},"destination":${entityToJson(record.destination)},` +
    `"distance":${floatBitsToJson(record.distanceBits)},"duration":${floatBitsToJson(record.durationBits)},` +
    `"totalCost":${floatBitsToJson(record.totalCostBits)},` +
    `"methods":${JSON.stringify(pathMethodSet.names(record.methods))},` +
    `"state":${JSON.stringify(pathFlagSet.names(record.state))}}`
  );
}

function* jsonRows(rows: PathRows, beforeFirst: string, beforeOthers: string, after: string): Generator<string> {
  const { offsets, targets, xBits, yBits, flags } = rows.buffers;
  const flagTexts = Array.from({ length: 256 }, (_, value) => JSON.stringify(pathElementFlagSet.names(value)));
  let text = "";
  let before = beforeFirst;
  for (const buffer of rows.selected) {
    const details = rows.detailsOf?.(buffer);
    text += `${before}{${details ? `"entity":${details.entity},"owner":"${details.owner}",` : ""}"elements":[`;
    before = beforeOthers;
    for (let at = offsets[buffer]; at < offsets[buffer + 1]; at++) {
      text +=
        `${at > offsets[buffer] ? "," : ""}{"target":${entityToJson(targets[at])},` +
        `"delta":[${floatBitsToJson(xBits[at])},${floatBitsToJson(yBits[at])}],"flags":${flagTexts[flags[at]]}}`;
      if (text.length > PIECE_LENGTH) {
        yield text;
        text = "";
      }
    }
    text += `]${details ? stateToJson(details) : ""}${rows.save ? `,"save":"${rows.save}"` : ""}}${after}`;
    if (text.length > PIECE_LENGTH) {
      yield text;
      text = "";
    }
  }
  yield text;
}

function stateToJson({ pathOwner, information }: RowDetails): string {
  const owner = pathOwner && { index: pathOwner.elementIndex, state: pathFlagSet.names(pathOwner.state) };
  return (
    (owner ? `,"pathOwner":${JSON.stringify(owner)}` : "") +
    (information ? `,"information":${informationToJson(information)}` : "")
  );
}

function entityToJson(entity: EntityRef): string {
  if (typeof entity !== "number") return JSON.stringify(entity);
  return entity === NO_ENTITY ? "null" : `${entity}`;
}
