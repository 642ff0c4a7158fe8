// What the writer and the reader of CSV and TSV must agree on.

import { printable } from "../base/wording.js";

/** The rows that a spreadsheet keeps, in the old .xls format and today. It drops the others, often without a word. */
export const SPREADSHEET_ROWS = [65_536, 1_048_576];

/** A number whose mark could group thousands, such as `1.600`. */
export const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'\s]\d{3})+([.,]\d+)?$/;

const FORMULA_OR_PADDED = /^[\s=+\-@']|\s$/;
// Half of a surrogate pair, which UTF-8 cannot hold.
const HALF_CHARACTER = /\p{Cs}/u;
// Text that a spreadsheet or a data-frame library would save as another number, a date, a truth value or a gap.
const RETYPED = /^(?![1-9]\d{0,10}$|0$)([\d.][\d\s.,:/%e+-]*|true|false|null|none|nan|#?n\/?a|<na>|inf(inity)?)$/i;

/**
 * Text from a file, as a cell that stays text. One that would be run as a formula, retyped, trimmed or obeyed by a
 * terminal gets an apostrophe in front, and after that `\uXXXX` stands for a character.
 */
export function guardText(text: string): string {
  if (!FORMULA_OR_PADDED.test(text) && !RETYPED.test(text) && printable(text) === text && !HALF_CHARACTER.test(text))
    return text;
  const escaped = text.replace(
    /\\(?=u)|\s$|\p{Cs}/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `'${printable(escaped)}`;
}

/** The reverse of `guardText`, for a cell that holds text. */
export function unguardText(cell: string): string {
  if (cell[0] !== "'") return cell;
  return cell.slice(1).replace(/\\u([0-9a-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
