// Bytes to text, whole or in pieces.

import { type BytesLike, bytesOf } from "../base/arguments.js";
import { type ByteInput, chunksOf, sourceOf } from "../base/byte-source.js";
import { PathpackError } from "../base/errors.js";
import type { Progress } from "../base/progress.js";
import { quote } from "../base/wording.js";

export type TextEncoding = "utf-8" | "utf-16le" | "utf-16be";

const XML_DECLARATION = /^\s*<\?xml\s[^>]*?\bencoding\s*=\s*["']([^"']*)["']/;

/** By the byte order mark or, without one, by where the zero byte of a leading ASCII character falls. */
export function textEncodingOf(head: Uint8Array): TextEncoding {
  const [first, second] = head;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  return "utf-8";
}

/** A whole file as text, without its byte order mark. Bytes that are not valid in its encoding are refused. */
export function decodeText(input: BytesLike): string {
  const bytes = bytesOf(input);
  return pieceDecoder(bytes)(bytes, true);
}

/** For telling what a file is, and for source code. Bad bytes become U+FFFD, so never write the result back. */
export function peekText(head: Uint8Array): string {
  return new TextDecoder(textEncodingOf(head)).decode(head);
}

/** `decodeText` for a file that comes in pieces. `head` is its start, with all of an XML declaration. */
export function pieceDecoder(head: Uint8Array): (piece: Uint8Array, isLast: boolean) => string {
  const decoder = decoderFor(head);
  let line = 1;
  return (piece, isLast) => {
    try {
      // Always as a stream: otherwise some Node versions read Windows-1252 as Latin-1.
      const text = decoder.decode(piece, { stream: true }) + (isLast ? decoder.decode() : "");
      if (!isLast) line += countLines(text);
      return text;
    } catch {
      const shown = new TextDecoder(decoder.encoding).decode(piece);
      throw new PathpackError("syntax", `this text is not valid ${decoder.encoding.toUpperCase()}`, {
        line: line + countLines(shown, shown.indexOf("\ufffd")),
        hint: "save the file as UTF-8",
      });
    }
  };
}

export function countLines(text: string, end = text.length): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

function decoderFor(head: Uint8Array): TextDecoder {
  const marked = textEncodingOf(head);
  const declared = marked === "utf-8" && head[0] !== 0xef && XML_DECLARATION.exec(peekText(head.subarray(0, 256)));
  // .NET declares UTF-16 in XML that it builds as a string, however that is saved later.
  const label = declared && !/^(utf-?16|unicode)/i.test(declared[1]) ? declared[1] : marked;
  try {
    return new TextDecoder(label, { fatal: true });
  } catch {
    const details = { line: 1, found: quote(label), hint: "save the file as UTF-8" };
    throw new PathpackError("unsupported", "this text declares an unknown encoding", details);
  }
}

/** Node gives a much longer piece two bytes a character, which slows all that reads it. */
const PIECE_SIZE = 1 << 16;

export type TextInput = ByteInput | string;

/** Text in pieces, however it was saved: UTF-8 or UTF-16, without its byte order mark, and with LF line ends. */
export async function* textPieces(input: TextInput, progress?: Progress): AsyncGenerator<string> {
  const source = sourceOf(typeof input === "string" ? new TextEncoder().encode(input) : input);
  const head = await source.read(0, 256);
  refuseBinary(head);
  const decode = pieceDecoder(head);
  let done = 0;
  let afterReturn = false;
  for await (const chunk of chunksOf(source)) {
    for (let start = 0; start < chunk.length; start += PIECE_SIZE) {
      const piece = chunk.subarray(start, start + PIECE_SIZE);
      done += piece.length;
      const text = decode(piece, done >= source.size);
      yield withLineFeeds(afterReturn && text[0] === "\n" ? text.slice(1) : text);
      afterReturn = text.endsWith("\r");
    }
    progress?.(done, source.size);
  }
}

export function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** A workbook or a Parquet file would otherwise get an error about its encoding. */
export function refuseBinary(head: Uint8Array): void {
  const start = peekText(head.subarray(0, 256));
  if (start.startsWith("PAR1")) {
    throw new PathpackError("unsupported", "Parquet is written, but not read", { hint: "save the table as CSV first" });
  }
  if (start.includes("\0") || start.startsWith("PK\x03\x04")) {
    throw new PathpackError("syntax", "this is not text", { offset: 0, hint: "save a spreadsheet as CSV first" });
  }
}
