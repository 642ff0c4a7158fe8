import { type ByteInput, chunksOf, sourceOf } from "../base/byte-source.js";
import { PathpackError } from "../base/errors.js";
import type { Progress } from "../base/progress.js";
import { peekText, pieceDecoder } from "./decode-text.js";

export { countLines } from "./decode-text.js";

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
