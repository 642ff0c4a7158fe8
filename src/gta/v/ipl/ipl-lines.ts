import { PathpackError } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import { commentStart } from "../../exact-text.js";

export interface IplLine {
  number: number;
  role: "blank" | "open" | "row" | "end";
  /** In lower case; empty between sections. */
  section: string;
  /** Without a comment, or white space around it. */
  data: string;
}

export function* classifyLines(lines: readonly string[]): Generator<IplLine> {
  let section = "";
  let opened = 0;
  for (const [index, text] of lines.entries()) {
    const number = index + 1;
    const written = text.slice(0, commentStart(text)).trim();
    // DOS editors end a file with 0x1A. Anywhere else it is damage, and dropping it could join two numbers.
    const data = written.endsWith("\x1a") ? written.slice(0, -1).trimEnd() : written;
    const word = /^[a-z0-9_]{1,32}$/i.test(data) && !/^\d+$/.test(data) ? data.toLowerCase() : undefined;
    if (data === "") yield { number, role: "blank", section, data };
    else if (section === "") {
      if (!word || word === "end") {
        const details = { line: number, expected: "a section's name, such as vnod or link", found: quote(data) };
        throw new PathpackError("syntax", "this line is outside every section", details);
      }
      [section, opened] = [word, number];
      yield { number, role: "open", section, data };
    } else if (word === "end") {
      yield { number, role: "end", section, data };
      section = "";
    } else if (word === "vnod" || word === "link") break;
    else yield { number, role: "row", section, data };
  }
  if (section === "") return;
  throw new PathpackError("truncated", `the section ${section} has no "end"`, {
    line: opened,
    hint: "is the file cut off?",
  });
}
