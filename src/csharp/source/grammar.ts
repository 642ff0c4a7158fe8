import { Language, Parser, type Tree } from "web-tree-sitter";
import { messageOf, PathpackError } from "../../base/errors.js";
import { regrouped } from "./precedence.js";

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
