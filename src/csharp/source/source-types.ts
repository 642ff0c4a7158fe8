// What a type's name means where it stands.

import type { LayoutSet } from "../../layout/definition.js";
import { KEYWORDS } from "../types/engine-types.js";
import {
  arrayOf,
  type CSharpType,
  type Declaration,
  ENGINE_NAME,
  lastName,
  Types,
  typeOfDeclaration,
} from "../types/types.js";
import {
  inSource,
  type NameScope,
  type SourceDeclaration,
  type SourceMember,
  type TypeBindings,
} from "./declarations.js";
import type { Project } from "./project.js";
import { childOfType, childrenOf, dottedName, type Node, required, typeArgumentsOf } from "./syntax.js";

const MAX_NAME = 1000;
/** Of the types that a generic one is commonly given. */
const NAMESPACES: readonly [name: RegExp, namespace: string][] = [
  [/^Entity$/, "Unity.Entities"],
  [/^((float|double|u?int|bool)[234](x[234])?|quaternion|half)$/, "Unity.Mathematics"],
  [/^(Color(32)?|Vector[234](Int)?|Quaternion)$/, "UnityEngine"],
  [/^Hash128$/, "Colossal"],
  [/^(Bezier4x|Bounds)\d$/, "Colossal.Mathematics"],
  [/^(FixedString|Native)/, "Unity.Collections"],
  [/^(List|Dictionary|HashSet)$/, "System.Collections.Generic"],
  [/^(Guid|DateTime|TimeSpan)$/, "System"],
];

/** As .NET prints it. Undefined for a type that is not known. */
function fullNameOf({ name, declaration, catalogued, typeArguments = [] }: CSharpType): string | undefined {
  if (declaration) return declaration.isGeneric ? undefined : declaration.name;
  if (catalogued) return catalogued.name;
  if (name === "[]") return typeArguments[0] && fullNameOf(typeArguments[0])?.concat("[]");
  const [system] = [...KEYWORDS].find(([, keyword]) => keyword === name) ?? [];
  const [, namespace] = NAMESPACES.find(([pattern]) => pattern.test(name)) ?? [];
  return system ? `System.${system}` : namespace && withArguments(`${namespace}.${name}`, typeArguments);
}

function withArguments(name: string, typeArguments: readonly CSharpType[]): string | undefined {
  const names = typeArguments.map(fullNameOf);
  if (names.includes(undefined) || names.join().length > MAX_NAME) return undefined;
  return names.length > 0 ? `${name}\`${names.length}[${names}]` : name;
}

export class SourceTypes extends Types {
  readonly origin = "the source";
  /** Generic types with their arguments, by `keyOf`. */
  readonly #instances = new Map<string, SourceDeclaration>();

  constructor(
    readonly project: Project,
    catalogue: LayoutSet,
  ) {
    super(catalogue);
  }

  find(dotted: string): Declaration | undefined {
    return this.#instances.get(dotted) ?? this.project.find(dotted);
  }

  override conversionsOf(declaration: Declaration): [CSharpType, CSharpType][] {
    return (inSource(declaration).members.get("implicit") ?? []).flatMap(({ node, scope }) => {
      const [parameter = node] = childrenOf(node.childForFieldName("parameters"));
      const [from, to] = [parameter, node].map((typed) => this.of(required(typed, "type"), scope));
      return from && to ? [[from, to]] : [];
    });
  }

  basesOf(declaration: Declaration): CSharpType[] {
    return inSource(declaration).bases.map(({ node, scope }) => this.of(node, scope) ?? { name: dottedName(node) });
  }

  ofMemberNamed(declaration: Declaration, name: string): CSharpType | undefined {
    const [member] = this.membersOf(declaration, name);
    return member && this.ofMember(member);
  }

  /** Undefined for `var`, and for a type parameter that stands for nothing known. */
  of(node: Node, scope: NameScope, bindings?: TypeBindings): CSharpType | undefined {
    switch (node.type) {
      case "predefined_type":
        return { name: node.text };
      case "implicit_type":
        return undefined;
      case "ref_type":
      case "scoped_type":
        return this.of(required(node, "type"), scope, bindings);
      case "nullable_type": {
        const inner = this.of(required(node, "type"), scope, bindings);
        return inner && { ...inner, isNullable: true };
      }
      case "array_type":
        return arrayOf(this.of(required(node, "type"), scope, bindings));
    }
    const dotted = dottedName(node);
    const bound = [bindings, scope.bindings].find((names) => names?.has(dotted));
    if (bound) return bound.get(dotted);
    const typeArguments = typeArgumentsOf(node).map((argument) => this.of(argument, scope, bindings) ?? { name: "?" });
    const type = this.named(dotted, scope);
    const generic = type.declaration && inSource(type.declaration);
    const isComplete = generic?.isGeneric && generic.typeParameters.length === typeArguments.length;
    const name = isComplete && withArguments(generic.name, typeArguments);
    if (!name) return { ...type, typeArguments };
    const key = name.replaceAll("+", ".");
    if (!this.#instances.has(key)) this.#instances.set(key, generic.instance(name, typeArguments));
    return { ...type, declaration: this.#instances.get(key), typeArguments };
  }

  named(dotted: string, { enclosing, usings }: NameScope): CSharpType {
    const full = dotted.replace(/^\w+/, (first) => usings.aliases.get(first) ?? first);
    const name = lastName(full);
    for (const outer of [...enclosing, "", ...usings.namespaces, ...usings.statics]) {
      const candidate = outer ? `${outer}.${full}` : full;
      if (ENGINE_NAME.test(candidate)) continue;
      const declaration = this.project.find(candidate);
      if (declaration) return { name, declaration };
      const catalogued = this.catalogued(candidate);
      if (catalogued) return { name, catalogued };
    }
    return { name: KEYWORDS.get(name) ?? name };
  }

  membersOf(declaration: Declaration | undefined, name: string): readonly SourceMember[] {
    const own = declaration && inSource(declaration).members.get(name);
    if (own || declaration?.kind !== "class") return own ?? [];
    const bases = this.ancestors(declaration).flatMap((base) =>
      base.declaration?.kind === "class" ? base.declaration : [],
    );
    return bases.map((base) => inSource(base).members.get(name)).find(Boolean) ?? [];
  }

  ofMember({ node, declaration, scope, owner }: SourceMember): CSharpType | undefined {
    if (owner.kind === "enum") return typeOfDeclaration(owner);
    const typeNode = (childOfType(declaration, "variable_declaration") ?? declaration).childForFieldName("type");
    const type = typeNode ? this.of(typeNode, scope) : undefined;
    return childOfType(node, "bracketed_argument_list") ? arrayOf(type) : type;
  }
}
