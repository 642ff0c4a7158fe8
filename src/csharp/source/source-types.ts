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
import { inSource, type Member, type Scope } from "./declarations.js";
import type { Project } from "./project.js";
import { childOfType, dottedName, type Node, required, typeArgumentsOf } from "./syntax.js";

export type TypeBindings = ReadonlyMap<string, CSharpType | undefined>;

export class SourceTypes extends Types {
  readonly origin = "the source";

  constructor(
    readonly project: Project,
    catalogue: LayoutSet,
  ) {
    super(catalogue);
  }

  find(dotted: string): Declaration | undefined {
    return this.project.find(dotted);
  }

  basesOf(declaration: Declaration): CSharpType[] {
    return inSource(declaration).bases.map(({ node, scope }) => this.named(dottedName(node), scope));
  }

  ofMemberNamed(declaration: Declaration, name: string): CSharpType | undefined {
    const [member] = this.membersOf(declaration, name);
    return member && this.ofMember(member);
  }

  /** Undefined for `var`, and for a type parameter that stands for nothing known. */
  of(node: Node, scope: Scope, bindings?: TypeBindings): CSharpType | undefined {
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
    if (bindings?.has(dotted)) return bindings.get(dotted);
    const typeArguments = typeArgumentsOf(node).map((argument) => this.of(argument, scope, bindings) ?? { name: "?" });
    return { ...this.named(dotted, scope), typeArguments };
  }

  named(dotted: string, { enclosing, usings }: Scope): CSharpType {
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

  membersOf(declaration: Declaration | undefined, name: string): readonly Member[] {
    const own = declaration && inSource(declaration).members.get(name);
    if (own || declaration?.kind !== "class") return own ?? [];
    const bases = this.ancestors(declaration).flatMap((base) =>
      base.declaration?.kind === "class" ? base.declaration : [],
    );
    return bases.map((base) => inSource(base).members.get(name)).find(Boolean) ?? [];
  }

  ofMember({ node, declaration, scope, owner }: Member): CSharpType | undefined {
    if (owner.kind === "enum") return typeOfDeclaration(owner);
    const typeNode = (childOfType(declaration, "variable_declaration") ?? declaration).childForFieldName("type");
    const type = typeNode ? this.of(typeNode, scope) : undefined;
    return childOfType(node, "bracketed_argument_list") ? arrayOf(type) : type;
  }
}
