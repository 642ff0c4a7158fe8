// For exports of millions of rows: text put straight into bytes, since making and joining strings costs far more.

import { bitsToFloat, decimalsFor, formatFloatBits, ONE_BITS, POWERS_OF_TEN } from "../../base/float.js";
import type { Snippet } from "./snippet.js";

const encoder = new TextEncoder();
const [ZERO, POINT, MINUS] = [0x30, 0x2e, 0x2d];
/** What may be added after a `reserve`, which `text` and `put` call themselves. */
const SLACK = 1 << 10;

const FOUR_ZEROS = 0x30303030;
/** Each number below 10,000 as four digits, to be stored at once. */
const FOUR_DIGITS = new Int32Array(10_000);
for (let number = 0; number < 10_000; number++) {
  FOUR_DIGITS[number] =
    number === 0 ? FOUR_ZEROS : (FOUR_DIGITS[(number / 10) | 0] >>> 8) | ((ZERO + (number % 10)) << 24);
}

export class TextBytes {
  /** The bytes since the last `take`. */
  length = 0;
  private bytes: Uint8Array;
  private view: DataView;
  /** The size of `bytes`, less the slack. */
  private room: number;

  constructor(private readonly pieceSize = 1 << 18) {
    this.bytes = new Uint8Array(pieceSize + 2 * SLACK);
    this.room = pieceSize + SLACK;
    this.view = new DataView(this.bytes.buffer);
  }

  get isFull(): boolean {
    return this.length >= this.pieceSize;
  }

  /** What was written, as a piece that the caller may keep. It ends on a whole character. */
  take(): Uint8Array {
    const piece = this.bytes.slice(0, this.length);
    this.length = 0;
    return piece;
  }

  /** One ASCII character. */
  character(code: number): void {
    this.bytes[this.length++] = code;
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    const { bytes, length } = this;
    let ascii = 0;
    // For the short texts that come here, a loop is quicker than a call to the encoder.
    for (; ascii < text.length && text.charCodeAt(ascii) < 0x80; ascii++)
      bytes[length + ascii] = text.charCodeAt(ascii);
    this.length += ascii;
    if (ascii < text.length) this.length += encoder.encodeInto(text.slice(ascii), bytes.subarray(this.length)).written;
  }

  put({ words, length }: Snippet): void {
    const start = this.length;
    if (start + length > this.room) this.reserve(length);
    const { view } = this;
    for (let word = 0; word < words.length; word++) view.setFloat64(start + 8 * word, words[word], true);
    this.length = start + length;
  }

  /** Writes again `length` bytes that were written at `start`, since the last `take`. */
  repeat(start: number, length: number): void {
    const to = this.length;
    if (to + length > this.room) this.reserve(length);
    const { view } = this;
    for (let at = 0; at < length; at += 4) view.setInt32(to + at, view.getInt32(start + at, true), true);
    this.length = to + length;
  }

  /** An i32. */
  integer(value: number): void {
    if (value < 0) this.character(MINUS);
    const size = value < 0 ? -value : value;
    if (size < 1e4) {
      this.lastDigits(size, size < 100 ? (size < 10 ? 1 : 2) : size < 1000 ? 3 : 4);
      return;
    }
    const high = (size / 1e4) | 0;
    if (high < 1e4) this.lastDigits(high, high < 100 ? (high < 10 ? 1 : 2) : high < 1000 ? 3 : 4);
    else this.integer(high);
    this.lastDigits(size - 1e4 * high, 4);
  }

  /** `value` rounded to at most 12 decimals, without trailing zeros. The digits on each side must fit an i32. */
  fixed(value: number, decimals: number): void {
    const scale = POWERS_OF_TEN[decimals];
    const scaled = Math.floor(value * scale + 0.5);
    if (scaled < 0) this.character(MINUS);
    const size = Math.abs(scaled);
    const whole = (size / scale) | 0;
    this.integer(whole);
    const fraction = (size - whole * scale) | 0;
    if (fraction === 0) return;
    this.character(POINT);
    if (decimals > 8) this.lastDigits((fraction / 1e8) | 0, decimals - 8);
    if (decimals > 4) this.lastDigits(((fraction / 1e4) | 0) % 1e4, Math.min(decimals - 4, 4));
    this.lastDigits(fraction % 1e4, Math.min(decimals, 4));
    while (this.bytes[this.length - 1] === ZERO) this.length--;
  }

  /** `fixed(value, 5)`. A map has tens of millions of coordinates, and nearly all allow whole-number arithmetic. */
  coordinate(value: number): void {
    if (!(value > -19_999 && value < 19_999)) {
      this.fixed(value, 5);
      return;
    }
    const { bytes, view } = this;
    let at = this.length;
    let size = Math.floor(value * 1e5 + 0.5) | 0;
    if (size < 0) {
      bytes[at++] = MINUS;
      size = -size | 0;
    }
    const tenths = (size / 10_000) | 0;
    const lastFour = (size - tenths * 10_000) | 0;
    const whole = (tenths / 10) | 0;
    const first = (tenths - whole * 10) | 0;
    if (whole >= 10_000) bytes[at++] = ZERO + 1;
    const count = whole < 100 ? (whole < 10 ? 1 : 2) : whole < 1000 ? 3 : 4;
    view.setInt32(at, FOUR_DIGITS[whole < 10_000 ? whole : whole - 10_000] >>> (32 - 8 * count), true);
    at += count;
    bytes[at] = POINT;
    bytes[at + 1] = ZERO + first;
    const digits = FOUR_DIGITS[lastFour];
    view.setInt32(at + 2, digits, true);
    // The last digits are the highest bytes, so leading zero bits count the trailing zeros.
    this.length = (first | lastFour) === 0 ? at : at + 6 - (Math.clz32(digits ^ FOUR_ZEROS) >> 3);
  }

  /** What `formatFloatBits` gives. */
  float(bits: number): void {
    if (bits === 0 || bits === ONE_BITS) {
      this.character(bits === 0 ? ZERO : ZERO + 1);
      return;
    }
    const value = bitsToFloat(bits);
    const decimals = decimalsFor(Math.abs(value));
    if (decimals < 0) {
      this.text(formatFloatBits(bits));
      return;
    }
    if (value < 0) this.character(MINUS);
    this.fixed(Math.abs(value), decimals);
  }

  /** The last `count` of the four digits of a number below 10,000. */
  private lastDigits(value: number, count: number): void {
    this.view.setInt32(this.length, FOUR_DIGITS[value | 0] >>> (32 - 8 * count), true);
    this.length += count;
  }

  /** Makes room for `size` bytes and the slack. */
  reserve(size = 0): void {
    if (this.length + size <= this.room) return;
    const larger = new Uint8Array(2 * (this.length + size + SLACK));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
    this.room = larger.length - SLACK;
    this.view = new DataView(larger.buffer);
  }
}

/** For the public functions that give strings, in pieces so small that none weighs on the heap. */
export function* asStrings(write: (out: TextBytes) => Iterable<Uint8Array>): Generator<string> {
  const decoder = new TextDecoder();
  for (const piece of write(new TextBytes(1 << 15))) yield decoder.decode(piece);
}
