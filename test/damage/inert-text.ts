// Text from a file must stay text. The damage plants these pieces, and the checks look for them in what comes out.

import { parse } from "csv-parse/sync";

export const PLANTED = [
  "\x1b[31mPLANTED",
  "\x9b31mPLANTED",
  "\u202ePLANTED",
  "a\x07\x08\x7f\x00b",
  "a\u2028b",
  "a\rPLANTED",
  "a\nPLANTED-LINE",
  "=1+PLANTED",
  "+PLANTED()",
  "-PLANTED()",
  "@PLANTED()",
  "\t=PLANTED()",
  " =PLANTED()",
  'a",=PLANTED(),"',
  "</script><planted>",
  '"><planted a="',
];

const CONTROL = /[^\P{Cc}\n]|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/u;
const NUMBER = /^-(\d+\.?\d*(e[+-]?\d+)?|Infinity)$/;

export class Violation extends Error {
  name = "Violation";
}

function refuse(pattern, text, what) {
  const at = text.search(pattern);
  if (at >= 0) throw new Violation(`${what}: ${JSON.stringify(text.slice(Math.max(0, at - 30), at + 30))}`);
}

/** For what the commands print as it is. */
export function expectPrintable(text) {
  refuse(CONTROL, text, "a control character reaches the terminal");
  refuse(/^PLANTED-LINE/m, text, "a line break from the file reaches the terminal");
}

export function expectInertCsv(text, delimiter = ",") {
  const withCommas = text.replaceAll(delimiter, ",");
  expectPrintable(withCommas);
  if (!/(^|[,"])\s*([=+@]|-(?![\d.]+(,|$)))/m.test(withCommas)) return;
  for (const cell of parse(text, { delimiter }).flat()) {
    if (!NUMBER.test(cell)) refuse(/^\s*[=+@-]/, cell, "a CSV cell can act as a formula");
  }
}

export function expectInertMarkup(text) {
  refuse(/<planted/i, text, "text from the file became markup");
  refuse(CONTROL, text, "a control character reaches the terminal");
}
