import { columnKey } from "./sink.js";

const MAX_TITLE_LINES = 100;

/**
 * Whether the start of a text has all the names of one of these sets, as JSON keys or in one line of column titles.
 * For telling whose export it is: no single name can, since people add keys and columns of their own.
 */
export function hasFields(text: string, ...sets: (readonly string[])[]): boolean {
  const isJson = /^\s*(\{|\[\s*\{)/.test(text);
  const candidates = isJson
    ? [Array.from(text.matchAll(/"(\w+)"\s*:/g), ([, key]) => key)]
    : text.split(/\r\n?|\n/, MAX_TITLE_LINES).map((line) => line.split(/[,;\t|]/));
  return candidates.some((names) => {
    const keys = new Set(names.map(columnKey));
    return sets.some((set) => set.every((name) => keys.has(columnKey(name))));
  });
}

/** Whether the start of a JSON text has this value under the key `format`. */
export function namesFormat(text: string, format: string): boolean {
  return /^\s*[{[]/.test(text) && [...text.matchAll(/"format"\s*:\s*"([^"]*)"/g)].some(([, name]) => name === format);
}
