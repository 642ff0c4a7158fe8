// A short cut for JSON rows whose elements are spelt just as we write them. JSON.parse would make three objects for
// each element, and take longer than all the rest of `encode`.

import { floatToBits, ONE_BITS } from "../../base/float.js";
import { NO_ENTITY } from "../../serialization/entity.js";
import { fieldOf, type JsonObject, parseOrUndefined } from "../../text/read/sink.js";
import type { PathBuffers } from "../columnar/path-buffers.js";
import { pathElementFlagSet } from "../components/flags.js";

const LIST_START = '"elements":[';
const STAND_IN = 0.125;
const FLOAT = String.raw`-?(?:0|[1-9]\d{0,8})(?:\.\d+)?(?:e-\d+)?`;
const ELEMENT = new RegExp(
  String.raw`\{"target":(?:0|[1-9]\d{0,8}|null),"delta":\[${FLOAT},${FLOAT}\],"flags":\[[\w",]{0,200}\]\}(?:,(?=\{)|(?=\]))`,
  "y",
);
/** Most of a path: lanes that are run whole, without flags. */
const WHOLE_LANES = /(?:\{"target":[1-9]\d{0,8},"delta":\[0,1\],"flags":\[\]\},(?=\{)){0,1000}/y;
const AFTER_WHOLE_TARGET = ',"delta":[0,1],"flags":[]},'.length;
const [BEFORE_TARGET, BEFORE_X, BEFORE_FLAGS] = ['{"target":', ',"delta":[', '],"flags":['].map(({ length }) => length);
const [ZERO, COMMA, CLOSE_LIST, LETTER_N] = [0x30, 0x2c, 0x5d, 0x6e];

let flagsByText: Map<string, number> | undefined;

/** Adds the row's elements as a new buffer, and gives its other keys. If any part is unusual, it does neither. */
export function takeWrittenRow(text: string, buffers: PathBuffers): JsonObject | undefined {
  const start = text.indexOf(LIST_START);
  if (start < 0) return undefined;
  buffers.addBuffer();
  const end = addElements(text, start + LIST_START.length, buffers);
  const rest =
    end < 0 ? undefined : parseOrUndefined(`${text.slice(0, start)}"elements":${STAND_IN}${text.slice(end)}`);
  // The stand-in shows that the list was the row's own, and not one inside another key.
  if (rest?.elements === STAND_IN && fieldOf(rest, "buffers") === undefined) return rest;
  buffers.storage.bufferCount--;
  return undefined;
}

/** Gives the position after the list, or -1. */
function addElements(text: string, start: number, buffers: PathBuffers): number {
  let at = start;
  while (text.charCodeAt(at) !== CLOSE_LIST) {
    at = addWholeLanes(text, at, buffers);
    ELEMENT.lastIndex = at;
    if (!ELEMENT.test(text)) return -1;
    at += BEFORE_TARGET;
    let target = 0;
    if (text.charCodeAt(at) === LETTER_N) [target, at] = [NO_ENTITY, at + "null".length];
    for (let code = text.charCodeAt(at); code !== COMMA; code = text.charCodeAt(++at))
      target = 10 * target + code - ZERO;
    const xEnd = find(text, COMMA, at + BEFORE_X);
    const yEnd = find(text, CLOSE_LIST, xEnd);
    const flagsEnd = find(text, CLOSE_LIST, yEnd + BEFORE_FLAGS);
    const flags = flagsEnd === yEnd + BEFORE_FLAGS ? 0 : flagsOf(text.slice(yEnd + BEFORE_FLAGS, flagsEnd));
    if (flags === undefined) return -1;
    buffers.addBits(target, bitsOf(text, at + BEFORE_X, xEnd), bitsOf(text, xEnd + 1, yEnd), flags);
    at = ELEMENT.lastIndex;
  }
  return at + 1;
}

/** Gives the position of the next element. */
function addWholeLanes(text: string, start: number, buffers: PathBuffers): number {
  WHOLE_LANES.lastIndex = start;
  WHOLE_LANES.test(text);
  const end = WHOLE_LANES.lastIndex;
  for (let at = start; at < end; at += AFTER_WHOLE_TARGET) {
    let target = 0;
    at += BEFORE_TARGET;
    for (let code = text.charCodeAt(at); code !== COMMA; code = text.charCodeAt(++at))
      target = 10 * target + code - ZERO;
    buffers.addBits(target, 0, ONE_BITS, 0);
  }
  return end;
}

/** `indexOf`, whose call costs more than so short a search. */
function find(text: string, code: number, from: number): number {
  let at = from;
  while (text.charCodeAt(at) !== code) at++;
  return at;
}

function bitsOf(text: string, start: number, end: number): number {
  const digit = end - start === 1 ? text.charCodeAt(start) - ZERO : -1;
  return digit === 0 ? 0 : digit === 1 ? ONE_BITS : floatToBits(Number(text.slice(start, end)));
}

function flagsOf(names: string): number | undefined {
  flagsByText ??= new Map(
    Array.from({ length: 256 }, (_, flags) => [JSON.stringify(pathElementFlagSet.names(flags)).slice(1, -1), flags]),
  );
  return flagsByText.get(names);
}
