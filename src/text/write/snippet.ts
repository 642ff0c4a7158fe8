const encoder = new TextEncoder();

/** Text that is written many times, prepared so that it is copied eight bytes at a time. */
export class Snippet {
  readonly length: number;
  /** No eight bytes of UTF-8 are a NaN, so as f64s they keep their bits. */
  readonly words: Float64Array;

  constructor(text: string) {
    const bytes = encoder.encode(text);
    const padded = new Uint8Array(8 * Math.ceil(bytes.length / 8));
    padded.set(bytes);
    const view = new DataView(padded.buffer);
    this.length = bytes.length;
    this.words = Float64Array.from({ length: padded.length / 8 }, (_, word) => view.getFloat64(8 * word, true));
  }
}

/** A snippet for each of a few values, made when it is first needed. */
export function snippetsOf<Key>(textOf: (key: Key) => string): (key: Key) => Snippet {
  const made = new Map<Key, Snippet>();
  return (key) => {
    let snippet = made.get(key);
    if (!snippet) {
      snippet = new Snippet(textOf(key));
      made.set(key, snippet);
    }
    return snippet;
  };
}
