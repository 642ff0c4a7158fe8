import { Language, Parser, type Tree } from "web-tree-sitter";
import { messageOf, PathpackError } from "../../base/errors.js";

// The build puts the grammar into dist/csharp. Going through the package's root finds it from src/ as well.
const GRAMMAR = "../../../dist/csharp/grammar.wasm";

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

/** Recovering from syntax errors can take minutes on a few kilobytes. */
const RECOVERY_MILLISECONDS = 1000;

/** Null if it was given up. Text without errors is never given up, however busy the machine is. */
export function parseText(parser: Parser, text: string): Tree | null {
  let deadline = Number.POSITIVE_INFINITY;
  const progressCallback = ({ hasError }: { hasError: boolean }): boolean => {
    if (hasError) deadline = Math.min(deadline, performance.now() + RECOVERY_MILLISECONDS + text.length / 100);
    return performance.now() > deadline;
  };
  const tree = parser.parse(text, null, { progressCallback });
  if (!tree) parser.reset();
  return tree;
}
