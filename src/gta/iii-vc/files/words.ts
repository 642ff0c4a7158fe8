import { commentStart } from "../../exact-text.js";

/** A field of a line, and where it starts. */
export interface Word {
  readonly text: string;
  readonly start: number;
}

const COMMA = 0x2c;
// More than any line has, even with decimal commas; the rest is trailing text.
const MAX_WORDS = 32;

export const INTEGER = /^[+-]?\d+$/;
export const LEADING_NUMBER = /^(?![+-]?1\.#)[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?/i;
const NUMBER = new RegExp(`${LEADING_NUMBER.source}$`, "i");

export function isNumber(word: Word | undefined): boolean {
  return word !== undefined && NUMBER.test(word.text);
}

export function endOf(word: Word): number {
  return word.start + word.text.length;
}

/** Splits as the games do, at commas and at everything but visible ASCII, up to a `#`. */
export function splitWords(line: string, most = MAX_WORDS): Word[] {
  const words: Word[] = [];
  let start = -1;
  const end = commentStart(line);
  for (let at = 0; at <= end && words.length < most; at++) {
    const code = at < end ? line.charCodeAt(at) : COMMA;
    if (code > 0x20 && code < 0x7f && code !== COMMA) {
      if (start < 0) start = at;
      continue;
    }
    if (start >= 0) words.push({ text: line.slice(start, at), start });
    start = -1;
  }
  return words;
}

/** The same, but also up to a `;` or `//`, which people use for comments at the end of a line. */
export function leadingWords(line: string, most = MAX_WORDS): Word[] {
  return splitWords(line.split(/;|\/\//, 1)[0], most);
}

/** How many numbers stand in a row, starting at `from`. */
export function countNumbers(words: readonly Word[], from = 0): number {
  let at = from;
  while (isNumber(words[at])) at++;
  return at - from;
}

/**
 * Exporters in many locales write `1,5, 2,25`. Where fields are split by more than a bare comma, this joins the halves
 * around each bare one. Undefined if there are none, or if one is not in a field that takes a fraction.
 */
export function joinDecimalCommas(
  line: string,
  words: readonly Word[],
  takesFraction: (position: number) => boolean,
): Word[] | undefined {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const isHalf = last && word.start === endOf(last) + 1 && line[word.start - 1] === ",";
    if (!isHalf) joined.push(word);
    else if (INTEGER.test(last.text) && /^\d/.test(word.text) && takesFraction(joined.length - 1)) {
      joined[joined.length - 1] = { text: `${last.text}.${word.text}`, start: last.start };
    } else return undefined;
  }
  return joined.length < words.length ? joined : undefined;
}

/** A word processor's minus or dash before the word, which the games take for a space. */
export function hasTypographicMinus(line: string, { start }: Word): boolean {
  if (start === 0 || line.charCodeAt(start - 1) < 0x80) return false;
  return /(\xe2\x88\x92|\xe2\x80[\x93\x94]|[\x96\x97\u2212\u2013\u2014])$/.test(
    line.slice(Math.max(0, start - 3), start),
  );
}
