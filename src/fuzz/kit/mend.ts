// Takes out what the compiler refuses. A method keeps its place and throws instead, so that a component which reaches it
// is reported as not run, and one which does not is unaffected.

import type { Parser, Tree } from "web-tree-sitter";
import type { SourceFile } from "../../csharp/imported.js";

import { childOfType, childrenOf, identifierOf, type Node, nameOf } from "../../csharp/source/syntax.js";
import { lastName } from "../../csharp/types/types.js";

import { declaredNamesOf, isType, type Replacement, replaced } from "./declarations.js";

export interface CompileError {
  /** The `path` of a source file. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** Such as `CS0246`. */
  readonly code: string;
}

/** The errors for a name that is not there. A newer compiler would mend none of them. */
const MISSING_NAME = /^CS(0103|0115|0117|0234|0246|0426|1061)$/;
/** A system's set-up needs the game at every turn, and what its Deserialize needs is usually in a few plain statements. */
const SET_UP = /^(OnCreate|SetDefaults|PreDeserialize)$/;

const SYSTEM_BASE = "global::Game.GameSystemBase";

export class Mender {
  /** By name, why a member was dropped. That says more than the errors of those that used it. */
  private readonly causes = new Map<string, string>();

  /** By a type's short name, why its first member or the type itself was dropped. */
  readonly losses = new Map<string, string>();

  /** `hint` says how to get a compiler that knows more of the language. */
  constructor(
    private readonly parser: Parser,
    private readonly hint?: string,
  ) {}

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
    if (node.type === "base_list") return this.remedyAt(parent, error, all);
    if (isType(node)) {
      const fewer = withoutBases(childOfType(node, "base_list"), all);
      if (!fewer || /Serializable\b/.test(error.message)) this.noteLoss(node, error);
      return fewer ?? { node };
    }
    if (parent.type === "declaration_list") {
      for (const name of declaredNamesOf(node))
        if (!this.causes.has(name)) this.causes.set(name, this.reasonFor(error));
      if (declaredNamesOf(node).some((name) => /^(Serialize|Deserialize|GetStride|SetDefaults)$/.test(name)))
        this.noteLoss(parent.parent as Node, error);
      return { node };
    }
    const method = parent.type === "block" && parent.parent?.type === "method_declaration" ? parent.parent : undefined;
    if (method && SET_UP.test(declaredNamesOf(method)[0]) && node.isNamed && !node.text.includes("Pathpack.NotBuilt"))
      return { node, text: `global::Pathpack.NotBuilt.PassOver(${JSON.stringify(this.reasonFor(error))});` };
    const isBody = node.type === "block" || node.type === "arrow_expression_clause";
    const isOfMember = parent.type === "accessor_declaration" || parent.parent?.type === "declaration_list";
    if (!isBody || !isOfMember || node.text.includes("Pathpack.NotBuilt")) return this.remedyAt(parent, error, all);
    const throwing = `throw new global::Pathpack.NotBuilt(${JSON.stringify(this.reasonFor(error))})`;
    return { node, text: node.type === "block" ? `{ ${throwing}; }` : `=> ${throwing}` };
  }

  private noteLoss(type: Node, error: CompileError): void {
    if (!this.losses.has(nameOf(type))) this.losses.set(nameOf(type), this.reasonFor(error));
  }

  private reasonFor({ file, line, message, code }: CompileError): string {
    const missing = /does not (exist|contain)/.test(message) ? quotedIn(message) : [];
    const cause = missing.find((name) => this.causes.has(name));
    const own = `${file}:${line}: ${message.replace(/\.? ?\(?[Aa]re you missing.*/, "")}`;
    return this.causes.get(cause ?? "") ?? (this.hint && !MISSING_NAME.test(code) ? `${own} (${this.hint})` : own);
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
  const names = left.map(({ text }) => text.replace(/\s+/g, " "));
  // The kit has only the commonest of the game's base classes for a system.
  const isSystem = list.parent?.type === "class_declaration" && /System(Base)?$/.test(identifierOf(bases[0]));
  if (isSystem && !left.includes(bases[0]) && !bases[0].text.includes(SYSTEM_BASE)) names.unshift(SYSTEM_BASE);
  return { node: list, text: names.length > 0 ? `: ${names.join(", ")}` : "" };
}
