// Control, line-separator and text-direction characters: the ones that can drive or disguise terminal output.
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

/** Makes one line of text from a file safe for a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const PLAIN_LINE = /[ -~]*\n/y;

/** `printable` for many lines, each with its line break. Where all are plain ASCII, one pass shows it. */
export function printableLines(lines: readonly string[]): string {
  const text = `${lines.join("\n")}\n`;
  let count = 0;
  for (PLAIN_LINE.lastIndex = 0; count < lines.length && PLAIN_LINE.test(text); ) count++;
  return PLAIN_LINE.lastIndex === text.length ? text : `${lines.map(printable).join("\n")}\n`;
}

/** Quotes input for a message, cut so that a huge token cannot flood it. */
export function quote(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;
}

export function formatCount(count: number): string {
  // Not toLocaleString: starting Intl costs more than a small command's whole run.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : many}`;
}

export function hexDigits(value: number, width: number): string {
  return value.toString(16).padStart(width, "0");
}

export function toHex(bytes: Uint8Array, separator = ""): string {
  return Array.from(bytes, (byte) => hexDigits(byte, 2)).join(separator);
}

/** One line that is safe for a terminal. The escapes of `printable` are also JSON's, so the values stay the same. */
export function jsonLine(value: object): string {
  return printable(JSON.stringify(value));
}

/** The first few, and dots for any others. */
export function listSome(items: readonly unknown[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ", ..." : "");
}
