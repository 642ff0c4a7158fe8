// Reads and writes GTA V's paths.ipl.

import { type BytesLike, checkOptions } from "../../../base/arguments.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import { quote } from "../../../base/wording.js";
import { commentStart, type ExactText, exactBytes, lineEndOf, readExactText } from "../../exact-text.js";
import { parseDecimal, parseWholeIn } from "../../values.js";
import { GtaVNodeFlags } from "../model/fields.js";
import {
  checkPathList,
  type GtaVListLink,
  type GtaVListNode,
  type GtaVOtherSection,
  type GtaVPathList,
} from "../model/path-list.js";

export interface IplLine {
  number: number;
  role: "blank" | "open" | "row" | "end";
  /** In lower case; empty between sections. */
  section: string;
  /** Without a comment, or white space around it. */
  data: string;
}

function* classifyLines(lines: readonly string[]): Generator<IplLine> {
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

// One line of paths.ipl, both ways.

const NODE_COLUMNS = [
  "x",
  "y",
  "z",
  "Disabled",
  "Water",
  "unused2",
  "speed",
  "special",
  "density",
  "street",
  "Highway",
  "NoGps",
  "Tunnel",
  "unused10",
  "CannotGoLeft",
  "LeftTurnOnly",
  "OffRoad",
  "CannotGoRight",
  "NoBigVehicles",
  "KeepLeft",
  "KeepRight",
  "SlipLane",
] as const;
const LINK_COLUMNS = ["source", "target", "width", "lanesForward", "lanesBack", "flags"] as const;
const MAX_DENSITY = 15;
const MAX_I32 = 0x7fffffff;

const isFlag = (name: string): name is keyof typeof GtaVNodeFlags => name in GtaVNodeFlags;
const plainFraction = (density: number): number => Number((density / MAX_DENSITY).toFixed(6));

function nodeFromCells(cells: string[], line: number): GtaVListNode {
  expectCount(cells, NODE_COLUMNS, "node");
  const node: GtaVListNode = { x: 0, y: 0, z: 0, flags: 0, speed: 0, special: 0, density: 0, street: 0, line };
  NODE_COLUMNS.forEach((name, column) => {
    const cell = cells[column];
    if (isFlag(name)) node.flags |= parseWholeIn(cell, name, 0, 1) * GtaVNodeFlags[name];
    else if (name === "speed" || name === "special") node[name] = parseWholeIn(cell, name, 0, 255);
    // Some tools print the hash with a sign.
    else if (name === "street") node.street = parseWholeIn(cell, name, -MAX_I32 - 1, 0xffffffff) >>> 0;
    else {
      const value = parseDecimal(cell, name);
      if (name === "density") {
        node.density = Math.round(value * MAX_DENSITY);
        if (value !== plainFraction(node.density)) node.densityFraction = value;
      } else if (value !== 0) node[name] = value;
    }
  });
  return node;
}

export function nodeToValues(node: GtaVListNode): number[] {
  return NODE_COLUMNS.map((name) => {
    if (isFlag(name)) return node.flags & GtaVNodeFlags[name] ? 1 : 0;
    if (name !== "density") return node[name] ?? 0;
    const { density, densityFraction = Number.NaN } = node;
    return Math.round(densityFraction * MAX_DENSITY) === density ? densityFraction : plainFraction(density);
  });
}

function linkFromCells(cells: string[], line: number): GtaVListLink {
  expectCount(cells, LINK_COLUMNS, "link");
  const [source, target, width, lanesForward, lanesBack, flags] = LINK_COLUMNS.map((name, column) =>
    parseWholeIn(cells[column], name, column < 3 ? -MAX_I32 : 0, MAX_I32),
  );
  return { source, target, lanesForward, lanesBack, width, flags, line };
}

export function linkToValues(link: GtaVListLink): number[] {
  return LINK_COLUMNS.map((name) => link[name]);
}

function expectCount(cells: string[], columns: readonly string[], what: string): void {
  if (cells.length === columns.length) return;
  throw new PathpackError("syntax", `this is not a GTA V ${what}`, {
    expected: `${columns.length} values separated by commas`,
    found: `${cells.length}`,
    hint: "GTA IV's sections have the same names and are not supported; is a comma missing, or used for decimals?",
  });
}

/** Reads GTA V's paths.ipl. Sections that hold no paths are kept as text. */
export function readGtaVPathsIpl(
  input: BytesLike | string,
  options: { file?: string; maxLines?: number } = {},
): GtaVPathList {
  checkOptions(options, { file: "string", maxLines: "number" });
  const { file, maxLines } = options;
  const nodes: GtaVListNode[] = [];
  const links: GtaVListLink[] = [];
  const otherSections: GtaVOtherSection[] = [];
  let line: number | undefined;
  let hasPaths = false;
  try {
    const { lines } = readExactText(input, maxLines);
    for (const { number, role, section, data } of classifyLines(lines)) {
      line = number;
      if (role === "open") {
        if (section === "vnod" || section === "link") hasPaths = true;
        else otherSections.push({ name: data, lines: [] });
      } else if (role === "row") {
        if (section === "vnod") nodes.push(nodeFromCells(cellsOf(data), line));
        else if (section === "link") links.push(linkFromCells(cellsOf(data), line));
        else otherSections.at(-1)?.lines.push(data);
      }
    }
  } catch (error) {
    throw withDetails(error, { file, line });
  }
  if (!hasPaths) throw new PathpackError("not-found", "this text has no vnod or link section", { file });
  return { nodes, links, otherSections };
}

function cellsOf(data: string): string[] {
  return (data.endsWith(",") ? data.slice(0, -1) : data).split(",");
}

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
