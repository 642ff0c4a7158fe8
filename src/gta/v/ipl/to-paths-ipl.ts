import { type BytesLike, checkOptions } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import { type ExactText, exactBytes, lineEndOf, readExactText } from "../../exact-text.js";
import { checkPathList, type GtaVOtherSection, type GtaVPathList } from "../model/path-list.js";
import { classifyLines } from "./ipl-lines.js";
import { linkFromCells, linkToValues, nodeFromCells, nodeToValues } from "./ipl-rows.js";

interface Row {
  values: number[];
  line?: number;
}

/**
 * With `original`, the file that the list was read from, only the values that differ are rewritten: comments,
 * spacing, other sections and the encoding keep their bytes.
 */
export function writeGtaVPathsIpl(list: GtaVPathList, options: { original?: BytesLike } = {}): Uint8Array {
  checkPathList(list);
  checkOptions(options, { original: "any" });
  const { original } = options;
  const file = original ? readExactText(original, Number.POSITIVE_INFINITY) : emptyFile(list.otherSections ?? []);
  const { lines } = file;
  const newline = lineEndOf(lines[0] ?? "") || "\r\n";
  const rows = new Map<string, Row[]>([
    ["vnod", list.nodes.map((node) => rowOf(nodeToValues(node), original && node.line, nodeFromCells))],
    ["link", list.links.map((link) => rowOf(linkToValues(link), original && link.line, linkFromCells))],
  ]);
  const classified = [...classifyLines(lines)];
  const fresh = ({ values }: Row): string => values.join(", ") + newline;
  const pieces = [...lines];
  for (const [name, pending] of rows) {
    const own = classified.filter(({ section }) => section === name);
    let next = 0;
    for (const { number, role } of own) {
      if (role !== "row") continue;
      // Rows that are new or have moved are written out; this line stays only if its row comes next.
      let text = "";
      while (next < pending.length && (pending[next].line ?? 0) < number) text += fresh(pending[next++]);
      if (pending[next]?.line === number) text += edited(lines[number - 1], pending[next++].values);
      pieces[number - 1] = text;
    }
    const rest = pending.slice(next).map(fresh).join("");
    const end = own.at(-1)?.number;
    if (end) pieces[end - 1] = rest + lines[end - 1];
    else if (rest) pieces.push(`${newline}${name}${newline}${rest}end${newline}`);
  }
  return exactBytes({ ...file, lines: pieces });
}

/** `read` refuses a value that its column cannot hold. */
function rowOf(values: number[], line: number | undefined, read: (cells: string[], line: number) => unknown): Row {
  if (!values.every(Number.isFinite)) {
    const details = { found: values.join(", ") };
    throw new PathpackError("out-of-range", "a node or link has a value that is not a number", details);
  }
  read(values.map(String), line ?? 0);
  return { values, line };
}

function edited(line: string, values: number[]): string {
  let column = 0;
  // Comments come after the last value, so they are never reached.
  return line.replace(/[^\s,#]+/g, (cell) => {
    const value = values[column++];
    const isSignedHash = value > 0x7fffffff && Number(cell) >>> 0 === value;
    return value === undefined || Number(cell) === value || isSignedHash ? cell : `${value}`;
  });
}

function emptyFile(others: GtaVOtherSection[]): ExactText {
  for (const { name, lines } of others) {
    const bad = /^(?!\d+$)\w{1,32}$/.test(name)
      ? [name, ...lines].find((line) => /[\r\n\u0100-\uffff]|^\s*(end|vnod|link)\s*(#|$)/i.test(line))
      : name;
    if (bad !== undefined)
      throw new PathpackError("syntax", "another section cannot hold this text", { found: quote(bad) });
  }
  const sections = [{ name: "vnod", lines: [] }, { name: "link", lines: [] }, ...others];
  const lines = sections.flatMap((section) => [section.name, ...section.lines, "end"]).map((line) => `${line}\r\n`);
  return { encoding: "utf-8", mark: "", lines };
}
