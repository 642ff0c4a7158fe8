// For exports of millions of rows: text put straight into bytes, since making and joining strings costs far more.

import { bitsToFloat, decimalsFor, formatFloatBits, ONE_BITS, POWERS_OF_TEN } from "../../base/float.js";

const encoder = new TextEncoder();
const [ZERO, POINT, MINUS] = [0x30, 0x2e, 0x2d];
/** What may be added after a `reserve`, which `text` and `put` call themselves. */
const SLACK = 1 << 10;

/** Text that is written many times, prepared so that it is copied four bytes at a time. */
export class Snippet {
  readonly length: number;
  readonly words: number[] = [];

  constructor(text: string) {
    const bytes = encoder.encode(text);
    this.length = bytes.length;
    for (let at = 0; at < bytes.length; at += 4) {
      this.words.push(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
    }
  }
}

export class TextBytes {
  /** The bytes since the last `take`. */
  length = 0;
  private bytes: Uint8Array;
  private view: DataView;

  constructor(private readonly pieceSize = 1 << 20) {
    this.bytes = new Uint8Array(pieceSize + 2 * SLACK);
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
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  put({ words, length }: Snippet): void {
    this.reserve(length);
    const { view, length: start } = this;
    for (let word = 0; word < words.length; word++) view.setInt32(start + 4 * word, words[word], true);
    this.length = start + length;
  }

  /** An i32. */
  integer(value: number): void {
    if (value < 0) this.character(MINUS);
    const size = Math.abs(value) >>> 0;
    let count = 1;
    while (size >= POWERS_OF_TEN[count]) count++;
    this.digits(size, count);
  }

  /** `value` rounded to this many decimals, without trailing zeros. Its whole part must fit an i32. */
  fixed(value: number, decimals: number): void {
    const scale = POWERS_OF_TEN[decimals];
    const scaled = Math.round(value * scale);
    if (scaled < 0) this.character(MINUS);
    const size = Math.abs(scaled);
    const whole = Math.floor(size / scale);
    this.integer(whole | 0);
    const fraction = (size - whole * scale) >>> 0;
    if (fraction === 0) return;
    this.character(POINT);
    this.digits(fraction, decimals);
    while (this.bytes[this.length - 1] === ZERO) this.length--;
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

  private digits(value: number, count: number): void {
    const { bytes, length: start } = this;
    for (let at = start + count - 1, rest = value; at >= start; at--) {
      const tenth = (rest / 10) >>> 0;
      bytes[at] = ZERO + rest - 10 * tenth;
      rest = tenth;
    }
    this.length = start + count;
  }

  /** Makes room for `size` bytes and the slack. */
  reserve(size = 0): void {
    if (this.length + size + SLACK <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + size + SLACK));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

/** For the public functions that give strings, in pieces so small that none weighs on the heap. */
export function* asStrings(write: (out: TextBytes) => Iterable<Uint8Array>): Generator<string> {
  const decoder = new TextDecoder();
  for (const piece of write(new TextBytes(1 << 15))) yield decoder.decode(piece);
}
