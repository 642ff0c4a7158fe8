// The parts of a C# file that can be taken out, and how to do so while every line keeps its number.

import { childOfType, childrenOf, identifierOf, modifiersOf, type Node, nameOf } from "../../csharp/source/syntax.js";

const TYPES = ["class", "struct", "interface", "record", "enum", "delegate"].map((kind) => `${kind}_declaration`);

export interface TypePart {
  readonly node: Node;
  readonly name: string;
  /** With its namespace, and `+` before a nested type. */
  readonly fullName: string;
  readonly outer?: TypePart;
  /** Without nested types. An enum has none: it is kept or dropped whole. */
  readonly members: readonly MemberPart[];
}

export interface MemberPart {
  readonly node: Node;
  readonly names: readonly string[];
  readonly isStatic: boolean;
  readonly isExtension: boolean;
}

export interface Replacement {
  readonly node: Node;
  readonly text?: string;
}

export function isType(node: Node): boolean {
  return TYPES.includes(node.type);
}

export function* typesIn(parent: Node | null, prefix = "", outer?: TypePart): Generator<TypePart> {
  let start = prefix;
  for (const node of childrenOf(parent)) {
    const dotted = (): string => `${prefix}${node.childForFieldName("name")?.text.replace(/\s/g, "")}.`;
    if (node.type === "file_scoped_namespace_declaration") start = dotted();
    if (node.type === "namespace_declaration") yield* typesIn(node.childForFieldName("body"), dotted());
    if (!isType(node)) continue;
    const part = { node, name: nameOf(node), fullName: start + nameOf(node), outer, members: membersOf(node) };
    yield part;
    yield* typesIn(node.childForFieldName("body"), `${part.fullName}+`, part);
  }
}

function membersOf(type: Node): MemberPart[] {
  const members = childrenOf(childOfType(type, "declaration_list")).filter((member) => !isType(member));
  return members.map((node) => ({
    node,
    names: declaredNamesOf(node),
    isStatic: modifiersOf(node).includes("static"),
    isExtension: /^\(\s*(\w+\s+)?this\s/.test(node.childForFieldName("parameters")?.text ?? ""),
  }));
}

/** None for a constructor, an operator or an indexer, which code uses without naming it. */
export function declaredNamesOf(member: Node): string[] {
  const variables = childOfType(member, "variable_declaration");
  if (variables) return variables.namedChildren.filter(({ type }) => type === "variable_declarator").map(nameOf);
  const name = member.type === "constructor_declaration" ? null : member.childForFieldName("name");
  return name ? [identifierOf(name)] : [];
}

/** Of two that overlap, the outer one wins. */
export function replaced(source: string, replacements: readonly Replacement[]): string {
  const ordered = replacements.toSorted(
    (a, b) => a.node.startIndex - b.node.startIndex || b.node.endIndex - a.node.endIndex,
  );
  let result = "";
  let end = 0;
  for (const { node, text = "" } of ordered) {
    if (node.startIndex < end) continue;
    result +=
      source.slice(end, node.startIndex) + text + source.slice(node.startIndex, node.endIndex).replace(/[^\n]/g, "");
    end = node.endIndex;
  }
  return result + source.slice(end);
}
