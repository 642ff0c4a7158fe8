// `#if` can cut through any construct, so it is settled before parsing, as the compiler does. Lines keep their numbers.

import { PathpackError } from "../../base/errors.js";

/** Lines that are compiled or not according to a symbol that nobody has stated. */
export interface UndecidedLines {
  readonly line: number;
  readonly symbol: string;
  lastLine: number;
  /** All of them, and those that are left out. */
  text: string;
  skipped: string;
}

export interface Preprocessed {
  readonly text: string;
  readonly undecided: readonly UndecidedLines[];
}

interface Region {
  active: boolean;
  taken: boolean;
  undecided?: UndecidedLines;
}

const MAX_DEPTH = 32;
const MAX_CONDITION = 1000;
const DIRECTIVE =
  /^\s*#\s*(if|elif|else|endif|define|undef|region|endregion|pragma|nullable|warning|error|line)\b([^/]*)/;

/** Without `defines`, only the file's own `#define`s hold. */
export function preprocess(source: string, defines: readonly string[] | undefined): Preprocessed {
  const text = source.replace(/^\ufeff/, "").replace(/\r(?!\n)/g, "\n");
  if (!/^[ \t]*#/m.test(text)) return { text, undecided: [] };
  const symbols = new Map([["true", true], ["false", false], ...(defines ?? []).map((name) => [name, true] as const)]);
  const regions: Region[] = [];
  const undecided: UndecidedLines[] = [];

  const enter = (region: Region, condition: string, line: number): void => {
    const tokens = condition.match(/\w+|&&|\|\||[=!]=|[!()]/g) ?? [];
    const symbol = defines ? undefined : tokens.find((token) => /\w/.test(token) && !symbols.has(token));
    if (symbol && !region.undecided) {
      region.undecided = { line, symbol, lastLine: line, text: "", skipped: "" };
      undecided.push(region.undecided);
    }
    region.active = !region.taken && holds(tokens, symbols);
    region.taken ||= region.active;
  };

  const lines = text.split("\n").map((line, index) => {
    const [, directive, rest = ""] = DIRECTIVE.exec(line) ?? [];
    const active = regions.every((region) => region.active);
    if (!directive) {
      for (const lines of regions.flatMap((region) => region.undecided ?? [])) {
        lines.lastLine = index + 1;
        lines.text += `${line}\n`;
        if (!active) lines.skipped += `${line}\n`;
      }
      return active ? line : "";
    }
    if (directive === "if") regions.push({ active: false, taken: false });
    if (regions.length > MAX_DEPTH || (/^(el)?if$/.test(directive) && rest.length > MAX_CONDITION)) {
      throw new PathpackError("limit", "this #if is too long, or nested too deeply", { line: index + 1 });
    }
    const region = regions.at(-1);
    if (region && (directive === "if" || directive === "elif")) enter(region, rest, index + 1);
    else if (region && directive === "else") enter(region, "true", index + 1);
    else if (directive === "endif") regions.pop();
    else if (active && (directive === "define" || directive === "undef"))
      symbols.set(rest.trim(), directive === "define");
    return "";
  });
  return { text: lines.join("\n"), undecided };
}

const PRECEDENCE = [["||"], ["&&"], ["==", "!="]];

function holds(tokens: readonly string[], symbols: ReadonlyMap<string, boolean>): boolean {
  let at = 0;
  const operand = (): boolean => {
    const token = tokens[at++];
    if (token === "!") return !operand();
    if (token !== "(") return symbols.get(token) ?? false;
    const inner = chain(0);
    at++;
    return inner;
  };
  const chain = (level: number): boolean => {
    if (level === PRECEDENCE.length) return operand();
    let left = chain(level + 1);
    while (PRECEDENCE[level].includes(tokens[at])) {
      const operator = tokens[at++];
      const right = chain(level + 1);
      if (operator === "||") left ||= right;
      else if (operator === "&&") left &&= right;
      else left = (left === right) === (operator === "==");
    }
    return left;
  };
  return chain(0);
}
