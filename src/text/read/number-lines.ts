// Short cuts for long texts: each value of a line becomes a number, with no string or object made for the usual ones.
// They only say whether a line is such a one. Any other goes to the general reader, which also words the errors.

import { viewOf } from "../../base/bytes.js";
import { attempt } from "../../base/errors.js";
import { POWERS_OF_TEN } from "../../base/float.js";
import { type JsonObject, type NumberColumn, type NumberRows, parseOrUndefined } from "./sink.js";

const [LINE_FEED, QUOTE, COMMA, MINUS, POINT, ZERO] = [0x0a, 0x22, 0x2c, 0x2d, 0x2e, 0x30];
const [OPEN_LIST, CLOSE_LIST, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7d];
const [SKIPPED, WORDS, WHOLE, DECIMAL] = [0, 1, 2, 3];
const KINDS = { none: WORDS, whole: WHOLE, decimal: DECIMAL };
/** With no more digits, a decimal is a quotient of two exact numbers, so one division rounds it correctly. */
const EXACT_DIGITS = 15;
const MOST_WORDS = 1 << 12;
const NOT_ASCII = 0x80;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Reads the lines of a sheet. */
export class NumberLines {
  /** The lines that the last `read` took. */
  count = 0;
  private readonly scratch = new Scratch();
  private bytes: Uint8Array = new Uint8Array(0);
  private readonly separator: number;
  private readonly kinds: Uint8Array;
  private readonly indices: Int32Array;
  private readonly words: Words[];
  /** A bit for each kind of decimal that was parsed in full: by its mark, and by whether that could group thousands. */
  private marksSeen = 0;

  /** `columns` are in the header's order, with a gap for each that is passed over. */
  constructor(
    private readonly rows: NumberRows,
    columns: readonly (NumberColumn | undefined)[],
    separator: string,
    private readonly place: { line: number },
  ) {
    this.separator = separator.charCodeAt(0);
    this.kinds = Uint8Array.from(columns, (column) => (column ? KINDS[column.digits] : SKIPPED));
    this.indices = Int32Array.from(columns, (column) => column?.index ?? 0);
    const parse = (column: NumberColumn | undefined, cell: string): number | undefined =>
      cell === "" || (cell === "NA" && !column?.naIsName) ? Number.NaN : column?.parse(cell);
    this.words = columns.map((column) => new Words((cell) => parse(column, cell.trim())));
  }

  /** The text must end in a line break. */
  load(text: string): void {
    this.bytes = this.scratch.bytesOf(text);
  }

  /** Takes lines of the loaded text from `start`, and gives where it stopped. */
  read(start: number, firstLine: number): number {
    const { bytes } = this;
    let at = start;
    let line = firstLine;
    for (; at < bytes.length; line++) {
      this.place.line = line;
      const end = this.scan(bytes, at);
      if (end < 0 || !this.rows.take(line)) break;
      at = end;
    }
    this.count = line - firstLine;
    return at;
  }

  /** Gives the start of the next line, or −1. */
  private scan(bytes: Uint8Array, start: number): number {
    const { kinds, indices, separator } = this;
    const { numbers } = this.rows;
    let at = start;
    for (let column = 0; column < kinds.length; column++) {
      const kind = kinds[column];
      const ending = column === kinds.length - 1 ? LINE_FEED : separator;
      const from = at;
      let code = bytes[at];
      if (kind >= WHOLE) {
        const isNegative = code === MINUS;
        if (isNegative) code = bytes[++at];
        const first = at;
        let value = 0;
        for (; (code - ZERO) >>> 0 < 10; code = bytes[++at]) value = 10 * value + (code - ZERO);
        const mark = at;
        if (code === POINT || (code === COMMA && separator !== COMMA)) {
          for (code = bytes[++at]; (code - ZERO) >>> 0 < 10; code = bytes[++at]) value = 10 * value + (code - ZERO);
        }
        if (code === ending && mark > first && at - first <= EXACT_DIGITS) {
          const decimals = at - mark - 1;
          if (decimals > 0) value /= POWERS_OF_TEN[decimals];
          // A table library writes 343.0 for a whole number.
          const isKnown =
            decimals < 0 ||
            (kind === WHOLE ? decimals === 1 && bytes[at - 1] === ZERO : this.isMarkKnown(bytes, first, mark, at));
          if (isKnown) {
            numbers[indices[column]] = isNegative ? (kind === WHOLE ? 0 - value : -value) : value;
            at++;
            continue;
          }
        }
      } else if (kind === WORDS) {
        const words = this.words[column];
        const end = words.endOfLast(bytes, at);
        if (end >= 0 && bytes[end] === ending) {
          numbers[indices[column]] = words.value;
          at = end + 1;
          continue;
        }
      }
      const isQuoted = at === from && code === QUOTE;
      if (isQuoted) code = bytes[++at];
      while (code !== LINE_FEED && code !== QUOTE && (isQuoted || code !== separator)) code = bytes[++at];
      if (isQuoted && code !== QUOTE) return -1;
      if (isQuoted) code = bytes[++at];
      if (code !== ending) return -1;
      if (kind !== SKIPPED) {
        const words = this.words[column];
        if (!words.find(bytes, from, at, isQuoted)) return -1;
        numbers[indices[column]] = words.value;
      }
      at++;
    }
    return at;
  }

  /** The first decimal of each kind is parsed in full, so that the text is held to one decimal mark. */
  private isMarkKnown(bytes: Uint8Array, first: number, mark: number, end: number): boolean {
    const mayGroup = end - mark === 4 && mark - first <= 3 && bytes[first] !== ZERO;
    const bit = (bytes[mark] === POINT ? 1 : 4) << (mayGroup ? 1 : 0);
    const isKnown = (this.marksSeen & bit) !== 0;
    this.marksSeen |= bit;
    return isKnown;
  }
}

/** What stands for the records while the rest of their row is parsed. */
const STAND_IN = 0.125;

/** Reads the records in a line of JSON, if they are spelt just as we write them. */
export class JsonRecords {
  private readonly scratch = new Scratch();
  private readonly opening: string;
  /** The text before each value, and after the last. */
  private readonly texts: FixedText[];
  private readonly kinds: Uint8Array;
  private readonly words: Words[];

  /** `pattern` is a record with `?` for each of `columns`. Under `elements` a row has a list of them. */
  constructor(
    private readonly key: "value" | "elements",
    pattern: string,
    private readonly columns: readonly NumberColumn[],
    private readonly numbers: Float64Array,
  ) {
    this.opening = `"${key}":${key === "elements" ? "[" : ""}`;
    this.texts = pattern.split("?").map((text) => new FixedText(text));
    this.kinds = Uint8Array.from(columns, ({ digits }) => KINDS[digits]);
    this.words = columns.map(
      (column) =>
        new Words((json) => {
          const value = parseOrUndefined(json);
          return value === undefined ? undefined : column.parse(value);
        }),
    );
  }

  /** Calls `take` when a record is in `numbers`, and gives the row's other keys. Undefined if any part is unusual. */
  read(text: string, take: () => boolean): JsonObject | undefined {
    const { key, opening } = this;
    const start = text.indexOf(opening);
    if (start < 0) return undefined;
    const bytes = this.scratch.bytesOf(text);
    const isList = key === "elements";
    let at = start + opening.length;
    for (let hasMore = !isList || bytes[at] !== CLOSE_LIST; hasMore; ) {
      at = this.scan(bytes, at);
      if (at < 0 || !take()) return undefined;
      hasMore = isList && bytes[at] === COMMA;
      if (hasMore) at++;
    }
    if (isList && bytes[at++] !== CLOSE_LIST) return undefined;
    const rest = parseOrUndefined(`${text.slice(0, start)}"${key}":${STAND_IN}${text.slice(at)}`);
    // The stand-in shows that the records were the row's own, and not inside another key.
    return rest?.[key] === STAND_IN ? rest : undefined;
  }

  /** Gives the end of the record, or −1. The text ends in a brace, at which every loop here stops. */
  private scan(bytes: Uint8Array, start: number): number {
    const { texts, kinds, columns, numbers } = this;
    const { view } = this.scratch;
    let at = start;
    for (let column = 0; ; column++) {
      const text = texts[column];
      if (at + text.length > bytes.length || !text.standsAt(view, at)) return -1;
      at += text.length;
      if (column === kinds.length) return at;
      if (at === bytes.length) return -1;
      const from = at;
      const opener = bytes[at];
      let code = opener;
      if (kinds[column] >= WHOLE) {
        if (code === MINUS) code = bytes[++at];
        const first = at;
        let value = 0;
        for (; (code - ZERO) >>> 0 < 10; code = bytes[++at]) value = 10 * value + (code - ZERO);
        const mark = at;
        if (code === POINT && kinds[column] === DECIMAL) {
          for (code = bytes[++at]; (code - ZERO) >>> 0 < 10; code = bytes[++at]) value = 10 * value + (code - ZERO);
        }
        const hasDigits = mark === first + 1 || (mark > first && bytes[first] !== ZERO);
        if (endsValue(code) && hasDigits && at !== mark + 1 && at - first <= EXACT_DIGITS) {
          if (at > mark) value /= POWERS_OF_TEN[at - mark - 1];
          numbers[columns[column].index] = opener !== MINUS ? value : kinds[column] === WHOLE ? 0 - value : -value;
          continue;
        }
      }
      const words = this.words[column];
      at = words.endOfLast(bytes, from);
      if (at < 0 || !endsValue(bytes[at])) {
        at = from;
        if (opener === OPEN_LIST || opener === QUOTE)
          at = bytes.indexOf(opener === QUOTE ? QUOTE : CLOSE_LIST, at + 1) + 1;
        else while (!endsValue(bytes[at])) at++;
        if (at <= from || !words.find(bytes, from, at, false)) return -1;
      }
      numbers[columns[column].index] = words.value;
    }
  }
}

function endsValue(code: number): boolean {
  return code === COMMA || code === CLOSE_OBJECT || code === CLOSE_LIST;
}

/** Bytes are much quicker to go through than a string. */
class Scratch {
  private bytes = new Uint8Array(0);
  /** Of the last bytes, and of at least three more. */
  view = viewOf(this.bytes);

  /** One byte for each character, so that both have the same offsets. They hold until the next call. */
  bytesOf(text: string): Uint8Array {
    if (this.bytes.length < text.length + 3) {
      this.bytes = new Uint8Array(2 * text.length + 3);
      this.view = viewOf(this.bytes);
    }
    const bytes = this.bytes.subarray(0, text.length);
    if (encoder.encodeInto(text, bytes).read < text.length)
      for (let at = 0; at < text.length; at++) bytes[at] = Math.min(text.charCodeAt(at), NOT_ASCII);
    return bytes;
  }
}

/** Most of a line of JSON is keys, so they are compared four bytes at a time. */
class FixedText {
  readonly length: number;
  private readonly words: Int32Array;

  constructor(text: string) {
    const view = new DataView(new ArrayBuffer(3 * text.length + 3));
    this.length = encoder.encodeInto(text, new Uint8Array(view.buffer)).written;
    this.words = Int32Array.from({ length: Math.ceil(this.length / 4) }, (_, word) => view.getInt32(4 * word, true));
  }

  standsAt(view: DataView, start: number): boolean {
    for (let word = 0, left = this.length; left > 0; word++, left -= 4) {
      const differing = view.getInt32(start + 4 * word, true) ^ this.words[word];
      if ((left < 4 ? differing << (32 - 8 * left) : differing) !== 0) return false;
    }
    return true;
  }
}

/** Where `wanted` ends, if it stands at `start`, or −1. */
function endOf(wanted: Uint8Array, bytes: Uint8Array, start: number): number {
  if (start + wanted.length > bytes.length) return -1;
  for (let at = 0; at < wanted.length; at++) if (wanted[at] !== bytes[start + at]) return -1;
  return start + wanted.length;
}

interface Word {
  readonly bytes: Uint8Array;
  readonly value: number;
}

/** The numbers of one column's values that are not plain digits. There are few, and most repeat the one before. */
class Words {
  /** Of the last that was found. */
  value = Number.NaN;
  private last: Uint8Array | undefined = undefined;
  /** By a hash of their text, so that a known one needs no string. */
  private readonly known = new Map<number, Word>();

  constructor(private readonly parse: (text: string) => number | undefined) {}

  endOfLast(bytes: Uint8Array, start: number): number {
    return this.last === undefined ? -1 : endOf(this.last, bytes, start);
  }

  /** False if it has no number. */
  find(bytes: Uint8Array, start: number, end: number, isQuoted: boolean): boolean {
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]) & 0x3fffffff;
    let word = this.known.get(hash);
    if (word === undefined || endOf(word.bytes, bytes, start) !== end) {
      const own = bytes.slice(start, end);
      if (own.includes(NOT_ASCII)) return false;
      const value = attempt(() => this.parse(decoder.decode(isQuoted ? own.subarray(1, -1) : own)));
      if (typeof value !== "number") return false;
      word = { bytes: own, value };
      if (this.known.size < MOST_WORDS) this.known.set(hash, word);
    }
    this.last = word.bytes;
    this.value = word.value;
    return true;
  }
}
