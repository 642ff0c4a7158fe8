// The words of spec/adapter-protocol.md that every request and reply shares.

import { checkArgument } from "../../base/arguments.js";
import { fromHex } from "../../base/bytes.js";
import { PathpackError } from "../../base/errors.js";
import { quote } from "../../base/wording.js";
import { Version } from "../../serialization/version.js";

// `trim` also takes a byte order mark and a carriage return.
export function wordsOf(line: string): string[] {
  checkArgument(line, "string", "line");
  return line.trim().split(/[ \t]+/);
}

export function parseBytes(words: readonly string[]): Uint8Array {
  const hex = words.join(" ");
  if (hex.length % 2 === 1 || /[^0-9a-f]/i.test(hex)) throw malformed("HEX as pairs of digits with no separator", hex);
  return fromHex(hex);
}

export function malformed(expected: string, found: string): PathpackError {
  return new PathpackError("syntax", "the line is not in the protocol", { expected, found: quote(found) });
}

export function parseVersion(packed: string): Version {
  if (!/^\d{1,19}$/.test(packed)) throw malformed("VERSION as the packed decimal", packed);
  return Version.parse(packed);
}
