// Reads the lines of a path section: a header, then twelve nodes.

import { plural, quote } from "../../../base/wording.js";
import type { ReadLog } from "../findings.js";
import {
  FIELD_COUNT,
  fitsField,
  GROUP_GAME_TITLES,
  GROUP_KINDS,
  GROUP_NODE_TYPES,
  GROUP_SIZE,
  type GroupGame,
  type GroupKind,
  type GroupNode,
  isFloatField,
  NODE_FIELDS,
  NUMBER_FIELDS,
  nullGroupNode,
  type PathGroup,
} from "../group.js";
import {
  countNumbers,
  hasTypographicMinus,
  INTEGER,
  isNumber,
  joinDecimalCommas,
  LEADING_NUMBER,
  leadingWords,
  type Word,
} from "./words.js";

export interface TextSection {
  readonly name: string;
  /** The numbers of its lines, without blank ones and comments. */
  readonly lines: number[];
  /** Its `end` line, or the line after its last if it has none. */
  end: number;
}

const III_KINDS = new Map<string, GroupKind>([
  ["ped", "pedestrian"],
  ["car", "road"],
]);
// Each can cost a line of its own, so a file of something else must not yield millions.
const MAX_FINDINGS = 10_000;

/**
 * Reads the groups of one file. The games group lines by counting alone; this also looks at their shape, so that it can
 * name the line where the count goes wrong, and go on after it.
 */
export class GroupReader {
  readonly groups: PathGroup[] = [];
  /** Known from the first header on. */
  game: GroupGame | undefined;

  constructor(
    private readonly text: readonly string[],
    private readonly log: ReadLog,
  ) {}

  read({ lines, end }: TextSection): void {
    let at = 0;
    while (at < lines.length) {
      const start = at++;
      while (at < lines.length && !this.isHeader(lines, at, at - start)) at++;
      this.readGroup(lines[start], lines.slice(start + 1, at), lines[at] ?? Math.min(end, this.text.length));
      if (this.log.findings.length > MAX_FINDINGS && this.log.findings.at(-1)?.severity === "error") return;
    }
  }

  /** The first few, which are enough to tell what a line is. */
  private wordsAt(line: number | undefined): Word[] {
    return line === undefined ? [] : leadingWords(this.text[line - 1], POSITION_FIELDS);
  }

  /** `position` counts from the last header. */
  private isHeader(lines: readonly number[], at: number, position: number): boolean {
    const words = this.wordsAt(lines[at]);
    if (!isNumber(words[1])) return false;
    if (III_KINDS.has(words[0].text)) return true;
    if (position > GROUP_SIZE) return !isNodeLike(words);
    if (words.filter(isNumber).length > 3) return false;
    if (words[0].text !== "0") return true;
    // `0, -1` is a pedestrian header, or padding cut short. Only padding is followed by more of it, or by a header.
    const following = this.wordsAt(lines[at + 1]);
    return isNodeLike(following) && following[0].text !== "0";
  }

  private readGroup(line: number, nodeLines: readonly number[], lineAfter: number): void {
    const header = this.readHeader(line);
    const { game, log } = this;
    if (!header || !game) return;
    const { kind, modelId, modelName } = header;
    const needed = kind ? neededFields(game, { kind, modelId }) : 0;
    const nodes: GroupNode[] = [];
    for (const nodeLine of kind ? nodeLines.slice(0, GROUP_SIZE) : []) {
      const read = readNodeLine(this.text[nodeLine - 1], nodeLine, game, needed, log);
      if (!read) return;
      nodes.push(read.node);
    }
    if (nodeLines.length !== GROUP_SIZE) {
      const size = `the group of line ${line} has ${plural(nodeLines.length, "node line")}, not ${GROUP_SIZE}`;
      log.add("group-size", nodeLines[GROUP_SIZE] ?? lineAfter, `${size}; the game would misread every later group`);
    } else if (kind) this.groups.push({ kind, modelId, ...(modelName && { modelName }), nodes, line });
  }

  /** Without a kind for a group that the game drops. */
  private readHeader(line: number): { kind?: GroupKind; modelId: number; modelName?: string } | undefined {
    const words = this.wordsAt(line);
    const [type, id, name] = words;
    const game = isNumber(words[0]) ? "vc" : "iii";
    const fail = (reason: string): undefined => {
      const found = quote(this.text[line - 1].trim());
      this.log.add("syntax", line, `${reason} (expected a header such as "car, 100, name" or "1, -1", found ${found})`);
    };
    if (isNumber(type) && isNodeLike(words)) return fail("node lines have no group header");
    if (!isNumber(id) || !fitsField("modelId", Number(id.text))) return fail("this is not a group header");
    const isKnown = game === "vc" || III_KINDS.has(type.text.toLowerCase());
    if (!isKnown && (this.game !== "iii" || this.groups.length === 0)) return fail("unknown group type");
    this.game ??= game;
    if (game !== this.game) return fail(`the earlier groups are in ${GROUP_GAME_TITLES[this.game]}'s form`);
    if (!INTEGER.test(id.text) || (game === "vc" && !INTEGER.test(type.text))) {
      this.log.misread(line, "a decimal point in a group header", "write whole numbers");
    }
    const modelId = Number(id.text) + 0;
    return { kind: this.kindOf(type.text, line), modelId, modelName: modelId === -1 ? undefined : name?.text };
  }

  private kindOf(type: string, line: number): GroupKind | undefined {
    const named = this.game === "vc" ? GROUP_KINDS[Number(type)] : III_KINDS.get(type.toLowerCase());
    if (named) {
      if (type !== type.toLowerCase()) this.log.misread(line, `"${type}" is not in lower case`, 'write "ped" or "car"');
      return named;
    }
    const kind = this.game === "iii" ? this.groups.at(-1)?.kind : undefined;
    const effect = kind ? `it keeps the previous group's kind, ${kind}` : "the group is left out";
    this.log.add("unknown-type", line, `${quote(type)} is not a group type; as in the game, ${effect}`);
    return kind;
  }
}

/** Even with one field mistyped. */
function isNodeLike(words: readonly Word[]): boolean {
  return words.filter(isNumber).length >= POSITION_FIELDS - 1;
}

/** Up to `z`: without these, a line is not a node. */
const POSITION_FIELDS = 6;

export interface NodeLine {
  readonly node: GroupNode;
  /** The words that gave its values. Whatever follows them is trailing text. */
  readonly fields: readonly Word[];
}

/** How many fields the game uses on the lines of this group. */
export function neededFields(game: GroupGame, { kind, modelId }: Pick<PathGroup, "kind" | "modelId">): number {
  if (game === "iii") return kind === "pedestrian" ? POSITION_FIELDS : 9;
  return modelId === -1 ? 11 : 9;
}

/** Undefined after an error, which is in the log. */
export function readNodeLine(
  text: string,
  line: number,
  game: GroupGame,
  needed: number,
  log: ReadLog,
): NodeLine | undefined {
  const words = nodeWords(text, line, game, log);
  const fail = (field: string, expected: string, found: string): undefined => {
    log.add("syntax", line, `bad ${field} (expected ${expected}, found ${found})`);
  };
  const type = isNumber(words[0]) ? GROUP_NODE_TYPES[Number(words[0].text)] : undefined;
  if (!type) return fail("node type", "0, 1 or 2", quote(words[0]?.text ?? text.trim()));
  if (!INTEGER.test(words[0].text)) logFraction(line, log);
  const node = nullGroupNode(game);
  node.type = type;
  node.line = line;
  const fields = [words[0]];
  const most = game === "iii" ? FIELD_COUNT.iii : NODE_FIELDS.length;
  for (let at = 1; at < most && at < words.length; at++) {
    const field = NUMBER_FIELDS[at - 1];
    const word = words[at];
    const digits = LEADING_NUMBER.exec(word.text)?.[0] ?? "";
    const rest = word.text.slice(digits.length);
    const value = Number(digits);
    const restIsTrailing = rest === "" || at === FIELD_COUNT[game] - 1;
    if (digits === "" || !restIsTrailing || !fitsField(field, value)) {
      const isTrailing = digits === "" ? at >= needed : field === "extra";
      if (type === "null" || isTrailing) break;
      return fail(field, isFloatField(field) ? "a number" : "a whole number", quote(word.text));
    }
    if (type !== "null") {
      if (hasTypographicMinus(text, word)) return fail(field, "a plain minus sign", "a typographic dash");
      if (!isFloatField(field) && !INTEGER.test(digits)) logFraction(line, log);
    }
    // Adding 0 turns -0 into 0, which JSON can hold.
    node[field] = value + 0;
    fields.push(rest === "" ? word : { text: digits, start: word.start });
    if (rest !== "") break;
  }
  if (type === "null") return { node, fields };
  if (fields.length < POSITION_FIELDS) return fail("node line", `${FIELD_COUNT[game]} fields`, `${fields.length}`);
  if (fields.length < needed) {
    const missing = NODE_FIELDS.slice(fields.length, needed).join(", ");
    log.add("missing-fields", line, `the line lacks ${missing}: read here as 0, but undefined in the game`);
  } else if (fields.length === most && isNumber(words[most])) {
    log.addOnce("extra-fields", line, `the line has more than ${most} numbers; the rest is ignored`);
  }
  return { node, fields };
}

function nodeWords(text: string, line: number, game: GroupGame, log: ReadLog): Word[] {
  const words = leadingWords(text);
  if (words.length <= FIELD_COUNT[game]) return words;
  const numbers = words.slice(0, countNumbers(words));
  const joined = joinDecimalCommas(text, numbers, (position) => isFloatField(NODE_FIELDS[position]));
  if (!joined || joined.length < FIELD_COUNT[game]) return words;
  log.misread(line, "decimal commas", "write decimal points");
  return joined;
}

function logFraction(line: number, log: ReadLog): void {
  log.misread(line, "a decimal point or exponent in a whole-number field", "write 1, not 1.0");
}
