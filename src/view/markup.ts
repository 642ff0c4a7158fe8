import { printable } from "../base/wording.js";

/** Text from a file, as HTML or XML text or a quoted attribute. */
export function escapeMarkup(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
