import { type ByteInput, chunksOf, sourceOf } from "../base/byte-source.js";
import { textEncodingOf } from "../base/bytes.js";
import type { Progress } from "../base/progress.js";

export type TextInput = ByteInput | string;

/** Text in pieces, however it was saved: UTF-8 or UTF-16, without its byte order mark, and with LF line ends. */
export async function* textPieces(input: TextInput, progress?: Progress): AsyncGenerator<string> {
  const source = sourceOf(typeof input === "string" ? new TextEncoder().encode(input) : input);
  const decoder = new TextDecoder(textEncodingOf(await source.read(0, 2)));
  let done = 0;
  let afterReturn = false;
  for await (const chunk of chunksOf(source)) {
    done += chunk.length;
    const text = decoder.decode(chunk, { stream: done < source.size });
    yield (afterReturn && text[0] === "\n" ? text.slice(1) : text).replace(/\r\n?/g, "\n");
    afterReturn = text.endsWith("\r");
    progress?.(done, source.size);
  }
}

export function countLines(text: string, end = text.length): number {
  let lines = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < end; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
