import { plural, quote } from "../../../base/wording.js";
import type { ReadLog } from "../findings.js";
import {
  fitsField,
  GROUP_GAME_TITLES,
  GROUP_KINDS,
  GROUP_SIZE,
  type GroupGame,
  type GroupKind,
  type GroupNode,
  type PathGroup,
} from "../group.js";
import { neededFields, POSITION_FIELDS, readNodeLine } from "./node-line.js";
import type { Section } from "./sections.js";
import { INTEGER, isNumber, leadingWords, type Word } from "./words.js";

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

  read({ lines, end }: Section): void {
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
      log.error("group-size", nodeLines[GROUP_SIZE] ?? lineAfter, `${size}; the game would misread every later group`);
    } else if (kind) this.groups.push({ kind, modelId, ...(modelName && { modelName }), nodes, line });
  }

  /** Without a kind for a group that the game drops. */
  private readHeader(line: number): { kind?: GroupKind; modelId: number; modelName?: string } | undefined {
    const words = this.wordsAt(line);
    const [type, id, name] = words;
    const game = isNumber(words[0]) ? "vc" : "iii";
    const fail = (reason: string): undefined => {
      const found = quote(this.text[line - 1].trim());
      this.log.error(
        "syntax",
        line,
        `${reason} (expected a header such as "car, 100, name" or "1, -1", found ${found})`,
      );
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
    this.log.warn("unknown-type", line, `${quote(type)} is not a group type; as in the game, ${effect}`);
    return kind;
  }
}

/** Even with one field mistyped. */
function isNodeLike(words: readonly Word[]): boolean {
  return words.filter(isNumber).length >= POSITION_FIELDS - 1;
}
