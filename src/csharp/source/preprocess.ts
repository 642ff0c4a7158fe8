// `#if` can cut through any construct, so it is settled before parsing, as the compiler does. Lines keep their numbers.

import { PathpackError } from "../../base/errors.js";

export interface Preprocessed {
  readonly text: string;
  /** For each `#if` and `#elif`, the symbols from outside the file that decide whether its lines are compiled. */
  readonly symbolSets: readonly (readonly string[])[];
}

interface Region {
  active: boolean;
  taken: boolean;
  readonly symbols: string[];
}

const MAX_DEPTH = 32;
const MAX_SYMBOLS = 200;
const MAX_CONDITION = 1000;
const DIRECTIVE =
  /^\s*#\s*(if|elif|else|endif|define|undef|region|endregion|pragma|nullable|warning|error|line)\b([^/]*)/;

export function preprocess(source: string, defines: readonly string[]): Preprocessed {
  const text = source.replace(/^\ufeff/, "").replace(/\r(?!\n)/g, "\n");
  if (!/^[ \t]*#/m.test(text)) return { text, symbolSets: [] };
  const own = new Map([
    ["true", true],
    ["false", false],
  ]);
  const regions: Region[] = [];
  const symbolSets = new Map<string, string[]>();

  const enter = (region: Region, condition: string): void => {
    const tokens = condition.match(/\w+|&&|\|\||[=!]=|[!()]/g) ?? [];
    region.symbols.push(
      ...tokens.filter((token) => /\w/.test(token) && !own.has(token) && !region.symbols.includes(token)),
    );
    const deciding = [...new Set(regions.flatMap(({ symbols }) => symbols))];
    symbolSets.set(deciding.join(), deciding);
    region.active = !region.taken && holds(tokens, (symbol) => own.get(symbol) ?? defines.includes(symbol));
    region.taken ||= region.active;
    if (deciding.length > MAX_SYMBOLS) throw new PathpackError("limit", "this #if depends on too many symbols");
  };

  const lines = text.split("\n").map((line, index) => {
    const [, directive, rest = ""] = DIRECTIVE.exec(line) ?? [];
    const active = regions.every((region) => region.active);
    if (!directive) return active ? line : "";
    if (directive === "if") regions.push({ active: false, taken: false, symbols: [] });
    if (regions.length > MAX_DEPTH || (/^(el)?if$/.test(directive) && rest.length > MAX_CONDITION)) {
      throw new PathpackError("limit", "this #if is too long, or nested too deeply", { line: index + 1 });
    }
    const region = regions.at(-1);
    if (region && (directive === "if" || directive === "elif")) enter(region, rest);
    else if (region && directive === "else") enter(region, "true");
    else if (directive === "endif") regions.pop();
    else if (active && (directive === "define" || directive === "undef")) own.set(rest.trim(), directive === "define");
    return "";
  });
  return { text: lines.join("\n"), symbolSets: [...symbolSets.values()] };
}

const PRECEDENCE = [["||"], ["&&"], ["==", "!="]];

function holds(tokens: readonly string[], isDefined: (symbol: string) => boolean): boolean {
  let at = 0;
  const operand = (): boolean => {
    const token = tokens[at++];
    if (token === "!") return !operand();
    if (token !== "(") return isDefined(token);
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
