// Reading tree-sitter's nodes.

import type { Node } from "web-tree-sitter";
import { PathpackError } from "../../base/errors.js";
import type { SourcePlace } from "../../layout/definition.js";

export type { Node };

/** The expressions that can change a variable. */
export const CHANGES = ["assignment_expression", "prefix_unary_expression", "postfix_unary_expression"];

export function childrenOf(node: Node | null | undefined): Node[] {
  return node ? node.namedChildren.filter((child) => !child.isExtra || child.isError) : [];
}

export function childOfType(node: Node, type: string): Node | undefined {
  return node.namedChildren.find((child) => child.type === type);
}

/** A field that the grammar requires. Code with syntax errors is turned away before anything asks for one. */
export function required(node: Node, field: string): Node {
  return node.childForFieldName(field) ?? node;
}

/** Also for `this`, which is no named node. */
export function lastToken(node: Node): Node {
  return node.children.findLast((child) => !child.isExtra && child.type !== ";" && child.type !== ")") ?? node;
}

/** What follows the `=` of a variable or a parameter. */
export function initializerOf(declarator: Node): Node | undefined {
  return declarator.children.some((child) => child.type === "=") ? lastToken(declarator) : undefined;
}

/** Without type arguments, and without the `@` that lets a keyword be a name. */
export function identifierOf(node: Node): string {
  return node.text.replace(/^@|\s*<.*/gs, "");
}

export function nameOf(declaration: Node): string {
  return identifierOf(required(declaration, "name"));
}

export function modifiersOf(declaration: Node): string[] {
  return declaration.namedChildren.filter((child) => child.type === "modifier").map((child) => child.text);
}

/** `global::A.B<C>` is `A.B`. */
export function dottedName(node: Node): string {
  return node.text.replace(/^global\s*::|<.*|[\s@]/gs, "").replace("::", ".");
}

export function typeArgumentsOf(name: Node): Node[] {
  const generic = name.type === "qualified_name" ? required(name, "name") : name;
  return generic.type === "generic_name" ? childrenOf(childOfType(generic, "type_argument_list")) : [];
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function firstError(node: Node): Node {
  let found = node;
  while (!found.isError) {
    const inner = found.children.find((child) => child.hasError || child.isMissing);
    if (!inner) break;
    found = inner;
  }
  return found;
}

export function syntaxError(place: SourcePlace): PathpackError {
  return new PathpackError("syntax", "this is not C# that can be parsed", place);
}
