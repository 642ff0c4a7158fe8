// The lines of spec/adapter-protocol.md.

import { checkMembers } from "../../base/arguments.js";
import { hexDigits, toHex } from "../../base/wording.js";
import { hasElementFlags, PathElement } from "../../pathfind/components/path-element.js";
import type { Version } from "../../serialization/version.js";
import { malformed, parseBytes, parseVersion, wordsOf } from "../adapter/words.js";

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

export function checkCase(request: FuzzCase): void {
  const payload = request?.verb === "encode" ? { elements: "array" } : { bytes: Uint8Array };
  checkMembers(request, { verb: ["encode", "decode"], version: "any", ...payload }, "a request", "request");
}

/** A request as its line. */
export function formatRequest(request: FuzzCase): string {
  checkCase(request);
  const payload = request.verb === "encode" ? formatElements(request.elements) : toHex(request.bytes);
  return `${request.verb} ${request.version.packed} ${payload}`.trimEnd();
}

export function formatElements(elements: readonly PathElement[]): string {
  const words = elements.map((e) => `${e.target} ${hexDigits(e.xBits, 8)} ${hexDigits(e.yBits, 8)} ${e.flags}`);
  return [elements.length, ...words].join(" ");
}

/** The reverse of `formatRequest`. */
export function parseRequest(line: string): FuzzCase {
  const [verb, packed = "", ...words] = wordsOf(line);
  if (verb !== "encode" && verb !== "decode") throw malformed("encode or decode", verb);
  const version = parseVersion(packed);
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
