// Takes out what the compiler refuses. A method keeps its place and throws instead, so that a component which reaches it
// is reported as not run, and one which does not is unaffected.

import type { Parser, Tree } from "web-tree-sitter";
import type { SourceFile } from "../../csharp/imported.js";
import { childOfType, childrenOf, identifierOf, type Node } from "../../csharp/source/syntax.js";
import { lastName } from "../../csharp/types/types.js";
import { isType, namesOf, type Replacement, replaced } from "./declarations.js";

export interface CompileError {
  /** The `path` of a source file. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

export class Mender {
  /** By name, why a member was dropped. That says more than the errors of those that used it. */
  private readonly causes = new Map<string, string>();

  constructor(private readonly parser: Parser) {}

  mend(file: SourceFile, errors: readonly CompileError[]): SourceFile {
    if (errors.length === 0) return file;
    const tree = this.parser.parse(file.text) as Tree;
    const replacements = errors.flatMap((error) => {
      const node = tree.rootNode.descendantForPosition({ row: error.line - 1, column: Math.max(0, error.column - 1) });
      return this.remedyAt(node, error, errors) ?? [];
    });
    const text = replaced(file.text, replacements);
    tree.delete();
    return { ...file, text };
  }

  private remedyAt(node: Node | null, error: CompileError, all: readonly CompileError[]): Replacement | undefined {
    const parent = node?.parent;
    if (!node || !parent) return undefined;
    if (node.type === "using_directive" || node.type === "attribute_list") return { node };
    if (node.type === "base_list") return withoutBases(node, all);
    if (isType(node)) return withoutBases(childOfType(node, "base_list"), all) ?? { node };
    if (parent.type === "declaration_list") {
      for (const name of namesOf(node)) if (!this.causes.has(name)) this.causes.set(name, this.reasonFor(error));
      return { node };
    }
    const isBody = node.type === "block" || node.type === "arrow_expression_clause";
    const isOfMember = parent.type === "accessor_declaration" || parent.parent?.type === "declaration_list";
    if (!isBody || !isOfMember || node.text.includes("Pathpack.NotBuilt")) return this.remedyAt(parent, error, all);
    const throwing = `throw new global::Pathpack.NotBuilt(${JSON.stringify(this.reasonFor(error))})`;
    return { node, text: node.type === "block" ? `{ ${throwing}; }` : `=> ${throwing}` };
  }

  private reasonFor({ file, line, message }: CompileError): string {
    const missing = /does not (exist|contain)/.test(message) ? quotedIn(message) : [];
    const cause = missing.find((name) => this.causes.has(name));
    return this.causes.get(cause ?? "") ?? `${file}:${line}: ${message.replace(/\.? ?\(?[Aa]re you missing.*/, "")}`;
  }
}

/** Roslyn quotes as 'Name', and mcs as `Name'. */
function quotedIn(message: string): string[] {
  return [...message.matchAll(/['`](\w+)'/g)].map(([, name]) => name);
}

/** Without the base types that the errors on its lines speak of. */
function withoutBases(list: Node | undefined, errors: readonly CompileError[]): Replacement | undefined {
  if (!list) return undefined;
  const [first, last] = [list.previousNamedSibling ?? list, list].map(
    (node, end) => 1 + (end ? node.endPosition : node.startPosition).row,
  );
  const words = new Set(
    errors.flatMap(({ line, message }) => (line >= first && line <= last ? message.split(/\W+/) : [])),
  );
  const isAt = (base: Node): boolean =>
    errors.some(
      ({ line, column }) =>
        line === base.startPosition.row + 1 && column > base.startPosition.column && column <= base.endPosition.column,
    );
  const bases = childrenOf(list);
  const left = bases.filter((base) => !isAt(base) && !words.has(lastName(identifierOf(base))));
  if (left.length === bases.length) return undefined;
  return {
    node: list,
    text: left.length > 0 ? `: ${left.map(({ text }) => text.replace(/\s+/g, " ")).join(", ")}` : "",
  };
}
