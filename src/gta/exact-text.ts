import { type BytesLike, bytesOf } from "../base/arguments.js";
import { PathpackError, raiseLimit } from "../base/errors.js";
import { type TextEncoding, textEncodingOf } from "../text/decode-text.js";

/**
 * Text that gives its bytes back exactly. A character is one byte, or one UTF-16 unit: the games read only ASCII, so
 * comments need no decoding, whatever their code page.
 */
export interface ExactText {
  /** `utf-8` stands for every encoding of single bytes. */
  readonly encoding: TextEncoding;
  /** The byte order mark, if there is one. */
  readonly mark: string;
  /** Each with its line end. */
  readonly lines: readonly string[];
  /** The first line that ends in a CR alone. */
  readonly firstBareCr?: number;
}

export const MAX_LINES = 2_000_000;
const CHUNK_SIZE = 8192;

export function readExactText(input: BytesLike | string, maxLines = MAX_LINES): ExactText {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : bytesOf(input);
  const encoding = textEncodingOf(bytes);
  const units = encoding === "utf-8" ? bytes : utf16Units(bytes, encoding === "utf-16le");
  let text = "";
  for (let at = 0; at < units.length; at += CHUNK_SIZE) {
    text += Reflect.apply(String.fromCharCode, undefined, units.subarray(at, at + CHUNK_SIZE));
  }
  const mark = /^(\xef\xbb\xbf|\ufeff)?/.exec(text)?.[0] ?? "";
  return { encoding, mark, ...splitLines(text.slice(mark.length), maxLines) };
}

export function exactBytes({ encoding, mark, lines }: ExactText): Uint8Array {
  const text = mark + lines.join("");
  const width = encoding === "utf-8" ? 1 : 2;
  const bytes = new Uint8Array(text.length * width);
  const low = encoding === "utf-16be" ? 1 : 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    bytes[index * width + low] = unit;
    if (width === 2) bytes[index * 2 + 1 - low] = unit >> 8;
  }
  return bytes;
}

export function lineEndOf(line: string): string {
  return /\r{0,2}\n$|\r$/.exec(line.slice(-3))?.[0] ?? "";
}

function utf16Units(bytes: Uint8Array, littleEndian: boolean): Uint16Array {
  if (bytes.length % 2 === 1) {
    throw new PathpackError("truncated", "this UTF-16 text ends in half a character", { offset: bytes.length - 1 });
  }
  const low = littleEndian ? 0 : 1;
  const units = new Uint16Array(bytes.length / 2);
  for (let index = 0; index < units.length; index++) {
    units[index] = bytes[index * 2 + low] | (bytes[index * 2 + 1 - low] << 8);
  }
  if (units[1] === 0)
    throw new PathpackError("unsupported", "this is UTF-32, or not text", { hint: "save it as ANSI" });
  return units;
}

function splitLines(text: string, maxLines: number): Pick<ExactText, "lines" | "firstBareCr"> {
  const lines: string[] = [];
  const hasLf = text.includes("\n");
  let firstBareCr: number | undefined;
  let start = 0;
  for (const { 0: ending, index } of text.matchAll(/\r{0,2}\n|\r/g)) {
    const end = index + ending.length;
    if (ending === "\r" && end < text.length) {
      // To the games a CR is a space. Among LF lines, that is also what it means where no line can end.
      if (hasLf && (index === start || /,[ \t]?$/.test(text.slice(Math.max(start, index - 2), index)))) continue;
      firstBareCr ??= lines.length + 1;
    }
    if (lines.push(text.slice(start, end)) > maxLines) {
      throw new PathpackError("limit", "the input has too many lines", {
        advice: raiseLimit({ option: "maxLines", limit: "input-lines", value: "N" }),
      });
    }
    start = end;
  }
  if (start < text.length) lines.push(text.slice(start));
  return { lines, firstBareCr };
}

/** Where a line's `#` comment starts, or its length. In `-1.#IND00`, as Windows prints NaN, there is none. */
export function commentStart(line: string): number {
  const at = line.includes("#") ? line.search(/(?<!1\.)#|#(?!IND|INF|QNAN|SNAN|IO\b|QO\b|J\b|R\b)/i) : -1;
  return at < 0 ? line.length : at;
}
