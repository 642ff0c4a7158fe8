import { Language, Parser, type Tree } from "web-tree-sitter";
import { messageOf, PathpackError } from "../../base/errors.js";
import { childrenOf, lastToken, type Node, required } from "./syntax.js";

// The build puts the grammar into dist/csharp. Going through the package's root finds it from src/ as well.
const GRAMMAR = "../../../dist/csharp/grammar.wasm";

const STEPS_PER_CHARACTER = 10;
const MAX_ROUNDS = 32;

let language: Promise<Language> | undefined;

/** The caller deletes the parser and its trees, which live in WebAssembly memory. */
export async function newParser(): Promise<Parser> {
  language ??= Parser.init().then(() => Language.load(new URL(GRAMMAR, import.meta.url)));
  try {
    const loaded = await language;
    return new Parser().setLanguage(loaded);
  } catch (error) {
    throw new PathpackError("io", `the C# grammar did not load: ${messageOf(error)}`);
  }
}

/** Null if the parser was given up on. */
export function parseText(parser: Parser, source: string): Tree | null {
  let text = source;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const tree = parseOnce(parser, text);
    const mended = tree && regrouped(tree.rootNode, text);
    if (!tree || !mended) return tree;
    tree.delete();
    text = mended;
  }
  return null;
}

/**
 * A few kilobytes of nonsense can keep it busy for minutes. It reports after each
 * hundred steps, and counting those gives the same result on every machine.
 */
function parseOnce(parser: Parser, text: string): Tree | null {
  let reports = 200 + (text.length * STEPS_PER_CHARACTER) / 100;
  const tree = parser.parse(text, null, { progressCallback: () => --reports < 0 });
  if (!tree) parser.reset();
  return tree;
}

// The grammar groups a few expressions otherwise than C# does. Brackets are put in or taken out until it agrees.

/** Replaces `length` characters at `at`. No edit adds or removes a line. */
interface Edit {
  readonly at: number;
  readonly length: number;
  readonly text: string;
}

const MAY_BE_MISREAD = /\b(is|not)\s|[^\w>]\([\w.]+\)\s*[-+&*]/;
const LOOSER_THAN_IS = ["&&", "||", "&", "|", "^", "==", "!=", "??"];

/** The text with what is misread in it mended, or undefined if nothing is. That can bring more to light. */
function regrouped(root: Node, text: string): string | undefined {
  if (!MAY_BE_MISREAD.test(text)) return undefined;
  const edits: Edit[] = [];
  let done = 0;
  for (const node of root.descendantsOfType(["cast_expression", "is_pattern_expression", "negated_pattern"])) {
    const own = node.startIndex < done ? [] : editsFor(node);
    if (own.length > 0) done = node.endIndex;
    edits.push(...own);
  }
  if (edits.length === 0) return undefined;
  const ends = [0, ...edits.map(({ at, length }) => at + length)];
  return edits.map((edit, index) => text.slice(ends[index], edit.at) + edit.text).join("") + text.slice(ends.at(-1));
}

function editsFor(node: Node): Edit[] {
  if (node.type === "cast_expression") {
    // `(count) - 1` is a cast only if a keyword stands in the brackets.
    const isName = /^(identifier|qualified_name)$/.test(required(node, "type").type);
    if (!isName || !/^(-(?!-)|\+(?!\+)|[&*])/.test(required(node, "value").text)) return [];
    const brackets = node.children.filter(({ type }) => type === "(" || type === ")");
    return brackets.map(({ startIndex }) => ({ at: startIndex, length: 1, text: " " }));
  }
  // `not 1 and not 2` negates only the 1, and `v is 1 || flag` tests v only for the 1.
  const last = node.type === "negated_pattern" ? firstOfJoined(lastToken(node)) : endOfTest(required(node, "pattern"));
  if (!last || last.endIndex === node.endIndex) return [];
  return [
    { at: node.startIndex, length: 0, text: "(" },
    { at: last.endIndex, length: 0, text: ")" },
  ];
}

function isJoined({ type }: Node): boolean {
  return type === "and_pattern" || type === "or_pattern";
}

function firstOfJoined(pattern: Node): Node {
  let first = pattern;
  while (isJoined(first)) first = required(first, "left");
  return first;
}

/** The operand at which a pattern should have ended, where it has run on into the expression around it. */
function endOfTest(pattern: Node): Node | undefined {
  const pending = [pattern];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (isJoined(next) || next.type === "negated_pattern") pending.push(...childrenOf(next).reverse());
    else if (/^(constant|relational)_pattern$/.test(next.type) && isLoose(lastToken(next))) {
      let operand = lastToken(next);
      while (isLoose(operand)) operand = operand.children[0];
      return operand;
    }
  }
  return undefined;
}

function isLoose(node: Node): boolean {
  if (node.type === "conditional_expression") return true;
  return node.type === "binary_expression" && LOOSER_THAN_IS.includes(required(node, "operator").type);
}
