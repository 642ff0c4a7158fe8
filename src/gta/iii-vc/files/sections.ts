import type { ExactText } from "../../exact-text.js";
import type { ReadLog } from "../findings.js";
import { countNumbers, endOf, wordsOf } from "./words.js";

export interface Section {
  readonly name: string;
  /** The numbers of its lines, without blank ones and comments. */
  readonly lines: number[];
  /** Its `end` line, or the line after its last if it has none. */
  end: number;
}

export const IDE_SECTIONS = ["objs", "tobj", "hier", "cars", "peds", "2dfx", "weap"];
export const IPL_SECTIONS = ["inst", "zone", "cull", "pick", "occl"];
const NAMES: ReadonlySet<string> = new Set(["path", ...IDE_SECTIONS, ...IPL_SECTIONS]);
const LINE_BUFFER = 255;

export function splitSections({ lines }: ExactText, log: ReadLog): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  lines.forEach((text, index) => {
    const line = index + 1;
    if (text.length > LINE_BUFFER && (open?.name === "path" || open?.name === "inst")) checkLength(text, line, log);
    const [first, second] = wordsOf(text, 2);
    if (!first) return;
    const lower = first.text.toLowerCase();
    const name = lower.slice(0, 4);
    if (open && (first.text.startsWith("end") || lower === "end")) {
      if (!first.text.startsWith("end")) log.misread(line, `"${first.text}" is not in lower case`, 'write "end"');
      open.end = line;
      open = undefined;
    } else if (NAMES.has(name) && ((!open && first.text.startsWith(name)) || (lower === name && !second))) {
      if (!first.text.startsWith(name)) log.misread(line, `"${first.text}" is not in lower case`, `write "${name}"`);
      if (open) {
        log.misread(line, `the ${open.name} section is not closed before "${name}"`, 'add an "end" line');
        open.end = line;
      }
      open = { name, lines: [], end: lines.length + 1 };
      sections.push(open);
    } else if (open) open.lines.push(line);
    else if (/^[12]$/.test(first.text) && countNumbers(wordsOf(text)) >= 6) {
      log.warnOnce("stray-lines", line, "node lines outside a path section are ignored, here and in the game");
    }
  });
  if (open?.name === "path") {
    log.warn("missing-end", lines.length, 'the path section has no "end" line; is the file cut off?');
  }
  if (sections.length === 0) logSectionless(lines, log);
  return sections;
}

function logSectionless(lines: readonly string[], log: ReadLog): void {
  // With line ends of an unknown kind, a whole file is one long line, which may well start with a comment.
  const first = lines.findIndex((text) => text.length > LINE_BUFFER || wordsOf(text, 1).length > 0) + 1;
  if (lines.some((text) => text.includes("\0")))
    log.error("syntax", 1, "this is binary data, not the text of an .ide or .ipl");
  else if (first > 0) log.warnOnce("stray-lines", first, "no section starts in this file, so all its text is ignored");
}

function checkLength(text: string, line: number, log: ReadLog): void {
  const last = wordsOf(text).at(-1);
  if (wordsOf(text.slice(LINE_BUFFER), 1).length === 0 && (!last || endOf(last) <= LINE_BUFFER)) return;
  log.warn(
    "game-misreads",
    line,
    `the game will take what follows byte ${LINE_BUFFER} for a new line; shorten this one`,
  );
}
