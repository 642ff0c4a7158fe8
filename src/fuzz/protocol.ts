// The lines of spec/adapter-protocol.md.

import { fromHex } from "../base/bytes.js";
import { PathpackError } from "../base/errors.js";
import { hexDigits, quote, toHex } from "../base/wording.js";
import { hasElementFlags, PathElement } from "../pathfind/components/path-element.js";
import { Version } from "../serialization/version.js";

export type FuzzCase =
  | { verb: "encode"; version: Version; elements: readonly PathElement[] }
  | { verb: "decode"; version: Version; bytes: Uint8Array };

export type Reply =
  | { status: "skip" }
  | { status: "error" }
  | { status: "bytes"; bytes: Uint8Array }
  | { status: "elements"; elements: PathElement[] };

const ELEMENT_WORDS = [
  ["TARGET in decimal", /^-?\d+$/],
  ["XBITS as 8 hex digits", /^[0-9a-f]{8}$/i],
  ["YBITS as 8 hex digits", /^[0-9a-f]{8}$/i],
  ["FLAGS in decimal", /^-?\d+$/],
] as const;

export function formatRequest(request: FuzzCase): string {
  const payload = request.verb === "encode" ? formatElements(request.elements) : toHex(request.bytes);
  return `${request.verb} ${request.version.packed} ${payload}`.trimEnd();
}

export function formatElements(elements: readonly PathElement[]): string {
  const words = elements.map((e) => `${e.target} ${hexDigits(e.xBits, 8)} ${hexDigits(e.yBits, 8)} ${e.flags}`);
  return [elements.length, ...words].join(" ");
}

export function parseRequest(line: string): FuzzCase {
  const [verb, packed = "", ...words] = wordsOf(line);
  if (verb !== "encode" && verb !== "decode") throw malformed("encode or decode", verb);
  if (!/^\d{1,19}$/.test(packed)) throw malformed("VERSION as the packed decimal", packed);
  const version = Version.parse(packed);
  if (verb === "decode") return { verb, version, bytes: parseBytes(words) };
  const elements = parseElements(words);
  for (const { target, flags } of elements) {
    if ((Number(target) | 0) !== target) throw malformed("a TARGET that fits an i32", `${target}`);
    if ((flags & 0xff) !== flags) throw malformed("FLAGS from 0 to 255", `${flags}`);
    if (flags !== 0 && !hasElementFlags(version)) throw malformed("FLAGS of 0 before taxiDispatchCenter", `${flags}`);
  }
  return { verb, version, elements };
}

export function parseReply(verb: FuzzCase["verb"], line: string): Reply {
  const [status, ...words] = wordsOf(line);
  if (status === "skip" || status === "error") return { status };
  if (status !== "ok") throw malformed("ok, error or skip", status);
  if (verb === "encode") return { status: "bytes", bytes: parseBytes(words) };
  return { status: "elements", elements: parseElements(words) };
}

// `trim` also takes a byte order mark and a carriage return.
function wordsOf(line: string): string[] {
  return line.trim().split(/[ \t]+/);
}

function parseBytes(words: readonly string[]): Uint8Array {
  const hex = words.join(" ");
  if (hex.length % 2 === 1 || /[^0-9a-f]/i.test(hex)) throw malformed("HEX as pairs of digits with no separator", hex);
  return fromHex(hex);
}

function parseElements([count = "", ...words]: readonly string[]): PathElement[] {
  if (!/^\d+$/.test(count)) throw malformed("a COUNT of 0 or more", count);
  if (words.length !== 4 * Number(count)) throw malformed(`${4 * Number(count)} words after COUNT`, `${words.length}`);
  words.forEach((word, index) => {
    const [expected, pattern] = ELEMENT_WORDS[index % 4];
    if (!pattern.test(word)) throw malformed(expected, word);
  });
  return Array.from({ length: Number(count) }, (_, index) => {
    const [target, x, y, flags] = words.slice(4 * index, 4 * index + 4);
    return PathElement.fromBits(Number(target), Number.parseInt(x, 16), Number.parseInt(y, 16), Number(flags));
  });
}

function malformed(expected: string, found: string): PathpackError {
  return new PathpackError("syntax", "the line is not in the protocol", { expected, found: quote(found) });
}
