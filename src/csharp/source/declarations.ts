// The types that a file declares, and their members.

import { PathpackError } from "../../base/errors.js";
import type { SourcePlace } from "../../layout/definition.js";
import { KEYWORDS } from "../types/engine-types.js";
import { type CSharpType, type Declaration, lastName } from "../types/types.js";
import { childOfType, childrenOf, dottedName, lineOf, modifiersOf, type Node, nameOf } from "./syntax.js";

export interface Usings {
  readonly namespaces: readonly string[];
  readonly statics: readonly string[];
  readonly aliases: ReadonlyMap<string, string>;
}

/** Where code stands, which decides what its names mean. */
export interface NameScope {
  readonly file: string;
  readonly usings: Usings;
  /** The dotted names of the types and namespaces around it, innermost first. */
  readonly enclosing: readonly string[];
  /** What the parameters of a generic type stand for. */
  readonly bindings?: TypeBindings;
}

export type TypeBindings = ReadonlyMap<string, CSharpType | undefined>;

export interface Located {
  readonly node: Node;
  readonly scope: NameScope;
}

export interface SourceMember extends Located {
  /** For a field, `node` is its declarator, and this the whole declaration. */
  readonly declaration: Node;
  readonly owner: SourceDeclaration;
}

const MAX_NESTING = 64;
const TYPE_KINDS = /^(struct|class|interface|enum|record)_declaration$/;

export class SourceDeclaration implements Declaration {
  /** More than one for a partial type. */
  readonly parts: Located[] = [];
  #members?: Map<string, SourceMember[]>;

  constructor(
    readonly name: string,
    readonly kind: string,
  ) {}

  get place(): SourcePlace {
    const [{ node, scope }] = this.parts;
    return placeOf({ node: node.childForFieldName("name") ?? node, scope });
  }

  get isAbstract(): boolean {
    return this.kind === "interface" || this.parts.some(({ node }) => modifiersOf(node).includes("abstract"));
  }

  get isGeneric(): boolean {
    return this.typeParameters.length > 0 && !this.parts[0].scope.bindings;
  }

  get typeParameters(): string[] {
    return childrenOf(childOfType(this.parts[0].node, "type_parameter_list")).map(nameOf);
  }

  /** The same code under another name, with types for its parameters. */
  instance(name: string, typeArguments: readonly CSharpType[]): SourceDeclaration {
    const bindings = new Map(this.typeParameters.map((parameter, at) => [parameter, typeArguments[at]]));
    const instance = new SourceDeclaration(name, this.kind);
    instance.parts.push(...this.parts.map(({ node, scope }) => ({ node, scope: { ...scope, bindings } })));
    return instance;
  }

  get underlying(): string | undefined {
    if (this.kind !== "enum") return undefined;
    const base = lastName(this.bases[0]?.node.text ?? "int");
    return KEYWORDS.get(base) ?? base;
  }

  get fields(): Declaration["fields"] {
    return [...this.members].flatMap(([name, [member]]) => {
      const { type } = member.node;
      const isStored =
        type === "variable_declarator" || (type === "property_declaration" && !accessorOf(member, "get"));
      const isReadonly =
        modifiersOf(member.declaration).includes("readonly") ||
        (type === "property_declaration" && !/\b(set|init)\s*;/.test(member.node.text));
      return isStored && !isStatic(member) ? [{ name, place: placeOf(member), isReadonly }] : [];
    });
  }

  aritiesOf(method: string): number[] {
    return (this.members.get(method) ?? []).map(
      ({ node }) => childrenOf(childOfType(node, "type_parameter_list")).length,
    );
  }

  hasAttribute(name: string): boolean {
    return this.attributes(name).length > 0;
  }

  get bases(): Located[] {
    return this.parts.flatMap(({ node, scope }) =>
      childrenOf(childOfType(node, "base_list")).map((base) => ({ node: base, scope })),
    );
  }

  /** A constructor goes by the name `new`, and a conversion by `implicit` or `explicit`. */
  get members(): ReadonlyMap<string, readonly SourceMember[]> {
    if (this.#members) return this.#members;
    const members = new Map<string, SourceMember[]>();
    for (const { node: part, scope } of this.parts) {
      const positional = childrenOf(childOfType(part, "parameter_list"));
      for (const declaration of [...positional, ...childrenOf(part.childForFieldName("body"))]) {
        for (const [name, node] of declaredNames(declaration)) {
          members.set(name, [...(members.get(name) ?? []), { node, declaration, scope, owner: this }]);
        }
      }
    }
    this.#members = members;
    return members;
  }

  attributes(name: string): Located[] {
    return this.parts.flatMap(({ node, scope }) =>
      childrenOf(node)
        .flatMap((child) => (child.type === "attribute_list" ? childrenOf(child) : []))
        .filter((attribute) => lastName(nameOf(attribute)).replace(/Attribute$/, "") === name)
        .map((attribute) => ({ node: attribute, scope })),
    );
  }
}

/** Every declaration that a run over source meets is one of the source. */
export function inSource(declaration: Declaration): SourceDeclaration {
  return declaration as SourceDeclaration;
}

export function isStatic({ declaration, owner }: SourceMember): boolean {
  return owner.kind === "enum" || modifiersOf(declaration).some((word) => word === "static" || word === "const");
}

/** Undefined unless it has code of its own. */
export function accessorOf({ node }: SourceMember, word: string): Node | undefined {
  if (node.type !== "property_declaration") return undefined;
  if (bodyOf(node)) return word === "get" ? node : undefined;
  return childrenOf(node.childForFieldName("accessors")).find(
    (accessor) => bodyOf(accessor) && accessor.children.some((child) => child.type === word),
  );
}

export function bodyOf(callee: Node): Node | undefined {
  return callee.childForFieldName("body") ?? childOfType(callee, "arrow_expression_clause");
}

export function placeOf({ node, scope }: Located): SourcePlace {
  return { file: scope.file, line: lineOf(node) };
}

/** Calls `found` with each type below `parent`. `prefix` is what their .NET names start with. */
export function walkTypes(
  parent: Node | null,
  outer: NameScope,
  prefix: string,
  found: (name: string, kind: string, part: Located) => void,
): void {
  if (outer.enclosing.length > MAX_NESTING)
    throw new PathpackError("limit", "types or namespaces are nested too deeply");
  let scope = outer;
  let start = prefix;
  for (const node of childrenOf(parent)) {
    const { type } = node;
    const kind = TYPE_KINDS.exec(type)?.[1];
    if (type === "using_directive") scope = { ...scope, usings: withUsing(scope.usings, node.text, scope.enclosing) };
    else if (type === "ERROR") walkTypes(node, scope, start, found);
    else if (type.endsWith("namespace_declaration")) {
      const name = start + dottedName(node.childForFieldName("name") ?? node);
      const enclosing = name
        .split(".", MAX_NESTING + 1)
        .map((_, index, all) => all.slice(0, all.length - index).join("."));
      if (type === "namespace_declaration") {
        walkTypes(node.childForFieldName("body"), { ...scope, enclosing }, `${name}.`, found);
      } else [scope, start] = [{ ...scope, enclosing }, `${name}.`];
    } else if (kind) {
      const name = start + nameOf(node);
      const inner = { ...scope, enclosing: [name.replaceAll("+", "."), ...scope.enclosing] };
      const isRecordStruct = kind === "record" && node.children.some((child) => child.type === "struct");
      found(name, isRecordStruct ? "struct" : kind, { node, scope: inner });
      if (kind !== "enum") walkTypes(node.childForFieldName("body"), inner, `${name}+`, found);
    }
  }
}

/** Within a namespace, the target may be named from any of those `around` it. */
export function withUsing(usings: Usings, directive: string, around: readonly string[] = []): Usings {
  const [, isStatic, alias, target] =
    /using\s+(static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]+)/.exec(directive) ?? [];
  if (!target) return usings;
  if (alias) return { ...usings, aliases: new Map([...usings.aliases, [alias, target]]) };
  const targets = [...around.map((outer) => `${outer}.${target}`), target];
  if (isStatic) return { ...usings, statics: [...usings.statics, ...targets] };
  return { ...usings, namespaces: [...usings.namespaces, ...targets] };
}

function declaredNames(declaration: Node): [name: string, node: Node][] {
  switch (declaration.type) {
    case "field_declaration":
      return childrenOf(childOfType(declaration, "variable_declaration"))
        .filter((child) => child.type === "variable_declarator")
        .map((declarator) => [nameOf(declarator), declarator]);
    case "constructor_declaration":
      return [["new", declaration]];
    case "conversion_operator_declaration":
      return [[declaration.children.some(({ type }) => type === "implicit") ? "implicit" : "explicit", declaration]];
    case "method_declaration":
    case "property_declaration":
    case "parameter":
    case "enum_member_declaration":
      return [[nameOf(declaration), declaration]];
    default:
      return [];
  }
}
