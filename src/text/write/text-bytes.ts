// For exports of millions of rows: text put straight into bytes, since making and joining strings costs far more.

import { putCoordinate } from "./number-bytes.js";

const encoder = new TextEncoder();
/** What may be added after a `reserve`, which `text` calls itself. */
const SLACK = 1 << 10;

export class TextBytes {
  /** The bytes since the last `take`. */
  length = 0;
  /** Those that were taken where none could be given out. */
  readonly pieces: Uint8Array[] = [];
  private bytes: Uint8Array;
  /** It changes when `reserve` needs more memory. */
  view: DataView;
  /** The size of `bytes`, less the slack. */
  private room: number;

  constructor(readonly pieceSize = 1 << 18) {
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

  coordinate(value: number): void {
    this.length = putCoordinate(this.view, this.length, value);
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

/** Pieces that end on whole characters, as lines with their line breaks. */
export function* decodedLinesOf(pieces: Iterable<Uint8Array>): Generator<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let held = "";
  for (const piece of pieces) {
    const lines = decoder.decode(piece).split("\n");
    lines[0] = held + lines[0];
    held = lines.pop() as string;
    for (const line of lines) yield `${line}\n`;
  }
  if (held) yield held;
}
