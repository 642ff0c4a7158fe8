import { type BytesLike, bytesOf, checkArgument } from "./arguments.js";
import { PathpackError } from "./errors.js";
import { quote, toHex } from "./wording.js";

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  let at = 0;
  // Four at a time, where there are enough to pay for the views.
  if (a.length > 128) {
    const [first, second] = [viewOf(a), viewOf(b)];
    for (; at + 4 <= a.length; at += 4) if (first.getInt32(at, true) !== second.getInt32(at, true)) return false;
  }
  for (; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function startsWithAscii(bytes: Uint8Array, prefix: string): boolean {
  return [...prefix].every((character, index) => bytes[index] === character.charCodeAt(0));
}

/** Two lower-case hex digits for each byte. */
export function hexOf(bytes: BytesLike, separator = ""): string {
  checkArgument(separator, "string", "separator");
  return toHex(bytesOf(bytes), separator);
}

/** Reads hex as people paste it: any case, with or without `0x`, split by white space, commas, dashes or colons. */
export function fromHex(text: string): Uint8Array {
  checkArgument(text, "string", "text");
  const lineOf = (index: number): number => text.slice(0, index).split(/\r\n|\r|\n/).length;
  const address = /^[ \t]*(0x)?[0-9a-f]{3,}:\s/im.exec(text);
  if (address) {
    const details = { line: lineOf(address.index), found: quote(address[0].trim()), hint: "keep only the bytes" };
    throw new PathpackError("ambiguous", "this looks like the offset column of a hex dump", details);
  }
  const bytes = new Uint8Array(text.length >> 1);
  let length = 0;
  for (const match of text.matchAll(/[^\s,;:-]+/g)) {
    const digits = match[0].replace(/^0x/i, "");
    if (digits.length === 0 || digits.length % 2 === 1 || /[^0-9a-f]/i.test(digits)) {
      throw new PathpackError("syntax", "this is not hex text", {
        line: lineOf(match.index),
        expected: "pairs of hex digits",
        found: quote(match[0]),
      });
    }
    for (let at = 0; at < digits.length; at += 2) bytes[length++] = Number.parseInt(digits.slice(at, at + 2), 16);
  }
  return bytes.slice(0, length);
}

export interface Zstd {
  compress(bytes: Uint8Array, level: number): Uint8Array;
  /** Must not produce more than `size` bytes. */
  decompress(frame: Uint8Array, size: number): Uint8Array;
}

/** Native codecs that a host may pass in. Each has a portable default that also runs in a browser. */
export interface Codecs {
  zstd?: Zstd;
  /** Continues from `previous`, the checksum of the bytes before these. Unsigned. */
  crc32?(bytes: Uint8Array, previous: number): number;
  /** Must throw rather than produce more than `maxSize` bytes. */
  inflateRaw?(bytes: Uint8Array, maxSize: number): Uint8Array;
  /** Level 1 is the quickest. The options are those of both zlib and fflate, so either's function fits. */
  deflateRaw?(bytes: Uint8Array, options?: { level: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 }): Uint8Array;
}
