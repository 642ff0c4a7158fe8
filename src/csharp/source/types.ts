// What a type's name means where it stands.

import { PathpackError } from "../../base/errors.js";
import type { FieldType, IntegerType, LayoutSet, ScalarType, VectorType } from "../../layout/definition.js";
import type { Declaration, Member, Scope } from "./declarations.js";
import { csharpNameOf, enginePartsOf, isInteger, KEYWORDS, WIRE_TYPES, wirePartsOf } from "./engine-types.js";
import { fieldName } from "./field-name.js";
import { type Project, SERIALIZABLE } from "./project.js";
import { childOfType, dottedName, lastName, type Node, required, typeArgumentsOf } from "./syntax.js";

export interface CSharpType {
  /** A keyword, `[]` for an array, or a name without its namespace. */
  readonly name: string;
  readonly declaration?: Declaration;
  /** For one of the game's types that the source does not hold. */
  readonly catalogued?: Exclude<FieldType, string>;
  readonly typeArguments?: readonly CSharpType[];
  /** With a `?`. In all else it is taken for the type within it. */
  readonly isNullable?: boolean;
}

export type TypeBindings = ReadonlyMap<string, CSharpType | undefined>;

/** A mod's tests may hold stand-ins for these. */
const ENGINE_NAME = /^(Unity\.(Entities|Mathematics|Collections)|UnityEngine|Colossal(\.Mathematics)?)\.\w+$/;

/** What a nullable or a collection says about itself. */
export const STATE_PROPERTIES = ["HasValue", "IsCreated", "IsEmpty"];

const MAX_ANCESTORS = 100;

type CatalogueIndex = ReadonlyMap<string, Exclude<FieldType, string>>;
const indexes = new WeakMap<LayoutSet, CatalogueIndex>();

function indexOf({ layouts, types = {} }: LayoutSet): CatalogueIndex {
  const records = layouts.map(({ name, fields }) => [name, { name, fields }] as const);
  return new Map(
    [...records, ...Object.entries(types)].flatMap(([name, type]) =>
      typeof type === "string" ? [] : [[name.replaceAll("+", "."), type]],
    ),
  );
}

export class Types {
  readonly #catalogue: CatalogueIndex;

  constructor(
    readonly project: Project,
    catalogue: LayoutSet,
  ) {
    this.#catalogue = indexes.get(catalogue) ?? indexOf(catalogue);
    indexes.set(catalogue, this.#catalogue);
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
      const catalogued = this.#catalogue.get(candidate);
      if (catalogued) return { name, catalogued };
    }
    return { name: KEYWORDS.get(name) ?? name };
  }

  /** Its base types and theirs. */
  ancestors(declaration: Declaration, seen = new Set([declaration])): CSharpType[] {
    if (seen.size > MAX_ANCESTORS) throw new PathpackError("limit", "it has too many base types", declaration.place);
    return declaration.bases.flatMap(({ node, scope }) => {
      const base = this.named(dottedName(node), scope);
      if (!base.declaration || seen.has(base.declaration)) return [base];
      return [base, ...this.ancestors(base.declaration, seen.add(base.declaration))];
    });
  }

  isSerializable(declaration: Declaration): boolean {
    return this.ancestors(declaration).some(({ name }) => SERIALIZABLE.includes(name));
  }

  membersOf(declaration: Declaration | undefined, name: string): readonly Member[] {
    const own = declaration?.members.get(name);
    if (own || declaration?.kind !== "class") return own ?? [];
    const bases = this.ancestors(declaration).filter((base) => base.declaration?.kind === "class");
    return bases.map((base) => base.declaration?.members.get(name)).find(Boolean) ?? [];
  }

  ofMember({ node, declaration, scope, owner }: Member): CSharpType | undefined {
    if (owner.kind === "enum") return typeOfDeclaration(owner);
    const typeNode = (childOfType(declaration, "variable_declaration") ?? declaration).childForFieldName("type");
    const type = typeNode ? this.of(typeNode, scope) : undefined;
    return childOfType(node, "bracketed_argument_list") ? arrayOf(type) : type;
  }

  /** The type of a field or a property, or with `[]` or a number, of an element. */
  ofPart(type: CSharpType | undefined, name: string): CSharpType | undefined {
    if (!type) return undefined;
    const [member] = this.membersOf(type.declaration, name);
    if (member) return this.ofMember(member);
    if (name === "Length") return { name: "int" };
    if (name === "Ticks" && /^(DateTime|TimeSpan)$/.test(type.name)) return { name: "long" };
    if (STATE_PROPERTIES.includes(name)) return { name: "bool" };
    if (name === "Value" && (type.isNullable || primitiveOf(type))) return { ...type, isNullable: false };
    if (type.catalogued && "fields" in type.catalogued) {
      // A stored number may be held in a member of another type. An entity or a vector is not.
      const stored = type.catalogued.fields.findLast(
        (field) => field.name === fieldName([name]) && !field.adjustedWhen,
      )?.type;
      const isSure = typeof stored === "string" && (stored === "entity" || wirePartsOf(stored).length > 0);
      return isSure ? { name: csharpNameOf(stored) } : undefined;
    }
    const parts = type.declaration ? [] : enginePartsOf(type.name);
    const isElement = /^(\[\]|\d+)$/.test(name);
    const part = isElement ? parts[0] : parts.find(([key]) => key === name);
    if (part) return { name: part[1] };
    if (isElement && type.typeArguments?.length === 2) return { ...type, name: "KeyValuePair" };
    if (name === "Key") return type.typeArguments?.[0];
    return isElement || name === "Value" ? type.typeArguments?.at(-1) : undefined;
  }
}

export function typeOfDeclaration(declaration: Declaration): CSharpType {
  return { name: lastName(declaration.name.replaceAll("+", ".")), declaration };
}

export function isEnum(type: CSharpType | undefined): boolean {
  return type?.declaration?.kind === "enum" || (type?.catalogued !== undefined && "as" in type.catalogued);
}

/** Whether a copy of such a value shares its parts with the original. */
export function isReference(type: CSharpType | undefined): boolean {
  if (type?.declaration) return type.declaration.kind !== "struct" && type.declaration.kind !== "enum";
  return /^(\[\]|I?List|I?Dictionary|HashSet|Queue|Stack|Native\w+)$/.test(type?.name ?? "");
}

/** For the engine's own types. An enum counts as its underlying type. */
export function primitiveOf(type: CSharpType | undefined): ScalarType | VectorType | undefined {
  if (type?.catalogued) return "as" in type.catalogued ? type.catalogued.as : undefined;
  if (!type?.declaration) return type && WIRE_TYPES.get(type.name);
  if (type.declaration.kind !== "enum") return undefined;
  const base = lastName(type.declaration.bases[0]?.node.text ?? "int");
  return WIRE_TYPES.get(KEYWORDS.get(base) ?? base);
}

export function integerOf(type: CSharpType | undefined): IntegerType | undefined {
  const primitive = primitiveOf(type);
  return isInteger(primitive) ? primitive : undefined;
}

function arrayOf(element: CSharpType | undefined): CSharpType {
  return { name: "[]", typeArguments: element ? [element] : [] };
}
