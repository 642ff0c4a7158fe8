import { quote } from "../../../base/wording.js";
import type { ReadLog } from "../findings.js";
import {
  FIELD_COUNT,
  fitsField,
  GROUP_NODE_TYPES,
  type GroupGame,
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

/** Up to `z`: without these, a line is not a node. */
export const POSITION_FIELDS = 6;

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
    log.error("syntax", line, `bad ${field} (expected ${expected}, found ${found})`);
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
    log.warn("missing-fields", line, `the line lacks ${missing}: read here as 0, but undefined in the game`);
  } else if (fields.length === most && isNumber(words[most])) {
    log.warnOnce("extra-fields", line, `the line has more than ${most} numbers; the rest is ignored`);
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
