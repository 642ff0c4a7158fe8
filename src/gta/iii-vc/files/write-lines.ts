import { ReadLog } from "../findings.js";
import {
  FIELD_COUNT,
  GROUP_KINDS,
  GROUP_NODE_TYPES,
  type GroupGame,
  type GroupNode,
  NUMBER_FIELDS,
  type PathGroup,
} from "../group.js";
import { readNodeLine } from "./node-line.js";
import { endOf, leadingWords, type Word } from "./words.js";

export interface LineStyle {
  readonly headerIndent: string;
  readonly nodeIndent: string;
  readonly separator: string;
  readonly lineEnd: string;
}

export const STOCK_STYLE: LineStyle = { headerIndent: "", nodeIndent: "\t", separator: ", ", lineEnd: "\n" };

export function groupLines(group: PathGroup, game: GroupGame, style: LineStyle): string[] {
  const line = (indent: string, fields: string[]): string => indent + fields.join(style.separator) + style.lineEnd;
  return [
    line(style.headerIndent, headerFields(group, game)),
    ...group.nodes.map((node) => line(style.nodeIndent, nodeFields(node))),
  ];
}

export function editHeaderLine(text: string, before: PathGroup, after: PathGroup, game: GroupGame): string {
  const old = headerFields(before, game);
  return replaceFields(text, leadingWords(text, old.length), old, headerFields(after, game));
}

/** `needed` is the number of fields that the line must have from now on, if it has fewer. */
export function editNodeLine(
  text: string,
  before: GroupNode,
  after: GroupNode,
  game: GroupGame,
  needed: number,
): string {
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

export function separatorOf(text: string, words: readonly Word[]): string {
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
