// The one place where bytes become text.

import { type BytesLike, bytesOf } from "../base/arguments.js";
import { PathpackError } from "../base/errors.js";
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

/** The start of any file, for telling what it is. Bad bytes become U+FFFD, so never keep the result. */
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
