// The labelled lines in which a failure is shown. They are safe for a terminal.

import { plural, printable } from "../../base/wording.js";

export const SHOWN_CHARACTERS = 200;
const SHOWN_ITEMS = 4;

export function row(label: string, text: string): string {
  return `  ${label.padEnd(9)} ${printable(text.replaceAll("\t", "  "))}`.trimEnd();
}

export function rows<T>(label: string, items: readonly T[], noun: string, show: (item: T) => string): string[] {
  const shown = items.slice(0, SHOWN_ITEMS).map((item) => show(item));
  if (items.length > SHOWN_ITEMS) shown.push(`and ${plural(items.length - SHOWN_ITEMS, `more ${noun}`)}`);
  return shown.map((text, index) => row(index === 0 ? label : "", text));
}

export function excerpt(text: string, from = 0): string {
  const end = from + SHOWN_CHARACTERS;
  return `${from > 0 ? "..." : ""}${text.slice(from, end)}${text.length > end ? "..." : ""}`;
}

export function stderrRows(stderr: string): string[] {
  return (stderr ? stderr.split("\n") : []).map((line, index) => row(index ? "" : "stderr", line));
}
