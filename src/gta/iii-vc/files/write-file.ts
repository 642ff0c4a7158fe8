// Writes groups as text. In a file that exists, only the values that differ are replaced.

import { checkArgument, listOf } from "../../../base/arguments.js";
import { PathpackError } from "../../../base/errors.js";
import { exactBytes, lineEndOf, readExactText } from "../../exact-text.js";
import { alignGroups } from "../diff.js";
import { ReadLog } from "../findings.js";
import {
  FIELD_COUNT,
  GROUP_GAME_TITLES,
  GROUP_GAMES,
  GROUP_KINDS,
  GROUP_NODE_TYPES,
  type GroupGame,
  type GroupNode,
  groupKey,
  NUMBER_FIELDS,
  type PathGroup,
} from "../group.js";
import { validGroup } from "../validate.js";
import { checkSectionFile, type PathSectionFile, parseSections, refuseUnreadable } from "./read-file.js";
import { neededFields, readNodeLine } from "./read-groups.js";
import { endOf, leadingWords, splitWords, type Word } from "./words.js";

/** A new file of one path section, in the style of the stock files. */
export function encodePathSection(groups: readonly PathGroup[], game: GroupGame): Uint8Array {
  const lines = validGroups(groups, game).flatMap((group) => groupLines(group, game, STOCK_STYLE));
  return new TextEncoder().encode(`path\n${lines.join("")}end\n`);
}

/**
 * The file with `file.groups` as its paths. Only the fields that differ are rewritten, and only the lines of added and
 * removed groups come and go. `game` is needed only to give a file its first groups.
 */
export function writePathSections(file: PathSectionFile, game = file?.game): Uint8Array {
  checkSectionFile(file);
  // Read again, because the caller may have changed the groups in place.
  const original = parseSections(file.text, file);
  if (!game && file.groups.length === 0) return exactBytes(file.text);
  if (!game) throw new PathpackError("ambiguous", "the file has no groups yet, so name its game", { file: file.name });
  if (original.game && game !== original.game) {
    const details = { file: file.name, expected: GROUP_GAME_TITLES[original.game], found: GROUP_GAME_TITLES[game] };
    throw new PathpackError("refused", "the groups are for another game than the file", details);
  }
  const groups = validGroups(file.groups, game);
  const wanted = groups.map(groupKey).join("\n");
  if (wanted === original.groups.map(groupKey).join("\n")) return exactBytes(file.text);
  refuseUnreadable(original);
  const bytes = exactBytes({ ...file.text, lines: editedLines(original, groups, game) });
  if (wanted !== parseSections(readExactText(bytes, Number.POSITIVE_INFINITY), file).groups.map(groupKey).join("\n")) {
    const hint = "look for unknown group types, cut-short lines and trailing text without a #";
    throw new PathpackError("refused", "the edited file would read back with other values", { file: file.name, hint });
  }
  return bytes;
}

function validGroups(groups: readonly PathGroup[], game: GroupGame): PathGroup[] {
  checkArgument(game, GROUP_GAMES, "game");
  return listOf(groups, "any", "groups").map((group, index) => validGroup(group, game, ["groups", index]));
}

function editedLines(file: PathSectionFile, groups: readonly PathGroup[], game: GroupGame): string[] {
  const lines = [...file.text.lines];
  const style = styleOf(file);
  /** New lines, by the index of the line that they go before. */
  const added = new Map<number, string>();
  const section = file.sections.findLast(({ name }) => name === "path");
  let next = file.groups.length > 0 ? indexOf(file.groups[0]) : (section?.end ?? lines.length + 1) - 1;
  for (const [before, after] of alignGroups(file.groups, groups)) {
    const group = after === undefined ? undefined : groups[after];
    if (before === undefined) {
      if (group) added.set(next, (added.get(next) ?? "") + groupLines(group, game, style).join(""));
      continue;
    }
    const old = file.groups[before];
    if (group) editGroup(lines, old, group, game);
    else for (const part of [old, ...old.nodes]) lines[indexOf(part)] = "";
    next = indexOf(old.nodes[old.nodes.length - 1]) + 1;
  }
  if (!section) {
    const isOpen = (file.sections.at(-1)?.end ?? 0) > lines.length;
    const [end, start] = [`end${style.lineEnd}`, `path${style.lineEnd}`];
    added.set(next, (isOpen ? end : "") + start + added.get(next) + end);
  }
  for (const [index, text] of added) {
    if (index > 0 && lines[index - 1] && !lineEndOf(lines[index - 1])) lines[index - 1] += style.lineEnd;
    lines[index] = text + (lines[index] ?? "");
  }
  return lines;
}

function editGroup(lines: string[], old: PathGroup, group: PathGroup, game: GroupGame): void {
  lines[indexOf(old)] = editHeaderLine(lines[indexOf(old)], old, group, game);
  const needed = neededFields(game, group);
  const needsMore = needed > neededFields(game, old);
  group.nodes.forEach((node, slot) => {
    const before = old.nodes[slot];
    const mustBeFull = node.type !== "null" && (needsMore || before.type === "null");
    lines[indexOf(before)] = editNodeLine(lines[indexOf(before)], before, node, game, mustBeFull ? needed : 0);
  });
}

function styleOf({ groups: [first], text: { lines } }: PathSectionFile): LineStyle {
  const lineEnd = lineEndOf(lines[first ? indexOf(first) : 0] ?? "") || STOCK_STYLE.lineEnd;
  if (!first) return { ...STOCK_STYLE, lineEnd };
  const [header, node] = [lines[indexOf(first)], lines[indexOf(first.nodes[0])]];
  const indent = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";
  return {
    headerIndent: indent(header),
    nodeIndent: indent(node),
    separator: separatorOf(node, splitWords(node, 2)),
    lineEnd,
  };
}

function indexOf({ line = 1 }: { line?: number }): number {
  return line - 1;
}

export interface LineStyle {
  readonly headerIndent: string;
  readonly nodeIndent: string;
  readonly separator: string;
  readonly lineEnd: string;
}

const STOCK_STYLE: LineStyle = { headerIndent: "", nodeIndent: "\t", separator: ", ", lineEnd: "\n" };

function groupLines(group: PathGroup, game: GroupGame, style: LineStyle): string[] {
  const line = (indent: string, fields: string[]): string => indent + fields.join(style.separator) + style.lineEnd;
  return [
    line(style.headerIndent, headerFields(group, game)),
    ...group.nodes.map((node) => line(style.nodeIndent, nodeFields(node))),
  ];
}

function editHeaderLine(text: string, before: PathGroup, after: PathGroup, game: GroupGame): string {
  const old = headerFields(before, game);
  return replaceFields(text, leadingWords(text, old.length), old, headerFields(after, game));
}

/** `needed` is the number of fields that the line must have from now on, if it has fewer. */
function editNodeLine(text: string, before: GroupNode, after: GroupNode, game: GroupGame, needed: number): string {
  const [old, wanted] = [nodeFields(before), nodeFields(after)];
  if (needed === 0 && old.join() === wanted.join()) return text;
  const words = readNodeLine(text, 0, game, 0, new ReadLog(""))?.fields ?? [];
  // A short line stays short, as long as the fields that it lacks keep their defaults.
  const staysShort =
    words.length < FIELD_COUNT[game] &&
    words.length >= needed &&
    old.slice(words.length).join() === wanted.slice(words.length).join();
  return replaceFields(text, words, old, staysShort ? wanted.slice(0, words.length) : wanted);
}

function separatorOf(text: string, words: readonly Word[]): string {
  const [left, right] = words.slice(-2);
  return right ? text.slice(endOf(left), right.start) : STOCK_STYLE.separator;
}

/** Touches only the words whose values differ, so `08` and `1.50` keep their spelling. */
function replaceFields(
  text: string,
  words: readonly Word[],
  old: readonly string[],
  wanted: readonly string[],
): string {
  let result = "";
  let at = 0;
  wanted.forEach((value, index) => {
    const word: Word | undefined = words[index];
    if (!word) result += separatorOf(text, words) + value;
    else result += value === old[index] ? text.slice(at, endOf(word)) : text.slice(at, word.start) + value;
    if (word) at = endOf(word);
  });
  return result + text.slice(endOf(words[words.length - 1]));
}

function headerFields({ kind, modelId, modelName }: PathGroup, game: GroupGame): string[] {
  const iiiType = kind === "pedestrian" ? "ped" : "car";
  return [game === "iii" ? iiiType : `${GROUP_KINDS.indexOf(kind)}`, `${modelId}`, ...(modelName ? [modelName] : [])];
}

function nodeFields(node: GroupNode): string[] {
  return [GROUP_NODE_TYPES.indexOf(node.type), ...NUMBER_FIELDS.flatMap((field) => node[field] ?? [])].map(String);
}
