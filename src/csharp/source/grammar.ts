import { Language, Parser } from "web-tree-sitter";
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
