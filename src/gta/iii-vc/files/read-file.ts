// Reads an .ide or .ipl: splits it into sections, and takes the groups, models and placements from them.

import { type BytesLike, checkMembers, checkOptions } from "../../../base/arguments.js";
import { PathpackError, withDetails } from "../../../base/errors.js";
import type { Finding } from "../../../base/finding.js";
import type { Quaternion, Vector3 } from "../../../serialization/interfaces.js";
import { type ExactText, readExactText } from "../../exact-text.js";
import { ReadLog } from "../findings.js";
import { type GroupGame, isSanAndreas, type PathGroup } from "../group.js";
import { GroupReader, type TextSection } from "./read-groups.js";
import {
  countNumbers,
  endOf,
  hasTypographicMinus,
  INTEGER,
  joinDecimalCommas,
  leadingWords,
  splitWords,
  type Word,
} from "./words.js";

/** An `.ide` or `.ipl` file. */
export interface PathSectionFile {
  readonly name: string;
  /** Undefined if neither its name nor its sections tell. */
  readonly role?: "ide" | "ipl";
  /** Undefined if it has no groups. */
  readonly game?: GroupGame;
  /** Of all its path sections. Change them freely, then call `writePathSections`. */
  groups: PathGroup[];
  readonly placements: readonly ModelPlacement[];
  /** The names of the models that it defines, by id. */
  readonly models: ReadonlyMap<number, string>;
  readonly findings: readonly Finding[];
  readonly sections: readonly TextSection[];
  readonly text: ExactText;
}

export interface PathSectionOptions {
  /** For messages; its ending tells an `.ide` from an `.ipl`. */
  name?: string;
  role?: "ide" | "ipl";
  /** Leaves out the groups that cannot be read and lists their errors in `findings`, instead of throwing. */
  recover?: boolean;
  maxLines?: number;
}

/**
 * Reads an `.ide` or `.ipl` file.
 * @example
 * const { groups } = readPathSections(readFileSync("paths.ipl"), { name: "paths.ipl" });
 */
export function readPathSections(input: BytesLike | string, options: PathSectionOptions = {}): PathSectionFile {
  // `map` adds an index.
  if (typeof options !== "number")
    checkOptions(options, { name: "string", role: ["ide", "ipl"], recover: "boolean", maxLines: "number" });
  try {
    const file = parseSections(readExactText(input, options.maxLines), options);
    if (!options.recover) refuseUnreadable(file);
    return file;
  } catch (error) {
    throw withDetails(error, { file: options.name });
  }
}

export function checkSectionFile(file: PathSectionFile, name = "file"): void {
  checkMembers(file, { groups: "array", placements: "array", text: "object" }, "the result of readPathSections", name);
}

export function refuseUnreadable({ name, findings }: Pick<PathSectionFile, "name" | "findings">): void {
  const error = findings.find(({ severity }) => severity === "error");
  if (!error) return;
  const code = error.rule === "group-size" ? "bad-count" : "syntax";
  throw new PathpackError(code, error.message, { file: name || undefined, line: error.line });
}

export function parseSections(text: ExactText, { name = "", role }: PathSectionOptions): PathSectionFile {
  const log = new ReadLog(name);
  logEncoding(text, log);
  const sections = splitSections(text, log);
  const reader = new GroupReader(text.lines, log);
  const placements: ModelPlacement[] = [];
  const models = new Map<number, string>();
  for (const section of sections) {
    if (section.name === "path") reader.read(section);
    for (const line of section.name === "inst" ? section.lines : []) {
      const placement = readPlacementLine(text.lines[line - 1], line);
      if (placement) placements.push(placement);
    }
    for (const line of ["objs", "tobj", "hier"].includes(section.name) ? section.lines : []) {
      const [id, model] = splitWords(text.lines[line - 1], 2);
      if (model && INTEGER.test(id.text)) models.set(Number(id.text), model.text);
    }
  }
  const { game, groups } = reader;
  if (!isSanAndreas(groups)) logExtraFields(groups, log);
  const findings = log.findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { name, role: role ?? roleOf(name, sections), game, groups, placements, models, findings, sections, text };
}

export function logEncoding({ encoding, mark, firstBareCr }: ExactText, log: ReadLog): void {
  if (encoding !== "utf-8") log.misread(1, "the file is UTF-16", "save it as ANSI");
  else if (mark) log.misread(1, "the file starts with a byte order mark", "save it as ANSI, or as UTF-8 without one");
  if (firstBareCr) log.misread(firstBareCr, "CR-only line ends", "save the file with CRLF or LF");
}

// Among lines of 12 fields, a 13th means that something has pushed the others along.
function logExtraFields(groups: readonly PathGroup[], log: ReadLog): void {
  const message = "the line has 13 numbers, unlike the others; is a field doubled, or split by a decimal comma?";
  for (const { nodes } of groups) {
    for (const { type, extra, line = 1 } of nodes) {
      if (type !== "null" && extra !== undefined) log.add("extra-fields", line, message);
    }
  }
}

function roleOf(name: string, sections: readonly TextSection[]): "ide" | "ipl" | undefined {
  if (/\.ide$/i.test(name)) return "ide";
  if (/\.ipl$/i.test(name)) return "ipl";
  const isIde = sections.some((section) => IDE_SECTIONS.includes(section.name));
  const isIpl = sections.some((section) => IPL_SECTIONS.includes(section.name));
  if (isIde === isIpl) return undefined;
  return isIde ? "ide" : "ipl";
}

const IDE_SECTIONS = ["objs", "tobj", "hier", "cars", "peds", "2dfx", "weap"];
const IPL_SECTIONS = ["inst", "zone", "cull", "pick", "occl"];
const NAMES: ReadonlySet<string> = new Set(["path", ...IDE_SECTIONS, ...IPL_SECTIONS]);
const LINE_BUFFER = 255;

function splitSections({ lines }: ExactText, log: ReadLog): TextSection[] {
  const sections: TextSection[] = [];
  let open: TextSection | undefined;
  lines.forEach((text, index) => {
    const line = index + 1;
    if (text.length > LINE_BUFFER && (open?.name === "path" || open?.name === "inst")) checkLength(text, line, log);
    const [first, second] = splitWords(text, 2);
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
    else if (/^[12]$/.test(first.text) && countNumbers(splitWords(text)) >= 6) {
      log.addOnce("stray-lines", line, "node lines outside a path section are ignored, here and in the game");
    }
  });
  if (open?.name === "path") {
    log.add("missing-end", lines.length, 'the path section has no "end" line; is the file cut off?');
  }
  if (sections.length === 0) logSectionless(lines, log);
  return sections;
}

function logSectionless(lines: readonly string[], log: ReadLog): void {
  // With line ends of an unknown kind, a whole file is one long line, which may well start with a comment.
  const first = lines.findIndex((text) => text.length > LINE_BUFFER || splitWords(text, 1).length > 0) + 1;
  if (lines.some((text) => text.includes("\0")))
    log.add("syntax", 1, "this is binary data, not the text of an .ide or .ipl");
  else if (first > 0) log.addOnce("stray-lines", first, "no section starts in this file, so all its text is ignored");
}

function checkLength(text: string, line: number, log: ReadLog): void {
  const last = splitWords(text).at(-1);
  if (splitWords(text.slice(LINE_BUFFER), 1).length === 0 && (!last || endOf(last) <= LINE_BUFFER)) return;
  log.add(
    "game-misreads",
    line,
    `the game will take what follows byte ${LINE_BUFFER} for a new line; shorten this one`,
  );
}

/** An `inst` line. Scale is left out, because paths ignore it. */
export interface ModelPlacement {
  readonly modelId: number;
  readonly line: number;
  /** Absent if the line cannot be read. */
  readonly pose?: Pose;
  /** Vice City's form, with an interior number. */
  readonly hasInterior?: boolean;
  readonly hasDecimalCommas?: boolean;
}

export interface Pose {
  readonly position: Vector3;
  readonly rotation: Quaternion;
}

const POSE_NUMBERS = 10;

function readPlacementLine(text: string, line: number): ModelPlacement | undefined {
  const words = leadingWords(text);
  if (!INTEGER.test(words[0]?.text ?? "")) return undefined;
  const modelId = Number(words[0].text);
  const plain = words.slice(2, 2 + countNumbers(words, 2));
  const joined = plain.length > POSE_NUMBERS ? joinDecimalCommas(text, plain, () => true) : undefined;
  const hasDecimalCommas = joined !== undefined && joined.length >= POSE_NUMBERS;
  const fields = hasDecimalCommas ? joined : plain;
  if (fields.length < POSE_NUMBERS || fields.some((word) => isUnreadable(text, word))) return { modelId, line };
  const numbers = fields.map((word) => Number(word.text));
  // An eleventh number is Vice City's form, unless it can only be trailing text.
  const hasInterior = numbers.length > POSE_NUMBERS && (isUnit(numbers.slice(7, 11)) || !isUnit(numbers.slice(6, 10)));
  const [x, y, z, , , , qx, qy, qz, qw] = hasInterior ? numbers.slice(1) : numbers;
  const pose = { position: { x, y, z }, rotation: { x: qx, y: qy, z: qz, w: qw } };
  return { modelId, line, pose, hasInterior, hasDecimalCommas };
}

/** From the model's space to the world. The games turn by the conjugate of the quaternion, in its axis-angle form. */
export function transformOf({ position, rotation }: Pose): (point: Vector3) => Vector3 {
  const length = Math.hypot(rotation.x, rotation.y, rotation.z);
  const angle = length === 0 ? 0 : -2 * Math.acos(Math.max(-1, Math.min(1, rotation.w)));
  const [ax, ay, az] = [rotation.x, rotation.y, rotation.z].map((part) => part / (length || 1));
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  return ({ x, y, z }) => {
    const along = (ax * x + ay * y + az * z) * (1 - cos);
    return {
      x: position.x + x * cos + (ay * z - az * y) * sin + ax * along,
      y: position.y + y * cos + (az * x - ax * z) * sin + ay * along,
      z: position.z + z * cos + (ax * y - ay * x) * sin + az * along,
    };
  };
}

function isUnreadable(text: string, word: Word): boolean {
  return !Number.isFinite(Math.fround(Number(word.text))) || hasTypographicMinus(text, word);
}

function isUnit(quaternion: number[]): boolean {
  return Math.abs(Math.hypot(...quaternion) - 1) < 0.01;
}
