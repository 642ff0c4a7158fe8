// A short cut for long sheets, where most lines repeat the one before but for two whole numbers.

import type { SheetHeader } from "./sheet-header.js";
import type { SimilarRows } from "./sink.js";

/** Given where a line starts that was just read, takes those like it that follow. `end` is where the text goes on. */
export type SimilarLines = (text: string, start: number) => { count: number; end: number } | undefined;

const [ZERO, NINE] = [0x30, 0x39];

/** Undefined unless the two columns stand side by side. */
export function similarLinesOf(rows: SimilarRows, { keys, separator }: SheetHeader): SimilarLines | undefined {
  const column = keys.indexOf(rows.columns[0]);
  if (column < 0 || keys[column + 1] !== rows.columns[1]) return undefined;
  const numbers = String.raw`\d{1,9}[${separator}]\d{1,9}`;
  const cellsBefore = String.raw`(?:[^${separator}\n]*[${separator}]){${column}}`;
  const run = new RegExp(
    String.raw`((${cellsBefore})${numbers}((?:[${separator}][^\n]*)?\n))(?:\2${numbers}\3){1,1000}`,
    "y",
  );
  return (text, start) => {
    run.lastIndex = start;
    const match = run.exec(text);
    if (!match) return undefined;
    const [, line, before, after] = match;
    let [count, end] = [0, start + line.length];
    for (; end < run.lastIndex; count++) {
      let at = end + before.length;
      let [first, second] = [0, 0];
      for (let code = text.charCodeAt(at++); code >= ZERO && code <= NINE; code = text.charCodeAt(at++))
        first = 10 * first + code - ZERO;
      for (let code = text.charCodeAt(at); code >= ZERO && code <= NINE; code = text.charCodeAt(++at))
        second = 10 * second + code - ZERO;
      if (!rows.take(first, second)) break;
      end = at + after.length;
    }
    return { count, end };
  };
}
